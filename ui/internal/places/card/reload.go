package card

import (
	"context"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/login"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

const notLoaded = "It could not be loaded; the open card is unchanged"

func (c *Card) askToReload() action.Request {
	source := c.subject.Card.Source
	if source == "" || load.IsStream(source) {
		return action.Tell("This card has no source to load again.")
	}
	return places.Discard{From: c, And: "reload", Then: c.reload(c.subject.Card.Reload, nil)}
}

// reload returns the work of getting a later version of the card, and of showing it. Any request follows that.
func (c *Card) reload(get func(context.Context) (*load.Result, error), then action.Request) action.Request {
	return action.Slow("loading "+c.Name(), func(ctx context.Context) action.Request {
		later, err := get(ctx)
		if err != nil {
			return action.Fail(notLoaded, err)
		}
		return c.replaceWith(later, then)
	})
}

// replaceWith starts afresh from a later version of the card. Every screen keeps its place, but the fixes and the
// probe of the earlier version are dropped.
func (c *Card) replaceWith(later *load.Result, then action.Request) action.Request {
	change := func(before screens.Subject) (screens.Subject, error) {
		after := before.About(later)
		after.Draft = nil
		after.Changes = model.ChangedPaths(before.Card.Card.Doc, later.Card.Doc)
		if before.Older == before.Card.Public { // An extended card is compared with the public card of its own time.
			after.Older = later.Public
		}
		return after, nil
	}
	tell := func(after screens.Subject) action.Request {
		c.stale = nil
		said := text.Plain("Reloaded: nothing has changed.")
		if changes := len(after.Changes); changes > 0 {
			said = text.Join(
				text.Plain("Reloaded: "),
				view.Changed,
				text.Plain(" marks "+phrase.Count(changes, "change")+"."),
			)
		}
		return action.All{c.Resume(), action.Say(said), then}
	}
	return screens.Revise{Doing: "reading " + later.Name, Change: change, Then: tell}
}

// logIn asks for what the card's schemes need, loads the card again with it, and repeats any probe.
func (c *Card) logIn() action.Request {
	served := c.subject.Served()
	card := served.Card.Result
	then := action.Tell("Reloaded with your credentials. Press p to test them.")
	if served.Probe != nil {
		then = action.Call(c.probe)
	}
	dialogue := login.Dialogue{Source: card.Source, TokenHost: card.TokenHost}
	dialogue.Then = func(secrets []load.Secret) action.Request {
		return c.reload(func(ctx context.Context) (*load.Result, error) { return card.LogIn(ctx, secrets) }, then)
	}
	start := func(context.Context) action.Request { return dialogue.Start(sdk.Logins(card.Card)) }
	return places.Discard{From: c, And: "log in", Then: action.Asking("reading the card's schemes", start)}
}

// Resume starts to follow the card's source, if that was asked for.
func (c *Card) Resume() action.Request {
	const forFile, forServer = 100 * time.Millisecond, 2 * time.Second
	source := c.subject.Served().Card.Result
	if c.subject.Card.File != "" {
		source = c.subject.Card.Result // It knows the last save.
	}
	interval := forServer
	switch {
	case !c.session.Watch:
		return nil
	case source.File != "":
		interval = forFile
	case source.Typed == nil:
		return action.Say(text.Warn("Only a file or a URL can be watched."))
	}
	return action.Stream{Run: func(ctx context.Context, send func(action.Request)) {
		source.Watch(ctx, interval, func(later *load.Result, err error) {
			send(action.Call(func() action.Request { return c.follow(later, err) }))
		})
	}}
}

// follow shows a later version of the watched card. Over unsaved fixes it leaves that to r, which asks:
// a question that appeared by itself could be answered by a key that was meant for something else.
func (c *Card) follow(later *load.Result, err error) action.Request {
	switch {
	case err != nil:
		c.stale = text.Join(text.Warn("! This is the last good card: "), text.Error(err)[0])
	case c.subject.Unsaved():
		c.stale = text.Warn("! The source has changed, and your unsaved fixes are kept: press r to reload.")
	default:
		c.stale = text.Warn("! This is not the latest card: press r to reload.") // It stays if the user cancels.
		return c.replaceWith(later, nil)
	}
	return nil
}
