package fields

import (
	"context"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

// The modes, which are the two ways to read a card.
const (
	asJSON = iota
	asProtobuf
)

// An outline is the rows that are in sight, and all that decides which those are. It is a value: a method
// that changes it returns a new one, so a job can work on the next outline while this one is on the screen.
type outline struct {
	card          *analysis.Analysis
	marks         *marks
	trees         [2]*tree // by mode
	protobufFault error    // why there is no tree for protobuf

	mode            int
	onlyDifferences bool
	allOpen         bool
	exceptions      map[*row]bool // the rows that are folded if allOpen is set, or else unfolded

	rows    []*row
	demands [2]demand // the room that each side needs for those rows
	cursor  int       // where the screen puts its cursor when it takes this outline
}

// newOutline returns a card's outline, with no rows yet.
func newOutline(card *analysis.Analysis, marks *marks) outline {
	o := outline{card: card, marks: marks}
	o.trees[asJSON] = newTree(card.JSON())
	readings, err := card.Wire(card.Writer())
	if err != nil {
		o.protobufFault = err
		return o
	}
	o.trees[asProtobuf] = newTree(readings)
	if card.Card.Wire != nil {
		o.mode = asProtobuf
	}
	return o
}

func (o outline) tree() *tree { return o.trees[o.mode] }

// row returns a row by its index, or the root when the filter has left none.
func (o outline) row(index int) *row {
	if len(o.rows) == 0 {
		return o.tree().root
	}
	return o.rows[index]
}

func (o outline) isOpen(r *row) bool { return o.allOpen != o.exceptions[r] && r.foldable() }

// folded returns the outline with some rows unfolded or folded. Its rows are stale until the next reveal.
func (o outline) folded(open bool, rows ...*row) outline {
	exceptions := make(map[*row]bool, len(o.exceptions)+len(rows))
	maps.Copy(exceptions, o.exceptions)
	for _, r := range rows {
		exceptions[r] = open != o.allOpen
	}
	o.exceptions = exceptions
	return o
}

// reveal opens the way to a row and puts the cursor there, or as near as the filter allows.
func (o outline) reveal(ctx context.Context, target *row) outline {
	var ancestors []*row
	for r := target.parent; r != nil; r = r.parent {
		ancestors = append(ancestors, r)
	}
	o = o.folded(true, ancestors...)
	o.rows = o.flatten(ctx, make([]*row, 0, len(o.rows)), o.tree().root)
	o.demands = o.painter().measure(o.rows)
	o.cursor = -1
	for r := target; r != nil && o.cursor < 0; r = r.parent {
		o.cursor = slices.Index(o.rows, r)
	}
	o.cursor = max(0, o.cursor) // the root has no row, and the filter may hide all of the target's ancestors
	return o
}

// flatten appends the rows in sight below a parent.
func (o outline) flatten(ctx context.Context, rows []*row, parent *row) []*row {
	if ctx.Err() != nil {
		return rows
	}
	// The detail pane looks at a row in both trees, and drawing must not be the first to pair a long list.
	const long = 100
	other := o.trees[1-o.mode]
	if other != nil && !parent.atMost(long) {
		twin, _ := other.twin(parent)
		other.children(twin)
	}
	t := o.tree()
	for _, r := range t.children(parent) {
		if o.onlyDifferences && !t.differs(r) {
			continue
		}
		rows = append(rows, r)
		if o.isOpen(r) {
			rows = o.flatten(ctx, rows, r)
		}
	}
	return rows
}

// like returns the outline with the folds and the filter of another one, and the cursor on the twin of its row.
func (o outline) like(ctx context.Context, old outline, at *row) outline {
	o.onlyDifferences = old.onlyDifferences
	o.allOpen = old.allOpen
	o.exceptions = map[*row]bool{}
	for r, isException := range old.exceptions {
		if twin, exact := o.tree().twin(r); exact {
			o.exceptions[twin] = isException
		}
	}
	twin, _ := o.tree().twin(at)
	return o.reveal(ctx, twin)
}

// readAs returns the outline of the same card in another mode, if the card can be read that way.
func (o outline) readAs(ctx context.Context, mode int, at *row) outline {
	next := o
	if o.trees[mode] != nil {
		next.mode = mode
	}
	return next.like(ctx, o, at)
}

// nearest returns the row that is closest to a JSON Pointer.
func (o outline) nearest(path string) *row {
	byName := o.trees[asJSON]
	found, _ := byName.nearest(byName.root, path, 0)
	twin, _ := o.tree().twin(found)
	return twin
}

// filling returns the outline with as much unfolded as fits a number of rows.
// It unfolds level by level, and on each level first the rows that differ.
func (o outline) filling(room int) outline {
	const usualSummary = 24 // cells
	t := o.tree()
	room -= len(o.rows)
	var opened []*row
	for level := o.rows; len(level) > 0 && room > 0; {
		var next []*row
		for _, differing := range []bool{true, false} {
			for _, r := range level {
				worthOpening := r.atMost(room) && r.worthOpening(usualSummary)
				if worthOpening && t.differs(r) == differing && len(t.children(r)) <= room {
					opened = append(opened, r)
					next = append(next, t.children(r)...)
					room -= len(t.children(r))
				}
			}
		}
		level = next
	}
	if opened == nil {
		return o
	}
	return o.folded(true, opened...).reveal(context.Background(), o.row(o.cursor))
}
