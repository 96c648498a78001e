package start

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/places/list"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// OpenFirst loads what the command line named.
func (s *Start) OpenFirst() action.Request {
	session := s.session
	sources := session.Sources
	switch {
	case len(sources) == 0:
		return nil
	case len(sources) > 2 || slices.ContainsFunc(sources, fleet.IsFolder):
		return places.Enter{Place: list.New(session, sources, session.Load, session.FirstHost(), nil)}
	case len(sources) == 1:
		return s.openWith(sources[0], session.Load, s)
	}
	forOlder := session.Load
	forOlder.Extended = false // --extended is about the newer card, as it is for the diff command.
	return session.LoadCard(sources[0], forOlder, func(older *load.Result) action.Request {
		return session.LoadCard(sources[1], session.Load, func(newer *load.Result) action.Request {
			return screens.Inspect{Card: newer, Older: older}
		})
	})
}

// Question is that of the prompt for a source.
const Question = "Open a file, a folder or a URL"

// Ask asks what to open in the stead of a place. Some of it may have been typed already.
func (s *Start) Ask(typed string, from places.Place) action.Request {
	open := func(source string) action.Request { return s.open(source, from) }
	return action.AskPath(Question, typed, open)
}

func (s *Start) open(source string, from places.Place) action.Request {
	return s.openWith(source, s.session.Later(), from)
}

// openWith opens a source: its card if it has one, and a list if it has several or is a folder.
func (s *Start) openWith(source string, options load.Options, from places.Place) action.Request {
	var attempt places.Attempt
	attempt = func(options load.Options) action.Request {
		return action.Slow("loading "+load.Name(source), func(ctx context.Context) action.Request {
			var entries []load.Entry
			if !fleet.IsFolder(source) {
				lenient := options
				lenient.Traffic = true
				entries = load.Cards(ctx, source, lenient)
			}
			if len(entries) == 1 && entries[0].Err != nil {
				return places.NotLoaded(entries[0].Err, source, options, attempt)
			}
			return s.show(source, options, entries, from)
		})
	}
	return s.session.Consenting(source, options, attempt)
}

// show opens the one card of a source, or else the list of what it holds.
func (s *Start) show(source string, options load.Options, entries []load.Entry, from places.Place) action.Request {
	switch {
	case len(entries) != 1:
		cards := list.New(s.session, []string{source}, options, load.Host(source), entries)
		return places.Discard{From: from, And: "open the list", Then: places.Enter{Place: cards, Replaces: from}}
	case load.IsPractice(source): // Its card tells little, and it is there to be probed.
		return screens.Inspect{Card: entries[0].Result, Tab: screens.Clients}
	}
	return screens.Inspect{Card: entries[0].Result}
}
