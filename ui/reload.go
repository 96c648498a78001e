package ui

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

func (c *openCard) askToReload() screen.Request {
	card := c.subject.Card
	if card.Source == "" || fleet.IsStdin(card.Source) {
		return say("this card has no source to load again")
	}
	return discard{from: c, and: "reload", then: c.reload}
}

func (c *openCard) reload() screen.Request {
	return loading(c.subject.Card.Name, c.subject.Card.Reload, c.replaceWith)
}

// replaceWith shows a later version of the card. Every screen keeps its place.
func (c *openCard) replaceWith(later *load.Result) screen.Request {
	wasProbed := c.subject.Served().Probe != nil
	revision := c.revisionTo(later)
	revision.Then = func(subject screen.Subject) screen.Request {
		c.watchFault = nil
		return sayReloaded(len(*subject.Changes), wasProbed)
	}
	return revision
}

// revisionTo returns the request that replaces the card with a later version. If the user cancels it, the header says
// that the card is out of date.
func (c *openCard) revisionTo(later *load.Result) screen.Revise {
	return screen.Revise{
		Doing: "reading " + later.Name,
		Change: func(ctx context.Context, subject screen.Subject) (screen.Subject, error) {
			return subjectAfterReload(ctx, subject, later), nil
		},
		Cancelled: func() {
			c.watchFault = withHint(text.Warn("! this is not the latest card"), "r", "reload")
		},
	}
}

// subjectAfterReload starts afresh from a later version of the card. Fixes and probes of the earlier one are dropped.
func subjectAfterReload(_ context.Context, before screen.Subject, later *load.Result) screen.Subject {
	older := before.Older
	if older == before.Card.Public { // an extended card is compared with the public card of its own time
		older = later.Public
	}
	return screen.Subject{
		Card:       analysis.New(later, before.Card.Pair),
		Signatures: analysis.Verify(later.Card, before.Signatures.Keys),
		Changes:    new(model.ChangedPaths(before.Card.Card.Doc, later.Card.Doc)),
		Older:      older,
	}
}

func sayReloaded(changes int, wasProbed bool) screen.Request {
	said := text.Plain("reloaded: nothing changed")
	if changes > 0 {
		said = text.Join(text.Plain("reloaded: "+phrase.Count(changes, "value")+" changed, marked "), text.Good("●"))
	}
	if wasProbed {
		said = text.Join(said, text.Warn("; the probe no longer holds"))
	}
	return screen.Say(said)
}
