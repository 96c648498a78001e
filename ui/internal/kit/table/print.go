package table

import (
	"iter"
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Print draws a whole table for a command, with every row unfolded that would like to be.
// The table is no wider than it has to be.
func Print(t Table, width int) iter.Seq[text.Line] {
	const narrowest, batch = 80, 2000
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
		var nodes []*node
		flush := func() bool {
			lines := l.drawAll(nodes)
			nodes = nodes[:0]
			return !slices.ContainsFunc(lines, func(line text.Line) bool { return !yield(line) })
		}
		for depth, row := range Unfolded(t.Rows) {
			nodes = append(nodes, &node{Row: row, depth: int32(depth)})
			if len(nodes) == batch && !flush() {
				return
			}
		}
		if flush() {
			yield(l.bottom(t.Legend, nil))
		}
	}
}

// drawAll draws each half of some rows on a goroutine of its own.
func (l layout) drawAll(nodes []*node) []text.Line {
	half := len(nodes) / 2
	first := make(chan []text.Line)
	go func() { first <- l.draw(nodes[:half]) }()
	second := l.draw(nodes[half:])
	return append(<-first, second...)
}

// draw draws rows whole, between the outer bars.
func (l layout) draw(nodes []*node) (lines []text.Line) {
	const mostLines = 1 << 20
	margin := text.Space(1)
	for _, n := range nodes {
		traits := n.Traits()
		for _, line := range l.row(n, traits.Opens != Never, mostLines) {
			left, filling, right := l.frame(line, traits.Heading)
			lines = append(lines, text.Join(left, margin, line, filling, right))
		}
	}
	return lines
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
