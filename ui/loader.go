package ui

import (
	"cmp"
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A loader makes the requests that load cards, and remembers which hosts may have the user's credentials.
type loader struct {
	ctx     context.Context // of the whole program; watching a source lasts no longer
	options Options
	trusted []string
}

func newLoader(ctx context.Context, options Options) *loader {
	for side, usual := range schema.DefaultPair() {
		options.Pair[side] = cmp.Or(options.Pair[side], usual)
	}
	return &loader{ctx: ctx, options: options}
}

// openFirst loads what the command line named.
func (l *loader) openFirst() screen.Request {
	sources := l.options.Sources
	options := l.options.Load
	l.trusted = []string{cmp.Or(load.Host(sources[0]), load.Host(sources[len(sources)-1]))}
	if len(sources) == 1 {
		return l.load(sources[0], options, inspect)
	}
	forOlder := options
	forOlder.Extended = false // as in diff
	return l.load(sources[0], forOlder, func(older *load.Result) screen.Request {
		return l.load(sources[1], options, func(newer *load.Result) screen.Request {
			return screen.Inspect{Card: newer, Older: older}
		})
	})
}

func (l *loader) open(source string) screen.Request { return l.load(source, l.laterOptions(), inspect) }

func inspect(card *load.Result) screen.Request { return screen.Inspect{Card: card} }

// laterOptions leaves out the flags that were about the first source alone.
func (l *loader) laterOptions() load.Options {
	pair := l.options.Pair
	return load.Options{Definitions: pair[:], Network: l.options.Load.Network}
}

// load gets a card. It asks before it sends the credentials to a host that the command line did not name.
func (l *loader) load(source string, options load.Options, then func(*load.Result) screen.Request) screen.Request {
	model.AddURLCredentials(source)
	start := func(options load.Options) screen.Request { return fetching(source, options, then) }
	host := load.Host(source)
	if host == "" || !options.Network.HasCredentials() || slices.Contains(l.trusted, host) {
		return start(options)
	}
	return screen.Confirm{
		Question: "send your credentials to " + host + "?",
		Then: func() screen.Request {
			l.trusted = append(l.trusted, host)
			return start(options)
		},
		Otherwise: func() screen.Request {
			options.Network = options.Network.WithoutCredentials()
			return start(options)
		},
	}
}

// fetching returns the work of loading a source. If the server refuses, the error offers to log in.
func fetching(source string, options load.Options, then func(*load.Result) screen.Request) screen.Request {
	retry := func(options load.Options) screen.Request { return fetching(source, options, then) }
	get := func(ctx context.Context) (*load.Result, error) {
		card, err := load.Card(ctx, source, options)
		return card, offerLogin(err, source, options, retry)
	}
	return loading(load.Name(source), get, then)
}

// loading returns the work of getting a card. A failure keeps whatever is open.
func loading(
	name string, get func(context.Context) (*load.Result, error), then func(*load.Result) screen.Request,
) screen.Request {
	job := func(ctx context.Context) screen.Finish {
		card, err := get(ctx)
		if err != nil {
			return screen.Send(screen.Fail("Could not load it; the open card is unchanged", err))
		}
		return func() screen.Request { return then(card) }
	}
	return screen.Work{Doing: "loading " + name, Job: job}
}
