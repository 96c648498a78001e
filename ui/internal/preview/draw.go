package preview

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

var tones = map[sign]theme.Tone{
	unchanged: theme.Muted,
	removed:   theme.Bad,
	added:     theme.Good,
	pointedAt: theme.Strong,
}

// Fit draws the preview with as many unchanged lines as a height has room for.
// If the marked lines alone do not fit, it returns more lines than the height, but not all of them.
func (p Preview) Fit(width, height int) []text.Line {
	height = max(1, height)
	for context := mostContext; ; context-- {
		lines := p.draw(width, context, height)
		if len(lines) <= height || context == 0 {
			return lines
		}
	}
}

// Whole draws every line unbroken, for a page that wraps and scrolls.
func (p Preview) Whole() []text.Line {
	const wideEnough = 2 * mostRunes
	return p.draw(wideEnough, mostContext, 2*mostLines)
}

// draw shows the marked lines with a number of unchanged ones around each.
// It stops once it has more lines than the height.
func (p Preview) draw(width, context, height int) (drawn []text.Line) {
	if p.Empty() {
		return nil
	}
	digits := 0
	if !p.laidOut {
		last := slices.MaxFunc(p.lines, func(a, b line) int { return a.number - b.number })
		digits = len(strconv.Itoa(last.number))
	}
	skipped := false
	for _, l := range p.lines {
		if len(drawn) > height {
			return drawn
		}
		if l.distance > context || l.sign == gap {
			skipped = true
			continue
		}
		if skipped && drawn != nil {
			drawn = append(drawn, text.Muted(strings.Repeat(" ", digits+3)+string(gap)))
		}
		skipped = false
		drawn = append(drawn, l.draw(digits, width)...)
	}
	if p.omitted > 0 {
		drawn = append(drawn, text.Muted("and "+phrase.Count(p.omitted, "more changed line")))
	}
	switch {
	case p.asJSON:
		drawn = append(drawn, text.Muted("The card is shown as plain JSON here, unlike in its source.").Clip(width))
	case p.laidOut:
		drawn = append(drawn, text.Muted("The text is minified, and is laid out here only for reading.").Clip(width))
	}
	return drawn
}

// draw cuts an unchanged line to the width, and lets a marked one go on below.
func (l line) draw(digits, width int) []text.Line {
	const mostRows = 3
	tone := tones[l.sign]
	number := ""
	if digits > 0 {
		number = strconv.Itoa(l.number)
	}
	gutter := text.Join(text.In(tone, string(l.sign)+" "), text.In(tone, number).Right(digits), text.Muted(" │ "))
	room := width - gutter.Width()
	content := text.In(tone, l.content)
	if l.sign == unchanged {
		return []text.Line{text.Join(gutter, content.Clip(room))}
	}
	var rows []text.Line
	for i, row := range content.Wrap(room) {
		if i == mostRows {
			rows[i-1] = text.Join(rows[i-1].Cut(width-1), text.In(tone, "…"))
			break
		}
		rows = append(rows, text.Join(gutter, row))
		gutter = text.Muted("│ ").Right(gutter.Width())
	}
	return rows
}
