package fields

import (
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A row is one field number, list item or key, as both sides see it.
type row struct {
	parent *row
	id     rowID
	sides  [2]rowSide
	change *schema.Change // nil for a row that has no field number in either definition
	depth  int            // 0 for a field of the card itself, and -1 for the root
	index  int            // among the parent's children

	// Only tree.children may use these. It pairs the children when they are first asked for.
	paired   sync.Once
	children []*row
}

// A rowID tells a row from its siblings in any tree of any version of the card.
type rowID struct {
	number int // a field number, or 0
	key    string
	nth    int // an index in a list, or which repeat of a key
}

// A rowSide is what one definition has on a row. Any part may be nil.
type rowSide struct {
	field   *schema.Field
	node    *model.Node
	ignored *model.Node // the JSON key that only the other side's field of this number has
}

// nodes returns what the two sides hold on the row.
func (r *row) nodes() []*model.Node {
	left, right := r.sides[0], r.sides[1]
	nodes := make([]*model.Node, 0, 4)
	for _, n := range [...]*model.Node{left.node, right.node, left.ignored, right.ignored} {
		if n != nil {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

// anyNode reports whether one of the row's nodes passes a test.
func (r *row) anyNode(test func(*model.Node) bool) bool {
	for _, held := range r.sides {
		if held.node != nil && test(held.node) || held.ignored != nil && test(held.ignored) {
			return true
		}
	}
	return false
}

// changed reports whether anything happened to the row's field number between the two definitions.
func (r *row) changed() bool { return r.change != nil && r.change.Kind != "" }

// changeIs reports whether what happened to the row's field number is one of some kinds.
func (r *row) changeIs(kinds ...schema.ChangeKind) bool {
	return r.change != nil && slices.Contains(kinds, r.change.Kind)
}

func (r *row) reused() bool { return r.changeIs(schema.Reused) }

// notable reports whether the row itself is worth stopping at.
func (r *row) notable() bool {
	return r.changed() || r.anyNode(func(n *model.Node) bool { return n.Problem != nil })
}

func (r *row) foldable() bool {
	left, right := r.sides[0].node, r.sides[1].node
	return left != nil && len(left.Children) > 0 || right != nil && len(right.Children) > 0
}

// atMost reports whether neither side has more than a number of children, without pairing them.
func (r *row) atMost(children int) bool {
	return !r.anyNode(func(n *model.Node) bool { return len(n.Children) > children })
}

// worthOpening reports whether unfolding the row would show more than its summary does in a width.
// A row that every side ignores whole is not worth it either.
func (r *row) worthOpening(summaryWidth int) bool {
	hidesSomething := func(n *model.Node) bool { return !isShortList(n, summaryWidth) }
	isRead := func(n *model.Node) bool { return n.Problem == nil || n.Problem.Kind != model.Dropped }
	return r.foldable() && r.anyNode(hidesSomething) && r.anyNode(isRead)
}

// isShortList reports whether a node is a list of plain values without a problem, whose summary fits a width.
func isShortList(n *model.Node, width int) bool {
	if n.Form != model.List || n.Worst > 0 {
		return false
	}
	for _, item := range n.Children {
		width -= len(item.Text) + len(`"", `)
		if item.Form != model.Scalar || width < 0 {
			return false
		}
	}
	return true
}

// name returns what one side calls the row, or "" if it has no name for it.
func (r *row) name(side int) string {
	held := r.sides[side]
	switch {
	case held.field != nil:
		return held.field.Name
	case held.node == nil || r.id.number != 0:
		return ""
	case held.node.Parent.Form == model.List:
		return "[" + strconv.Itoa(r.id.nth) + "]"
	case held.node.Key == "":
		return `""`
	}
	return shortKey(held.node)
}

// paths returns the JSON Pointers that the row stands for, the ones with a value first.
func (r *row) paths() []string {
	var present, absent []string
	for _, n := range r.nodes() {
		if n.Form != model.Absent && (n.Field != nil || n.Value != nil) {
			present = append(present, n.Path())
		} else {
			absent = append(absent, n.Path())
		}
	}
	for _, held := range r.sides {
		if held.node == nil && held.field != nil {
			absent = append(absent, model.JoinPath(r.parent.path(), held.field.JSONName))
		}
	}
	return append(present, absent...)
}

func (r *row) path() string {
	if paths := r.paths(); len(paths) > 0 {
		return paths[0]
	}
	return ""
}

// topic returns the name under which package explain knows the row, or else its nearest ancestor.
func (r *row) topic() string {
	nodes := r.nodes()
	switch {
	case r.parent == nil:
		return "AgentCard"
	case r.change != nil:
		return fmt.Sprintf("%s.%d", r.change.Message, r.change.Number)
	case len(nodes) > 0 && nodes[0].JSONOnly:
		return nodes[0].Field.FullName()
	}
	return r.parent.topic()
}
