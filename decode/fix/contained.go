package fix

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/layout"
	"github.com/a2a-cardscope/cardscope/model"
)

// InPlace reports whether a card's fixes can be written where the card stands in its input.
// That holds in JSON and JSON Lines, also for a card that is all of one escaped string.
func InPlace(card *model.Card) bool {
	if card.Editable() {
		return true
	}
	_, isEscaped := literalOf(card)
	return isEscaped
}

// Replacement returns what it does to a card's input to put another card's text in its place. That text starts at no
// indentation. The result is nil if the card cannot be changed [InPlace].
func Replacement(card *model.Card, text string) *model.Splice {
	if card.Alone() && card.Wire == nil {
		return &model.Splice{End: len(card.Text.Content), Text: text}
	}
	own := model.Splice{Start: int(card.Doc.Origin.Start), End: int(card.Doc.Origin.End)}
	own.Text = strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+layout.Indent(card))
	if card.Editable() {
		return &own
	}
	literal, isEscaped := literalOf(card)
	if !isEscaped {
		return nil
	}
	literal.Text = model.Spliced(literal.Text, 0, escape(literal.Text, []model.Splice{own})...)
	return &literal
}

// excerpt returns the range of a card's text that a trial edits, and what goes in front of it.
// Leaving out the rest of a container keeps the cost of a trial to the size of the card.
func excerpt(card *model.Card) (indent string, start, end int) {
	content := card.Text.Content
	if card.Container == nil || card.FillsText() {
		return "", 0, len(content)
	}
	return layout.Indent(card), int(card.Doc.Origin.Start), int(card.Doc.Origin.End)
}

// withSplices returns a card with changes of its text. A card in a container comes back with a text of its own,
// and its positions stay those of the unchanged input.
func withSplices(card *model.Card, splices []model.Splice) (*model.Card, error) {
	indent, start, end := excerpt(card)
	text := indent + model.Spliced(card.Text.Content[:end], start, splices...)
	edited, err := decode.Card([]byte(text), decode.JSON)
	if err != nil {
		return nil, err
	}
	edited.Label = card.Label
	edited.Capture = card.Capture
	if card.Container == nil {
		return edited, nil
	}
	container := *card.Container
	outer := container.Locate
	container.Locate = func(offset int) int {
		offset = offsetBefore(splices, start+max(0, offset-len(indent)))
		if outer != nil {
			return outer(offset)
		}
		return offset
	}
	edited.Container = &container
	edited.Notes = card.Notes
	return edited, nil
}

// offsetBefore returns where a byte stood before some splices. New text stands where it was put in.
func offsetBefore(splices []model.Splice, offset int) int {
	for _, splice := range splices {
		if offset < splice.Start {
			break
		}
		if offset < splice.Start+len(splice.Text) {
			return splice.Start
		}
		offset += splice.End - splice.Start - len(splice.Text)
	}
	return offset
}

// change returns what a state's fixes do to the input of the first card, or nil if they cannot be written there.
func (s state) change(first *model.Card) *model.Splice {
	if first.Capture != nil {
		return nil
	}
	if first.Container == nil {
		return &model.Splice{End: len(first.Text.Content), Text: s.card.Text.Content}
	}
	if first.Editable() {
		before := first.Doc.Origin
		after := s.card.Doc.Origin
		return &model.Splice{
			Start: int(before.Start),
			End:   int(before.End),
			Text:  s.card.Text.Content[after.Start:after.End],
		}
	}
	change, isEscaped := literalOf(first)
	if !isEscaped {
		return nil
	}
	// The card is inside a JSON string, so each step's splices are replayed on the string as it was written.
	for _, splices := range s.steps {
		change.Text = model.Spliced(change.Text, 0, escape(change.Text, splices)...)
	}
	return &change
}

// putBack returns a fixed card as a part of its changed input. It takes over the card's values.
func putBack(fixed, first *model.Card, change model.Splice) *model.Card {
	old := first.Source().Content
	container := *first.Container
	container.Source = first.Source().With(model.Spliced(old, 0, change))
	card := *fixed
	card.Container = &container
	if first.Editable() {
		card.Text = container.Source
		shift(card.Doc, int32(change.Start)-card.Doc.Origin.Start)
		return &card
	}
	// Every position in an escaped card is reported as the place of its string.
	stringStart := first.Container.Locate(int(first.Doc.Origin.Start))
	container.Locate = func(int) int { return stringStart }
	return &card
}

// shift moves the positions of a value, and of everything in it, by some bytes.
func shift(v *model.Value, by int32) {
	v.Origin.KeyStart += by
	v.Origin.Start += by
	v.Origin.End += by
	for _, m := range v.Members {
		shift(m.Value, by)
	}
}
