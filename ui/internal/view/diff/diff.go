// Package diff is the one view of a card's lines: those around a place, or those that an edit changes.
//
// Read diff.go first, for the [Lines] between two texts. members.go finds what differs between two documents,
// source.go has a card's own text, and colour.go gives a line of JSON or YAML its colours.
package diff

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// A Sign says why a line is shown.
type Sign string

// The signs.
const (
	Unchanged Sign = " "
	Removed   Sign = "-"
	Added     Sign = "+"
	Read      Sign = "=" // It is unchanged, and shown because an edit takes values from it.
	pointedAt Sign = ">"
	gap       Sign = "⋯" // It stands for the lines between two changes.
)

// A Line is one line of a text, without its line break.
type Line struct {
	Sign    Sign
	Number  int    // 0 if the line is not the source's own
	Label   string // in an outline, the key with its indentation
	Content string
}

// Lines are part of a text.
type Lines []Line

// mostLines bounds one diff.
const mostLines = 5000

// Between returns the lines that differ between two texts, with a number of unchanged ones around them.
func Between(before, after string, context int) (lines Lines) {
	// The only error is for edits that overlap, which Lines does not make.
	unified, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), context)
	growth := 0 // lines added so far, less those removed
	for i, hunk := range unified.Hunks {
		if i > 0 {
			lines = append(lines, Line{Sign: gap})
		}
		old := hunk.FromLine
		for _, l := range hunk.Lines {
			line := Line{Sign: Unchanged, Number: old + growth, Content: l.Content}
			switch l.Kind {
			case udiff.Delete:
				line.Sign = Removed
				line.Number = old
				old++
				growth--
			case udiff.Insert:
				line.Sign = Added
				growth++
			default:
				old++
			}
			lines = append(lines, line)
		}
	}
	return lines.cut(mostLines)
}

// cut keeps a number of lines, and counts the rest.
func (lines Lines) cut(most int) Lines {
	if omitted := len(lines) - most; omitted > 0 {
		return append(lines[:most], Line{Sign: gap, Content: "and " + phrase.Count(omitted, "more line")})
	}
	return lines
}

// OfEdit returns what an edit does to a card's input. Minified JSON is laid out, and so has no line numbers.
func OfEdit(before, after string) Lines {
	if !isMinified(before) {
		return Between(before, after, 1)
	}
	return Between(layOut(before), layOut(after), 1).unnumbered()
}

// OfFix returns what fixes do to a card's input. Where they cannot be written there, as in YAML,
// it shows what they do to the card as JSON.
func OfFix(card *model.Card, fixes *fix.Result) Lines {
	if card.Wire != nil || card.Editable() {
		return OfEdit(card.Text.Content, fixes.Card.Text.Content)
	}
	return Between(string(decode.Indented(card.Doc)), string(decode.Indented(fixes.Card.Doc)), 1).unnumbered()
}

func (lines Lines) unnumbered() Lines {
	for i := range lines {
		lines[i].Number = 0
	}
	return lines
}

var signTones = map[Sign]theme.Tone{Removed: theme.Bad, Added: theme.Good, pointedAt: theme.Strong}

// Mark returns the line's sign in its colour.
func (l Line) Mark() text.Line {
	return text.In(cmp.Or(signTones[l.Sign], theme.Muted), string(l.Sign))
}

// Key returns the line's label in the colour of its sign.
func (l Line) Key() text.Line {
	const longest = 200
	return text.In(cmp.Or(signTones[l.Sign], theme.Muted), phrase.Shorten(l.Label, longest))
}

// Text returns the line without its sign: in the colour of its sign or, if it is not changed, in those of its values.
func (l Line) Text() text.Line {
	const longest = 4000 // bytes
	content := phrase.Shorten(strings.TrimRight(l.Content, "\r\n"), longest)
	content = text.Safe(strings.ReplaceAll(content, "\t", "  "))
	if l.Sign == Removed || l.Sign == Added || l.Label != "" {
		return text.In(signTones[l.Sign], content)
	}
	return coloured(content)
}

// Draw returns the lines behind their signs and numbers.
func (lines Lines) Draw() []text.Line {
	const longestContext = 62 // cells, which any detail pane has
	highest := 0
	for _, l := range lines {
		highest = max(highest, l.Number)
	}
	drawn := make([]text.Line, len(lines))
	for i, l := range lines {
		margin := text.Join(l.Mark(), text.Space(1))
		if l.Number > 0 {
			number := text.Muted(strconv.Itoa(l.Number) + " │ ")
			margin = text.Join(margin, number.Right(len(strconv.Itoa(highest))+len(" | ")))
		}
		if l.Label != "" {
			margin = text.Join(margin, l.Key(), text.Space(2))
		}
		content := l.Text()
		if l.Sign == Unchanged {
			content = content.Clip(longestContext)
		}
		drawn[i] = text.Join(margin, content)
	}
	return drawn
}

// Beside pairs the lines up for two columns, before and after. Where a side has no line, it has the zero Line.
func (lines Lines) Beside() (rows [][2]Line) {
	waiting := 0 // the first row whose right side is still empty
	for _, line := range lines {
		switch {
		case line.Sign == Removed || line.Sign == Read:
			rows = append(rows, [2]Line{line, {}})
			continue
		case line.Sign != Added:
			rows = append(rows, [2]Line{line, line})
			waiting = len(rows)
			continue
		case waiting == len(rows):
			rows = append(rows, [2]Line{})
		}
		rows[waiting][1] = line
		waiting++
	}
	return rows
}

// Unified returns a unified diff for reading on a terminal: coloured, masked, and with controls made visible.
func Unified(name, before, after string) (lines []text.Line) {
	tones := map[byte]theme.Tone{'-': theme.Bad, '+': theme.Good, '@': theme.Accent, '\\': theme.Muted}
	for line := range strings.Lines(udiff.Unified("a/"+text.Safe(name), "b/"+text.Safe(name), before, after)) {
		lines = append(
			lines,
			text.In(tones[line[0]], strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")),
		)
	}
	return lines
}
