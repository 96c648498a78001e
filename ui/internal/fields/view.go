package fields

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	t, room, c := s.tree(), size.RowRoom(), columnsFor(size.Width)
	headlines := t.headlines
	for i, veiled := range s.Veiled {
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
		room = (room - 1) / 2
	}
	s.fitFolds(room)
	t.veiled = s.Veiled
	from, to := s.cursor.Window(room)
	for i := from; i < to; i++ {
		r := s.rows[i]
		if !size.Stacked() {
			panes.Rows = append(panes.Rows, s.cursor.Draw(i, t.beside(s.marks.sign(r), r, c), size.Width))
			continue
		}
		lines := t.stacked(r, size.Width)
		panes.Rows = append(panes.Rows, s.cursor.Draw(i, text.Join(s.marks.sign(r), lines[0]), size.Width), text.Join(text.Space(gutterWidth), lines[1]))
	}
	for !size.Stacked() && len(panes.Rows) < room {
		panes.Rows = append(panes.Rows, text.Join(text.Space(gutterWidth+c[0]), bar, text.Space(spineWidth), bar))
	}
	if detail := s.Focus().Detail; detail != nil {
		panes.Detail = detail(false)
	}
	panes.Beyond = s.cursor.Beyond()
	return panes.Lines(size)
}

// fitFolds opens, once, as much as there is room for: the differences first, and level by level.
func (s *Screen) fitFolds(room int) {
	if s.settled || room < 1 {
		return
	}
	s.settled = true
	t, at := s.tree(), s.current()
	room -= len(s.rows)
	for level := slices.Clone(s.rows); len(level) > 0; {
		var next []*row
		for _, differing := range []bool{true, false} {
			for _, r := range level {
				if !r.open && r.foldable() && r.atMost(room) && t.differs(r) == differing && !r.saysAll(24) && !r.unread() && len(t.children(r)) <= room {
					r.open, room, next = true, room-len(r.children), append(next, r.children...)
				}
			}
		}
		level = next
	}
	s.reveal(at)
}

func (r *row) atMost(children int) bool {
	return !slices.ContainsFunc(r.nodes(), func(n *model.Node) bool { return len(n.Children) > children })
}
