package fields

import (
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A tree pairs the nodes of two readings into rows, each level when it is first asked for.
// It knows nothing of folds or the cursor, and is safe for concurrent use.
type tree struct {
	readings  analysis.Readings
	pair      schema.Pair
	root      *row
	headlines [2]text.Line

	changesLock sync.Mutex
	changes     map[string]map[int]*schema.Change // by message, then number
}

func newTree(readings analysis.Readings) *tree {
	t := &tree{
		readings: readings,
		root:     &row{depth: -1},
		changes:  map[string]map[int]*schema.Change{},
	}
	for side, reading := range readings {
		t.pair[side] = reading.Definition
		t.root.sides[side].node = reading.Root
		t.headlines[side] = analysis.Headline(reading)
	}
	return t
}

// byNumber reports whether the readings are of protobuf bytes, and not of JSON.
func (t *tree) byNumber() bool { return t.readings[0].Wire != nil }

// differs reports whether the sides part ways on or below the row.
func (t *tree) differs(r *row) bool {
	left, right := r.sides[0].node, r.sides[1].node
	switch {
	case r.changed() && (r.depth == 0 || left != nil || right != nil):
		return true
	case left == nil || right == nil:
		return left != right
	case left.Problem != nil && right.Problem != nil:
		return left.Problem.Kind != right.Problem.Kind
	case left.Worst > 0 || right.Worst > 0:
		return true
	}
	return r.depth == 0 && left.Form == model.Record && slices.ContainsFunc(t.children(r), t.differs)
}

func (t *tree) children(r *row) []*row {
	if !r.foldable() {
		return nil
	}
	r.paired.Do(func() { r.children = t.pairUp(r) })
	return r.children
}

// child returns the row with this ID under a parent, or nil.
func (t *tree) child(parent *row, id rowID) *row {
	children := t.children(parent)
	if id.nth < len(children) && children[id.nth].id == id { // An item of a list needs no search.
		return children[id.nth]
	}
	if i := slices.IndexFunc(children, func(r *row) bool { return r.id == id }); i >= 0 {
		return children[i]
	}
	return nil
}

// twin returns the row that stands where another tree's row does, or else its nearest ancestor's twin.
func (t *tree) twin(other *row) (twin *row, exact bool) {
	if other.parent == nil {
		return t.root, true
	}
	parent, exact := t.twin(other.parent)
	if !exact {
		return parent, false
	}
	twin = t.child(parent, other.id)
	if twin == nil {
		return parent, false
	}
	return twin, true
}

// nearest returns the row at or below r that is closest to a JSON Pointer, and how many bytes
// of the pointer lead to it. The row r itself covers a number of those bytes already.
func (t *tree) nearest(r *row, path string, covered int) (best *row, mostCovered int) {
	best = r
	mostCovered = covered
	leadsOn := func(candidate string) bool { return len(candidate) >= covered && model.Under(path, candidate) }
	for _, child := range t.children(r) {
		candidates := child.paths()
		i := slices.IndexFunc(candidates, leadsOn)
		if i < 0 {
			continue
		}
		found, length := t.nearest(child, path, len(candidates[i]))
		if length > mostCovered {
			best = found
			mostCovered = length
		}
	}
	return best, mostCovered
}

// A walk visits the rows of a whole tree in their order, and goes round the end through the root.
type walk struct {
	*tree
	enters func(*row) bool // says whether to look inside a row
}

func (w walk) inside(r *row) []*row {
	if r == w.root || w.enters(r) {
		return w.children(r)
	}
	return nil
}

func (w walk) after(r *row) *row {
	if children := w.inside(r); len(children) > 0 {
		return children[0]
	}
	for ; r.parent != nil; r = r.parent {
		if siblings := w.children(r.parent); r.index+1 < len(siblings) {
			return siblings[r.index+1]
		}
	}
	return r
}

func (w walk) before(r *row) *row {
	if r.parent != nil {
		if r.index == 0 {
			return r.parent
		}
		r = w.children(r.parent)[r.index-1]
	}
	for children := w.inside(r); len(children) > 0; children = w.inside(r) {
		r = children[len(children)-1]
	}
	return r
}
