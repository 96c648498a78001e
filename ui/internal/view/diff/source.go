package diff

import (
	"bytes"
	"encoding/json"
	"sort"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
)

// A Source is a card's text, fit to be read line by line.
type Source struct {
	Card *model.Card
	// Caption says how the text relates to the input. It is "" if the text is the input itself.
	Caption string
}

// SourceOf returns a card's own text or, where that cannot be read, the card laid out as JSON. It is slow for those.
// Edited says that the card has fixes.
func SourceOf(card *model.Card, edited bool) Source {
	source := Source{Card: card}
	switch {
	case card.Wire != nil:
		source.Caption = "protobuf has no text, so this is what " + card.Wire.Writer.Name + " reads"
	case card.Capture != nil:
		source.Caption = "the card in the capture, as JSON"
	case edited && !card.Editable(): // Fixes to a card in YAML are made on a copy, so the input lacks them.
		source.Caption = "the fixed card, as JSON"
	case isMinified(card.Source().Content):
		source.Caption = "minified, and laid out here for reading"
	default:
		return source
	}
	// Laying a card out can take it past a limit, and then its own text has to do.
	if laidOut, err := decode.Card(decode.Indented(card.Doc), decode.JSON); err == nil {
		source.Card = laidOut
	}
	return source
}

// LineOf returns the line of the value at a path, or of its nearest ancestor.
func (s Source) LineOf(path string) int { return s.lineOf(s.Card.Doc.Nearest(path)) }

func (s Source) lineOf(v *model.Value) int { return s.Card.Position(int(v.Origin.KeyStart)).Line }

// PathAt returns the path of a value that begins on a line or, if none does, of the last one before it.
func (s Source) PathAt(line int) string {
	value := s.Card.Doc
	for {
		members := value.Members
		next := sort.Search(len(members), func(i int) bool { return s.lineOf(members[i].Value) >= line })
		switch {
		case next < len(members) && s.lineOf(members[next].Value) == line:
			return members[next].Value.Path()
		case next == 0:
			return value.Path()
		}
		value = members[next-1].Value
	}
}

// Lines returns the text's lines from one number to another. As in a position, LF, CRLF and CR each end one.
func (s Source) Lines(from, to int) (lines Lines) {
	whole := s.Card.Source()
	rest := whole.Content[whole.Offset(model.Position{Line: max(1, from), Column: 1}):]
	for number := max(1, from); number <= to && rest != ""; number++ {
		end := strings.IndexAny(rest, "\r\n")
		if end < 0 {
			end = len(rest)
		}
		lines = append(lines, Line{Sign: Unchanged, Number: number, Content: rest[:end]})
		rest = strings.TrimPrefix(strings.TrimPrefix(rest[end:], "\r"), "\n")
	}
	return lines
}

// Around returns a line with a number of lines before and after it.
func (s Source) Around(number, before, after int) Lines {
	lines := s.Lines(number-before, number+after)
	for i := range lines {
		if lines[i].Number == number {
			lines[i].Sign = pointedAt
		}
	}
	if s.Caption != "" {
		return lines.unnumbered()
	}
	return lines
}

// isMinified reports whether a text's lines are on average too long to read.
func isMinified(content string) bool {
	const longestAverage = 160 // bytes
	return len(content) > longestAverage*(1+strings.Count(strings.TrimSpace(content), "\n"))
}

// layOut gives each member of JSON a line of its own, and changes nothing but white space.
func layOut(content string) string {
	var out bytes.Buffer
	if json.Indent(&out, []byte(content), "", "  ") != nil {
		return content
	}
	return out.String()
}
