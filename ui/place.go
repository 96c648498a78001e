package ui

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A place is somewhere that the user can be: the start screen, a list, an open card, a lesson, or an overlay.
// Places form a stack. The top one is drawn and has the keys, and esc leaves it.
type place interface {
	screen() screen.Screen
	header(screen.Size) []text.Line
	// actions lists the keys that work here. Of two actions for one key, the first wins.
	actions() []screen.Action
	// owner returns the place whose closing ends the work that is started here.
	owner() place
	// serve carries out a request that concerns only this kind of place.
	serve(screen.Request) screen.Request
	// fail returns the request that shows an error here, unless the place shows it by itself.
	fail(screen.Failure) screen.Request
	// back undoes a move that was made inside the place. It reports false if there is none, and esc should leave.
	back() (screen.Request, bool)
}

func (a *app) top() place { return a.places[len(a.places)-1] }

// atStart reports whether the start screen is the top place.
func (a *app) atStart() bool { return len(a.places) == 1 }

// isOpen reports whether a place that owns work is still on the stack.
func (a *app) isOpen(owner place) bool {
	return slices.ContainsFunc(a.places, func(p place) bool { return p.owner() == owner })
}

// pop leaves the top place, and cancels its work. The start screen stays.
func (a *app) pop() {
	if len(a.places) == 1 {
		return
	}
	owner := a.top().owner()
	a.places = a.places[:len(a.places)-1]
	if !a.isOpen(owner) {
		a.cancelWorkOf(owner)
	}
}

// close leaves a place and every place above it. The start screen stays, without its overlays.
func (a *app) close(owner place) {
	for len(a.places) > 1 && a.isOpen(owner) {
		a.pop()
	}
}

// uncover closes the overlays.
func (a *app) uncover() {
	for a.covered() {
		a.pop()
	}
}

// covered reports whether the top place is an overlay.
func (a *app) covered() bool {
	_, covered := a.top().(*overlay)
	return covered
}

// enter puts an open card on top of the stack.
func (a *app) enter(card *openCard) {
	a.places = append(a.places, card)
	a.start.clear()
	a.handle(card, card.watch())
}

// returnFrom brings the top place up to date after esc has closed the one above it.
func (a *app) returnFrom(closed place) {
	switch below := a.top().(type) {
	case *start:
		below.offer(closed)
	case *cardList:
		a.handle(below, below.shown.Returned())
	}
}

// back is what esc does when no job and no prompt has taken it.
func (a *app) back() screen.Request {
	top := a.top()
	if !a.covered() && a.cancelBackground() {
		return cancelled
	}
	if request, stays := top.back(); stays {
		return request
	}
	wasCovered := a.covered()
	leave := screen.Local(func() {
		a.pop()
		if !wasCovered {
			a.returnFrom(top)
		}
	})
	if wasCovered {
		return leave()
	}
	return discard{from: top.owner(), and: "close the card", then: leave}
}
