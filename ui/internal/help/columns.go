package help

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// gap is the number of cells between two columns, and between a label and its meaning.
const gap = 2

// A block is lines that stay together in one column.
type block []text.Line

// Narrow returns a band for groups with short rows. It has three columns at a width of 100, and splits no group.
func Narrow(groups ...Group) Band {
	const leastColumnWidth = 33
	return func(width int) []text.Line {
		count, columnWidth := divide(width, leastColumnWidth)
		var blocks []block
		for _, group := range groups {
			blocks = append(blocks, slices.Concat(group.blocks(columnWidth)...))
		}
		return sideBySide(balance(blocks, count), columnWidth)
	}
}

// Wide returns a band for groups with long rows. It has two columns at a width of 100, and a group may go on
// in the next column.
func Wide(groups ...Group) Band {
	const leastColumnWidth = 40
	return func(width int) []text.Line {
		count, columnWidth := divide(width, leastColumnWidth)
		var blocks []block
		for _, group := range groups {
			blocks = append(blocks, group.blocks(columnWidth)...)
		}
		return sideBySide(balance(blocks, count), columnWidth)
	}
}

// Legend returns a band for marks. Each group's rows follow its title on one line, and wrap if they must.
func Legend(groups ...Group) Band {
	titleWidth := 0
	for _, group := range groups {
		titleWidth = max(titleWidth, len(group.Title))
	}
	return func(width int) (lines []text.Line) {
		for _, group := range groups {
			line := text.Strong(group.Title).Pad(titleWidth)
			for _, row := range group.Rows {
				item := text.Join(text.Space(gap), row.Label, text.Plain(" "+row.Meaning))
				if line.Width()+item.Width() > width {
					lines = append(lines, line)
					line = text.Space(titleWidth)
				}
				line = text.Join(line, item)
			}
			lines = append(lines, line)
		}
		return lines
	}
}

// divide returns how many columns fit a width, and how wide each is without the gap after it.
func divide(width, leastColumnWidth int) (count, columnWidth int) {
	const mostColumns = 3
	count = min(max(1, (width+gap)/leastColumnWidth), mostColumns)
	return count, (width+gap)/count - gap
}

// blocks draws each of a group's rows as a block. The title belongs to the first, so it never ends a column.
// A blank line follows the last.
func (g Group) blocks(width int) (blocks []block) {
	labelWidth := 0
	for _, row := range g.Rows {
		labelWidth = max(labelWidth, row.Label.Width()+gap)
	}
	for i, row := range g.Rows {
		lines := text.Hang(row.Label.Pad(labelWidth), text.Plain(row.Meaning), width)
		if i == 0 {
			lines = slices.Insert(lines, 0, text.Strong(g.Title))
		}
		if i == len(g.Rows)-1 {
			lines = append(lines, nil)
		}
		blocks = append(blocks, lines)
	}
	return blocks
}

// balance shares the blocks out in order, so that the tallest column is as short as it can be.
func balance(blocks []block, count int) []block {
	for height := 1; ; height++ {
		columns := fill(blocks, height)
		if len(columns) <= count {
			return columns
		}
	}
}

// fill starts a new column whenever the next block would make the last one taller than a height.
func fill(blocks []block, height int) (columns []block) {
	for _, next := range blocks {
		last := len(columns) - 1
		if last >= 0 && len(columns[last])+len(next) <= height {
			columns[last] = slices.Concat(columns[last], next)
		} else {
			columns = append(columns, next)
		}
	}
	return columns
}

// sideBySide joins the columns line by line. It leaves out the blank lines at their ends.
func sideBySide(columns []block, columnWidth int) (lines []text.Line) {
	for i, column := range columns {
		for row, line := range column {
			if line == nil {
				continue
			}
			for len(lines) <= row {
				lines = append(lines, nil)
			}
			lines[row] = text.Join(lines[row].Pad(i*(columnWidth+gap)), line)
		}
	}
	return lines
}
