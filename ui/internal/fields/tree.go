// Package fields shows two readings side by side, with the field number as the spine.
package fields

import (
	"slices"
	"strconv"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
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

// A row is one field number, list item or key, as both sides see it.
type row struct {
	parent   *row
	paired   sync.Once
	children []*row // only for tree.children
	id       rowID
	sides    [2]side
	change   *schema.Change // nil off the spine
	depth    int
	index    int // in parent.children
}

// A rowID tells a row from its siblings in any tree of any version of the card.
type rowID struct {
	number int // a field number, or 0
	key    string
	nth    int // an index in a list, or which repeat of a key
}

// A side is what one definition has on a row. Any part may be nil.
type side struct {
	field   *schema.Field
	node    *model.Node
	ignored *model.Node // the JSON key that only the other side's field of this number has
}

func newTree(readings analysis.Readings) *tree {
	t := &tree{readings: readings, root: &row{depth: -1}, changes: map[string]map[int]*schema.Change{}}
	for i, reading := range readings {
		t.pair[i], t.root.sides[i].node, t.headlines[i] = reading.Definition, reading.Root, analysis.Headline(reading)
	}
	return t
}

func (t *tree) byNumber() bool { return t.readings[0].Wire != nil }

// nodes returns what the two sides hold on the row.
func (r *row) nodes() []*model.Node {
	nodes := make([]*model.Node, 0, 4)
	for _, n := range [...]*model.Node{r.sides[0].node, r.sides[1].node, r.sides[0].ignored, r.sides[1].ignored} {
		if n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (r *row) foldable() bool {
	left, right := r.sides[0].node, r.sides[1].node
	return left != nil && len(left.Children) > 0 || right != nil && len(right.Children) > 0
}

// differs reports whether the sides part ways on or below the row.
func (t *tree) differs(r *row) bool {
	left, right := r.sides[0].node, r.sides[1].node
	switch {
	case r.change != nil && r.change.Kind != "" && (r.depth == 0 || left != nil || right != nil):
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

// notable reports whether the row itself is worth stopping at.
func (r *row) notable() bool {
	if r.change != nil && r.change.Kind != "" {
		return true
	}
	return slices.ContainsFunc(r.nodes(), func(n *model.Node) bool { return n.Problem != nil })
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
	if id.nth < len(children) && children[id.nth].id == id {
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
	if exact {
		if twin = t.child(parent, other.id); twin != nil {
			return twin, true
		}
	}
	return parent, false
}

// paths returns the JSON Pointers that the row stands for, the one with a value first.
func (r *row) paths() (paths []string) {
	for _, present := range []bool{true, false} {
		for _, n := range r.nodes() {
			if (n.Form != model.Absent && (n.Field != nil || n.Value != nil)) == present {
				paths = append(paths, n.Path())
			}
		}
	}
	for _, s := range r.sides {
		if s.node == nil && s.field != nil {
			paths = append(paths, model.JoinPath(r.parent.path(), s.field.JSONName))
		}
	}
	return paths
}

func (r *row) path() string {
	if paths := r.paths(); len(paths) > 0 {
		return paths[0]
	}
	return ""
}

// nearest returns the row closest to a JSON Pointer below r, and how much of the pointer it covers.
func (t *tree) nearest(r *row, path string, covered int) (*row, int) {
	best, most := r, covered
	for _, child := range t.children(r) {
		for _, candidate := range child.paths() {
			if len(candidate) < covered || !model.Under(path, candidate) {
				continue
			}
			if found, length := t.nearest(child, path, len(candidate)); length > most {
				best, most = found, length
			}
			break
		}
	}
	return best, most
}

// next returns the row after (1) or before (-1) r in the whole tree, going round the
// end through the root. It looks inside only the rows that enter allows.
func (t *tree) next(r *row, direction int, enter func(*row) bool) *row {
	inside := func(r *row) []*row {
		if r == t.root || enter(r) {
			return t.children(r)
		}
		return nil
	}
	if direction > 0 {
		if children := inside(r); len(children) > 0 {
			return children[0]
		}
		for ; r.parent != nil; r = r.parent {
			if r.index+1 < len(t.children(r.parent)) {
				return t.children(r.parent)[r.index+1]
			}
		}
		return r
	}
	if r.parent != nil {
		if r.index == 0 {
			return r.parent
		}
		r = t.children(r.parent)[r.index-1]
	}
	for children := inside(r); len(children) > 0; children = inside(r) {
		r = children[len(children)-1]
	}
	return r
}

// name returns what one side calls the row.
func (r *row) name(i int) string {
	s := r.sides[i]
	switch {
	case s.field != nil:
		return s.field.Name
	case s.node == nil || r.id.number != 0:
		return ""
	case s.node.Parent.Form == model.List:
		return "[" + strconv.Itoa(r.id.nth) + "]"
	case s.node.Key == "":
		return `""`
	}
	return phrase.Shorten(s.node.Key, 200)
}
