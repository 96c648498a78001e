package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A keeper is a place that can hold cards with unsaved fixes.
type keeper interface {
	// unsaved returns how many such cards would be lost with the place.
	unsaved() int
}

// discard is the request for anything that replaces or closes the cards of a place and of the places above it.
// It is the one guard of unsaved fixes: if there are any, it goes on only after a yes.
type discard struct {
	screen.Request
	from place
	and  string // what happens next, as in "quit"
	then func() screen.Request
}

// guard carries out a discard, after a question if fixes would be lost.
func (a *app) guard(d discard) screen.Request {
	cards := a.unsavedFrom(d.from)
	if cards == 0 {
		return d.then()
	}
	fixes := "the unsaved fixes"
	if cards > 1 {
		fixes += " of " + phrase.Count(cards, "card")
	}
	return screen.Confirm{Question: "drop " + fixes + " and " + d.and + "?", Then: d.then}
}

// unsavedFrom counts the cards with unsaved fixes in a place and above it.
func (a *app) unsavedFrom(lowest place) (cards int) {
	first := slices.IndexFunc(a.places, func(p place) bool { return p.owner() == lowest })
	if first < 0 {
		return 0
	}
	for _, p := range a.places[first:] {
		if k, keeps := p.(keeper); keeps {
			cards += k.unsaved()
		}
	}
	return cards
}

func (c *openCard) unsaved() int {
	if c.subject.Unsaved() {
		return 1
	}
	return 0
}

func (a *app) quit() screen.Request {
	return discard{from: a.start, and: "quit", then: screen.Local(func() { a.run(tea.Quit) })}
}

// quitNow is quit for a key that does not wait its turn. The answer to its question must not wait either.
func (a *app) quitNow() {
	if a.work.foreground != nil && a.unsavedFrom(a.start) > 0 {
		a.cancelForeground()
	}
	a.handle(a.top().owner(), a.quit())
}

// interrupt answers ctrl+c, which quits without asking again if it is pressed twice in a row.
func (a *app) interrupt(again bool) {
	if again {
		a.run(tea.Quit)
	} else {
		a.quitNow()
	}
}
