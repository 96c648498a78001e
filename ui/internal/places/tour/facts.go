package tour

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// facts are what the program makes of a scene's card. Every answer and figure in a lesson comes from them.
type facts struct {
	*analysis.Analysis                   // the card as the scene loaded it
	wire               analysis.Readings // what each side makes of the card's protobuf bytes
	payloads           *signature.Set    // the bytes that each SDK would sign
	// probed is the tour's own probe of a practice deployment, from which it takes a client's complaint.
	// It is nil for a local card, and once the question is closed.
	probed *probe.Result
	// now is the card on the screen, with the learner's fixes and probe.
	now screens.Subject
}

// The indexes of the two definitions: v0.3.0 on the left, and v1.0.1 on the right.
const (
	older = 0
	newer = 1
)

// factsAt loads the card of a position, and works out what its narration needs. It is slow.
func factsAt(ctx context.Context, at position) (f facts, err error) {
	f.Analysis, err = at.current().scene.load(ctx)
	if err != nil {
		return f, err
	}
	f.wire, err = f.Wire(f.Writer())
	if err != nil {
		return f, err
	}
	f.payloads, err = signature.Payloads(f.Card)
	if err != nil {
		return f, err
	}
	if at.asking() && f.Trail != nil {
		f.probed, err = probe.Run(ctx, f.Result, probe.Options{})
	}
	return f, err
}

// field returns what a side makes of a top-level number in the bytes.
func (f facts) field(side int, number int32) *model.Node {
	var last *model.Node // of several, it is the one that counts
	for _, n := range f.wire[side].Root.Children {
		if n.Number == number {
			last = n
		}
	}
	return last
}

// tally counts the current clients of a side for the card as the scene loaded it.
func (f facts) tally(side int) sdk.Tally { return f.Report().Clients[side].Tally }

// tallyNow counts the current clients of a side after the learner's fixes or probe.
func (f facts) tallyNow(side int) sdk.Tally { return f.now.Report().Clients[side].Tally }

// rowOf returns the index of a client in a list of results.
func rowOf(results []sdk.Result, client string) int {
	return slices.IndexFunc(results, func(r sdk.Result) bool { return r.Client.Name == client })
}
