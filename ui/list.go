package ui

import (
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/list"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A cardList is the place that lists many cards. A card that is opened from it lies over it on the stack.
type cardList struct {
	loader *loader
	shown  *list.Screen
}

// showList is the request to open a list, in place of whatever is open.
type showList struct {
	screen.Request
	list *cardList
}

func (a *app) showList(opened *cardList) screen.Request {
	enter := screen.Local(func() {
		a.uncover()
		a.close(a.top().owner())
		a.places = append(a.places, opened)
		a.start.clear()
		a.handle(opened, opened.shown.Load())
	})
	return discard{from: a.top().owner(), and: "open the list", then: enter}
}

func (l *cardList) screen() screen.Screen { return l.shown }

func (l *cardList) header(size screen.Size) []text.Line { return l.shown.Header(badge, size) }

func (l *cardList) actions() []screen.Action {
	ask := screen.AskPath("open", "", l.loader.open)
	open := screen.Bind("o", "open a file, folder or URL", "", screen.Send(ask))
	own := screen.Task("On the list").Group(l.shown.Actions()...)
	return append(own, screen.Opening.Group(open)...)
}

func (l *cardList) owner() place { return l }

func (*cardList) serve(screen.Request) screen.Request { return nil }

func (*cardList) fail(failure screen.Failure) screen.Request { return failurePage(failure) }

func (l *cardList) back() (screen.Request, bool) { return l.shown.Back() }

// listing reports whether the top place is a list.
func (a *app) listing() bool {
	_, listing := a.top().(*cardList)
	return listing
}
