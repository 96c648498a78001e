package fields

import (
	"context"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// Actions lists the screen's keys.
func (s *Screen) Actions() []screen.Action {
	filter := either(s.onlyDifferences, "show all", "")
	return append([]screen.Action{
		screen.Bind("f", "only the rows that differ, or all", filter, s.moving("filtering", filterRows)),
		screen.Bind("]", "next change or problem", "next", s.moving("searching", nextChange(1))),
		screen.Bind("[", "previous change or problem", "", s.moving("searching", nextChange(-1))),
		screen.Bind("w", "read as JSON (by name) or protobuf (by number)", "", s.moving("reading", switchMode)),
		screen.Bind("enter", "fold or unfold", "unfold", s.moving("unfolding", toggle)),
		screen.Bind("l right", "unfold", "", s.moving("unfolding", unfold)),
		screen.Bind("h left", "fold, or go to the parent", "", s.moving("folding", leave)),
		screen.Bind("e", "unfold all", "", s.moving("unfolding", unfoldAll)),
		screen.Bind("c", "fold all", "", s.moving("folding", foldAll)),
	}, s.at.Actions()...)
}

// A move makes the next outline from the current one and the cursor's row. It may have something to say.
type move func(ctx context.Context, o outline, at *row) (outline, screen.Request)

// moving returns the action that runs a move as a job, since any move can meet a list of thousands.
func (s *Screen) moving(doing string, do move) func() screen.Request {
	return func() screen.Request {
		o := s.outline
		at := s.current()
		o.cursor = s.at.At
		return screen.Work{Doing: doing, Job: func(ctx context.Context) screen.Finish {
			next, request := do(ctx, o, at)
			return func() screen.Request {
				s.take(next)
				return request
			}
		}}
	}
}

func filterRows(ctx context.Context, o outline, at *row) (outline, screen.Request) {
	o.onlyDifferences = !o.onlyDifferences
	showing := either(o.onlyDifferences, "showing only the rows that differ", "showing every row")
	return o.reveal(ctx, at), screen.Say(text.Plain(showing))
}

// switchMode reads the card by number in place of by name, or the other way round.
func switchMode(ctx context.Context, o outline, at *row) (outline, screen.Request) {
	if o.protobufFault != nil {
		return o, screen.Fail("Cannot read it as protobuf", o.protobufFault)
	}
	return o.readAs(ctx, 1-o.mode, at), nil
}

func toggle(ctx context.Context, o outline, at *row) (outline, screen.Request) {
	return o.folded(!o.isOpen(at), at).reveal(ctx, at), nil
}

func unfold(ctx context.Context, o outline, at *row) (outline, screen.Request) {
	return o.folded(true, at).reveal(ctx, at), nil
}

// leave folds the row or, if it is folded already, goes to its parent.
func leave(ctx context.Context, o outline, at *row) (outline, screen.Request) {
	if o.isOpen(at) || at.depth <= 0 {
		return o.folded(false, at).reveal(ctx, at), nil
	}
	return o.reveal(ctx, at.parent), nil
}

func unfoldAll(ctx context.Context, o outline, at *row) (outline, screen.Request) {
	o.allOpen = true
	o.exceptions = nil
	return o.reveal(ctx, at), nil
}

func foldAll(ctx context.Context, o outline, at *row) (outline, screen.Request) {
	for at.depth > 0 {
		at = at.parent
	}
	o.allOpen = false
	o.exceptions = nil
	return o.reveal(ctx, at), nil
}

// nextChange returns the move to the next (1) or previous (-1) row that has a change or a problem.
func nextChange(direction int) move {
	return func(ctx context.Context, o outline, at *row) (outline, screen.Request) {
		t := o.tree()
		// Below a row that one side lacks or rejects, everything differs and nothing is news.
		enter := func(r *row) bool {
			left, right := r.sides[0].node, r.sides[1].node
			if left == nil || right == nil {
				return o.isOpen(r)
			}
			return left.Problem == nil && right.Problem == nil && t.differs(r)
		}
		matches := func(r *row) bool { return r.notable() && (!o.onlyDifferences || t.differs(r)) }
		found := t.seek(ctx, at, direction, enter, matches)
		if found == nil {
			return o, screen.Say(text.Plain("there is no change and no problem to go to"))
		}
		return o.uncover(ctx, found), nil
	}
}

// Find looks in names and values, inside folds too.
func (s *Screen) Find(query screen.Query, direction int) screen.Request {
	matches := func(r *row) bool {
		for _, n := range r.nodes() {
			if query.In(n.Key) || n.Form == model.Scalar && query.In(n.Text) {
				return true
			}
		}
		return query.In(r.name(0), r.name(1))
	}
	find := func(ctx context.Context, o outline, at *row) (outline, screen.Request) {
		everyFold := func(*row) bool { return true }
		found := o.tree().seek(ctx, at, direction, everyFold, matches)
		if found == nil {
			return o, query.NotFound()
		}
		return o.uncover(ctx, found), query.Found()
	}
	return s.moving("searching", find)()
}

// seek returns the nearest other row that matches, going round the end, or nil.
func (t *tree) seek(ctx context.Context, from *row, direction int, enter, matches func(*row) bool) *row {
	rows := walk{tree: t, enters: enter}
	step := rows.after
	if direction < 0 {
		step = rows.before
	}
	r := from
	for laps := 0; laps < 2 && ctx.Err() == nil; { // After a second visit to the root, every row has been seen.
		r = step(r)
		if r == t.root {
			laps++
		} else if matches(r) {
			return r
		}
	}
	return nil
}

// uncover is reveal, except that it turns the filter off if that hides the row.
func (o outline) uncover(ctx context.Context, target *row) outline {
	o = o.reveal(ctx, target)
	if o.cursor < 0 || o.rows[o.cursor] != target {
		o.onlyDifferences = false
		o = o.reveal(ctx, target)
	}
	return o
}
