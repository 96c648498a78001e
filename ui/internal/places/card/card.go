// Package card is the place in which one card is explored.
//
// Start with card.go. A [Card] has a subject, and shows it through one of the screens that tabs.go lists.
// header.go draws what stands above the screen, and actions.go lists what works on all of them: fixing (fix.go),
// saving (save.go), editing (editor.go), and loading the card again (reload.go).
package card

import (
	"cmp"
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// A Card is an open card. Only the screen in sight is kept up to date, so the others cost nothing.
type Card struct {
	session *places.Session
	subject *screens.Subject
	tab     *tab // the screen in sight
	home    *tab // the screen from which esc leaves the card
	shown   map[*tab]shown

	followed string    // the path at which a screen last followed another
	savedAs  string    // the path of the last save
	stale    text.Line // says why the card on the screen is not the latest
}

// shown is a screen as it was last made.
type shown struct {
	screens.Sheet
	subject *screens.Subject
	view    *table.View
}

// Open returns the work of opening a card that has been loaded, in place of another place or over it.
func Open(session *places.Session, request screens.Inspect, from places.Place) action.Request {
	subject := screens.Subject{
		Card:  analysis.New(request.Card, session.Pair),
		Older: cmp.Or(request.Older, request.Card.Public), // An extended card is compared with its public one.
	}
	first := screens.Goto{Tab: request.Tab, Path: request.Path}
	if request.Older != nil {
		first.Tab = screens.Compare
	}
	if request.Over {
		return New(session, subject, first, func(c *Card) action.Request {
			c.home = c.tab // One esc returns to what is underneath.
			return places.Enter{Place: c}
		})
	}
	open := New(session, subject, first, func(c *Card) action.Request { return places.Enter{Place: c, Replaces: from} })
	return places.Discard{From: from, And: "open the other card", Then: open}
}

// New returns the work of making an open card, and of filling its first screen.
func New(
	session *places.Session, subject screens.Subject, first screens.Goto, then func(*Card) action.Request,
) action.Request {
	c := &Card{session: session, home: tabs[0], shown: map[*tab]shown{}}
	keys := session.Keys
	subject.Network = session.Load.Network
	return action.Slow("reading "+subject.Card.Name, func(ctx context.Context) action.Request {
		subject.Signatures = analysis.Verify(subject.Card.Card, keys)
		fill := c.filling(&subject, tabTitled(cmp.Or(first.Tab, screens.Fields)), first.Path)
		return action.All{fill(ctx), action.Call(func() action.Request { return then(c) })}
	})
}

// Name returns the name of the card's source.
func (c *Card) Name() string { return c.subject.Card.Name }

// Subject returns the card as it is now.
func (c *Card) Subject() screens.Subject { return *c.subject }

// View returns the screen in sight.
func (c *Card) View() *table.View { return c.shown[c.tab].view }

// Unsaved reports whether the card has fixes that no file has.
func (c *Card) Unsaved() bool { return c.subject.Unsaved() }

// Back returns from any other screen to the first one.
func (c *Card) Back() action.Request {
	if c.tab == c.home {
		return nil
	}
	return c.goTo(c.home, "")
}

// Serve carries out what a screen asks of its card.
func (c *Card) Serve(request action.Request) action.Request {
	switch r := request.(type) {
	case screens.Goto:
		return c.goTo(tabTitled(r.Tab), r.Path)
	case screens.Revise:
		return c.revise(r)
	case screens.Fix:
		return c.fixFinding(r.Finding)
	}
	return nil
}

// goTo shows another screen, or says why this card does not have that screen.
func (c *Card) goTo(next *tab, path string) action.Request {
	if why := next.whyMissing(c.subject); why != "" {
		return action.Tell(why)
	}
	// A screen follows each row once, so that going to another screen and back does not lose its place.
	if from := c.View().Focus().Path; path == "" && next.follows && string(next.title)+from != c.followed {
		path = from
		c.followed = string(next.title) + from
	}
	if path == "" && c.shown[next].subject == c.subject {
		return action.Change(func() { c.tab = next })
	}
	return action.Slow(next.doing, c.filling(c.subject, next, path))
}

// filling returns the job that brings a screen up to date with a subject.
// The subject, the tab and the screen change together when that job ends.
func (c *Card) filling(subject *screens.Subject, next *tab, path string) action.Job {
	last := c.shown[next]
	var view table.View
	if last.view != nil {
		view = *last.view
	}
	return func(ctx context.Context) action.Request {
		now := last
		if last.subject != subject {
			subject.Card.Prepare()
			now = shown{Sheet: next.screen(ctx, *subject), subject: subject}
		}
		now.view = view.Showing(ctx, now.Table, path)
		return action.Change(func() {
			c.subject = subject
			c.tab = next
			c.shown[next] = now
		})
	}
}

// revise works out a new subject, and then shows it.
func (c *Card) revise(revision screens.Revise) action.Request {
	before := *c.subject
	return action.Slow(revision.Doing, func(context.Context) action.Request {
		after, err := revision.Change(before)
		if err != nil {
			return action.Fail("The open card is unchanged", err)
		}
		return action.Call(func() action.Request {
			next := tabTitled(cmp.Or(revision.Show.Tab, c.tab.title))
			if next.whyMissing(&after) != "" {
				next = tabs[0]
			}
			fill := c.filling(&after, next, revision.Show.Path)
			return action.Slow(revision.Doing, func(ctx context.Context) action.Request {
				if revision.Then == nil {
					return fill(ctx)
				}
				return action.All{fill(ctx), action.Call(func() action.Request { return revision.Then(after) })}
			})
		})
	})
}
