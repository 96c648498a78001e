package bytesscreen

import (
	"fmt"
	"iter"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// mostPrinted is the most bytes that [Table] draws in full, since a line holds only a few.
const mostPrinted = 4 << 20

// Table draws every byte, for printing. Encoded says that the input itself was JSON.
// Past [mostPrinted] it gives each row one line, and says so.
func Table(readings analysis.Readings, encoded bool, width int) iter.Seq[text.Line] {
	const narrowest = 80
	t := newTable(readings, encoded)
	c := t.columnsFor(max(width, narrowest))
	everyByte := len(t.data) <= mostPrinted
	ending := []text.Line{c.rule(nil, [2]text.Line{}, "┴"), text.Join(text.Space(1), legend())}
	if !everyByte {
		const note = " Past %d MiB, each row is cut to one line. With -o json you get every byte."
		ending = append(ending, text.Muted(fmt.Sprintf(note, mostPrinted>>20)))
	}
	return func(yield func(text.Line) bool) {
		if !yield(c.rule(t.origin, t.headlines, "┬")) {
			return
		}
		for row := range t.starts {
			if !t.print(row, c, everyByte, yield) {
				return
			}
		}
		for _, line := range ending {
			if !yield(line) {
				return
			}
		}
	}
}

// print yields the lines of a row, and reports whether the reader wants more.
func (t *table) print(row int, c columns, everyByte bool, yield func(text.Line) bool) bool {
	left := text.Join(t.cell(row, 0))
	right := text.Join(t.cell(row, 1))
	at, end := t.bounds(row)
	for at < end {
		bytes, shown := t.bytes(row, at, c, everyByte)
		if !yield(text.Join(text.Space(1), c.join(bytes, left, right))) {
			return false
		}
		if !everyByte {
			break
		}
		at += shown
		left = nil
		right = nil
	}
	return true
}
