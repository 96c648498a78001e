package screen

import "github.com/a2a-cardscope/cardscope/ui/internal/kit/text"

// WrappingRows lays out a table whose rows are cut to one line where lines are scarce. The selected
// row is always whole, and lines that are left over go to other rows. Only visible rows are ever drawn.
type WrappingRows struct {
	Cursor *Cursor
	Room   int // lines
	// Usual draws a row as it is when there are no lines to spare. It draws the selected row whole.
	Usual func(row int) []text.Line
	// Whole draws a row with nothing cut.
	Whole func(row int) []text.Line
	// Urgent says which rows get spare lines first.
	Urgent func(row int) bool
}

// usual returns a row's usual lines. If they would fill the room, the last one says how to read the rest.
func (w WrappingRows) usual(row int) []text.Line {
	const fewest, forNeighbours = 3, 2
	lines := w.Usual(row)
	most := max(fewest, w.Room-forNeighbours)
	if len(lines) <= most {
		return lines
	}
	more := text.Join(text.Muted("     … "), text.Hint("z", "shows all of it"))
	return append(lines[:most-1], more)
}

// Fit scrolls the cursor into sight, with as many rows around it as there is room for.
func (w WrappingRows) Fit() {
	heights := map[int]int{} // by row
	fits := func(count int) bool {
		trial := *w.Cursor
		trial.Fit(count)
		from, to := trial.Window()
		used := 0
		for row := from; row < to && used <= w.Room; row++ {
			if heights[row] == 0 {
				heights[row] = len(w.usual(row))
			}
			used += heights[row]
		}
		return used <= w.Room
	}
	count := w.Room
	for count > 1 && !fits(count) {
		count--
	}
	w.Cursor.Fit(count)
}

// Draw returns the visible lines, behind the cursor's column. A click on any line of a row selects the row.
func (w WrappingRows) Draw(width int) []text.Line {
	var drawn []text.Line
	from, _ := w.Cursor.Window()
	for i, lines := range w.visible() {
		row := from + i
		drawn = append(drawn, w.Cursor.Draw(row, lines[0], width))
		for _, line := range text.Indent(1, lines[1:]...) {
			if row == w.Cursor.At {
				line = line.Fit(width).Selected()
			}
			drawn = append(drawn, w.Cursor.Clickable(row, line))
		}
	}
	return drawn
}

// visible returns the lines of each visible row, after the spare lines have been shared out.
func (w WrappingRows) visible() [][]text.Line {
	from, to := w.Cursor.Window()
	rows := make([][]text.Line, max(0, to-from))
	spare := w.Room
	for i := range rows {
		rows[i] = w.usual(from + i)
		spare -= len(rows[i])
	}
	for _, urgent := range []bool{true, false} {
		for i := range rows {
			row := from + i
			if spare <= 0 || row == w.Cursor.At || w.Urgent(row) != urgent {
				continue
			}
			whole := w.Whole(row)
			extra := len(whole) - len(rows[i])
			if extra <= spare {
				rows[i] = whole
				spare -= extra
			}
		}
	}
	return rows
}

// Filled lays the panes out like [Panes.Lines], except that lines which the rows leave
// empty go to a detail that would be cut. Any others show the filler, such as a table's bars.
func (p Panes) Filled(size Size, filler text.Line) []text.Line {
	shown := p.Detail[:min(len(p.Detail), max(0, size.Height))]
	lacking := len(text.Wrap(shown, size.Width-Margins)) - size.DetailRoom()
	room := min(size.RowRoom(), max(len(p.Rows), size.RowRoom()-lacking))
	for len(p.Rows) < room {
		p.Rows = append(p.Rows, filler)
	}
	return p.Split(size, room)
}
