package screen

import (
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Panes is the shape that every screen has: rows between two rules, and the detail below.
type Panes struct {
	Top, Bottom text.Line // the rules; without Bottom, a plain one is drawn
	Rows        []text.Line
	Detail      []text.Line
	Beyond      text.Line // drawn at the end of the bottom rule
}

// mostDetail is the number of lines beyond which the detail pane takes none that rows could use.
const mostDetail = 8

// ruleLines is the number of lines that the two rules take.
const ruleLines = 2

// RowRoom returns how many lines the rows get.
func (s Size) RowRoom() int { return max(0, s.Height-ruleLines-s.DetailRoom()) }

// DetailRoom returns how many lines the detail gets.
func (s Size) DetailRoom() int { return min(max(0, s.Height)/5, mostDetail) }

// Lines lays the panes out, with the usual room for the rows.
func (p Panes) Lines(size Size) []text.Line { return p.Split(size, size.RowRoom()) }

// Split lays the panes out with a number of lines for the rows. The detail gets the rest.
func (p Panes) Split(size Size, rowRoom int) []text.Line {
	lines := make([]text.Line, rowRoom+ruleLines, max(0, size.Height)+ruleLines)
	lines[0] = p.Top
	copy(lines[1:len(lines)-1], p.Rows)
	if p.Bottom == nil {
		p.Bottom = text.Rule(nil, size.Width)
	}
	if p.Beyond != nil {
		p.Bottom = text.Join(p.Bottom.Cut(size.Width-p.Beyond.Width()), p.Beyond)
	}
	lines[len(lines)-1] = p.Bottom

	room := max(0, size.Height-len(lines))
	return append(lines, text.Indent(1, fitDetail(p.Detail, size.Width-Margins, room)...)...)
}

// fitDetail wraps the detail into its pane. If some of it is left out, the last line names the key that shows it all.
func fitDetail(whole []text.Line, width, room int) []text.Line {
	enough := whole[:min(len(whole), room+1)] // one line too many tells that there is more
	detail := text.Wrap(enough, width)
	if len(detail) > room && room > 0 {
		detail[room-1] = text.Spread(detail[room-1], text.Hint("z", "more"), width)
	}
	return detail[:min(len(detail), room)]
}

// beyond draws how many rows lie above and below a window, for the end of a rule.
func beyond(above, below int) text.Line {
	var parts []string
	if above > 0 {
		parts = append(parts, "↑"+strconv.Itoa(above))
	}
	if below > 0 {
		parts = append(parts, "↓"+strconv.Itoa(below))
	}
	if parts == nil {
		return nil
	}
	return text.Muted(" " + strings.Join(parts, " ") + " ─")
}
