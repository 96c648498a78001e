package analysis

import (
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// ClientsAround returns how the clients fare with this card before and after some fixes, as the header would say
// without a probe. It is slow.
func (a *Analysis) ClientsAround(fixes *fix.Result) (before, after []sdk.Result) {
	if a.Trail == nil || a.Trail.Other == nil {
		return fixes.Before.SDKs, fixes.After.SDKs
	}
	// The fixes do nothing for the clients to which the server gives its other card.
	fixed := New(WithCard(a.Result, fixes.Card), a.Pair)
	return a.Report().SDKs, fixed.Report().SDKs
}

// WithCard returns a source as it would be with an edit of its card.
// A server would give the edit in every reply in which it gave that card.
func WithCard(source *load.Result, card *model.Card) *load.Result {
	edited := *source
	edited.Card = card
	if source.Trail == nil {
		return &edited
	}
	served := source.Trail.Found.Card.Text.Content
	copies := map[*model.Attempt]*model.Attempt{} // the trail lists an attempt in several places
	withEdit := func(attempt *model.Attempt) *model.Attempt {
		if attempt == nil || attempt.Card == nil || attempt.Card.Text.Content != served {
			return attempt
		}
		if copies[attempt] == nil {
			again := *attempt
			again.Card = card
			copies[attempt] = &again
		}
		return copies[attempt]
	}
	trail := *source.Trail
	trail.Found = withEdit(trail.Found)
	trail.Other = withEdit(trail.Other)
	trail.Attempts = nil
	for _, attempt := range source.Trail.Attempts {
		trail.Attempts = append(trail.Attempts, withEdit(attempt))
	}
	edited.Trail = &trail
	return &edited
}
