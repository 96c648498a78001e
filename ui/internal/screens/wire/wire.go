// Package wire is the Bytes screen: a card's protobuf bytes, and what each definition takes them for.
package wire

import (
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/sides"
)

// Screen shows the input's own bytes or, for a JSON card, those that one of the definitions writes.
func Screen(_ context.Context, s screens.Subject) screens.Sheet {
	card := s.Card
	writer := card.Writer()
	if s.OtherWriter {
		writer = 1 - writer
	}
	var sheet screens.Sheet
	if card.Card.Wire == nil {
		switchWriter := screens.Set(func(s *screens.Subject) { s.OtherWriter = !s.OtherWriter })
		sheet.Actions = []action.Action{action.Named("Encode the card as "+card.Pair[1-writer].Name, switchWriter)}
	}
	readings, err := card.Wire(writer)
	if err != nil {
		sheet.Table = table.Page("There are no bytes", text.Error(err))
		return sheet
	}
	sheet.Table = sides.Bytes(card, readings, false)
	return sheet
}
