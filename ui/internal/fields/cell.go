package fields

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

const (
	foldWidth = 2 // the fold's mark and a space
	// narrowestWrap is the width of the narrowest column in which wrapped text is still easy to read.
	narrowestWrap = 20
)

// A cell is what one side shows on a row, before it is fitted to a width. The zero cell is blank.
type cell struct {
	heading
	content
}

// A heading is the part of a cell that comes before the value.
type heading struct {
	headingKey
	label text.Line // the lead and the whole name, as they are drawn
}

// A headingKey is all that decides a heading. Every skill has the same ones, so printing draws each only once.
type headingKey struct {
	indent   int
	fold     string // the mark of a row that can be folded
	name     string
	nameTone theme.Tone
}

// newHeading draws a heading. Its name is masked from here on, so that it can be cut anywhere.
func newHeading(key headingKey) heading {
	key.name = text.Safe(key.name)
	return heading{headingKey: key, label: text.Join(key.lead(), text.In(key.nameTone, key.name))}
}

// A column is the room of one side.
type column struct {
	width   int
	valueAt int // where the values start
	margin  int // cells at the end that stay empty, unless they save a value from being cut
}

func (c *cell) blank() bool { return c.name == "" && c.value == nil }

// lead returns the indentation and the fold's mark, which come before the name.
func (h headingKey) lead() text.Line {
	if h.fold == "" {
		return text.Space(h.indent + foldWidth)
	}
	return text.Join(text.Space(h.indent), text.Muted(h.fold).Presses("enter"))
}

// hang returns the indentation of the lines that go on below the name.
func (c *cell) hang() text.Line { return text.Space(c.indent + foldWidth + 2) }

// overlong reports whether the name reaches into the column of the values, although there is a value to show.
func (c *cell) overlong(col column) bool {
	return c.name != "" && c.value != nil && c.label.Width() >= col.valueAt
}

// line fits the cell into one line, and reports whether its name and its value are both whole.
func (c *cell) line(col column) (line text.Line, whole bool) {
	if c.blank() {
		return nil, true
	}
	if c.name == "" {
		return c.namelessLine(col)
	}
	label := c.label
	if c.value == nil {
		if c.aside != "" {
			label = c.withAside(label.Pad(col.valueAt), col)
		}
		return label.Clip(col.width), c.label.Width() <= col.width
	}
	whole = !c.overlong(col)
	if !whole {
		name := elide(c.name, col.valueAt-c.indent-foldWidth-1)
		label = text.Join(c.lead(), text.In(c.nameTone, name))
	}
	label = label.Clip(col.valueAt)
	gap := text.Space(col.valueAt - label.Width())
	room := col.width - col.valueAt
	switch {
	case c.value.Width() <= room:
		return c.withAside(text.Join(label, gap, c.value), col), whole
	case c.brief != nil && c.brief.Width() <= room:
		return text.Join(label, gap, c.brief), false
	}
	return text.Join(label, gap, c.value).Clip(col.width - col.margin), false
}

// namelessLine is line for a side that has no field on the row. What it says there also gets the name's room.
func (c *cell) namelessLine(col column) (line text.Line, whole bool) {
	line = text.Join(c.lead(), c.value)
	if line.Width() <= col.width {
		return c.withAside(line, col), true
	}
	if c.destination == "" {
		return line.Clip(col.width - col.margin), false
	}
	// The end of a destination is the name of the field, so the cut comes before it.
	start := text.Join(c.lead(), text.In(c.arrowTone, arrow))
	destination := elide(c.destination, col.width-col.margin-start.Width())
	return text.Join(start, text.In(c.arrowTone, destination)), false
}

// withAside adds the aside to a line if enough of it fits to be understood.
func (c *cell) withAside(line text.Line, col column) text.Line {
	const leastShown = 16
	if c.aside == "" {
		return line
	}
	aside := text.Muted(c.aside)
	if c.value != nil {
		aside = text.Join(text.Muted(" · "), aside)
	}
	room := col.width - col.margin - line.Width()
	if room < min(aside.Width(), leastShown) {
		return line
	}
	return text.Join(line, aside.Clip(room))
}

// squeezed returns the cell on one line with its value moved left of its column, if that makes it whole.
func (c *cell) squeezed(col column) (line text.Line, fits bool) {
	label := c.label
	gap := col.width - label.Width() - c.value.Width()
	if c.name == "" || gap < 1 {
		return nil, false
	}
	return text.Join(label, text.Space(max(1, gap-col.margin)), c.value), true
}

// nameLines returns a cell whose name is overlong, with a line of its own for that name.
// The value keeps its column.
func (c *cell) nameLines(col column) []text.Line {
	lines := c.wrappedLabel(col)
	last := len(lines) - 1
	if lines[last].Width() >= col.valueAt {
		lines = append(lines, nil)
		last++
	}
	lines[last] = c.withAside(text.Join(lines[last].Pad(col.valueAt), c.value), col).Clip(col.width)
	return lines
}

// wrappedLabel returns the whole name on as many lines as it needs, broken after an underscore where it has one.
func (c *cell) wrappedLabel(col column) []text.Line {
	var lines []text.Line
	line := c.lead()
	hang := c.hang()
	for word := range strings.SplitAfterSeq(c.name, "_") {
		part := text.In(c.nameTone, word)
		if line.Width() > hang.Width() && line.Width()+part.Width() > col.width-col.margin {
			lines = append(lines, line)
			line = hang
		}
		line = text.Join(line, part)
	}
	return text.Wrap(append(lines, line), col.width)
}

// wholeLines returns the cell with nothing cut, on as many lines as that takes.
func (c *cell) wholeLines(col column) []text.Line {
	if line, whole := c.line(col); whole {
		return []text.Line{line}
	}
	room := col.width - col.margin
	if parent, field, nested := strings.Cut(c.destination, "."); nested {
		first := text.Join(c.lead(), text.In(c.arrowTone, arrow+parent))
		second := text.Join(c.hang(), text.In(c.arrowTone, "."+field))
		return text.Wrap([]text.Line{first, second}, room)
	}
	if c.name == "" {
		return text.Hang(c.lead(), c.value, room)
	}
	if c.value.Width() <= col.width-col.valueAt {
		if c.value == nil {
			return c.wrappedLabel(col)
		}
		return c.nameLines(col)
	}
	if room-col.valueAt >= narrowestWrap && !c.overlong(col) {
		return text.Hang(c.label.Pad(col.valueAt), c.value, room)
	}
	return append(c.wrappedLabel(col), text.Hang(c.hang(), c.value, room)...)
}

// elide shortens a name in the middle, because names that start alike differ in their last words.
func elide(name string, width int) string {
	if text.Plain(name).Width() <= width {
		return name
	}
	// The tail is as many whole words as leave a third of the room to the head.
	tail := ""
	for i := len(name) - 1; i > 0; i-- {
		if name[i] != '_' && name[i] != '.' && name[i] != '[' {
			continue
		}
		longer := strings.TrimPrefix(name[i:], "_")
		if text.Plain(longer).Width() > width*2/3 {
			break
		}
		tail = longer
	}
	head := text.Plain(name).Clip(width - text.Plain(tail).Width())
	return head.String() + tail
}
