package probe

import (
	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A decodedCards remembers cards and their results, because most clients get the same body. It decodes each distinct
// body once, and runs the client profiles on each card once.
type decodedCards struct {
	trail   *model.Trail
	cards   map[string]*model.Card
	results map[*model.Card][]sdk.Result
}

// newDecodedCards starts with the card that was loaded, so that an identical body gives that very card.
func newDecodedCards(found *model.Card, trail *model.Trail) *decodedCards {
	d := &decodedCards{trail: trail, cards: map[string]*model.Card{}, results: map[*model.Card][]sdk.Result{}}
	if found.Wire == nil && found.ByteOrderMark() == model.NoMark {
		d.cards[found.Text.Content] = found
	}
	return d
}

// decode returns nil for a body that is not JSON.
func (d *decodedCards) decode(body []byte) *model.Card {
	card, known := d.cards[string(body)]
	if !known {
		if card, _ = decode.Card(body, decode.JSON); card != nil {
			card.Label = model.AgentCard
		}
		d.cards[string(body)] = card
	}
	return card
}

// resultsOn returns what each of [sdk.Clients] makes of a card.
func (d *decodedCards) resultsOn(card *model.Card) []sdk.Result {
	if d.results[card] == nil {
		d.results[card] = sdk.Run(card, d.trail)
	}
	return d.results[card]
}
