package fields

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	t := painter{tree: s.tree(), veiled: s.subject.Veiled, isOpen: s.isOpen}
	c := columnsFor(size.Width)
	headlines := t.headlines
	for i, veiled := range t.veiled {
		if veiled {
			headlines[i] = text.Strong(t.pair[i].Name + " reads …?")
		}
	}
	panes := screen.Panes{Top: c.rule(headlines, "┬"), Bottom: c.rule([2]text.Line{}, "┴")}
	if size.Stacked() {
		panes = screen.Panes{
			Top:  text.Rule(text.Join(text.Muted("┌ "), headlines[0]), size.Width),
			Rows: []text.Line{text.Rule(text.Join(text.Muted("└ "), headlines[1]), size.Width)},
		}
	}
	from, to := s.at.Window()
	for i := from; i < to; i++ {
		r := s.rows[i]
		if !size.Stacked() {
			panes.Rows = append(panes.Rows, s.at.Draw(i, t.beside(s.marks.sign(r), r, c), size.Width))
			continue
		}
		lines := t.stacked(r, size.Width)
		panes.Rows = append(panes.Rows, s.at.Draw(i, text.Join(s.marks.sign(r), lines[0]), size.Width), text.Join(text.Space(gutterWidth), lines[1]))
	}
	for !size.Stacked() && len(panes.Rows) < size.RowRoom() {
		panes.Rows = append(panes.Rows, text.Join(text.Space(gutterWidth+c[0]), bar, text.Space(spineWidth), bar))
	}
	if detail := s.Focus().Detail; detail != nil {
		panes.Detail = detail(false)
	}
	const roomForChange = 4 // lines of detail
	if r := s.current(); r.reused() && size.DetailRoom() < roomForChange && len(panes.Detail) > 2 {
		if panes.Detail[0].String() == r.change.String() { // the row shows that too, so its effects go first
			panes.Detail = slices.Concat(panes.Detail[1:], panes.Detail[:1])
		}
	}
	panes.Beyond = s.at.Beyond()
	return panes.Lines(size)
}

// rowRoom returns how many rows fit. In a narrow terminal each takes two lines.
func rowRoom(size screen.Size) int {
	if size.Stacked() {
		return (size.RowRoom() - 1) / 2
	}
	return size.RowRoom()
}

func (r *row) atMost(children int) bool {
	return !slices.ContainsFunc(r.nodes(), func(n *model.Node) bool { return len(n.Children) > children })
}
