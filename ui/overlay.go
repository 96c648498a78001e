package ui

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// An overlay is a page or a menu that covers another place.
type overlay struct {
	place         // the covered place, which goes on owning any work
	shown         screen.Screen
	leave         func()
	choices       []screen.Action // keys that close the overlay, and then do something
	staying       []screen.Action // keys that leave the overlay open, although they would close a page
	fillsTerminal bool            // the overlay hides the covered place's header too
}

// cover opens an overlay, and returns it.
func (a *app) cover(shown screen.Screen, choices ...screen.Action) *overlay {
	opened := &overlay{place: a.top(), shown: shown, leave: a.pop}
	for _, choice := range choices {
		choice.Do = a.afterClosing(choice.Do)
		opened.choices = append(opened.choices, choice)
	}
	a.places = append(a.places, opened)
	return opened
}

// afterClosing returns a function that closes the top overlay before it calls another.
func (a *app) afterClosing(do func() screen.Request) func() screen.Request {
	return func() screen.Request {
		a.pop()
		return do()
	}
}

func (o *overlay) screen() screen.Screen { return o.shown }

func (o *overlay) header(size screen.Size) []text.Line {
	if o.fillsTerminal {
		return nil
	}
	return o.place.header(size)
}

// actions lets the keys that open a page close it again.
func (o *overlay) actions() []screen.Action {
	leave := screen.Bind("esc z x ?", "back", "back", screen.Local(o.leave))
	return slices.Concat(o.choices, o.staying, []screen.Action{leave}, o.shown.Actions())
}

func (*overlay) fail(failure screen.Failure) screen.Request { return failurePage(failure) }

func (*overlay) back() (screen.Request, bool) { return nil, false }

// failurePage returns the request that shows an error on a page of its own.
func failurePage(failure screen.Failure) screen.Request {
	return screen.Read{Title: failure.Title, Lines: text.Error(failure.Err)}
}

// menu returns a sheet that closes when one of its entries is chosen.
func (a *app) menu(choose screen.Choose) screen.Screen {
	sheet := &screen.Sheet{Title: text.Strong(choose.Title), EnterHint: "choose"}
	for i, entry := range choose.Entries {
		choose.Entries[i].Enter = a.afterClosing(entry.Enter)
	}
	sheet.Set(choose.Entries)
	sheet.Select(choose.Initial)
	return sheet
}
