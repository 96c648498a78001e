package ui

import (
	"cmp"
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/list"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

const notLoaded = "Could not load it; the open card is unchanged"

// A loader makes the requests that load cards, and remembers which hosts may have the user's credentials.
type loader struct {
	ctx     context.Context // of the whole program; watching a source lasts no longer
	options Options
	trusted []string // the hosts that may have the credentials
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
	host := firstHost(sources)
	l.trusted = []string{host}
	switch {
	case len(sources) > 2 || slices.ContainsFunc(sources, fleet.IsFolder):
		return l.list(list.Options{Sources: sources, Load: options, Trusted: host})
	case len(sources) == 1:
		return l.openWith(sources[0], options)
	}
	forOlder := options
	forOlder.Extended = false // --extended is about the newer card, as it is for the diff command
	return l.load(sources[0], forOlder, func(older *load.Result) screen.Request {
		return l.load(sources[1], options, func(newer *load.Result) screen.Request {
			return screen.Inspect{Card: newer, Older: older}
		})
	})
}

// firstHost returns the host of the first source that has one, or "". A practice deployment does not count.
func firstHost(sources []string) string {
	for _, source := range sources {
		if host := load.Host(source); host != "" && !load.IsPractice(source) {
			return host
		}
	}
	return ""
}

// open loads a source that the user has named inside the explorer.
func (l *loader) open(source string) screen.Request { return l.openWith(source, l.laterOptions()) }

func (l *loader) openWith(source string, options load.Options) screen.Request {
	start := func(options load.Options) screen.Request { return l.opening(source, options) }
	return l.withConsent(source, options, start)
}

// opening returns the work of opening a source: its card if it has one, and a list if it has several or is a folder.
func (l *loader) opening(source string, options load.Options) screen.Request {
	retry := func(options load.Options) screen.Request { return l.opening(source, options) }
	job := func(ctx context.Context) screen.Finish {
		asList := list.Options{Sources: []string{source}, Load: options, Trusted: load.Host(source)}
		if fleet.IsFolder(source) {
			return func() screen.Request { return l.list(asList) }
		}
		reading := list.Read(ctx, fleet.Source{Address: source}, options)
		if len(reading.Entries) != 1 {
			return func() screen.Request { return l.list(asList, reading) }
		}
		only := reading.Entries[0]
		if only.Err != nil {
			err := offerLogin(only.Err, source, options, retry)
			return screen.Send(screen.Fail(notLoaded, err))
		}
		if load.IsPractice(source) { // its card tells little, and it is there to be probed
			return screen.Send(screen.Inspect{Card: only.Result, Tab: screen.Deployment})
		}
		return screen.Send(screen.Inspect{Card: only.Result})
	}
	return screen.Work{Doing: "loading " + load.Name(source), Job: job}
}

// list returns the request that opens a list. The readings are sources that have been loaded already.
func (l *loader) list(options list.Options, readings ...list.Reading) screen.Request {
	options.Watch = l.options.Watch
	opened := &cardList{loader: l, shown: list.New(options, readings...)}
	return showList{list: opened}
}

// laterOptions leaves out the flags that were about the first source alone.
func (l *loader) laterOptions() load.Options {
	pair := l.options.Pair
	return load.Options{Definitions: pair[:], Network: l.options.Load.Network}
}

// load gets the one card of a source.
func (l *loader) load(source string, options load.Options, then func(*load.Result) screen.Request) screen.Request {
	start := func(options load.Options) screen.Request { return fetching(source, options, then) }
	return l.withConsent(source, options, start)
}

// withConsent starts to load a source. It asks before it sends the credentials to a host that the command line
// did not name.
func (l *loader) withConsent(
	source string, options load.Options, start func(load.Options) screen.Request,
) screen.Request {
	model.AddURLCredentials(source)
	if load.IsPractice(source) {
		if !slices.Contains(l.options.Sources, source) { // the credentials were given for a real agent
			options.Network = options.Network.WithoutCredentials()
		}
		return start(options)
	}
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
			return screen.Send(screen.Fail(notLoaded, err))
		}
		return func() screen.Request { return then(card) }
	}
	return screen.Work{Doing: "loading " + name, Job: job}
}
