package probe

import (
	"context"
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

	walkers   []*walker // one for each of sdk.Clients, in that order
	endpoints []*endpoint

	remarks   []*check.Finding // causes that stop no client
	notTested []string
}

const (
	untestedSend   = "sending a message"
	untestedStream = "streaming"
)

func newVisit(ctx context.Context, source *load.Result, options Options) *visit {
	v := &visit{
		session:   newSession(ctx, source.Client, *source.Trail, options.Progress),
		source:    source,
		options:   options,
		notTested: []string{untestedSend, untestedStream},
	}
	for _, client := range sdk.Clients() {
		v.walkers = append(v.walkers, &walker{Result: sdk.Result{Client: client}})
	}
	return v
}

// continued returns a copy of a finished visit that can go on to send messages, and leave this one as it is.
func (v *visit) continued(ctx context.Context, progress func(*model.Exchange)) *visit {
	next := *v
	next.session = newSession(ctx, v.client.Patient(), *v.trail, progress)
	next.remarks = slices.Clone(v.remarks)
	next.walkers = nil
	for _, w := range v.walkers {
		copied := *w
		if w.Enabled != nil {
			copied.Enabled = new(*w.Enabled)
		}
		next.walkers = append(next.walkers, &copied)
	}
	return &next
}

// result judges the card in the light of all that the visit has seen.
func (v *visit) result() *Result {
	seen := check.Input{Card: v.source.Card, Trail: v.trail, Causes: v.causes()}
	for _, w := range v.walkers {
		seen.Walks = append(seen.Walks, w.Result)
	}
	return &Result{Report: check.Card(seen), Trail: v.trail, NotTested: v.notTested, visit: v}
}

// A walker holds one client's progress from fetching the card to making a call.
type walker struct {
	sdk.Result
	endpoint *endpoint      // where it calls
	cause    *check.Finding // of its outcome, if the deployment decides that
}

// best returns the result that the walk goes on with: the one with any needed binding turned on.
func (w *walker) best() *sdk.Result {
	if w.Enabled != nil {
		return w.Enabled
	}
	return &w.Result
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

// causes lists what stops each client, and then the remarks.
func (v *visit) causes() (all []check.Finding) {
	for _, w := range v.walkers {
		if w.cause != nil {
			cause := *w.cause
			cause.Clients = []string{w.Client.Name}
			all = append(all, cause)
		}
	}
	for _, remark := range v.remarks {
		// One cause gives one finding, even where it shows at a second interface that no client chooses.
		sameCause := func(f check.Finding) bool { return f.Rule == remark.Rule && f.Fix == remark.Fix }
		repeats := func(f check.Finding) bool {
			return sameCause(f) && (f.Clients != nil || f.Message == remark.Message)
		}
		if !slices.ContainsFunc(all, repeats) {
			all = append(all, *remark)
		}
	}
	return all
}
