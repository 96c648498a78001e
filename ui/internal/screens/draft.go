package screens

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

// A Draft is the history of a card to which fixes have been applied. It never changes.
type Draft struct {
	Loaded  *analysis.Analysis // the card as its source gave it
	Probe   *analysis.Probe    // of the loaded card, or nil; it says nothing about an edit
	Earlier []*model.Card      // what each undo gives back, from the loaded card on
	Stored  *model.Card        // what was last saved, or else the loaded card
}

// Edited reports whether the card has fixes that can be undone.
func (s Subject) Edited() bool { return s.Draft != nil && len(s.Draft.Earlier) > 0 }

// Unsaved reports whether the card differs from what was last loaded or saved.
func (s Subject) Unsaved() bool {
	if s.Draft == nil {
		return false
	}
	card := s.Card.Card
	stored := s.Draft.Stored
	return card.ByteOrderMark() != stored.ByteOrderMark() || card.Text.Content != stored.Text.Content
}

// Served returns the subject with the card as its source gave it, and with any probe of that card.
func (s Subject) Served() Subject {
	if s.Edited() {
		s.Card = s.Draft.Loaded
		s.Probe = s.Draft.Probe
		s.Draft = nil
	}
	return s
}

// Probed returns the subject with a probe of the served card.
func (s Subject) Probed(probe *analysis.Probe) Subject {
	if !s.Edited() {
		s.Probe = probe
		return s
	}
	draft := s.draft()
	draft.Probe = probe
	s.Draft = &draft
	return s
}

// Fixed returns the subject with an edit of its card. It is slow.
func (s Subject) Fixed(card *model.Card) Subject {
	draft := s.draft()
	if !s.Edited() {
		draft.Loaded = s.Card
		draft.Probe = s.Probe
	}
	draft.Earlier = append(slices.Clone(draft.Earlier), s.Card.Card)
	return s.showing(card, draft)
}

// Undone returns an edited subject as it was before its last fix. It is slow.
func (s Subject) Undone() Subject {
	draft := s.draft()
	last := len(draft.Earlier) - 1
	card := draft.Earlier[last]
	draft.Earlier = draft.Earlier[:last]
	s = s.showing(card, draft)
	if last == 0 && s.Card.Trail != nil { // this is the served card again, so its probe holds
		s.Card = draft.Loaded
		s.Probe = draft.Probe
	}
	return s
}

// Saved returns the subject after a card has been written.
// If it was written to its own file, reread is that file as it is now, and otherwise nil.
func (s Subject) Saved(card *model.Card, reread *load.Result) Subject {
	draft := s.draft()
	draft.Stored = card
	s.Draft = &draft
	if reread != nil {
		same := *s.Card
		same.Result = reread.WithCard(s.Card.Card)
		s.Card = &same
	}
	return s
}

// draft returns a copy of the subject's draft, or a new one.
func (s Subject) draft() Draft {
	if s.Draft == nil {
		return Draft{Loaded: s.Card, Stored: s.Card.Card}
	}
	return *s.Draft
}

// showing returns the subject with another state of the card, and with its changes from the loaded card marked.
func (s Subject) showing(card *model.Card, draft Draft) Subject {
	s = s.About(s.Card.WithCard(card))
	s.Draft = &draft
	s.Changes = model.ChangedPaths(draft.Loaded.Card.Doc, card.Doc)
	return s
}
