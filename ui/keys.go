package ui

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// keyGroups lists every key that works now. The explorer's own keys join the last group of the top place.
func (a *app) keyGroups() []keyGroup {
	groups := a.top().keys()
	last := &groups[len(groups)-1]
	if a.top() != place(a.start) { // there every letter is typed
		last.actions = slices.Concat(last.actions, a.readingActions())
	}
	last.actions = slices.Concat(last.actions, a.lastActions())
	return groups
}

// actions is keyGroups as one list. Of two actions for one key, the first wins.
func (a *app) actions() (actions []screen.Action) {
	for _, group := range a.keyGroups() {
		actions = append(actions, group.actions...)
	}
	return actions
}

func (a *app) readingActions() []screen.Action {
	mouse := screen.Bind("m", "mouse off, to select text, or on", "", a.toggleMouse)
	if a.listing() { // there / filters
		return []screen.Action{mouse, screen.Bind("y", "copy: yy the card's source", "", a.askWhatToCopy)}
	}
	return []screen.Action{
		mouse,
		screen.Bind("/", "find, inside folds too", "find", screen.Send(screen.Ask{Label: "find", Then: a.search})),
		screen.Bind("n", "next match", "", func() screen.Request { return a.find(1) }),
		screen.Bind("N", "previous match", "", func() screen.Request { return a.find(-1) }),
		screen.Bind("y", "copy: yy the value, yp the path", "", a.askWhatToCopy),
	}
}

func (a *app) lastActions() []screen.Action {
	return []screen.Action{
		screen.Bind("esc", "cancel, or go back; it never quits", "", a.back),
		screen.Bind("?", "help", "", a.help),
		screen.Bind("q", "quit", "", a.quit),
	}
}

func (a *app) search(query string) screen.Request {
	a.query = screen.Query(strings.ToLower(query))
	return a.find(1)
}

func (a *app) find(direction int) screen.Request {
	if a.query == "" {
		return screen.Say(text.Plain("/ says what to find"))
	}
	return a.top().screen().Find(a.query, direction)
}
