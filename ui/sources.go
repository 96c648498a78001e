package ui

import (
	"cmp"
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// sources is the state of loading and watching.
type sources struct {
	loading      *loading
	latest       *study.Study // of the card that was loaded last, worked out behind the spinner
	trusted      []string     // the hosts that the command line's credentials go to
	stopWatching context.CancelFunc
	watchFault   text.Line // why the card on screen is not the latest
}

type loading struct {
	name   string
	cancel context.CancelFunc
}

// load gets a card in the background. A failure keeps whatever is open.
func (a *app) load(request screen.Load) {
	a.cancelLoad()
	ctx, cancel := context.WithCancel(a.ctx)
	mine := &loading{request.Name, cancel}
	a.loading, a.start.failure = mine, nil
	a.run(a.spinner.Tick)
	pair := a.options.Pair
	a.handle(screen.Await(func(context.Context) func() screen.Request {
		var card *study.Study
		result, err := request.Get(ctx)
		if err == nil {
			card = prepared(result, pair)
		}
		return func() screen.Request {
			if a.loading != mine {
				return nil
			}
			a.cancelLoad()
			switch {
			case err == nil:
				a.latest = card
				return request.Then(result)
			case a.desk == nil:
				a.start.failure = err
				return nil
			}
			return screen.Fail("Could not load it; the open card is unchanged", err)
		}
	}))
}

// prepared returns a study that has what the first frame needs.
func prepared(source *load.Result, pair schema.Pair) *study.Study {
	card := study.New(source, pair)
	card.Report()
	_, _ = card.Wire(card.Writer()) // the screens ask again, and tell any error
	return card
}

func (a *app) studyOf(source *load.Result, pair schema.Pair) *study.Study {
	if a.latest != nil && a.latest.Result == source && a.latest.Pair == pair {
		return a.latest
	}
	return study.New(source, pair)
}

func (a *app) cancelLoad() {
	if a.loading != nil {
		a.loading.cancel()
		a.loading = nil
	}
}

// loadSource asks before it sends the credentials to a host that the command line did not name.
func (a *app) loadSource(source string, options load.Options, then func(*load.Result) screen.Request) screen.Request {
	start := func() screen.Request {
		return screen.Load{Name: load.Name(source), Then: then, Get: func(ctx context.Context) (*load.Result, error) { return load.Card(ctx, source, options) }}
	}
	host := load.Host(source)
	if host == "" || !options.Network.HasCredentials() || slices.Contains(a.trusted, host) {
		return start()
	}
	return screen.Confirm{
		Question: "send your credentials to " + host + "?",
		Then: func() screen.Request {
			a.trusted = append(a.trusted, host)
			return start()
		},
		Otherwise: func() screen.Request {
			options.Network = options.Network.WithoutCredentials()
			return start()
		},
	}
}

// openFirst loads what the command line named.
func (a *app) openFirst() screen.Request {
	sources, options := a.options.Sources, a.options.Load
	a.trusted = []string{cmp.Or(load.Host(sources[0]), load.Host(sources[len(sources)-1]))}
	older := options
	older.Extended = options.Extended && len(sources) == 1 // as in diff
	return a.loadSource(sources[0], older, func(first *load.Result) screen.Request {
		if len(sources) == 1 {
			return screen.Inspect{Card: first}
		}
		return a.loadSource(sources[1], options, func(second *load.Result) screen.Request { return screen.Compare{Old: first, New: second} })
	})
}

// laterOptions leaves out the flags that were about the first source alone.
func (a *app) laterOptions() load.Options {
	return load.Options{Definitions: a.options.Pair[:], Network: a.options.Load.Network}
}

func (a *app) open(source string) screen.Request {
	return a.loadSource(source, a.laterOptions(), func(card *load.Result) screen.Request { return screen.Inspect{Card: card} })
}

func (a *app) inspect(card *load.Result) {
	a.desk, a.overlays, a.touring = newDesk(a.studyOf(card, a.options.Pair), a.options), nil, false
	a.lastOpened = a.desk
	if card.Public != nil {
		a.desk.showComparison(card.Public, card)
		a.desk.switchTo(screen.Fields)
	}
	a.handle(a.desk.prepareConversion())
	a.watch()
}

func (a *app) compare(older, newer *load.Result) {
	if a.desk == nil || a.desk.study.Result != newer {
		a.inspect(newer)
	}
	a.desk.showComparison(older, newer)
}

func (a *app) reload() screen.Request {
	d := a.desk
	if d.study.Source == "" || d.study.Source == load.Stdin {
		return screen.Say(text.Plain("this card has no source to load again"))
	}
	return screen.Load{Name: d.study.Name, Get: d.study.Reload, Then: func(card *load.Result) screen.Request { return a.reloaded(d, card) }}
}

func (a *app) reloaded(d *desk, card *load.Result) screen.Request {
	a.watchFault = nil
	wasProbed := d.probed()
	d.replace(a.studyOf(card, d.study.Pair))
	said := text.Plain("reloaded: nothing changed")
	if len(d.changed) > 0 {
		said = text.Join(text.Plain("reloaded: "+model.Count(len(d.changed), "value")+" changed, marked "), text.Good("*"))
	}
	if wasProbed {
		said = text.Join(said, text.Warn("; the probe no longer holds"))
	}
	return screen.Say(said)
}
