package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
)

func (a *app) top() places.Place { return a.places[len(a.places)-1] }

// atStart reports whether the start screen is in sight.
func (a *app) atStart() bool { return len(a.places) == 1 && a.page == nil }

// from returns a place and those above it. It returns none for a place that is closed.
func (a *app) from(lowest places.Place) []places.Place {
	if i := slices.Index(a.places, lowest); i >= 0 {
		return a.places[i:]
	}
	return nil
}

// enter closes some places with their work, opens another, and resumes whichever is then on top.
// The start screen stays.
func (a *app) enter(request places.Enter) {
	if request.Replaces != a.start {
		for _, closed := range a.from(request.Replaces) {
			a.cancelWorkOf(closed)
			a.places = a.places[:len(a.places)-1]
		}
	}
	if request.Place != nil {
		a.places = append(a.places, request.Place)
		a.start.Offer(nil)
	}
	a.page = nil
	a.handle(a.top(), a.top().Resume())
}

// back is what esc does when no job and no prompt has taken it.
func (a *app) back() action.Request {
	top := a.top()
	switch {
	case a.page != nil:
		return action.Close{}
	case a.cancelBackground():
		return cancelled
	case top == a.start:
		return nil
	}
	if inside := top.Back(); inside != nil {
		return inside
	}
	offer := action.Change(func() { a.start.Offer(top) })
	return places.Discard{From: top, And: "close the card", Then: action.All{offer, places.Enter{Replaces: top}}}
}

// guard carries out a discard, after a question if fixes would be lost.
func (a *app) guard(discard places.Discard) action.Request {
	if !slices.ContainsFunc(a.from(discard.From), places.Place.Unsaved) {
		return discard.Then
	}
	return action.Confirm("Drop the unsaved fixes, and "+discard.And+"?", discard.Then)
}

func (a *app) quit() action.Request {
	return places.Discard{From: a.start, And: "quit", Then: action.Change(func() { a.run(tea.Quit) })}
}

// quitNow is quit for a key that does not wait its turn. The answer to its question must not wait either.
func (a *app) quitNow() {
	if a.work.foreground != nil && slices.ContainsFunc(a.places, places.Place.Unsaved) {
		a.cancelForeground()
	}
	a.handle(a.top(), a.quit())
}
