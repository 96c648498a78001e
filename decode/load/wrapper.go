package load

import (
	"path"
	"path/filepath"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// isPublishedName reports whether clients fetch a file of this name as the card.
func isPublishedName(name string) bool {
	return strings.EqualFold(name, path.Base(model.WellKnown)) || strings.EqualFold(name, path.Base(model.OldWellKnown))
}

// inContainer reports whether a search found cards that a client, given the same bytes, would not see.
func inContainer(cards []decode.Found) bool {
	return len(cards) > 0 && (cards[0].Err != nil || cards[0].Card.Container != nil || cards[0].Card.Capture != nil)
}

// wrapperError is the error for a container that stands where clients expect a card. They do not look inside it.
func wrapperError(first decode.Found) error {
	failure := &model.Error{
		Position: model.Position{Line: 1, Column: 1},
		Message:  "this is not a card, but " + phrase.Quote(first.Pointer) + " holds one; clients do not look there",
		Hint:     "publish one card on its own, as JSON; to see a card in it, add #" + first.Pointer + " to the source",
		Blame:    model.BlameCard,
	}
	switch card := first.Card; {
	case card == nil:
	case card.Capture != nil:
		failure.Message = "the card is inside " + card.Capture[0] + ", and clients read one JSON object here"
	case card.Container.Format != model.FormatJSON:
		failure.Message = "this is " + string(card.Container.Format) + ", and clients read one JSON object here"
	}
	return failure
}

// labelOf returns what the path of a file or a URL says about its content.
func labelOf(place string) model.Label {
	if strings.HasSuffix(filepath.ToSlash(place), model.OldWellKnown) {
		return model.AgentCard
	}
	return model.LabelOf(filepath.Base(place))
}

// isMeantAsCard is false for the stand-in that [decode.Search] returns when the input holds no card.
func isMeantAsCard(found decode.Found) bool {
	return found.Err != nil || found.Card.Evidence().IsCard()
}
