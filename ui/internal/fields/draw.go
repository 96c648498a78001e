package fields

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

var bar = text.Muted("│")

// A painter draws the rows of a tree.
type painter struct {
	*tree
	veiled  [2]bool // the tour hides the values of these sides
	isOpen  func(*row) bool
	columns columns
	stacked bool // each side has a line of its own, in a narrow terminal

	gutter   text.Line              // starts each line that is printed; the screen draws its own
	headings map[headingKey]heading // nil on the screen, which draws too few rows to gain by it
}

// A form says how many lines a row may take.
type form int

const (
	oneLine    form = iota // names and values are cut to fit their columns
	wholeNames             // an overlong name gets a line of its own
	wholeRow               // values wrap too
	selected               // as wholeRow, but a value may leave its column to save lines
)

// cell returns what one side shows on a row.
func (p *painter) cell(r *row, side int) cell {
	name := r.name(side)
	if name == "" && r.parent.sides[side].node == nil {
		return cell{} // The side lacks the row's parent, and has said so there.
	}
	key := headingKey{indent: indentOf(r.depth), name: name, nameTone: theme.JSONKey}
	switch {
	case r.reused():
		key.nameTone = theme.Loud
	case r.id.number == 0 && r.id.key == "": // the index of an item
		key.nameTone = theme.Muted
	}
	if node := r.sides[side].node; node != nil && len(node.Children) > 0 {
		key.fold = either(p.isOpen(r), "▾ ", "▸ ")
	}
	return cell{heading: p.heading(key), content: p.content(r, side)}
}

// heading draws a heading or, while printing, takes it from those that were drawn before.
func (p *painter) heading(key headingKey) heading {
	const mostKept = 1000
	drawn, known := p.headings[key]
	if known {
		return drawn
	}
	drawn = newHeading(key)
	if p.headings != nil && len(p.headings) < mostKept {
		p.headings[key] = drawn
	}
	return drawn
}

// indentOf indents the first levels by two cells and deeper ones by one, so that deep names still have room.
func indentOf(depth int) int {
	const wideLevels, deepest = 2, 12
	return min(depth+min(depth, wideLevels), deepest)
}

// draw returns the lines of a row.
func (p *painter) draw(r *row, shape form) []text.Line {
	cells := [2]cell{p.cell(r, 0), p.cell(r, 1)}
	if p.stacked {
		left := cells[0].lines(p.columns[0], shape)
		right := cells[1].lines(p.columns[1], shape)
		return stack(spine(r), left, right)
	}
	lines := p.beside(spine(r), p.fitSides(r, cells, shape))
	if shape == selected && worthSpanning(cells, len(lines)) {
		return p.across(r, cells)
	}
	return lines
}

// fitSides returns the lines of each side, for drawing next to each other.
func (p *painter) fitSides(r *row, cells [2]cell, shape form) (sides [2][]text.Line) {
	for side := range cells {
		sides[side] = cells[side].lines(p.columns[side], shape)
	}
	// A reused number also says where its old value went, if that takes no line from another row.
	if shape == wholeRow || len(sides[1]) < len(sides[0]) {
		sides[1] = append(sides[1], p.oldValueNote(r, cells[1])...)
	}
	for side := range cells {
		if !cells[1-side].blank() {
			continue
		}
		c := cells[side]
		// The other side has nothing to show, so it lends its room to a value that would be cut.
		// Part of a value is worth showing there, but part of a summary is only noise.
		lent, whole := p.lend(c, side)
		partWillDo := shape < wholeRow && !r.foldable()
		if lent != nil && (whole || partWillDo) {
			sides[side] = c.lines(p.columns[side], min(shape, wholeNames))
			sides[1-side] = []text.Line{lent}
		}
	}
	return sides
}

// worthSpanning reports whether a row that takes a number of lines should show its value once, across both sides.
// A value that only one side has stays on that side for longer, because there it is plain whose it is.
func worthSpanning(cells [2]cell, lines int) bool {
	const mostIfShared, mostIfOneSided = 2, 4
	left, right := cells[0], cells[1]
	if left.blank() || right.blank() {
		return lines > mostIfOneSided
	}
	return lines > mostIfShared && left.value != nil && left.value.String() == right.value.String()
}

// lines fits a cell to its column, in a form.
func (c *cell) lines(col column, shape form) []text.Line {
	line, whole := c.line(col)
	switch {
	case whole || shape == oneLine || shape == wholeNames && !c.overlong(col):
		return []text.Line{line}
	case shape == wholeNames:
		return c.nameLines(col)
	case shape == selected && !c.overlong(col):
		if squeezed, fits := c.squeezed(col); fits {
			return []text.Line{squeezed}
		}
	}
	return c.wholeLines(col)
}

// lend returns a cell's value as the blank other side shows it, and reports whether it is whole there.
// It is muted and points to its owner, so that it is not taken for something that the other side reads.
// The line is nil if the value fits its own column, or would gain nothing.
func (p *painter) lend(c cell, owner int) (line text.Line, whole bool) {
	own := p.columns[owner]
	lender := p.columns[1-owner]
	ownRoom := own.width - own.valueAt
	room := lender.width - 2
	if c.name == "" || c.value.Width() <= ownRoom || room <= ownRoom {
		return nil, false
	}
	value := text.Muted(c.value.String())
	whole = value.Width() <= room
	if owner == 0 {
		return text.Join(text.Muted("‹ "), value.Clip(room)), whole
	}
	return text.Join(value.Clip(room), text.Muted(" ›")).Right(lender.width), whole
}

// across draws the names of a row, and then its long value once, over the width of both sides.
func (p *painter) across(r *row, cells [2]cell) []text.Line {
	shown := cells[0]
	if shown.blank() {
		shown = cells[1]
	}
	var names [2][]text.Line
	for side, c := range cells {
		names[side] = c.wrappedLabel(p.columns[side])
	}
	width := p.columns[0].width + spineWidth + barsWidth + p.columns[1].width
	value := text.Hang(shown.hang(), shown.value, width-1)
	return slices.Concat(p.beside(spine(r), names), value)
}

// beside puts the lines of the two sides next to each other, with the number between their first lines.
func (p *painter) beside(number text.Line, sides [2][]text.Line) []text.Line {
	lines := make([]text.Line, max(1, len(sides[0]), len(sides[1])))
	for i := range lines {
		left := lineAt(sides[0], i).Clip(p.columns[0].width)
		gap := text.Space(p.columns[0].width - left.Width())
		lines[i] = text.Join(p.gutter, left, gap, bar, number.Fit(spineWidth), bar, lineAt(sides[1], i))
		number = nil
	}
	return lines
}

func lineAt(lines []text.Line, index int) text.Line {
	if index < len(lines) {
		return lines[index]
	}
	return nil
}

// stack puts the lines of the left side above those of the right, inside one bracket.
func stack(number text.Line, left, right []text.Line) []text.Line {
	lines := slices.Concat(left, right)
	for i, line := range lines {
		bracket := bar
		switch i {
		case 0:
			bracket = text.Muted("┌")
		case len(left):
			bracket = text.Muted("└")
		}
		lines[i] = text.Join(number.Fit(spineWidth), bracket, line)
		number = nil
	}
	return lines
}
