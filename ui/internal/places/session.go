package places

import (
	"context"
	"errors"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/login"
)

// A Session is what the command line asked for, and which hosts may have the user's credentials.
// Only the explorer's goroutine may use it.
type Session struct {
	Sources []string
	Exclude []string
	Load    load.Options // for those sources
	Pair    schema.Pair
	Keys    []signature.Key
	Watch   bool

	trusted []string // besides the first host
}

// FirstHost returns the host for which the credentials were given, or "". A practice deployment does not count.
func (s *Session) FirstHost() string {
	for _, source := range s.Sources {
		if !load.IsPractice(source) && load.Host(source) != "" {
			return load.Host(source)
		}
	}
	return ""
}

// Later returns the options for a source that the user names inside the explorer.
// They leave out the flags that were about the first sources alone.
func (s *Session) Later() load.Options {
	return load.Options{Definitions: []*schema.Definition{s.Pair[0], s.Pair[1]}, Network: s.Load.Network}
}

// An Attempt loads a source with some options.
type Attempt func(load.Options) action.Request

// Consenting starts to load a source. It asks before it sends the credentials to a host that the command line
// did not name.
func (s *Session) Consenting(source string, options load.Options, attempt Attempt) action.Request {
	model.AddURLCredentials(source)
	anonymous := options
	anonymous.Network = options.Network.WithoutCredentials()
	host := load.Host(source)
	switch {
	case load.IsPractice(source) && !slices.Contains(s.Sources, source): // The credentials are for a real agent.
		return attempt(anonymous)
	case load.IsPractice(source), host == "", host == s.FirstHost(), slices.Contains(s.trusted, host):
		return attempt(options)
	case !options.Network.HasCredentials():
		return attempt(options)
	}
	trust := func() action.Request {
		s.trusted = append(s.trusted, host)
		return attempt(options)
	}
	consent := action.Confirm("Send your credentials to "+host+"?", action.Call(trust))
	consent.Choices[0].Then = attempt(anonymous)
	return consent
}

// LoadCard gets the one card of a source.
func (s *Session) LoadCard(source string, options load.Options, then func(*load.Result) action.Request) action.Request {
	var attempt Attempt
	attempt = func(options load.Options) action.Request {
		return action.Slow("loading "+load.Name(source), func(ctx context.Context) action.Request {
			card, err := load.Card(ctx, source, options)
			if err != nil {
				return NotLoaded(err, source, options, attempt)
			}
			return action.Call(func() action.Request { return then(card) })
		})
	}
	return s.Consenting(source, options, attempt)
}

// NotLoaded tells why a source could not be loaded. If its server answered 401 or 403, it offers to log in.
func NotLoaded(err error, source string, options load.Options, retry Attempt) action.Request {
	page := action.Read{Title: "It could not be loaded", Lines: text.Error(err)}
	if failure, ok := errors.AsType[*model.Error](err); !ok || !failure.Refused {
		return page
	}
	then := func(secrets []load.Secret) action.Request {
		loggedIn := options // Each attempt starts again from the options that were refused.
		for _, secret := range secrets {
			network, err := secret.AddTo(loggedIn.Network)
			if err != nil {
				return action.Read{Title: "Could not log in", Lines: text.Error(err), Actions: page.Actions}
			}
			loggedIn.Network = network
		}
		return retry(loggedIn)
	}
	logIn := login.Dialogue{Source: source, Then: then}.Start(nil)
	page.Actions = []action.Action{action.Open.Does("Log in, and try again", logIn).Hinted("log in")}
	return page
}
