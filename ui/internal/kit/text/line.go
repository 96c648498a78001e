// Package text builds the lines that screens and reports are made of.
//
// Start with line.go. A [Line] can only be made through [Safe] (safe.go), so no text from a card or a server reaches
// a terminal raw, and no secret reaches it at all. Make a line of a whole value and then cut the line, because half
// a secret may not be recognised. A line also carries what a click on it does (click.go).
package text

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// A Line is runs of text, each in one tone. Its methods return new lines.
type Line []run

// A run is a piece of safe text in one tone. It knows its width, since measuring is slow.
type run struct {
	text   string
	width  int32
	tone   theme.Tone
	target *Target // what a click on the run does, or nil
}

// with returns other text in the run's tone, and with its target.
func (r run) with(safe string) run {
	changed := newRun(r.tone, safe)
	changed.target = r.target
	return changed
}

// newRun measures text that is safe already.
func newRun(tone theme.Tone, safe string) run {
	if printable(safe) {
		return run{text: safe, width: int32(len(safe)), tone: tone}
	}
	return run{text: safe, width: int32(ansi.StringWidth(safe)), tone: tone}
}

// printable reports whether text is ASCII without controls, as most is: one cell to a byte, and safe.
func printable(s string) bool {
	for i := range len(s) {
		if s[i] < ' ' || s[i] > '~' {
			return false
		}
	}
	return true
}

// In returns text in a tone.
func In(tone theme.Tone, s string) Line { return Line{newRun(tone, Safe(s))} }

// Plain returns ordinary text.
func Plain(s string) Line { return In(theme.Plain, s) }

// Muted returns text that matters less.
func Muted(s string) Line { return In(theme.Muted, s) }

// Strong returns a heading or a name.
func Strong(s string) Line { return In(theme.Strong, s) }

// Accent returns a key or a label.
func Accent(s string) Line { return In(theme.Accent, s) }

// Good returns good news.
func Good(s string) Line { return In(theme.Good, s) }

// Warn returns a warning.
func Warn(s string) Line { return In(theme.Warn, s) }

// Bad returns a fault.
func Bad(s string) Line { return In(theme.Bad, s) }

// Space returns blank cells.
func Space(width int) Line {
	if width <= 0 {
		return nil
	}
	return Line{{text: strings.Repeat(" ", width), width: int32(width)}}
}

// Join returns the lines as one.
func Join(lines ...Line) Line { return slices.Concat(lines...) }

// JoinWith returns the lines as one, with a separator between them. It returns nil if there are none.
func JoinWith(separator Line, lines ...Line) (joined Line) {
	for i, line := range lines {
		if i > 0 {
			joined = append(joined, separator...)
		}
		joined = append(joined, line...)
	}
	return joined
}

// Indent returns the lines moved to the right.
func Indent(width int, lines ...Line) []Line {
	indented := make([]Line, len(lines))
	for i, line := range lines {
		indented[i] = Join(Space(width), line)
	}
	return indented
}

// Width returns the number of cells that the line takes.
func (l Line) Width() (width int) {
	for _, r := range l {
		width += int(r.width)
	}
	return width
}

// Clip cuts the line to a width, and marks the cut.
func (l Line) Clip(width int) Line {
	if l.Width() <= width || width <= 0 {
		return l.Cut(width)
	}
	cut := l.Cut(width - 1)
	return append(cut, cut[len(cut)-1].with("…"))
}

// ClipStart cuts off the line's start so that the rest fits a width, and marks the cut.
// The result has the tone of the line's first run.
func (l Line) ClipStart(width int) Line {
	if l.Width() <= width || width <= 0 {
		return l.Cut(width)
	}
	rest := l.String()
	for excess := l.Width() - width + 1; excess > 0 && rest != ""; {
		cluster, cells := ansi.FirstGraphemeCluster(rest, ansi.GraphemeWidth)
		rest = rest[len(cluster):]
		excess -= cells
	}
	return Line{l[0].with("…" + rest)}
}

