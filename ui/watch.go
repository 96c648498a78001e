package ui

import (
	"context"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// pollInterval is the time between two requests to a watched server.
const pollInterval = 2 * time.Second

// watch starts to follow the card's source, if that was asked for. It ends when the card is closed,
// or at the next call.
func (c *openCard) watch() screen.Request {
	if !c.loader.options.Watch {
		return nil
	}
	if c.stopWatching != nil {
		c.stopWatching()
	}
	ctx, stop := context.WithCancel(c.loader.ctx)
	c.stopWatching = stop
	changes, err := c.subject.Card.Watch(ctx, pollInterval)
	if err != nil {
		stop()
		return screen.Say(text.Warn("not watching: " + model.MessageOf(err)))
	}
	c.watching = true
	return c.awaitChange(changes, stop)
}

// awaitChange returns the background work of waiting for one change. Its end starts the wait for the next.
func (c *openCard) awaitChange(changes <-chan load.Change, stop func()) screen.Request {
	job := func(context.Context) screen.Finish {
		change, more := <-changes
		return func() screen.Request {
			if !more {
				return nil
			}
			next := c.awaitChange(changes, stop)
			if change.Err != nil {
				c.watchFault = text.Join(text.Warn("! showing the last good card: "), text.Error(change.Err)[0])
				return next
			}
			return screen.All{next, c.noticeChange(change.Card)}
		}
	}
	return screen.Work{Job: job, Background: true, Cancelled: stop}
}

// noticeChange answers a change of the watched source, unless the change is the explorer's own save.
func (c *openCard) noticeChange(later *load.Result) screen.Request {
	card := c.subject.Card
	if c.subject.Draft == nil || card.File == "" {
		return c.follow(later)
	}
	// The watch may have read the file before the latest save, so only a new look can tell.
	return loading(card.Name, card.Reload, func(now *load.Result) screen.Request {
		if now.Digest() == card.Digest() {
			c.watchFault = nil
			return nil
		}
		return c.follow(now)
	})
}

// follow shows a later version of the card. Over unsaved fixes it leaves that to r, which asks:
// a question that appeared by itself could be answered by a key that was meant for something else.
func (c *openCard) follow(later *load.Result) screen.Request {
	if !c.subject.Unsaved() {
		return c.replaceWith(later)
	}
	warning := text.Warn("! the source has changed, and your unsaved fixes are kept")
	c.watchFault = withHint(warning, "r", "reload")
	return nil
}
