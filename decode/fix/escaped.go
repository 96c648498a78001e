package fix

import (
	"encoding/json"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
)

// literalOf returns what stands between the quotes of the JSON string that holds a card and nothing else.
// It reports false for any other card.
func literalOf(card *model.Card) (literal model.Splice, found bool) {
	container := card.Container
	if container == nil || card.Capture != nil || container.Locate == nil || !card.FillsText() {
		return literal, false
	}
	if container.Format != model.FormatJSON && container.Format != model.FormatJSONLines {
		return literal, false
	}
	start := container.Locate(int(card.Doc.Origin.Start))
	decoder := json.NewDecoder(strings.NewReader(container.Source.Content[start:]))
	var content string
	if decoder.Decode(&content) != nil || content != card.Text.Content {
		return literal, false
	}
	literal.Start = start + len(`"`)
	literal.End = start + int(decoder.InputOffset()) - len(`"`)
	literal.Text = container.Source.Content[literal.Start:literal.End]
	return literal, utf8.ValidString(literal.Text)
}

// escape turns splices of a string's content into splices of its literal, so that the rest keeps its spelling.
func escape(literal string, splices []model.Splice) []model.Splice {
	// The splices are in order, so two offsets can move forward together, one in the literal and one in the content.
	var inLiteral, inContent int
	seek := func(offset int) int {
		for inContent < offset {
			written, meant := firstLengths(literal[inLiteral:])
			inLiteral += written
			inContent += meant
		}
		return inLiteral
	}
	escaped := make([]model.Splice, len(splices))
	for i, splice := range splices {
		quoted := model.AppendQuoted(nil, splice.Text)
		unquoted := string(quoted[1 : len(quoted)-1])
		escaped[i] = model.Splice{Start: seek(splice.Start), End: seek(splice.End), Text: unquoted}
	}
	return escaped
}

// firstLengths returns the length of a literal's first byte or escape, and the length of what that stands for.
func firstLengths(literal string) (written, meant int) {
	const unitLength = len(`\u0000`)
	switch {
	case literal[0] != '\\':
		return 1, 1
	case literal[1] != 'u':
		return 2, 1
	}
	first := codeUnit(literal)
	if !utf16.IsSurrogate(first) {
		return unitLength, utf8.RuneLen(first)
	}
	rest := literal[unitLength:]
	if strings.HasPrefix(rest, `\u`) && utf16.DecodeRune(first, codeUnit(rest)) != utf8.RuneError {
		return 2 * unitLength, utf8.UTFMax
	}
	return unitLength, utf8.RuneLen(utf8.RuneError)
}

// codeUnit returns the value of the \u escape at the start of a valid literal.
func codeUnit(literal string) rune {
	unit, _ := strconv.ParseUint(literal[2:6], 16, 16) // the literal has been decoded once
	return rune(unit)
}
