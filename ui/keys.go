package ui

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// actions lists every key that works now: those of the top place, and then the explorer's own.
// Of two actions for one key, the first wins.
func (a *app) actions() []screen.Action {
	leaving := screen.General.Group(
		screen.Bind("esc", "cancel, or go back", "", a.back),
		screen.Bind("?", "help", "", a.openHelp),
		screen.Bind("q", "quit", "", a.quit),
	)
	if a.atStart() { // there every other letter is typed into the prompt
		return slices.Concat(a.top().actions(), leaving)
	}
	mouse := screen.General.Group(screen.Bind("m", "mouse off or on", "", a.toggleMouse))
	return slices.Concat(a.top().actions(), a.searchActions(), mouse, leaving)
}

func (a *app) searchActions() []screen.Action {
	if a.listing() { // the list binds / to its filter, which has no next match
		copyName := screen.Bind("y", "copy the card's source", "", a.askWhatToCopy).Labelled("yy")
		return screen.Searching.Group(copyName)
	}
	ask := screen.Ask{Label: "find", Then: a.search}
	return screen.Searching.Group(
		screen.Bind("/", "find, inside folds too", "find", screen.Send(ask)),
		screen.Bind("n", "next, previous match", "", func() screen.Request { return a.find(1) }).Labelled("n N"),
		screen.Bind("N", "", "", func() screen.Request { return a.find(-1) }),
		screen.Bind("y", "copy the value, the path", "", a.askWhatToCopy).Labelled("yy yp"),
	)
}

// search remembers a query for n and N, and goes to its first match.
func (a *app) search(query string) screen.Request {
	a.query = screen.Query(strings.ToLower(query))
	return a.find(1)
}

func (a *app) find(direction int) screen.Request {
	if a.query == "" {
		return say("there is nothing to find yet: press / and type some text")
	}
	return a.top().screen().Find(a.query, direction)
}
