package probe

import (
	"context"
	"time"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

// Options say what a probe must show. The zero value works.
type Options struct {
	Origin string // of a web page that must be able to use the agent, as in "https://studio.example"
	// Progress, if set, is told of each request once it has ended. It is called from several goroutines, one at a time.
	Progress func(*Exchange)
}

// A Result is everything that one probe learned.
type Result struct {
	// Report has the outcome of each client's walk in SDKs, and the causes among its findings.
	Report *check.Report
	// Paths has one entry for each of Report.SDKs.
	Paths []Path
	// Interfaces says what each address speaks, whether or not a client chooses it.
	Interfaces []model.Interface
	Survey     *model.Survey
	Exchanges  []*Exchange // every request of the walks and every control request, in order
	NotTested  []string    // as in "streaming"
}

// A Path is the requests of one client. Clients that send the same request share its Exchange.
// An Exchange is nil where the client did not get that far, or does not make that request.
type Path struct {
	Walked                bool // false for a client whose requests are not known; its outcome is from the card alone
	Fetch, Call, Extended *Exchange
}

// An Exchange is one request and its reply. It holds no credentials.
type Exchange struct {
	Purpose string // as in "the card, as js-1.3.0 asks" or "the lookup without credentials"
	URL     string
	Request string // in one line
	Command string // repeats the request in a shell
	Status  int    // HTTP's, or for a gRPC refusal the one that matches it; 0 without a reply
	Reply   string // the status, the headers that matter and the start of the body, or why there is no reply
	Elapsed time.Duration
}

// Run follows each client from the source's URL to one call without side effects, and names the cause where one fails.
// The error is a [*model.Error] if the source was not fetched, and the context's if that ends.
func Run(ctx context.Context, source *load.Result, options Options) (*Result, error) {
	if source.Client == nil {
		return nil, &model.Error{Message: "only a card from the network can be probed", Hint: "give the agent's URL"}
	}
	v := newVisit(ctx, source, options)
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

// result hands what the walks saw to package check, which turns it into findings.
func (v *visit) result() *Result {
	result := &Result{
		Survey:     v.survey,
		Interfaces: v.interfaces,
		Exchanges:  v.exchanges,
		NotTested:  v.notTested,
	}
	seen := &check.Visit{Diagnoses: v.diagnoses(), OtherCards: v.otherCards}
	for _, w := range v.walkers {
		result.Paths = append(result.Paths, w.path)
		seen.Walks = append(seen.Walks, check.Walk{Card: w.card, Result: w.result})
	}
	result.Report = check.Card(check.Input{
		Card:       v.source.Card,
		Read:       decode.ReadJSON,
		Survey:     v.survey,
		Interfaces: v.interfaces,
		Visit:      seen,
	})
	return result
}

// Inconclusive returns nil if the agent answered the call of some counted client. Otherwise the probe has confirmed
// nothing, and the error says what would let it tell.
func (r *Result) Inconclusive() error {
	failure := &model.Error{Message: "could not confirm that any client reaches the agent"}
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
