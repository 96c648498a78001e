// Package fields is the Fields screen: what two definitions read from a card, with the field number between them.
package fields

import (
	"context"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/sides"
)

// Screen reads the card as it is encoded, unless the user has asked for the other encoding.
func Screen(_ context.Context, s screens.Subject) screens.Sheet {
	card := s.Card
	source := sync.OnceValue(func() diff.Source { return diff.SourceOf(card.Card, s.Edited()) })
	fields := sides.Fields{
		Card:            card,
		Readings:        card.JSON(),
		Marks:           sides.NewMarks(s.Report(), s.Signatures.Uncovered(), s.Changes),
		OnlyDifferences: s.OnlyDifferences,
		Veiled:          s.Veiled,
		Lines: func(path string) []text.Line {
			const before, after = 2, 30
			return append([]text.Line{nil}, source().Around(source().LineOf(path), before, after).Draw()...)
		},
	}
	var warning text.Line
	switchEncoding := "Read the card as protobuf, by number"
	wire, err := card.Wire(card.Writer()) // The detail needs these readings too, and must not wait for them.
	switch asProtobuf := (card.Card.Wire != nil) != s.OtherEncoding; {
	case asProtobuf && err != nil:
		warning = text.Warn("! It cannot be read as protobuf: " + model.MessageOf(err))
	case asProtobuf:
		fields.Readings = wire
		switchEncoding = "Read the card as JSON, by name"
	}
	switchFilter := "Show only the rows that differ"
	if s.OnlyDifferences {
		switchFilter = "Show every row"
	}
	return screens.Sheet{Table: fields.Table(), Warning: warning, Actions: []action.Action{
		action.Named(switchEncoding, screens.Set(func(s *screens.Subject) { s.OtherEncoding = !s.OtherEncoding })),
		action.Named(switchFilter, screens.Set(func(s *screens.Subject) { s.OnlyDifferences = !s.OnlyDifferences })),
	}}
}
