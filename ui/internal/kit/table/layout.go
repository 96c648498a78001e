package table

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

const (
	edgeWidth   = 3 // what each column adds to its cells: a bar, and a space on either side
	gapWidth    = 2 // between a label and its text
	indentWidth = 2
	deepest     = 8 // the last level that is indented further
)

var bar = text.Muted("│")

// A demand is the room in which none of a column's cells would be cut.
type demand struct {
	label int // the widest label that has a text after it, with its gap
	text  int // the widest of those texts
	whole int // the widest cell, if the texts do not line up
}

// measure returns the demands of a table's first rows. More of them would only cost time.
// With hidden, it also looks at rows that only the user unfolds.
func measure(t Table, root *node, hidden bool) []demand {
	const mostRows, mostInside = 300, 50
	demands := make([]demand, len(t.Columns))
	measured := 0
	isShort := func(n *node) bool { return n.Traits().Inside <= mostInside && (hidden || n.Traits().Opens != Never) }
	root.walk(isShort, func(n *node) bool {
		cells := n.Cells(false)
		inSight := n.depth == 0 || n.parent.Traits().Opens != Never
		if len(cells) == len(demands) {
			for i, cell := range cells {
				demands[i].add(t.Columns[i].lead(n, cell, false).Width(), cell.Text.Width(), inSight)
			}
		}
		measured++
		return measured < mostRows
	})
	return demands
}

func (d *demand) add(label, content int, aligned bool) {
	const longestAligned = 25
	d.whole = max(d.whole, label+content)
	if aligned && content > 0 && label <= longestAligned {
		d.label = max(d.label, label)
		d.text = max(d.text, content)
	}
}

func (d demand) width(column Column) int { return max(d.whole, d.label+d.text, column.Title.Width()) }

// A layout is a table's columns at one width.
type layout struct {
	columns []Column
	widths  []int
	textAt  []int // where the texts of each column start, or 0 if they follow their labels
}

// layOut gives each column its width. A column that needs less than its share leaves the rest to the others.
func layOut(columns []Column, demands []demand, width int) layout {
	const roomyText = 20
	l := layout{columns: columns, widths: make([]int, len(columns)), textAt: make([]int, len(columns))}
	room := width - 1 - edgeWidth*len(columns)
	var sharing []int
	shares := 0
	for i, column := range columns {
		l.widths[i] = demands[i].width(column)
		if column.Share == 0 {
			room -= l.widths[i]
			continue
		}
		sharing = append(sharing, i)
		shares += column.Share
	}
	slices.SortStableFunc(sharing, func(i, j int) int {
		return cmp.Compare(l.widths[i]*columns[j].Share, l.widths[j]*columns[i].Share)
	})
	for done, i := range sharing {
		share := max(room*columns[i].Share/shares, min(columns[i].Least, room/(len(sharing)-done)))
		if done < len(sharing)-1 { // The columns that want more must keep their least too.
			share = min(share, max(room/2, room-columns[sharing[done+1]].Least))
		}
		l.widths[i] = max(0, min(l.widths[i], share))
		room -= l.widths[i]
		shares -= columns[i].Share
	}
	for done, i := range sharing { // Whatever is left is shared out evenly.
		extra := max(0, room) / (len(sharing) - done)
		l.widths[i] += extra
		room -= extra
	}
	for i, d := range demands {
		if l.widths[i]-d.label >= min(d.text, roomyText) {
			l.textAt[i] = d.label
		}
	}
	return l
}

// inner returns the width of a cell that spans every column.
func (l layout) inner() int {
	width := -edgeWidth
	for _, column := range l.widths {
		width += column + edgeWidth
	}
	return width
}

// lead returns what stands before a cell's text: its indentation, its label, and the mark of its fold.
func (c Column) lead(n *node, cell Cell, unfolded bool) text.Line {
	var indent text.Line
	if c.Nests {
		indent = text.Space(indentWidth * min(int(n.depth), deepest))
	}
	switch {
	case cell.Label == nil:
		return indent
	case !c.Nests || cell.Flat || n.Traits().Inside == 0:
		return text.Join(indent, cell.Label, text.Space(gapWidth))
	case unfolded:
		return text.Join(indent, cell.Label, text.Muted(" ▾ ").Presses("left"))
	}
	return text.Join(indent, cell.Label, text.Accent(" ▸ ").Presses("right"))
}

