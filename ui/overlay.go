package ui

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// An overlay is a page or a menu that covers another place, and keeps that place's header.
type overlay struct {
	place   // the one below
	shown   screen.Screen
	leave   func()
	choices []screen.Action // each closes the overlay first
}

// cover opens an overlay.
func (a *app) cover(shown screen.Screen, choices ...screen.Action) {
	opened := &overlay{place: a.top(), shown: shown, leave: a.pop}
	for _, choice := range choices {
		do := choice.Do
		choice.Do = func() screen.Request {
			a.pop()
			return do()
		}
		opened.choices = append(opened.choices, choice)
	}
	a.places = append(a.places, opened)
}

func (o *overlay) screen() screen.Screen { return o.shown }

func (o *overlay) keys() []keyGroup {
	leave := screen.Bind("esc z x ?", "back", "back", screen.Local(o.leave))
	return []keyGroup{{actions: slices.Concat(o.choices, []screen.Action{leave}, o.shown.Actions())}}
}

func (*overlay) fail(failure screen.Failure) screen.Request { return failurePage(failure) }

func (*overlay) back() (screen.Request, bool) { return nil, false }

func failurePage(failure screen.Failure) screen.Request {
	return screen.Read{Title: failure.Title, Lines: text.Error(failure.Err)}
}

// menu returns a sheet that closes when one of its entries is chosen.
func (a *app) menu(choose screen.Choose) screen.Screen {
	sheet := &screen.Sheet{Title: text.Strong(choose.Title), EnterHint: "choose"}
	for i, entry := range choose.Entries {
		choose.Entries[i].Enter = func() screen.Request {
			a.pop()
			return entry.Enter()
		}
	}
	sheet.Set(choose.Entries)
	sheet.Select(choose.Initial)
	return sheet
}
