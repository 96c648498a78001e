package fields

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// tallScreen is the number of lines for rows from which an overlong name always gets a line of its own.
const tallScreen = 20

// painter returns the painter of the outline's rows. Its columns are not set.
func (o outline) painter() *painter { return &painter{tree: o.tree(), isOpen: o.isOpen} }

// painterFor returns the painter of the rows at a size.
func (s *Screen) painterFor(size screen.Size) *painter {
	p := s.painter()
	p.veiled = s.subject.Veiled
	p.stacked = size.Stacked()
	if p.stacked {
		p.columns = stacked(s.demands, size.Width)
	} else {
		p.columns = sideBySide(s.demands, size.Width)
	}
	return p
}

// lineRoom returns how many lines the rows get. In a narrow terminal, the second headline takes one.
func lineRoom(size screen.Size) int {
	if size.Stacked() {
		return max(0, size.RowRoom()-1)
	}
	return size.RowRoom()
}

// rowRoom returns how many rows fit if none of them wraps.
func rowRoom(size screen.Size) int {
	if size.Stacked() {
		return lineRoom(size) / 2
	}
	return lineRoom(size)
}

// layout returns the layout of the rows at a size.
func (s *Screen) layout(p *painter, size screen.Size) screen.WrappingRows {
	room := lineRoom(size)
	draw := func(index int, shape form) []text.Line {
		r := s.rows[index]
		lines := p.draw(r, shape)
		first := text.Join(s.marks.sign(r), lines[0])
		return append([]text.Line{first}, text.Indent(1, lines[1:]...)...)
	}
	usual := func(index int) []text.Line {
		switch {
		case index == s.at.At:
			return draw(index, selected)
		case room >= tallScreen:
			return draw(index, wholeNames)
		}
		return draw(index, oneLine)
	}
	return screen.WrappingRows{
		Cursor: &s.at,
		Room:   room,
		Usual:  usual,
		Whole:  func(index int) []text.Line { return draw(index, wholeRow) },
		Urgent: func(index int) bool { return s.rows[index].notable() },
	}
}

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	p := s.painterFor(size)
	panes := p.frame(size.Width)
	panes.Rows = append(panes.Rows, s.layout(p, size).Draw(size.Width)...)
	panes.Detail = s.detailPane(size)
	panes.Beyond = s.at.Beyond()
	if p.stacked {
		return panes.Filled(size, nil)
	}
	bars := p.beside(nil, [2][]text.Line{})[0]
	return panes.Filled(size, text.Join(text.Space(gutterWidth), bars))
}

// frame returns the rules above and below the rows, with each side's headline.
func (p *painter) frame(width int) screen.Panes {
	headlines := p.headlines
	for side, veiled := range p.veiled {
		if veiled {
			headlines[side] = text.Strong(p.pair[side].Name + " reads …?")
		}
	}
	if p.stacked {
		upper := text.Rule(text.Join(text.Muted("┌ "), headlines[0]), width)
		lower := text.Rule(text.Join(text.Muted("└ "), headlines[1]), width)
		return screen.Panes{Top: upper, Rows: []text.Line{lower}}
	}
	return screen.Panes{
		Top:    p.columns.rule(headlines, "┬"),
		Bottom: p.columns.rule([2]text.Line{}, "┴"),
	}
}

// detailPane returns the detail of the cursor's row, in the order that suits the pane's height.
func (s *Screen) detailPane(size screen.Size) []text.Line {
	detail := s.Focus().Detail
	if detail == nil {
		return nil
	}
	lines := detail(false)
	// The row itself shows that its number was reused, so in a low pane the effects of that go first.
	const roomForChange = 4
	r := s.current()
	startsWithChange := r.reused() && len(lines) > 2 && lines[0].String() == r.change.String()
	if startsWithChange && size.DetailRoom() < roomForChange {
		return slices.Concat(lines[1:], lines[:1])
	}
	return lines
}
