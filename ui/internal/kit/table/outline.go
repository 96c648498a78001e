package table

import (
	"context"
	"maps"
	"slices"
	"sync"
)

// A node is a row in its place in the tree.
type node struct {
	Row    // nil for the root
	parent *node
	index  int32 // among the parent's children
	depth  int32 // 0 for a row of the table itself

	made     sync.Once
	children []node
}

func newRoot(rows []Row) *node {
	root := &node{depth: -1}
	root.made.Do(func() { root.adopt(rows) })
	return root
}

func (n *node) adopt(rows []Row) {
	n.children = make([]node, len(rows))
	for i, row := range rows {
		n.children[i] = node{Row: row, parent: n, index: int32(i), depth: n.depth + 1}
	}
}

// inside returns the node's children, which are made when they are first asked for.
func (n *node) inside() []node {
	if n.Row != nil && n.Traits().Inside > 0 {
		n.made.Do(func() { n.adopt(n.Children()) })
	}
	return n.children
}

// descend follows indexes down the tree, as far as they lead.
func (n *node) descend(way []int) *node {
	for _, index := range way {
		if children := n.inside(); index >= 0 && index < len(children) {
			n = &children[index]
		}
	}
	return n
}

// twin returns the node under a root that stands where this one does in another version of the table.
// If there is none, it returns the one that has taken its place.
func (n *node) twin(root *node) (twin *node, exact bool) {
	if n.parent == nil {
		return root, true
	}
	parent, exact := n.parent.twin(root)
	siblings := parent.inside()
	if !exact || len(siblings) == 0 {
		return parent, false
	}
	id := n.ID()
	inItsPlace := &siblings[min(int(n.index), len(siblings)-1)]
	if inItsPlace.ID() == id {
		return inItsPlace, true
	}
	for i := range siblings {
		if siblings[i].ID() == id {
			return &siblings[i], true
		}
	}
	return inItsPlace, false
}

// walk visits the nodes below this one in their order, and looks inside those that enter allows.
// It reports whether it got to the end before visit returned false.
func (n *node) walk(enter, visit func(*node) bool) bool {
	children := n.inside()
	for i := range children {
		child := &children[i]
		if !visit(child) || enter(child) && !child.walk(enter, visit) {
			return false
		}
	}
	return true
}

// seek returns the nearest match after (1) or before (-1) a node, going round the end, or nil.
func (n *node) seek(ctx context.Context, root *node, direction int, enter, matches func(*node) bool) *node {
	var order []*node
	root.walk(func(other *node) bool { return enter(other) || other.holds(n) }, func(other *node) bool {
		order = append(order, other)
		return ctx.Err() == nil
	})
	from := slices.Index(order, n)
	for step := 1; step <= len(order) && ctx.Err() == nil; step++ {
		candidate := order[(from+direction*step+2*len(order))%len(order)]
		if matches(candidate) {
			return candidate
		}
	}
	return nil
}

// holds reports whether another node lies below this one.
func (n *node) holds(other *node) bool {
	return other.parent != nil && (other.parent == n || n.holds(other.parent))
}

// An outline is the rows that the folds leave in sight. Its methods return a new one,
// so a job can work on the next outline while this one is on the screen.
type outline struct {
	root    *node
	allOpen bool           // every row starts unfolded
	chosen  map[*node]bool // whether the user has unfolded or folded a row
	rows    []*node
	at      int // the cursor's row
}

func (o outline) isOpen(n *node) bool {
	if open, isChosen := o.chosen[n]; isChosen {
		return open
	}
	traits := n.Traits()
	return traits.Inside > 0 && (o.allOpen || traits.Opens == Always)
}

// current returns the cursor's node, or the root if there are no rows.
func (o outline) current() *node {
	if len(o.rows) == 0 {
		return o.root
	}
	return o.rows[o.at]
}

// folding returns the outline with some rows unfolded or folded. Its rows are stale until the next reveal.
func (o outline) folding(open bool, nodes ...*node) outline {
	chosen := map[*node]bool{}
	maps.Copy(chosen, o.chosen)
	for _, n := range nodes {
		chosen[n] = open
	}
	o.chosen = chosen
	return o
}

// reveal opens the way to a node, and puts the cursor there.
func (o outline) reveal(ctx context.Context, target *node) outline {
	var ancestors []*node
	for n := target.parent; n != nil && n != o.root; n = n.parent {
		ancestors = append(ancestors, n)
	}
	o = o.folding(true, ancestors...)
	rows := make([]*node, 0, len(o.rows))
	o.root.walk(o.isOpen, func(n *node) bool {
		rows = append(rows, n)
		return ctx.Err() == nil
	})
	o.rows = rows
	o.at = max(0, slices.Index(rows, target))
	return o
}

// filling unfolds, level by level, the rows that would like to be unfolded, as far as they fit a number of lines.
func (o outline) filling(room int) outline {
	room -= len(o.rows)
	if room <= 0 {
		return o
	}
	var opened []*node
	for queue := slices.Clone(o.rows); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		traits := n.Traits()
		if traits.Opens != IfRoom || traits.Inside > room || len(n.inside()) > room {
			continue
		}
		opened = append(opened, n)
		room -= len(n.children)
		for i := range n.children {
			queue = append(queue, &n.children[i])
		}
	}
	return o.folding(true, opened...).reveal(context.Background(), o.current())
}
