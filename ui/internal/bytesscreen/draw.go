package bytesscreen

import (
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

const cellsPerByte = 3 // two digits and a space

var bar = text.Muted("│")

// columns are the widths of the offset, the hex and each side.
type columns struct{ offset, hex, side int }

func (t *table) columnsFor(width int) columns {
	const narrowestHex, widestHex = 17, 50
	const between = 7 // the cursor, the gaps around the hex, the bars, and one more cell for the right side
	c := columns{
		offset: max(4, len(strconv.Itoa(len(t.data)))),
		hex:    min(max(width/5, narrowestHex), widestHex),
	}
	c.side = (width - c.offset - c.hex - between) / 2
	return c
}

// bytesWidth returns the width of the offset and the hex together.
func (c columns) bytesWidth() int { return c.offset + c.hex + 3 }

// rule draws a horizontal line across the table, with a joint where each bar meets it.
func (c columns) rule(origin text.Line, titles [2]text.Line, joint string) text.Line {
	return text.Join(
		text.Rule(origin, 1+c.bytesWidth()),
		text.Muted(joint),
		analysis.Rule(titles[0], c.side),
		text.Muted(joint),
		analysis.Rule(titles[1], c.side+1),
	)
}

// join puts the three parts of a line between their bars.
func (c columns) join(bytes, left, right text.Line) text.Line {
	return text.Join(bytes.Fit(c.bytesWidth()), bar, left.Fit(c.side), bar, right.Clip(c.side+1))
}

// bytes draws an offset inside a row and as many bytes from there as fit, and returns how many those are.
// Unless the row goes on in the next line, it marks the bytes that it leaves out.
func (t *table) bytes(row, from int, c columns, goesOn bool) (line text.Line, shown int) {
	_, end := t.bounds(row)
	depth := max(t.span(row, 0).Depth, t.span(row, 1).Depth)
	indent := min(int(depth), c.hex/6)
	shown = min(end-from, max(1, (c.hex-indent)/cellsPerByte))
	hex := text.Plain(t.hex(from, from+shown))
	first := t.data[from]
	switch {
	case from+shown < end && !goesOn:
		hex = text.Join(hex, text.Muted("…"))
	case end-from == 1 && first > ' ' && first <= '~': // A letter on its own shows how text is taken for tags.
		hex = text.Join(hex, text.Accent("  "+string(rune(first))))
	}
	offset := text.Muted(strconv.Itoa(from)).Right(c.offset)
	return text.Join(offset, text.Space(2+indent), hex), shown
}

// cell returns what a side shows on a row: its mark and its field number, and then its words.
// The numbers end in one column, so the names at one depth start in one column too.
func (t *table) cell(row, side int) (lead, words text.Line) {
	const deepest, numberWidth = 6, 2
	m := t.meaning(row, side)
	indent := min(int(t.span(row, side).Depth), deepest)
	if m.number.Width() == 0 {
		indent = 0
	}
	lead = text.Join(m.mark.Pad(1), text.Space(indent), m.number.Right(numberWidth), text.Space(1))
	return lead, m.words
}

// cellLines returns a cell on one line or, if it is to be whole, wrapped to a width.
func (t *table) cellLines(row, side, width int, whole bool) []text.Line {
	lead, words := t.cell(row, side)
	if !whole {
		return []text.Line{text.Join(lead, words)}
	}
	return text.Hang(lead, words, width)
}

// beside draws a row with its bytes and both sides next to each other.
func (t *table) beside(row int, c columns, whole bool) []text.Line {
	left := t.cellLines(row, 0, c.side, whole)
	right := t.cellLines(row, 1, c.side+1, whole)
	lines := make([]text.Line, max(len(left), len(right)))
	at, end := t.bounds(row)
	for i := range lines {
		var bytes text.Line
		if at < end {
			var shown int
			bytes, shown = t.bytes(row, at, c, i+1 < len(lines))
			at += shown
		}
		lines[i] = c.join(bytes, lineAt(left, i), lineAt(right, i))
	}
	return lines
}

func lineAt(lines []text.Line, index int) text.Line {
	if index < len(lines) {
		return lines[index]
	}
	return nil
}

// stacked draws a row for a narrow terminal, with each side under the bytes.
func (t *table) stacked(row, width int, whole bool) []text.Line {
	c := t.columnsFor(width)
	c.hex = max(cellsPerByte, width-c.offset-4)
	bytes, _ := t.bytes(row, int(t.starts[row]), c, false)
	lines := []text.Line{bytes}
	for side, reading := range t.readings {
		name := text.Muted("  " + reading.Definition.Name + " ")
		cell := t.cellLines(row, side, width-1-name.Width(), whole)
		first := text.Join(name, cell[0])
		lines = slices.Concat(lines, []text.Line{first}, text.Indent(name.Width(), cell[1:]...))
	}
	return lines
}
