package ui

import (
	"context"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

const pollInterval = 2 * time.Second

// watch follows the open card's source, if that was asked for.
func (a *app) watch() {
	if a.stopWatching != nil {
		a.stopWatching()
	}
	d := a.desk
	a.stopWatching, a.watchFault = nil, nil
	if !a.options.Watch {
		return
	}
	ctx, stop := context.WithCancel(a.ctx)
	changes, err := d.study.Watch(ctx, pollInterval)
	if err != nil {
		stop()
		a.status = text.Warn("not watching: " + err.Error())
		return
	}
	a.stopWatching = stop
	a.handle(a.awaitChange(ctx, d, changes))
}

// awaitChange studies the next version of a card in the background, so that saving a big one does not stall the keys.
func (a *app) awaitChange(watching context.Context, d *desk, changes <-chan load.Change) screen.Request {
	pair := d.study.Pair
	return screen.Await(func(context.Context) func() screen.Request {
		var card *study.Study
		change, more := <-changes
		if more && change.Err == nil {
			card = prepared(change.Card, pair)
		}
		return func() screen.Request {
			switch {
			case !more || watching.Err() != nil:
				return nil
			case change.Err != nil:
				a.watchFault = text.Join(text.Warn("! showing the last good card: "), text.Error(change.Err)[0])
			default:
				a.latest = card
				a.handle(a.reloaded(d, change.Card))
			}
			return a.awaitChange(watching, d, changes)
		}
	})
}
