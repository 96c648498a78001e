// Package start is the place before any card. It offers the examples, and opens the sources that the user names.
package start

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// A Start is the first place, which is never closed.
type Start struct {
	session *places.Session
	view    *table.View
}

// New returns the start screen.
func New(session *places.Session) *Start {
	s := &Start{session: session}
	s.Offer(nil)
	return s
}

// Offer puts a place that has just been closed under the cursor, so that one esc too many loses nothing.
func (s *Start) Offer(closed places.Place) {
	columns := []table.Column{{Title: text.Strong("or open one of these"), Share: 1}}
	var rows []table.Row
	add := func(name, about string, open action.Request) {
		row := table.Across(text.Strong(name).Pad(len("example:live-hidden")), text.Plain(about))
		row.About.Actions = []action.Action{action.Open.Does("", open).Hinted("open")}
		rows = append(rows, row)
	}
	if closed != nil {
		add("back to", closed.Name(), places.Enter{Place: closed})
	}
	add("the tour", "three short tracks: field numbers, migrating, debugging", places.Learn{})
	for _, example := range slices.Concat(load.Examples(), load.PracticeDeployments()) {
		add(example.Source, example.About, action.Call(func() action.Request { return s.open(example.Source, s) }))
	}
	s.view = table.View{}.Showing(context.Background(), table.Table{Columns: columns, Rows: rows}, "")
}

// Header says what the program is for, and what to do.
func (*Start) Header(int) []text.Line {
	reused := func(number int) text.Line { return view.Number(schema.Reused, number) }
	intro := text.Join(
		text.Plain("From A2A 0.3 to 1.0, fields "), text.JoinWith(text.Space(1), reused(3), reused(13), reused(14)),
		text.Plain(" of the Agent Card changed meaning."),
	)
	return []text.Line{
		text.Join(places.Badge, text.Muted("see what each version, and each SDK, makes of a card")),
		text.Join(text.Space(1), intro),
		text.Join(text.Strong(" Type a path or a URL, or paste a card, a capture or an error "), text.Accent("▏")),
	}
}

// Name is empty, since nothing leads back to this place by name.
func (*Start) Name() string { return "" }

// View returns the list of examples.
func (s *Start) View() *table.View { return s.view }

// Actions lists the keys that move and open.
func (s *Start) Actions() []action.Action { return s.view.Actions() }

// Resume has nothing to do.
func (*Start) Resume() action.Request { return nil }

// Serve knows no request of its own.
func (*Start) Serve(action.Request) action.Request { return nil }

// Back has nothing to undo.
func (*Start) Back() action.Request { return nil }

// Unsaved is false.
func (*Start) Unsaved() bool { return false }
