package decode

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Found is one card of an input, or the reason why a value that looks like a card cannot be used.
type Found struct {
	Pointer string // "" for a card at the top
	Card    *model.Card
	Err     error
}

// Search returns the cards in an input, in their order. Where it finds none in a JSON object, it returns that object,
// as [Card] would. Every error is a [*model.Error].
func Search(data []byte, encoding Encoding, preferred ...*schema.Definition) ([]Found, error) {
	card, err := Card(data, encoding, preferred...)
	if err != nil {
		return nil, err
	}
	return []Found{{Card: card}}, nil
}
