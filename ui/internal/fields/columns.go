package fields

import (
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

const (
	gutterWidth = 2 // the cursor and one mark
	spineWidth  = 4 // the mark of a change, two digits and a space
	barsWidth   = 2 // a bar on each side of the spine

	// usualValueAt leaves room for every name of a card's own fields but one, so values start no earlier
	// on a side where some name is overlong.
	usualValueAt = 24
	// mostMeasured is the number of rows that decide the widths. More would only cost time.
	mostMeasured = 300
)

// A demand is the room that one side's cells would like.
type demand struct {
	labels   []int // the width of each name that has a value after it, with its indentation and a space
	value    int   // the widest value
	unbroken int   // the widest cell that is only a name or only a remark
}

// measure returns what each side needs for some rows.
func (p *painter) measure(rows []*row) (demands [2]demand) {
	for _, r := range rows[:min(len(rows), mostMeasured)] {
		for side := range demands {
			demands[side].add(p.cell(r, side))
		}
	}
	return demands
}

func (d *demand) add(c cell) {
	label := c.label.Width()
	if c.name == "" || c.value == nil {
		d.unbroken = max(d.unbroken, label+c.value.Width())
		return
	}
	d.labels = append(d.labels, label+1)
	d.value = max(d.value, c.value.Width())
}

// column places the values of a side just after its names. A name that would take more than
// about half of the side does not count, so that one such name cannot squeeze every value.
func (d demand) column(width, margin int) column {
	const leastForValues, longestUsual = 8, 34
	latest := max(usualValueAt, min(width*11/20, longestUsual), width-margin-d.value)
	valueAt := 0
	for _, label := range d.labels {
		if label > latest {
			label = usualValueAt
		}
		valueAt = max(valueAt, label)
	}
	if width-valueAt > narrowestWrap {
		valueAt++ // a wider gap, where the values can spare it
	}
	return column{
		width:   width,
		valueAt: max(foldWidth+2, min(valueAt, width-leastForValues)),
		margin:  margin,
	}
}

// width returns the room in which none of the side's cells would be cut.
func (d demand) width() int {
	const gaps = 2
	widest := d.unbroken
	for _, label := range d.labels {
		widest = max(widest, label+d.value)
	}
	return widest + gaps
}

// columns are the two sides.
type columns [2]column

// sideBySide shares a width out evenly, unless one side needs less than half and the other needs more.
func sideBySide(demands [2]demand, width int) columns {
	const leastSide = 32 // for its headline
	room := width - gutterWidth - spineWidth - barsWidth
	leftNeeds := max(leastSide, demands[0].width())
	rightNeeds := max(leastSide, demands[1].width())
	left := room / 2
	if leftNeeds < left {
		left = max(leftNeeds, min(left, room-rightNeeds))
	} else if rightNeeds < room-left {
		left = min(leftNeeds, room-rightNeeds)
	}
	return columns{demands[0].column(left, 1), demands[1].column(room-left, 0)}
}

// stacked gives each side the whole width, with the values of both in one column.
func stacked(demands [2]demand, width int) columns {
	room := width - gutterWidth - spineWidth - 1
	shared := demands[0].column(room, 0)
	shared.valueAt = max(shared.valueAt, demands[1].column(room, 0).valueAt)
	return columns{shared, shared}
}

// rule draws a horizontal line across both sides, with a joint where each bar meets it.
func (c columns) rule(titles [2]text.Line, joint string) text.Line {
	left := analysis.Rule(titles[0], gutterWidth+c[0].width)
	right := analysis.Rule(titles[1], c[1].width)
	return text.Join(left, text.Muted(joint), text.Rule(nil, spineWidth), text.Muted(joint), right)
}
