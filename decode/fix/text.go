package fix

import (
	"errors"

	"github.com/a2a-cardscope/cardscope/decode/internal/layout"
	"github.com/a2a-cardscope/cardscope/model"
)

// Splices returns what the edits of one repair do to the card's text, in order and without overlaps.
// It returns nil if the result would be larger than a card may be. Only for a card that is [model.Card.Editable]
// are they changes of the input.
func Splices(card *model.Card, edits []model.Edit) []model.Splice {
	splices, fits := layout.Splices(card, edits)
	if !fits {
		return nil
	}
	return splices
}

// Bytes returns the content for a JSON card's file: its whole input, in the encoding that the card was read from.
// For a card that cannot be fixed [InPlace] it returns the card alone, as JSON, which must go to another file.
func Bytes(card *model.Card) []byte {
	if card.Wire == nil && !InPlace(card) {
		return Alone(card)
	}
	return card.Source().Bytes()
}

// Alone returns the content for a new JSON file that holds a card without its container.
func Alone(card *model.Card) []byte {
	if card.Alone() {
		return Bytes(card)
	}
	return layout.Print(card, card.Doc)
}

// NotInPlace returns the error for a card whose fixes cannot be written where it stands. The source is its name.
func NotInPlace(card *model.Card, source string) *model.Error {
	command := "cardscope fix " + model.ShellWord(source) + " -o card"
	if card.Capture != nil {
		const message = "nothing is written into a capture, so it is left as it is"
		return &model.Error{Source: source, Message: message, Hint: "get the fixed card as JSON with " + command}
	}
	place := "this string"
	if format := card.Container.Format; format != model.FormatJSON && format != model.FormatJSONLines {
		place = string(format)
	}
	return &model.Error{
		Source:  source,
		Message: "fixes cannot be written into " + place + " without reformatting it, so it is left as it is",
		Hint:    "make them by hand, or get the fixed card as JSON with " + command,
	}
}

var errTooLarge = errors.New("it is larger than a card may be")

// apply returns the card with some fixes, and what they did to its text.
func apply(card *model.Card, fixes []Fix) (*model.Card, []model.Splice, error) {
	var edits []model.Edit
	keepsEncoding := true
	for _, f := range fixes {
		edits = append(edits, f.Repair.Edits...)
		keepsEncoding = keepsEncoding && !f.Repair.Reencodes
	}
	splices, fits := layout.Splices(card, edits)
	if !fits {
		return nil, nil, errTooLarge
	}
	edited, err := withSplices(card, splices)
	if err == nil && keepsEncoding {
		edited.Text.Mark = card.ByteOrderMark()
	}
	return edited, splices, err
}
