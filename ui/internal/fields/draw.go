package fields

import (
	"iter"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

const (
	gutterWidth = 2 // the cursor and one mark
	spineWidth  = 4
)

var changeMarks = map[schema.ChangeKind]struct {
	mark string
	tone theme.Tone
}{
	"":              {" ", theme.Muted},
	schema.Reused:   {"≠", theme.Reused},
	schema.Renamed:  {"~", theme.Warn},
	schema.Moved:    {"→", theme.Warn},
	schema.Removed:  {"-", theme.Warn},
	schema.Added:    {"+", theme.Good},
	schema.Optional: {"?", theme.Accent},
}

// Mark returns a field number with the mark of its change.
func Mark(kind schema.ChangeKind, number int) text.Line {
	digits := strconv.Itoa(number)
	if number < 10 {
		digits = " " + digits
	}
	return text.In(changeMarks[kind].tone, changeMarks[kind].mark+digits+" ")
}

func legend() (line text.Line) {
	for _, kind := range []schema.ChangeKind{schema.Reused, schema.Renamed, schema.Moved, schema.Added, schema.Optional} {
		line = text.Join(line, text.In(changeMarks[kind].tone, changeMarks[kind].mark), text.Muted(" "+string(kind)+"  "))
	}
	return line.Cut(line.Width() - 2)
}

// columns are the widths of the two sides.
type columns [2]int

func columnsFor(width int) columns {
	room := width - gutterWidth - spineWidth - 2
	return columns{room / 2, room - room/2}
}

var (
	bar  = text.Muted("│")
	leaf = text.Space(2)
)

func (c columns) rule(titles [2]text.Line, joint string) text.Line {
	return text.Join(analysis.Rule(titles[0], gutterWidth+c[0]), text.Muted(joint), text.Rule(nil, spineWidth), text.Muted(joint), analysis.Rule(titles[1], c[1]))
}

// A painter draws the rows of a tree.
type painter struct {
	*tree
	veiled [2]bool
	isOpen func(*row) bool
}

// beside draws a row after its gutter.
func (t painter) beside(gutter text.Line, r *row, c columns) text.Line {
	left := t.cell(r, 0, c[0]-1)
	return text.Join(gutter, left, text.Space(c[0]-left.Width()), bar, spine(r).Fit(spineWidth), bar, t.cell(r, 1, c[1]))
}

// stacked draws a row without its gutter, a line for each side.
func (t painter) stacked(r *row, width int) [2]text.Line {
	room := width - gutterWidth - spineWidth - 1
	return [2]text.Line{
		text.Join(spine(r).Fit(spineWidth), text.Muted("┌"), t.cell(r, 0, room)),
		text.Join(text.Space(spineWidth), text.Muted("└"), t.cell(r, 1, room)),
	}
}

func spine(r *row) text.Line {
	switch {
	case r.change != nil && r.change.Kind == "" && r.depth == 0: // the card's own numbers stand out from nested ones
		return text.Plain(Mark("", r.id.number).String())
	case r.change != nil:
		return Mark(r.change.Kind, r.id.number)
	case r.id.number != 0:
		return Mark("", r.id.number)
	}
	return nil
}

func (t painter) cell(r *row, i, width int) text.Line {
	fold := leaf
	if n := r.sides[i].node; n != nil && len(n.Children) > 0 {
		fold = text.Muted(either(t.isOpen(r), "▾ ", "▸ "))
	}
	name := text.Plain(r.name(i))
	value, aside := t.value(r, i)
	switch {
	case name.Width() == 0 && r.parent.sides[i].node == nil:
		return nil
	case name.Width() == 0:
		name = text.Muted("·")
	case r.change != nil && r.change.Kind == schema.Reused:
		name = text.In(theme.Loud, r.name(i))
	}
	// Values line up, but a long name may push one along for as long as it stays legible.
	indent, column := min(2*r.depth, width/3), min(width*2/5+5, 40)
	name = name.Clip(max(column, width-min(value.Width(), width/3)) - indent - fold.Width() - 1)
	cell := text.Join(text.Space(indent), fold, name, text.Space(max(1, column-indent-fold.Width()-name.Width())), value)
	if aside != "" && width-cell.Width() >= min(len(aside), 9)+3 {
		cell = text.Join(cell, text.Muted(" · "+aside))
	}
	return cell.Clip(width)
}

// Table draws two readings whole, for printing.
func Table(readings analysis.Readings, width int) iter.Seq[text.Line] {
	c := columnsFor(max(width, 80))
	t := painter{tree: newTree(readings)}
	t.isOpen = func(r *row) bool { return r.foldable() && !r.saysAll(c[0]/2) && !r.unread() }
	return func(yield func(text.Line) bool) {
		if yield(c.rule(t.headlines, "┬")) && t.print(t.root, c, yield) && yield(c.rule([2]text.Line{}, "┴")) {
			yield(text.Join(text.Space(1), legend()))
		}
	}
}

// print keeps no rows, so a huge card costs no more memory than its readings.
func (t painter) print(parent *row, c columns, yield func(text.Line) bool) bool {
	for _, r := range t.pairUp(parent) {
		if !yield(t.beside(text.Space(gutterWidth), r, c)) || t.isOpen(r) && !t.print(r, c, yield) {
			return false
		}
	}
	return true
}

// saysAll reports whether the row is a list of plain values that its summary shows in full.
func (r *row) saysAll(width int) bool {
	return !slices.ContainsFunc(r.nodes(), func(n *model.Node) bool {
		return n.Form != model.List || n.Worst > 0 || len(summary(n)) > width ||
			slices.ContainsFunc(n.Children, func(item *model.Node) bool { return item.Form != model.Scalar })
	})
}

// unread reports whether every side that has the row ignores it whole.
func (r *row) unread() bool {
	return !slices.ContainsFunc(r.nodes(), func(n *model.Node) bool { return n.Problem == nil || n.Problem.Kind != model.Dropped })
}
