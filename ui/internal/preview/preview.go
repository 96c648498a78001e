// Package preview shows part of a card's text with its line numbers: the lines around a place, or an edit's changes.
//
// Read preview.go first. It picks the lines, in a job, and notes how far each is from a marked one.
// The file draw.go then keeps as many of the nearest ones as the screen has room for.
package preview

import (
	"cmp"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

const (
	mostContext = 4    // unchanged lines that are kept on each side of a marked one
	mostLines   = 2000 // of one preview
	mostRunes   = 1000 // of one line
)

// A Preview is masked lines that are ready to be drawn at any size. Making one takes as long as the card is big,
// and drawing one does not.
type Preview struct {
	lines   []line
	omitted int  // changed lines beyond mostLines
	laidOut bool // these are not the file's own lines
	asJSON  bool // the reason is that the card is not plain JSON there, and not that the text is minified
}

// A sign says why a line is shown.
type sign string

const (
	unchanged sign = " "
	removed   sign = "-"
	added     sign = "+"
	pointedAt sign = ">"
	gap       sign = "⋯" // it stands for the lines between two changes
)

// A line is one line of the text, masked and without its line break.
type line struct {
	sign     sign
	number   int
	content  string
	distance int // to the nearest marked line
}

// Around returns the lines around a position. It is empty for the zero position.
func Around(source *model.Text, at model.Position) Preview {
	if at.Line == 0 {
		return Preview{}
	}
	content := source.Content
	number := at.Line
	p := Preview{laidOut: isMinified(content)}
	if p.laidOut {
		before := content[:Offset(source, at)]
		content = layOut(content)
		number = lineAfter(before, content)
	}
	current := 0
	for raw := range strings.Lines(content) {
		current++
		switch {
		case current == number:
			p.add(pointedAt, current, raw)
		case current > number+mostContext:
			return p.finished()
		case current >= number-mostContext:
			p.add(unchanged, current, raw)
		}
	}
	return p.finished()
}

// OfFix returns what fixes do to a card's input. Where they cannot be written there, as in YAML,
// it shows what they do to the card as JSON.
func OfFix(card *model.Card, fixes *fix.Result) Preview {
	if card.Container == nil || card.Editable() {
		return Diff(card.Text.Content, fixes.Card.Text.Content)
	}
	before := string(decode.Indented(card.Doc))
	after := string(decode.Indented(fixes.Card.Doc))
	p := Diff(before, after)
	p.laidOut = true
	p.asJSON = true
	return p
}

// Diff returns the lines that differ between two texts, with some around them.
func Diff(before, after string) Preview {
	p := Preview{laidOut: isMinified(before)}
	if p.laidOut {
		before = layOut(before)
		after = layOut(after)
	}
	edits := udiff.Lines(before, after)
	diff, err := udiff.ToUnifiedDiff("", "", before, edits, mostContext)
	if err != nil { // only for edits that overlap, which Lines does not make
		return Preview{}
	}
	growth := 0 // lines added so far, less those removed
	for i, hunk := range diff.Hunks {
		if i > 0 {
			p.add(gap, 0, "")
		}
		old := hunk.FromLine
		for _, l := range hunk.Lines {
			switch l.Kind {
			case udiff.Delete:
				p.add(removed, old, l.Content)
				old++
				growth--
			case udiff.Insert:
				p.add(added, old+growth, l.Content)
				growth++
			default:
				p.add(unchanged, old+growth, l.Content)
				old++
			}
		}
	}
	return p.finished()
}

// Empty reports whether there is nothing to draw.
func (p Preview) Empty() bool { return len(p.lines) == 0 }

// add appends a line or, once the preview is full, only counts it if it is a changed one.
func (p *Preview) add(s sign, number int, raw string) {
	if len(p.lines) >= mostLines {
		if s == added || s == removed {
			p.omitted++
		}
		return
	}
	content := strings.TrimRight(raw, "\r\n")
	content = strings.ReplaceAll(content, "\t", "  ")
	content = text.Safe(content) // Masking comes before any cut, because half a secret may not be recognised.
	p.lines = append(p.lines, line{sign: s, number: number, content: content})
}

// finished shortens the long lines, and measures how far each line is from a marked one.
func (p Preview) finished() Preview {
	for i := range p.lines {
		if i+1 < len(p.lines) && p.lines[i].sign == removed && p.lines[i+1].sign == added {
			skipLongCommonStart(&p.lines[i], &p.lines[i+1])
		}
		p.lines[i].content = text.Plain(p.lines[i].content).Clip(mostRunes).String()
		p.lines[i].distance = p.distanceToMark(i)
	}
	return p
}

// distanceToMark counts the lines to the nearest marked one, up to just beyond the most context that is shown.
func (p Preview) distanceToMark(index int) int {
	marked := func(i int) bool {
		return i >= 0 && i < len(p.lines) && p.lines[i].sign != unchanged && p.lines[i].sign != gap
	}
	for distance := range mostContext + 1 {
		if marked(index-distance) || marked(index+distance) {
			return distance
		}
	}
	return mostContext + 1
}

// skipLongCommonStart brings the difference between two long lines into sight.
func skipLongCommonStart(before, after *line) {
	const longest, kept = 100, 24 // bytes
	same := 0
	for same < min(len(before.content), len(after.content)) && before.content[same] == after.content[same] {
		same++
	}
	if same <= longest {
		return
	}
	start := same - kept
	for !utf8.RuneStart(before.content[start]) {
		start--
	}
	before.content = "…" + before.content[start:]
	after.content = "…" + after.content[start:]
}

// Offset is the reverse of [model.Text.Position].
func Offset(source *model.Text, wanted model.Position) int {
	content := source.Content
	offset := sort.Search(len(content), func(offset int) bool {
		at := source.Position(offset)
		return cmp.Or(cmp.Compare(at.Line, wanted.Line), cmp.Compare(at.Column, wanted.Column)) >= 0
	})
	for offset < len(content) && !utf8.RuneStart(content[offset]) {
		offset++
	}
	return offset
}