// row returns the lines of a row between the outer bars, without the cursor's cell. It takes at most so many lines.
func (l layout) row(n *node, unfolded bool, most int) []text.Line {
	cells := n.Cells(unfolded)
	traits := n.Traits()
	if !traits.Wraps {
		most = 1
	}
	if len(cells) == 1 {
		lead := Column{Nests: true}.lead(n, cells[0], unfolded)
		return fitCell(lead, cells[0].Text, l.inner(), most)
	}
	fitted := make([][]text.Line, len(cells))
	height := 1
	for i, cell := range cells {
		lead := l.columns[i].lead(n, cell, unfolded)
		if l.columns[i].KeepsEnds {
			cell.Text = cell.Text.ClipMiddle(l.widths[i] - lead.Width())
		}
		if room := l.widths[i] - cell.Text.Width(); cell.Label != nil {
			aligned := l.textAt[i]
			if room >= lead.Width() || most > 1 { // A text leaves its place rather than being cut or wrapped.
				aligned = min(aligned, room)
			}
			lead = lead.Pad(aligned)
		}
		fitted[i] = fitCell(lead, cell.Text, l.widths[i], most)
		height = max(height, len(fitted[i]))
	}
	lines := make([]text.Line, height)
	for y := range lines {
		lines[y] = l.join(func(column int) text.Line {
			if y < len(fitted[column]) {
				return fitted[column][y]
			}
			return nil
		})
	}
	return lines
}

// join puts one line of each column between the inner bars.
func (l layout) join(cell func(column int) text.Line) text.Line {
	const usualRuns = 12
	line := make(text.Line, 0, usualRuns)
	for i, width := range l.widths {
		if i > 0 {
			line = append(line, innerBar...)
		}
		content := cell(i)
		line = append(line, content...)
		line = append(line, text.Space(width-content.Width())...)
	}
	return line
}

var innerBar = text.Muted(" │ ")

// fitCell fits a cell into a width and a number of lines.
func fitCell(lead, content text.Line, width, most int) []text.Line {
	const leastText, hanging = 10, 2
	if lead.Width()+content.Width() <= width {
		return []text.Line{text.Join(lead, content)}
	}
	if content.Width() == 0 {
		return []text.Line{lead.Clip(width)}
	}
	if most == 1 {
		if room := width - min(content.Width(), leastText); lead.Width() > room {
			lead = text.Join(lead.Clip(room-gapWidth), text.Space(gapWidth))
		}
		return []text.Line{text.Join(lead, content).Clip(width)}
	}
	content = content.Clip(most * width)
	lines := text.Hang(lead, content, width)
	// Beside a long label the text would be a narrow strip, and on a line of its own an address may stay whole.
	if lead.Width() > width/2 || lead.Width() > 2*hanging && content.Width() <= width-hanging {
		lines = append([]text.Line{lead.Clip(width)}, text.Hang(text.Space(hanging), content, width)...)
	}
	if len(lines) > most {
		lines[most-1] = text.Join(lines[most-1].Cut(width-1), text.Muted("…"))
		return lines[:most]
	}
	return lines
}

// top draws the border that has the titles of the columns.
func (l layout) top() text.Line {
	line := text.Muted("╭")
	for i, column := range l.columns {
		if i > 0 {
			line = text.Join(line, text.Muted("┬"))
		}
		width := l.widths[i]
		const keptRuns = 2
		title := column.Title.Shed(width, keptRuns)
		if title.Width() > width-2 { // There is no room for the dashes around it.
			line = text.Join(line, text.Space(1), title.Fit(width), text.Space(1))
			continue
		}
		line = text.Join(line, text.Rule(title, width+2))
	}
	return text.Join(line, text.Muted("╮"))
}

// bottom draws the lower border, with a legend at its start and a note at its end.
func (l layout) bottom(legend, note text.Line) text.Line {
	var parts []string
	for _, width := range l.widths {
		parts = append(parts, strings.Repeat("─", width+2))
	}
	border := []rune(strings.Join(parts, "┴"))
	if legend != nil && legend.Width()+note.Width()+edgeWidth <= len(border) {
		legend = text.Join(text.Muted("─ "), legend, text.Space(1))
	} else {
		legend = nil
	}
	rest := border[legend.Width():max(legend.Width(), len(border)-note.Width())]
	return text.Join(text.Muted("╰"), legend, text.Muted(string(rest)), note, text.Muted("╯"))
}

// frame returns the bar before a line of a row, what fills the line out, and the bar after that.
func (l layout) frame(line text.Line, heading bool) (left, filling, right text.Line) {
	if heading {
		rule := text.Rule(nil, l.inner()-line.Width())
		return text.Muted("├"), text.Join(text.Space(1), rule), text.Muted("┤")
	}
	return bar, text.Space(l.inner() + 1 - line.Width()), bar
}

// Box draws lines inside a border, and cuts them to its width. A line that starts with a space leaves a margin.
func Box(title text.Line, lines []text.Line, width int) []text.Line {
	l := layOut([]Column{{Title: title, Share: 1}}, make([]demand, 1), width)
	box := []text.Line{l.top()}
	for _, line := range lines {
		box = append(box, text.Join(bar, line.Fit(l.inner()+2), bar))
	}
	return append(box, l.bottom(nil, nil))
}
