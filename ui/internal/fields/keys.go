package fields

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// Actions lists the screen's keys.
func (s *Screen) Actions() []screen.Action {
	filter := either(s.onlyDifferences, "show all", "")
	return append([]screen.Action{
		screen.Bind("f", "only the rows that differ, or all", filter, s.filter),
		screen.Bind("]", "next change or problem", "next", func() screen.Request { return s.nextChange(1) }),
		screen.Bind("[", "previous change or problem", "", func() screen.Request { return s.nextChange(-1) }),
		screen.Bind("w", "read as JSON (by name) or protobuf (by number)", "", func() screen.Request { return s.ReadAs(s.mode == asJSON) }),
		screen.Bind("enter", "fold or unfold", "unfold", screen.Local(func() { s.fold(s.current(), !s.current().open) })),
		screen.Bind("l right", "unfold", "", screen.Local(func() { s.fold(s.current(), true) })),
		screen.Bind("h left", "fold, or go to the parent", "", screen.Local(s.leave)),
		screen.Bind("e", "unfold all", "", screen.Local(func() { s.foldAll(true) })),
		screen.Bind("c", "fold all", "", screen.Local(func() { s.foldAll(false) })),
	}, s.cursor.Actions()...)
}

func (s *Screen) filter() screen.Request {
	s.onlyDifferences = !s.onlyDifferences
	s.reveal(s.current())
	return screen.Say(text.Plain(either(s.onlyDifferences, "showing only the rows that differ", "showing every row")))
}

func (s *Screen) fold(r *row, open bool) {
	if r.parent != nil && r.foldable() {
		r.open, s.settled = open, true
		s.reveal(r)
	}
}

func (s *Screen) leave() {
	if r := s.current(); r.open || r.depth == 0 {
		s.fold(r, false)
	} else if r.parent != nil {
		s.reveal(r.parent)
	}
}

func (s *Screen) foldAll(open bool) {
	t, at := s.tree(), s.current()
	var set func(*row)
	set = func(parent *row) {
		for _, r := range parent.children {
			r.open = open && r.foldable()
			if r.open {
				t.children(r)
			}
			set(r)
		}
	}
	set(t.root)
	for !open && at.depth > 0 {
		at = at.parent
	}
	s.settled = true
	s.reveal(at)
}

func (s *Screen) nextChange(direction int) screen.Request {
	t := s.tree()
	// Below a row that one side lacks or rejects, everything differs and nothing is news.
	enter := func(r *row) bool {
		left, right := r.sides[0].node, r.sides[1].node
		return left != nil && right != nil && left.Problem == nil && right.Problem == nil && t.differs(r) ||
			r.open && (left == nil || right == nil)
	}
	if s.seek(direction, enter, func(r *row) bool { return r.notable() && (!s.onlyDifferences || t.differs(r)) }) {
		return nil
	}
	return screen.Say(text.Plain("no change and no problem here"))
}

// Find looks in names and values, inside folds too.
func (s *Screen) Find(query screen.Query, direction int) bool {
	return s.seek(direction, func(*row) bool { return true }, func(r *row) bool {
		for _, n := range r.nodes() {
			if query.In(n.Key) || n.Form == model.Scalar && query.In(n.Text) {
				return true
			}
		}
		return query.In(r.name(0), r.name(1))
	})
}

func (s *Screen) seek(direction int, enter, matches func(*row) bool) bool {
	t := s.tree()
	for r, laps := s.current(), 0; laps < 2; {
		if r = t.next(r, direction, enter); r == t.root {
			laps++
		} else if matches(r) {
			s.reveal(r)
			if s.current() != r { // the filter hides it
				s.onlyDifferences = false
				s.reveal(r)
			}
			return true
		}
	}
	return false
}
