package table

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A View is a table on the screen. No method but [View.Showing] takes long: whatever grows with the table is a job.
type View struct {
	outline
	table   Table
	demands []demand

	top, end int // the rows in sight
	query    string

	// Until the user does something, the folds and the scrolling follow from the opening outline and the room alone.
	opening  *outline
	fittedTo Size

	more      map[*node][]text.Line // the slow part of the detail, for the rows that the cursor has been on
	preparing bool                  // a job is making one of those
}

// Showing returns the view of another version of the table, with the same folds and the cursor on the same row.
// A path that the table can locate moves the cursor. The zero View gives the table as it opens. It is slow.
func (v View) Showing(ctx context.Context, t Table, path string) *View {
	next := &View{table: t, query: v.query, more: map[*node][]text.Line{}}
	next.root = newRoot(t.Rows)
	next.demands = measure(t, next.root, true)
	target := next.root.descend([]int{t.Start})
	untouched := v.root == nil || v.opening != nil
	if !untouched {
		next.allOpen = v.allOpen
		next.chosen = map[*node]bool{}
		for n, open := range v.chosen {
			if twin, exact := n.twin(next.root); exact && twin.Traits().Inside > 0 {
				next.chosen[twin] = open
			}
		}
		target, _ = v.current().twin(next.root)
	}
	located := path != "" && t.Locate != nil
	if located {
		target = next.root.descend(t.Locate(path))
	}
	next.outline = next.reveal(ctx, target)
	next.top = max(0, next.at-(v.at-v.top))
	switch {
	case located:
		next.top = v.top
		next.end = v.end
		next.jump(next.outline)
	case untouched:
		next.opening = new(next.outline)
	}
	return next
}

// Focus describes the cursor's row.
func (v *View) Focus() Focus {
	if len(v.rows) == 0 {
		return Focus{}
	}
	return v.current().Focus()
}

// moveTo puts the cursor on a row, or as near as there is one.
func (v *View) moveTo(row int) {
	v.opening = nil
	v.at = max(0, min(row, len(v.rows)-1))
	if v.table.prose {
		v.top = v.at
	}
}

// jump takes an outline whose cursor may be far away, and then shows the rows around it, or those under its heading.
func (v *View) jump(next outline) {
	v.outline = next
	v.moveTo(v.at)
	const rowsAbove = 6
	switch {
	case len(v.rows) == 0 || v.table.prose:
	case v.current().Traits().Heading:
		v.top = v.at
	case v.at < v.top || v.at >= v.end:
		v.top = max(0, v.at-rowsAbove)
	}
}

// Fit scrolls the cursor into sight, and returns any work that the detail pane needs.
// It is called after every message, before Draw.
func (v *View) Fit(size Size) action.Request {
	const keptForWrapping = 2
	p := v.panesFor(size)
	if v.opening != nil && size != v.fittedTo {
		v.fittedTo = size
		v.outline = v.opening.filling(p.rowRoom - keptForWrapping)
		v.top = 0
	}
	v.scroll(p)
	return v.prepareDetail()
}

// scroll moves the rows as little as keeps the cursor and its neighbours in sight.
func (v *View) scroll(p panes) {
	last := len(v.rows) - 1
	heights := map[int]int{}
	height := func(row int) int {
		if heights[row] == 0 {
			heights[row] = len(v.lines(p, row))
		}
		return heights[row]
	}
	// topFor returns the first row from which another one is still in sight.
	topFor := func(row int) int {
		top := row
		for used := height(row); top > 0 && used+height(top-1) <= p.rowRoom; top-- {
			used += height(top - 1)
		}
		return top
	}
	if last < 0 {
		v.top, v.end = 0, 0
		return
	}
	if !v.table.prose {
		ahead := min(v.at+1, last)
		if v.opening != nil {
			ahead = max(ahead, slices.Index(v.rows, v.root.descend([]int{v.table.Through})))
		}
		if !v.current().Traits().Heading {
			v.top = min(v.top, max(0, v.at-1))
		}
		v.top = min(max(v.top, topFor(ahead)), v.at)
	}
	if last-v.top < p.rowRoom {
		v.top = min(v.top, topFor(last))
	}
	v.end = v.top + 1
	for used := height(v.top); v.end <= last && used+height(v.end) <= p.rowRoom; v.end++ {
		used += height(v.end)
	}
}

// prepareDetail returns the work of making the slow part of the cursor's detail.
// One job runs at a time, so a cursor that moves fast skips the rows on its way.
func (v *View) prepareDetail() action.Request {
	n := v.current()
	if _, prepared := v.more[n]; prepared || v.preparing {
		return nil
	}
	more := v.Focus().More
	if more == nil {
		return nil
	}
	v.preparing = true
	ended := func() { v.preparing = false }
	job := func(ctx context.Context) action.Request {
		lines := more(ctx)
		return action.Change(func() {
			ended()
			v.more[n] = lines
		})
	}
	return action.Work{Job: job, Background: true, Cancelled: ended}
}
