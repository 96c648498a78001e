package table

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

const borderLines = 2

// panes is how a view shares its room between the rows and the detail.
type panes struct {
	layout
	rowRoom   int // lines
	sideWidth int // of a detail pane beside the rows, or 0 if it is below them
}

// panesFor puts the detail below the rows or, in a wide terminal, beside them.
func (v *View) panesFor(size Size) panes {
	const (
		wideTerminal = 160
		usualHeight  = 20 // that a terminal of 24 lines leaves
	)
	p := panes{rowRoom: size.Height - borderLines}
	switch {
	case v.table.prose:
	case size.Width >= wideTerminal:
		p.sideWidth = size.Width * 3 / 8
	default:
		p.rowRoom -= max(v.table.DetailLines*size.Height/usualHeight, min(v.table.DetailLines, 2))
	}
	p.rowRoom = max(1, p.rowRoom)
	p.layout = layOut(v.table.Columns, v.demands, size.Width-p.sideWidth)
	return p
}

// lines returns the lines of one of the rows.
func (v *View) lines(p panes, row int) []text.Line {
	const mostLines = 4
	n := v.rows[row]
	if v.table.prose {
		return p.row(n, false, p.rowRoom)
	}
	return p.row(n, v.isOpen(n), min(mostLines, p.rowRoom))
}

// Draw returns the rows in sight, and the detail of the cursor's row. It changes nothing.
func (v *View) Draw(size Size) []text.Line {
	p := v.panesFor(size)
	lines := []text.Line{p.top()}
	for row := v.top; row < min(v.end, len(v.rows)); row++ {
		lines = append(lines, v.drawRow(p, row)...)
	}
	// The box keeps its height while it scrolls, and is otherwise only as tall as the detail allows it to be.
	keepsHeight := v.table.prose || p.sideWidth > 0 || v.top > 0 || v.end < len(v.rows)
	blank := text.Join(bar, text.Space(1), p.join(func(int) text.Line { return nil }), text.Space(1), bar)
	for keepsHeight && len(lines) <= p.rowRoom {
		lines = append(lines, blank)
	}
	lines = append(lines, p.bottom(v.table.Legend, v.beyond()))
	if p.sideWidth == 0 {
		return append(lines, v.detail(size.Width-1, size.Height-len(lines))...)
	}
	detail := make([]text.Line, len(lines)-borderLines)
	copy(detail, v.detail(p.sideWidth-edgeWidth, len(detail)))
	for i, line := range Box(text.Muted("this row"), detail, p.sideWidth) {
		lines[i] = text.Join(lines[i], line)
	}
	return lines
}

// drawRow draws a row with its bars and any cursor. A click selects the row.
func (v *View) drawRow(p panes, row int) []text.Line {
	selected := row == v.at && !v.table.prose
	heading := v.rows[row].Traits().Heading
	selectRow := func() (wasSelected bool) {
		wasSelected = v.at == row
		v.moveTo(row)
		return wasSelected
	}
	lines := v.lines(p, row)
	for i, line := range lines {
		margin := text.Space(1)
		if selected && i == 0 {
			margin = text.Strong(">")
		}
		left, filling, right := p.frame(line, heading)
		middle := text.Join(margin, line, filling)
		if selected {
			middle = middle.Selected()
		}
		if !v.table.prose {
			middle = middle.Selects(selectRow)
		}
		lines[i] = text.Join(left, middle, right)
	}
	return lines
}

// beyond says how many rows lie above and below those in sight.
func (v *View) beyond() text.Line {
	note := ""
	if v.top > 0 {
		note = fmt.Sprintf(" ↑%d", v.top)
	}
	if below := len(v.rows) - v.end; below > 0 {
		note += fmt.Sprintf(" ↓%d", below)
	}
	if note == "" {
		return nil
	}
	return text.Muted(note + " ─")
}

// detail wraps the cursor's detail into its pane. If some of it is left out, the last line names the key that shows it.
func (v *View) detail(width, height int) []text.Line {
	if height <= 0 {
		return nil
	}
	var lines []text.Line
	for _, line := range slices.Concat(v.Focus().Detail, v.more[v.current()]) {
		if len(lines) >= height { // What follows whole paragraphs is not missed.
			break
		}
		lines = append(lines, line.Clip((height+1)*width).Wrap(width-1)...)
	}
	if len(lines) > height {
		lines[height-1] = text.Spread(lines[height-1], text.Hint(action.Explain.Name(), "more"), width-1)
		lines = lines[:height]
	}
	return text.Indent(1, lines...)
}
