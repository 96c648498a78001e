package ui

import (
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/sourcescreen"
)

// sourceKey shows the card's own text, and leaves it again.
const sourceKey = "T"

// showSource is the request that covers an open card with its text.
type showSource struct {
	screen.Request
	card  *openCard
	shown *sourcescreen.Screen
}

// openSource returns the work of colouring the card's text, and then showing it at the cursor's place.
func (c *openCard) openSource() screen.Request {
	subject := c.subject
	staged := c.staged()
	focus := c.screen().Focus()
	prepare := func(context.Context) *sourcescreen.Screen {
		if staged {
			card := subject.Staged()
			return sourcescreen.New(card.Card, card.Report(), true, focus)
		}
		return sourcescreen.New(subject.Card.Card, subject.Report(), subject.Edited(), focus)
	}
	show := func(shown *sourcescreen.Screen) screen.Request { return showSource{card: c, shown: shown} }
	return screen.Compute("colouring the source", prepare, show)
}

// coverWithSource opens the text as an overlay. The card's keys that act on a row act on its current line.
func (a *app) coverWithSource(request showSource) {
	card := request.card
	focus := request.shown.Focus
	showField := func() screen.Request { return screen.ShowField(focus().Path) }
	edit := func() screen.Request { return card.editAt(focus().Line) }
	closing := []screen.Action{
		screen.Bind("enter", "go to this field", "field", showField),
		screen.Bind("v", "edit this line in $EDITOR", "edit", edit),
		screen.Bind(sourceKey, "", "", screen.Send(nil)),
	}
	opened := a.cover(request.shown, append(closing, card.tabActions()...)...)
	opened.staying = screen.Studying.Group(
		screen.Bind("z", "zoom the detail pane", "", func() screen.Request { return zoom(focus()) }),
		screen.Bind("x", "explain this finding", "", func() screen.Request { return card.explainTopic(focus().Topic) }),
		screen.Bind("?", "", "", a.openHelp),
	)
}
