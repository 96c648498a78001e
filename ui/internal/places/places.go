// Package places is what the root model and the places agree on. A [Place] is somewhere that the user can be:
// the start screen, a list, an open card or the tour, each in a package below this one.
// They share one [Session] (session.go), which loads the sources.
package places

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/explain"
)

// A Place is somewhere that the user can be. Places form a stack: the top one is drawn and has the keys, and esc
// leaves it. No method may take long.
type Place interface {
	Name() string
	Header(width int) []text.Line
	View() *table.View
	// Actions lists what can be done here. Of two actions for one key, the first wins.
	Actions() []action.Action
	// Resume is called whenever the place comes to the top.
	Resume() action.Request
	// Serve carries out a request that only this kind of place understands.
	Serve(action.Request) action.Request
	// Back undoes a move that was made inside the place. It returns nil if there is none, and esc should leave.
	Back() action.Request
	// Unsaved reports whether closing the place would lose fixes.
	Unsaved() bool
}

// The requests that move between places.
type (
	// Enter closes one place, with those above it, and puts another on the stack. Either may be nil.
	Enter struct {
		action.Request
		Place, Replaces Place
	}
	// Discard is the one guard of unsaved fixes. If a place or one above it has any, it goes on only after a yes.
	Discard struct {
		action.Request
		From Place
		And  string // what happens next, as in "quit"
		Then action.Request
	}
	// Ask asks what to open.
	Ask struct{ action.Request }
	// Learn starts or resumes the tour.
	Learn struct{ action.Request }
)

// Badge starts the first line of a header.
var Badge = text.Join(text.In(theme.Badge, " cardscope "), text.Space(1))

// Everywhere lists what can be done from any place.
func Everywhere() []action.Action {
	return []action.Action{
		action.Named("Open a file, a folder or a URL", Ask{}),
		action.Named("Take the tour", Learn{}),
	}
}

// Explain returns the action that opens a row's whole detail, and then the page on its topic.
func Explain(focus table.Focus, pair schema.Pair) action.Action {
	job := func(ctx context.Context) action.Request {
		lines := focus.Detail
		if focus.More != nil {
			lines = slices.Concat(lines, focus.More(ctx))
		}
		topic, err := explain.Topic(focus.Topic, pair)
		switch {
		case err == nil:
			lines = slices.Concat(topic, []text.Line{nil, text.Accent("This row")}, lines)
		case lines == nil: // Nothing in particular is under the cursor.
			lines = explain.Overview(pair)
		}
		return action.Read{Title: "Explain", Lines: lines}
	}
	return action.Explain.Does("Explain this row", action.Slow("writing the page", job)).Hinted("explain")
}
