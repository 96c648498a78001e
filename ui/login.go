package ui

import (
	"context"
	"errors"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/login"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// The keys that log in. On the start screen every letter is typed.
const (
	loginKey      = "i"
	startLoginKey = "ctrl+l"
)

// logIn asks for what the card's schemes need, and loads the card again with it.
func (c *openCard) logIn() screen.Request {
	card := c.subject.Card.Result
	if card.Trail == nil {
		return say("logging in is for a card from the network: o opens a URL")
	}
	dialogue := login.Dialogue{
		Source:    card.Source,
		TokenHost: card.TokenHost,
		Then: func(secrets []load.Secret) screen.Request {
			get := func(ctx context.Context) (*load.Result, error) { return card.LogIn(ctx, secrets) }
			return loading(card.Name, get, c.continueAs)
		},
	}
	list := func(context.Context) []sdk.Login { return sdk.Logins(card.Card) }
	start := screen.Compute("reading the card's schemes", list, dialogue.Start)
	return discard{from: c, and: "log in", then: screen.Send(start)}
}

// continueAs shows the card that was loaded with new credentials, and repeats a probe with them.
func (c *openCard) continueAs(loggedIn *load.Result) screen.Request {
	wasProbed := c.subject.Served().Probe != nil
	revision := c.revisionTo(loggedIn)
	revision.Then = func(subject screen.Subject) screen.Request {
		c.watchFault = nil
		watch := c.watch() // the running watch has the old credentials
		if wasProbed {
			return screen.All{watch, c.show(subject, tabTitled(screen.Deployment), screen.Target{}, c.probe)}
		}
		said := text.Plain("reloaded with your credentials; p on Deployment tests them")
		return screen.All{watch, screen.Say(said)}
	}
	return revision
}

// probe does what p does on Deployment, which must be in sight.
func (c *openCard) probe() screen.Request {
	action, _ := screen.Lookup(c.screen().Actions(), "p")
	return action.Do()
}

// A refusal is a failed load that credentials may mend.
type refusal struct {
	error
	logIn func() screen.Request
}

func (r *refusal) Unwrap() error { return r.error }

// offerLogin adds a way to log in and try again to the error of a server that answered 401 or 403.
func offerLogin(err error, source string, options load.Options, retry func(load.Options) screen.Request) error {
	failure, ok := errors.AsType[*model.Error](err)
	if !ok || !failure.Refused {
		return err
	}
	refused := &refusal{error: err}
	then := func(secrets []load.Secret) screen.Request {
		options := options // each attempt starts again from the options that were refused
		for _, secret := range secrets {
			network, err := secret.AddTo(options.Network)
			if err != nil {
				return screen.Fail("Could not log in", &refusal{error: err, logIn: refused.logIn})
			}
			options.Network = network
		}
		return retry(options)
	}
	dialogue := login.Dialogue{Source: source, Then: then}
	refused.logIn = func() screen.Request { return dialogue.Start(nil) }
	return refused
}

// loginActions returns the key that logs in, if the start screen shows a refusal.
func (s *start) loginActions() []screen.Action {
	refused, ok := errors.AsType[*refusal](s.failure)
	if !ok {
		return nil
	}
	return []screen.Action{screen.Bind(startLoginKey, "log in, and try again", "log in", refused.logIn)}
}
