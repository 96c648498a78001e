package fields

import (
	"iter"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Table draws two readings whole, for printing.
func Table(readings analysis.Readings, width int) iter.Seq[text.Line] {
	const narrowest = 80
	width = max(width, narrowest)
	p := &painter{
		tree:     newTree(readings),
		gutter:   text.Space(gutterWidth),
		headings: map[headingKey]heading{},
	}
	p.isOpen = func(r *row) bool { return r.worthOpening(width / 4) }
	p.columns = sideBySide(p.measure(p.firstRows(nil, p.root)), width)
	return func(yield func(text.Line) bool) {
		if !yield(p.columns.rule(p.headlines, "┬")) {
			return
		}
		if !p.print(p.root, yield) {
			return
		}
		if !yield(p.columns.rule([2]text.Line{}, "┴")) {
			return
		}
		yield(text.Join(text.Space(1), legend()))
	}
}

// firstRows appends the rows by which the columns are measured. It leaves long lists out, for speed.
func (p *painter) firstRows(rows []*row, parent *row) []*row {
	const longList = 50
	if !parent.atMost(longList) && parent != p.root {
		return rows
	}
	for _, r := range p.children(parent) {
		rows = append(rows, r)
		if len(rows) < mostMeasured && p.isOpen(r) {
			rows = p.firstRows(rows, r)
		}
	}
	return rows
}

// print yields the rows below a parent, and reports whether the reader wants more.
// It keeps no rows, so a huge card costs no more memory than its readings.
func (p *painter) print(parent *row, yield func(text.Line) bool) bool {
	for _, r := range p.pairUp(parent) {
		for _, line := range p.draw(r, wholeNames) {
			if !yield(line) {
				return false
			}
		}
		if p.isOpen(r) && !p.print(r, yield) {
			return false
		}
	}
	return true
}
