package fix

import (
	"errors"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/layout"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

// A Replacement puts Text in the place of the bytes from Start to End of a card's text.
type Replacement struct {
	Start, End int
	Text       string
}

// Replacements returns what the edits of one repair do to the card's text, in order and without overlaps.
// It returns nil if the result would be larger than a card may be.
func Replacements(card *model.Card, edits []model.Edit) (replacements []Replacement) {
	splices, fits := layout.Splices(card, edits)
	if !fits {
		return nil
	}
	for _, splice := range splices {
		replacements = append(replacements, Replacement(splice))
	}
	return replacements
}

// Bytes returns the content for a JSON card's file: its text, in the encoding that the card was read from.
func Bytes(card *model.Card) []byte {
	text := []byte(card.Text.Content)
	if card.ByteOrderMark == "" {
		return text
	}
	encoding := unicode.UTF8BOM
	if card.ByteOrderMark == "UTF-16" {
		encoding = unicode.UTF16(unicode.Endianness(!card.BigEndian), unicode.UseBOM)
	}
	encoded, _ := encoding.NewEncoder().Bytes(text) // both can encode any text
	return encoded
}

var errTooLarge = errors.New("it is larger than a card may be")

// apply returns the card with the repairs of some findings.
func apply(card *model.Card, findings []check.Finding) (*model.Card, error) {
	var edits []model.Edit
	keepsEncoding := true
	for _, f := range findings {
		edits = append(edits, f.Repair.Edits...)
		keepsEncoding = keepsEncoding && !f.Repair.Reencodes
	}
	splices, fits := layout.Splices(card, edits)
	if !fits {
		return nil, errTooLarge
	}
	edited, err := decode.Card([]byte(spliced(card.Text.Content, splices)), decode.JSON)
	if err == nil && keepsEncoding {
		edited.ByteOrderMark = card.ByteOrderMark
		edited.BigEndian = card.BigEndian
	}
	return edited, err
}

func spliced(source string, splices []layout.Splice) string {
	var text strings.Builder
	text.Grow(len(source))
	done := 0
	for _, splice := range splices {
		text.WriteString(source[done:splice.Start])
		text.WriteString(splice.Text)
		done = splice.End
	}
	text.WriteString(source[done:])
	return text.String()
}
