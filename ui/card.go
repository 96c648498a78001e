package ui

import (
	"cmp"
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// An openCard is the place in which one card is explored, through the screens in [tabs].
// Only the screen in sight is kept up to date, so the others cost nothing.
type openCard struct {
	loader  *loader
	subject screen.Subject
	tab     *tab                       // the screen in sight
	home    *tab                       // the screen from which esc leaves the card
	screens map[*tab]screen.CardScreen // the screens that have been opened so far

	savedAs string // the path of the last save

	watching     bool
	stopWatching func()
	watchFault   text.Line // says why the card on the screen is not the latest
}

// inspect opens a card that has been loaded, in place of the open one or over it.
func (a *app) inspect(request screen.Inspect) screen.Request {
	options := a.loader.options
	first := screen.Goto{Tab: cmp.Or(request.Tab, screen.Fields)}
	older := request.Card.Public // an extended card is compared with its public one
	if request.Older != nil {
		older = request.Older
		first.Tab = screen.Comparison
	}
	describe := func(context.Context) screen.Subject {
		return screen.Subject{
			Card:       analysis.New(request.Card, options.Pair),
			Signatures: analysis.Verify(request.Card.Card, options.Keys),
			Older:      older,
		}
	}
	open := a.build("reading "+request.Card.Name, describe, first, func(card *openCard) {
		a.uncover()
		below, overCard := a.top().owner().(*openCard)
		isExtended := request.Card.Public != nil
		if overCard && request.Over && isExtended { // a recipe for the public card needs the extended one too
			below.subject.Extended = request.Card
		}
		if request.Over {
			card.home = card.tab // one esc returns to the card underneath
		} else {
			a.close(a.top().owner())
		}
		a.enter(card)
	})
	if request.Over {
		return open
	}
	return discard{from: a.top().owner(), and: "open the other card", then: screen.Send(open)}
}

// build returns the work of making an open card and filling its first screen. Nothing else can see
// the card until it is entered, so one job does it all.
func (a *app) build(
	doing string, describe func(context.Context) screen.Subject, first screen.Goto, enter func(*openCard),
) screen.Request {
	options := a.loader.options
	card := &openCard{loader: a.loader, tab: tabTitled(first.Tab), home: tabTitled(screen.Fields)}
	job := func(ctx context.Context) screen.Finish {
		card.subject = describe(ctx)
		card.subject.Card.Prepare()
		shown := card.tab.open(options)
		card.screens = map[*tab]screen.CardScreen{card.tab: shown}
		finish := shown.Show(card.subject, first.Target)(ctx)
		return screen.Local(func() {
			request := finish()
			enter(card)
			a.handle(card, request)
		})
	}
	return screen.Work{Doing: doing, Job: job}
}

func (c *openCard) screen() screen.Screen { return c.screens[c.tab] }

func (c *openCard) owner() place { return c }

func (*openCard) fail(failure screen.Failure) screen.Request { return failurePage(failure) }

func (c *openCard) serve(request screen.Request) screen.Request {
	switch r := request.(type) {
	case screen.Goto:
		return c.goTo(tabTitled(r.Tab), r.Target)
	case screen.Staged:
		c.subject.Stage = r.Stage
	case screen.Fix:
		return c.fixFinding(r.Finding)
	case screen.Revise:
		return c.revise(r)
	}
	return nil
}

// back returns from a conversion step to the card as it was loaded, and from any other screen to the home one.
func (c *openCard) back() (screen.Request, bool) {
	switch {
	case c.staged():
		asLoaded := c.subject
		asLoaded.Stage = nil
		return c.show(asLoaded, c.tab, screen.Target{}, screen.Send(nil)), true
	case c.tab != c.home:
		return c.goTo(c.home, screen.Target{}), true
	}
	return nil, false
}

// staged reports whether the screen in sight shows a step of the conversion, and not the card itself.
func (c *openCard) staged() bool { return c.subject.Stage != nil && c.tab.followsStage }

// goTo shows another screen, or says why this card does not have that screen.
func (c *openCard) goTo(next *tab, target screen.Target) screen.Request {
	if why := next.whyMissing(c.subject); why != "" {
		return say(why)
	}
	subject := c.subject
	if target.Path != "" && !c.tab.followsStage { // the path is one in the card as it was loaded
		subject.Stage = nil
	}
	target.From = c.screen().Focus()
	return c.show(subject, next, target, screen.Send(nil))
}

// cycle goes to the next screen (1) or the previous one (-1), round the ends of the tab bar.
func (c *openCard) cycle(direction int) screen.Request {
	present := tabsOf(c.subject)
	next := (slices.Index(present, c.tab) + direction + len(present)) % len(present)
	return c.goTo(present[next], screen.Target{})
}

// show returns the work of bringing a screen up to date. The subject, the tab and the screen change together when that
// work ends.
func (c *openCard) show(subject screen.Subject, next *tab, target screen.Target, then screen.Finish) screen.Work {
	if c.screens[next] == nil {
		c.screens[next] = next.open(c.loader.options)
	}
	fill := c.screens[next].Show(subject, target)
	job := func(ctx context.Context) screen.Finish {
		if next.followsStage {
			subject.Staged() // the header draws its verdicts
		}
		finish := fill(ctx)
		return func() screen.Request {
			c.subject = subject
			c.tab = next
			return screen.All{finish(), then()}
		}
	}
	return screen.Work{Doing: next.doing, Job: job}
}

// revise works out a new subject, and then shows it.
func (c *openCard) revise(revision screen.Revise) screen.Request {
	before := c.subject
	then := func() screen.Request {
		if revision.Then == nil {
			return nil
		}
		return revision.Then(c.subject)
	}
	job := func(ctx context.Context) screen.Finish {
		after, err := revision.Change(ctx, before)
		if err != nil {
			return screen.Send(screen.Fail("The open card is unchanged", err))
		}
		after.Card.Prepare()
		return func() screen.Request {
			next := c.tab
			if next.whyMissing(after) != "" {
				next = tabTitled(screen.Fields)
			}
			work := c.show(after, next, screen.Target{}, then)
			work.Cancelled = revision.Cancelled
			return work
		}
	}
	return screen.Work{Doing: revision.Doing, Job: job, Cancelled: revision.Cancelled}
}

// compareWith opens Compare on an older card.
func (c *openCard) compareWith(older *load.Result) screen.Request {
	subject := c.subject
	subject.Older = older
	return c.show(subject, tabTitled(screen.Comparison), screen.Target{}, screen.Send(nil))
}
