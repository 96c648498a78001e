package probe

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

// Options say what a probe must show. The zero value works.
type Options struct {
	Origin string // of a web page that must be able to use the agent, as in "https://studio.example"
	// Progress, if set, is told of each request once it has ended. It is called from several goroutines, one at a time.
	Progress func(*model.Exchange)
}

// A Result is everything that one probe learned.
type Result struct {
	// Report has each client's walk in SDKs, and the causes among its findings.
	Report    *check.Report
	Trail     *model.Trail // that of the source, with all that the probe added
	NotTested []string     // as in "streaming"

	visit *visit
}

// Run follows each client from the source's URL to one call without side effects, and names the cause where one fails.
// The error is a [*model.Error] if the source was not fetched, and the context's if that ends.
func Run(ctx context.Context, source *load.Result, options Options) (*Result, error) {
	if source.Client == nil {
		return nil, &model.Error{Message: "only a card from the network can be probed", Hint: "give the agent's URL"}
	}
	v := newVisit(ctx, source, options)
	v.survey()
	v.fetchCards()
	v.lookBehindCache()
	v.callInterfaces()
	v.fetchExtendedCards()
	v.tryLoginAddresses()
	v.tryOrigin()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return v.result(), nil
}

// Inconclusive returns nil if the agent answered the call of some counted client. Otherwise the probe has confirmed
// nothing, and the error says what would let it tell.
func (r *Result) Inconclusive() error {
	failure := &model.Error{Message: "could not confirm that any client reaches the agent"}
	if r.Report.Sent() {
		failure.Message = "could not confirm that any client gets an answer"
	}
	for _, result := range r.Report.SDKs {
		if result.Counted() && result.Best().Confirmed {
			return nil
		}
	}
	for _, finding := range r.Report.Findings {
		if finding.Rule == ruleUnconfirmed {
			failure.Hint = finding.Fix
			break
		}
	}
	return failure
}
