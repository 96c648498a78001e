package table

import (
	"iter"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Print draws a whole table for a command, with every row unfolded that would like to be.
// The table is no wider than it has to be.
func Print(t Table, width int) iter.Seq[text.Line] {
	const narrowest, mostLines = 80, 1 << 20
	demands := measure(t, newRoot(t.Rows), false)
	needed := 1
	for i, column := range t.Columns {
		needed += demands[i].width(column) + edgeWidth + gapWidth
	}
	l := layOut(t.Columns, demands, max(min(width, needed), narrowest))
	return func(yield func(text.Line) bool) {
		if !yield(l.top()) {
			return
		}
		for depth, row := range Unfolded(t.Rows) {
			traits := row.Traits()
			for _, line := range l.row(&node{Row: row, depth: int32(depth)}, traits.Opens != Never, mostLines) {
				if !yield(text.Join(l.framed(text.Space(1), line, traits.Heading))) {
					return
				}
			}
		}
		yield(l.bottom(t.Legend, nil))
	}
}

// Unfolded yields rows with their depth, and after each the rows inside it if it would like to be unfolded.
// It keeps no row, so a huge table costs little memory.
func Unfolded(rows []Row) iter.Seq2[int, Row] {
	return func(yield func(int, Row) bool) { yieldRows(rows, 0, yield) }
}

func yieldRows(rows []Row, depth int, yield func(int, Row) bool) bool {
	for _, row := range rows {
		if !yield(depth, row) || row.Traits().Opens != Never && !yieldRows(row.Children(), depth+1, yield) {
			return false
		}
	}
	return true
}
