package study

import (
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// ClientsAround returns how the clients fare with this card before and after some fixes, as the header would say
// without a probe. It is slow.
func (s *Study) ClientsAround(fixes *fix.Result) (before, after []sdk.Result) {
	if s.Trail == nil || s.Trail.Other == nil {
		return fixes.Before.SDKs, fixes.After.SDKs
	}
	// The fixes do nothing for the clients to which the server gives its other card.
	return s.Report().SDKs, New(WithCard(s.Result, fixes.Card), s.Pair).Report().SDKs
}

// WithCard returns a source as it would be with an edit of its card.
// A server that gives both generations the same card would give both the edit.
func WithCard(source *load.Result, card *model.Card) *load.Result {
	edited := *source
	edited.Card = card
	trail := source.Trail
	if trail == nil || trail.Other == nil || trail.Other.Card == nil {
		return &edited
	}
	if trail.Other.Card.Text.Content == trail.Found.Card.Text.Content {
		found := *trail.Found
		found.Card = card
		other := *trail.Other
		other.Card = card
		same := *trail
		same.Found = &found
		same.Other = &other
		edited.Trail = &same
	}
	return &edited
}
