package table

import (
	"context"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Actions lists what can be done with the cursor's row, and then with the table.
func (v *View) Actions() []action.Action {
	focus := v.Focus()
	find := action.Prompt{Question: "Find", Typed: v.search}
	next := action.Next.Does("", v.seeking(1, notable))
	next.Hint = v.table.Next
	actions := slices.Concat(focus.Actions, v.foldActions(), v.moveActions(), []action.Action{
		next,
		action.Previous.Does("", v.seeking(-1, notable)),
		action.Find.Does("Find, inside folds too", find),
		action.FindNext.Does("", v.seeking(1, matching(v.query))),
		action.FindPrevious.Does("", v.seeking(-1, matching(v.query))),
	})
	if focus.Value != nil {
		actions = append(actions, action.Copy.Does("Copy the value", copying(focus.Value)))
	}
	if focus.Path != "" {
		actions = append(actions, action.Named("Copy the path", copying(func() string { return focus.Path })))
	}
	return actions
}

func (v *View) moveActions() []action.Action {
	from := v.at
	if v.table.prose {
		from = v.top
	}
	to := func(row int) action.Request { return action.Change(func() { v.moveTo(row) }) }
	page := max(1, v.end-v.top-1)
	return []action.Action{
		action.Down.Does("", to(from+1)),
		action.Up.Does("", to(from-1)),
		action.PageDown.Does("", to(from+page)),
		action.PageUp.Does("", to(from-page)),
		action.Top.Does("", to(0)),
		action.Bottom.Does("", to(len(v.rows))),
	}
}

// foldActions lists the keys that fold and unfold. They run as jobs, since any row can hold thousands.
func (v *View) foldActions() []action.Action {
	if len(v.rows) == 0 || v.table.prose {
		return nil
	}
	n := v.current()
	to := func(change func(outline) outline, target *node) action.Request {
		from := v.outline
		return action.Slow("unfolding", func(ctx context.Context) action.Request {
			next := change(from).reveal(ctx, target)
			return action.Change(func() {
				v.outline = next
				v.moveTo(v.at)
			})
		})
	}
	set := func(open bool) action.Request {
		return to(func(o outline) outline { return o.folding(open, n) }, n)
	}
	all := func(open bool) func(outline) outline {
		return func(o outline) outline { return outline{root: o.root, allOpen: open} }
	}
	outermost := n
	for outermost.depth > 0 {
		outermost = outermost.parent
	}
	actions := []action.Action{
		action.Named("Unfold every row", to(all(true), n)),
		action.Named("Fold every row", to(all(false), outermost)),
	}
	switch {
	case v.isOpen(n):
		return append(actions, action.Open.Does("", set(false)).Hinted("fold"), action.Fold.Does("", set(false)))
	case n.Traits().Inside > 0:
		actions = append(actions, action.Open.Does("", set(true)).Hinted("unfold"), action.Unfold.Does("", set(true)))
	}
	if n.depth > 0 {
		unchanged := func(o outline) outline { return o }
		actions = append(actions, action.Fold.Does("", to(unchanged, n.parent)))
	}
	return actions
}

// A quest is what a key looks for, and what to say afterwards.
type quest struct {
	enter, matches  func(*node) bool
	found, notFound action.Request
}

var notable = quest{
	enter:    func(n *node) bool { return !n.Traits().Quiet },
	matches:  func(n *node) bool { return n.Traits().Notable },
	notFound: action.Tell("There is no change and no problem to go to."),
}

// matching returns the quest for the rows that hold some text, in any case.
func matching(query string) quest {
	const longestEcho = 40
	quoted := `"` + phrase.Shorten(query, longestEcho) + `"`
	holds := func(cell Cell) bool {
		return strings.Contains(strings.ToLower(text.Join(cell.Label, text.Space(1), cell.Text).String()), query)
	}
	return quest{
		enter:    func(*node) bool { return true },
		matches:  func(n *node) bool { return query != "" && slices.ContainsFunc(n.Cells(true), holds) },
		found:    action.Say(text.Join(text.Plain("Found "+quoted+".  "), text.Hint("n", "next"))),
		notFound: action.Say(text.Warn("Nothing matches " + quoted + ".")),
	}
}

// search remembers a query, and goes to its first match.
func (v *View) search(query string) action.Request {
	v.query = strings.ToLower(query)
	return v.seeking(1, matching(v.query))
}

// seeking returns the work of going to the next (1) or previous (-1) row that a quest is for.
func (v *View) seeking(direction int, q quest) action.Request {
	from := v.outline
	return action.Slow("searching", func(ctx context.Context) action.Request {
		found := from.current().seek(ctx, from.root, direction, q.enter, q.matches)
		if found == nil {
			return q.notFound
		}
		next := from.reveal(ctx, found)
		return action.All{action.Change(func() { v.jump(next) }), q.found}
	})
}

// copying returns the work of putting a value on the clipboard, from where it may well be pasted into a terminal.
func copying(value func() string) action.Request {
	const longestEcho = 200
	return action.Slow("copying", func(context.Context) action.Request {
		safe := text.SafeLines(value())
		return action.Clip{What: phrase.Shorten(safe, longestEcho), Text: safe}
	})
}
