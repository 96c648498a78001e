package fields

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// tallScreen is the number of lines for rows from which an overlong name always gets a line of its own.
const tallScreen = 20

// painter returns the painter of the outline's rows. Its columns are not set.
func (o outline) painter() painter { return painter{tree: o.tree(), isOpen: o.isOpen} }

// painterFor returns the painter of the rows at a size.
func (s *Screen) painterFor(size screen.Size) painter {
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

// drawRow returns the lines that a row takes even if the screen has none to spare.
func (s *Screen) drawRow(p painter, index, room int) []text.Line {
	r := s.rows[index]
	switch {
	case index == s.at.At:
		return limited(p.draw(r, selected), max(2, room-2))
	case room >= tallScreen:
		return p.draw(r, wholeNames)
	}
	return p.draw(r, oneLine)
}

// limited cuts the selected row to a number of lines. The last one then says how to read the rest.
func limited(lines []text.Line, most int) []text.Line {
	if len(lines) <= most {
		return lines
	}
	more := text.Join(text.Space(foldWidth+2), text.Muted("… "), text.Hint("z", "shows the whole value"))
	return append(lines[:most-1], more)
}

// fitWindow scrolls the cursor into sight. The window holds fewer rows when some take several lines.
func (s *Screen) fitWindow(size screen.Size) {
	p := s.painterFor(size)
	room := lineRoom(size)
	heights := map[int]int{} // by row
	fits := func(count int) bool {
		trial := s.at
		trial.Fit(count)
		from, to := trial.Window()
		used := 0
		for index := from; index < to; index++ {
			if heights[index] == 0 {
				heights[index] = len(s.drawRow(p, index, room))
			}
			used += heights[index]
		}
		return used <= room
	}
	count := rowRoom(size)
	for count > 1 && !fits(count) {
		count--
	}
	s.at.Fit(count)
}

// drawWindow returns the lines of each visible row.
// The lines that are left over go to rows that would be cut, and first to those on which the sides differ.
func (s *Screen) drawWindow(p painter, room int) [][]text.Line {
	from, to := s.at.Window()
	drawn := make([][]text.Line, to-from)
	spare := room
	for i := range drawn {
		drawn[i] = s.drawRow(p, from+i, room)
		spare -= len(drawn[i])
	}
	for _, differing := range []bool{true, false} {
		for i, r := range s.rows[from:to] {
			if spare <= 0 || from+i == s.at.At || r.notable() != differing {
				continue
			}
			whole := p.draw(r, wholeRow)
			if extra := len(whole) - len(drawn[i]); extra <= spare {
				drawn[i] = whole
				spare -= extra
			}
		}
	}
	return drawn
}

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	p := s.painterFor(size)
	panes := p.frame(size.Width)
	from, _ := s.at.Window()
	for i, lines := range s.drawWindow(p, lineRoom(size)) {
		panes.Rows = append(panes.Rows, s.withGutter(from+i, lines, size.Width)...)
	}
	panes.Detail = s.detailPane(size)
	panes.Beyond = s.at.Beyond()

	// Lines that the rows leave empty go to a detail that would be cut.
	lacking := len(text.Wrap(panes.Detail, size.Width-2)) - size.DetailRoom()
	room := min(size.RowRoom(), max(len(panes.Rows), size.RowRoom()-lacking))
	for !p.stacked && len(panes.Rows) < room {
		bars := p.beside(nil, [2][]text.Line{})
		panes.Rows = append(panes.Rows, text.Indent(gutterWidth, bars...)...)
	}
	return panes.Split(size, room)
}

// frame returns the rules above and below the rows, with each side's headline.
func (p painter) frame(width int) screen.Panes {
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

// withGutter puts the cursor and the row's mark before its first line, and lets a click on any line select the row.
func (s *Screen) withGutter(index int, lines []text.Line, width int) []text.Line {
	first := text.Join(s.marks.sign(s.rows[index]), lines[0])
	drawn := []text.Line{s.at.Draw(index, first, width)}
	for _, line := range text.Indent(gutterWidth, lines[1:]...) {
		if index == s.at.At {
			line = line.Fit(width).Selected()
		}
		drawn = append(drawn, s.at.Clickable(index, line))
	}
	return drawn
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