// ClipMiddle keeps both ends of a line that is too wide. The result has the tone of the line's first run.
func (l Line) ClipMiddle(width int) Line {
	if l.Width() <= width {
		return l
	}
	end := l.ClipStart(width/2 + 1)
	return Join(l.Cut(width-end.Width()), end)
}

// Shed drops whole runs from the end until the line fits, but keeps a least number of them.
func (l Line) Shed(width, least int) Line {
	for len(l) > least && l.Width() > width {
		l = l[:len(l)-1]
	}
	return l
}

// Cut cuts the line to a width.
func (l Line) Cut(width int) Line {
	for i, r := range l {
		if int(r.width) > width {
			return append(l[:i:i], r.with(prefix(r, width)))
		}
		width -= int(r.width)
	}
	return l
}

// prefix returns as much of a run's start as fits a width. It never splits a character from its accents.
func prefix(r run, width int) string {
	if printable(r.text) {
		return r.text[:max(0, min(width, len(r.text)))]
	}
	end := 0
	for end < len(r.text) {
		cluster, cells := ansi.FirstGraphemeCluster(r.text[end:], ansi.GraphemeWidth)
		width -= cells
		if width < 0 {
			break
		}
		end += len(cluster)
	}
	return r.text[:end]
}

// Pad fills the line out to at least a width.
func (l Line) Pad(width int) Line {
	if l.Width() >= width {
		return l
	}
	return Join(l, Space(width-l.Width()))
}

// Fit makes the line exactly as wide as asked.
func (l Line) Fit(width int) Line { return l.Clip(width).Pad(width) }

// Right aligns the line to the right of a width.
func (l Line) Right(width int) Line { return Join(Space(width-l.Width()), l) }

// In returns the whole line in one tone.
func (l Line) In(tone theme.Tone) Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].tone = tone
	}
	return l
}

// Has reports whether any of the line is in a tone.
func (l Line) Has(tone theme.Tone) bool {
	return slices.ContainsFunc(l, func(r run) bool { return r.tone == tone })
}

// Selected returns the line as the cursor's row.
func (l Line) Selected() Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].tone |= theme.Selected
	}
	return l
}

// Spread puts two lines at either end of a width. The left one gives way.
func Spread(left, right Line, width int) Line {
	right = right.Clip(width)
	room := width - right.Width()
	return Join(left.Clip(room-1).Pad(room), right)
}

// Rule returns a horizontal line with a title in it.
func Rule(title Line, width int) Line {
	if title.Width() > 0 {
		title = Join(Muted("─ "), title.Clip(width-3), Space(1))
	}
	rest := max(0, width-title.Width())
	dashes := run{text: strings.Repeat("─", rest), width: int32(rest), tone: theme.Muted}
	return Join(title, Line{dashes}).Clip(width)
}

// String returns the text without colour.
func (l Line) String() string { return string(l.Paint(nil, new(theme.Theme))) }

// String returns lines without colour, each with its line end.
func String(lines []Line) string {
	var all strings.Builder
	for _, line := range lines {
		all.WriteString(line.String() + "\n")
	}
	return all.String()
}

// Paint appends the line with its colours, and without any plain space at its end.
func (l Line) Paint(out []byte, colours *theme.Theme) []byte {
	start := len(out)
	for i := 0; i < len(l); {
		tone := l[i].tone
		on, off := colours.Sequences(tone)
		out = append(out, on...)
		for i < len(l) && l[i].tone == tone { // runs of one tone share their escape sequences
			out = append(out, l[i].text...)
			i++
		}
		out = append(out, off...)
	}
	for len(out) > start && out[len(out)-1] == ' ' {
		out = out[:len(out)-1]
	}
	return out
}

// Labelled returns plain words after a label, as in "fix: add the field".
func Labelled(label, words string) Line { return Join(Accent(label+": "), Plain(words)) }
