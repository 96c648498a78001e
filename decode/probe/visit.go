package probe

import (
	"context"
	"net/url"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A visit is one probe under way.
type visit struct {
	*session
	source  *load.Result
	options Options
	survey  *model.Survey
	// These hold any secrets that the user typed. The card's URL is nil if a call gave the card.
	typed, cardURL *url.URL

	walkers    []*walker // one for each of sdk.Clients, in that order
	endpoints  []*endpoint
	interfaces []model.Interface
	otherCards []*model.Card    // those found behind a cache
	remarks    []*check.Finding // causes that stop no client
	notTested  []string
}

func newVisit(ctx context.Context, source *load.Result, options Options) *visit {
	v := &visit{
		session:   newSession(ctx, source, options.Progress),
		source:    source,
		options:   options,
		survey:    source.Survey(ctx),
		typed:     source.Typed,
		cardURL:   source.CardURL,
		notTested: []string{"sending a message", "streaming"},
	}
	for _, client := range sdk.Clients() {
		v.walkers = append(v.walkers, &walker{
			result: sdk.Result{Client: client},
			path:   Path{Walked: client.Walked()},
		})
	}
	return v
}

// A walker holds one client's progress from fetching the card to making a call.
type walker struct {
	result   sdk.Result
	path     Path
	card     *model.Card
	endpoint *endpoint      // where it calls
	cause    *check.Finding // of its outcome, if the deployment decides that
}

// best returns the result that the walk goes on with: the one with any needed binding turned on.
func (w *walker) best() *sdk.Result {
	if w.result.Enabled != nil {
		return w.result.Enabled
	}
	return &w.result
}

// A ruling is what becomes of a request, and why. The zero ruling lets the client through.
type ruling struct {
	outcome sdk.Outcome
	why     string // a clause about the client
	cause   *check.Finding
}

// stop ends a client's walk for a reason that lies in the deployment.
func (w *walker) stop(stage sdk.Stage, r ruling) {
	result := w.best()
	result.Harm = sdk.Harm{Outcome: r.outcome, Stage: stage, Why: model.AllSecrets.Mask(r.why)}
	result.Harms = slices.Concat([]sdk.Harm{result.Harm}, result.Harms)
	w.cause = r.cause
}

// diagnoses lists each cause once, with its clients.
func (v *visit) diagnoses() (all []check.Finding) {
	add := func(cause *check.Finding) *check.Finding {
		for i, known := range all {
			if known.Rule == cause.Rule && known.Message == cause.Message {
				return &all[i]
			}
		}
		all = append(all, *cause)
		return &all[len(all)-1]
	}
	for _, w := range v.walkers {
		if w.cause != nil {
			added := add(w.cause)
			added.Clients = append(added.Clients, w.result.Client.Name)
		}
	}
	stopping := slices.Clone(all) // the causes that stop some client
	for _, remark := range v.remarks {
		// One cause gives one finding, even where it shows at a second interface that no client chooses.
		sameCause := func(d check.Finding) bool { return d.Rule == remark.Rule && d.Fix == remark.Fix }
		if !slices.ContainsFunc(stopping, sameCause) {
			add(remark)
		}
	}
	return all
}
