package sides

import (
	"slices"
	"strconv"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Fields is the table of what two definitions read, field by field. Only Card and Readings are required.
type Fields struct {
	Card     *analysis.Analysis
	Readings analysis.Readings
	Marks    *Marks
	// Lines, if set, returns the card's own lines at a path, for the detail pane. It may be slow.
	Lines           func(path string) []text.Line
	OnlyDifferences bool
	Veiled          [2]bool // the sides whose values are hidden
}

// A tree pairs the nodes of two readings into rows, each level when it is asked for.
type tree struct {
	Fields
	owner   int      // the side that the card is written for, under which a value stands that both read alike
	changes sync.Map // by the name of a message, what happened to each of its numbers
}

// Table opens on the first number that changed meaning, with the last one in sight.
func (f Fields) Table() table.Table {
	t := &tree{Fields: f, owner: f.Card.Writer()}
	root := &row{tree: t, depth: -1}
	var titles [2]text.Line
	for side, reading := range f.Readings {
		root.sides[side].node = reading.Root
		titles[side] = Headline(reading)
		if f.Veiled[side] {
			titles[side] = text.Strong(reading.Definition.Name + " reads …?")
		}
	}
	wider := t.owner
	if f.Card.Card.Layout == model.LayoutDual {
		wider = Neither
	}
	fields := table.Table{
		Columns:     Columns(titles[0], titles[1], wider),
		Rows:        root.Children(),
		Legend:      legend(),
		Next:        "next change",
		Locate:      func(path string) []int { return root.wayTo(path, 0) },
		DetailLines: 2,
	}
	for i, r := range slices.Backward(root.shown()) {
		if r.changeIs(schema.Reused) {
			fields.Start = i
			fields.Through = max(fields.Through, i)
		}
	}
	return fields
}

func legend() text.Line {
	explained := func(kind schema.ChangeKind, meaning string) text.Line {
		return text.Join(view.ChangeMark(kind), text.Muted(" "+meaning))
	}
	return text.JoinWith(text.Space(2), text.Muted("# field number"),
		explained(schema.Reused, "new meaning"), explained(schema.Renamed, "renamed"), explained(schema.Moved, "moved"))
}

// byNumber reports whether the readings are of protobuf bytes, and not of JSON.
func (t *tree) byNumber() bool { return t.Readings[0].Wire != nil }

// A row is one field number, list item or key, as both sides see it.
type row struct {
	*tree
	parent *row
	id     rowID
	sides  [2]rowSide
	change *schema.Change // nil for a row that has no field number in either definition
	depth  int            // 0 for a field of the card itself, and -1 for the root
}

// A rowID tells a row from its siblings in any reading of any version of the card.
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

// ID tells the row from its siblings.
func (r *row) ID() string {
	return strconv.Itoa(r.id.number) + " " + strconv.Itoa(r.id.nth) + " " + r.id.key
}

// Traits make ] stop at changes and problems, and keep the agent's address whole.
func (r *row) Traits() table.Traits {
	left := r.sides[0].node
	right := r.sides[1].node
	var traits table.Traits
	for _, n := range r.nodes() {
		traits.Inside = max(traits.Inside, len(n.Children))
		traits.Notable = traits.Notable || n.Problem != nil
		isAddress := n.Field != nil && n.Field.Parent.Role == "AgentInterface" && n.Field.Name == "url"
		traits.Wraps = traits.Wraps || isEndpoint(n) || isAddress
		isRead := n.Problem == nil || n.Problem.Kind != model.Dropped
		if len(n.Children) > 0 && isRead && !isShortList(n) && !r.isUnrelated() {
			traits.Opens = table.IfRoom
		}
	}
	traits.Notable = traits.Notable || r.changed()
	// Below a row that one side lacks or rejects, everything differs and nothing is news.
	traits.Quiet = left == nil || right == nil || left.Problem != nil || right.Problem != nil || !r.differs()
	return traits
}

// isUnrelated reports whether the two sides read the row as different messages, whose fields do not pair up.
func (r *row) isUnrelated() bool {
	return r.changeIs(schema.Reused) && r.change.From.Message != nil && r.change.To.Message != nil
}

// isShortList reports whether a node is a few plain values without a problem, which its summary shows.
func isShortList(n *model.Node) bool {
	const few = 4
	isNested := func(item *model.Node) bool { return item.Form != model.Scalar }
	return n.Form == model.List && n.Worst == 0 && len(n.Children) <= few && !slices.ContainsFunc(n.Children, isNested)
}

// Children returns the rows inside this one.
func (r *row) Children() []table.Row {
	shown := r.shown()
	children := make([]table.Row, len(shown))
	for i, child := range shown {
		children[i] = child
	}
	return children
}

// shown returns the rows inside this one that the filter leaves.
func (r *row) shown() []*row {
	return slices.DeleteFunc(r.pairUp(), func(child *row) bool { return r.OnlyDifferences && !child.differs() })
}

// nodes returns what the two sides hold on the row.
func (r *row) nodes() []*model.Node {
	left := r.sides[0]
	right := r.sides[1]
	all := []*model.Node{left.node, right.node, left.ignored, right.ignored}
	return slices.DeleteFunc(all, func(n *model.Node) bool { return n == nil })
}

// changed reports whether the row's field number changed in a way that a reader must notice.
func (r *row) changed() bool { return r.change != nil && !r.changeIs("", schema.Optional) }

// changeIs reports whether what happened to the row's field number is one of some kinds.
func (r *row) changeIs(kinds ...schema.ChangeKind) bool {
	return r.change != nil && slices.Contains(kinds, r.change.Kind)
}

// differs reports whether the sides part ways on or below the row.
func (r *row) differs() bool {
	left := r.sides[0].node
	right := r.sides[1].node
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
	return r.depth == 0 && left.Form == model.Record && slices.ContainsFunc(r.pairUp(), (*row).differs)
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
			absent = append(absent, model.JoinPath(r.parent.paths()[0], held.field.JSONName))
		}
	}
	return append(present, absent...)
}

// wayTo returns the indexes that lead from this row to the one that is closest to a JSON Pointer.
// This row covers a number of the pointer's bytes already.
func (r *row) wayTo(path string, covered int) []int {
	var best []int
	for i, child := range r.shown() {
		for _, candidate := range child.paths() {
			if len(candidate) < covered || !model.Under(path, candidate) {
				continue
			}
			way := []int{i}
			if candidate == path {
				return way
			}
			// A 0.3 scheme and its wrapper have the same path, and only one of them may lead further.
			way = append(way, child.wayTo(path, len(candidate))...)
			if len(way) > len(best) && (len(candidate) > covered || len(way) > 1) {
				best = way
			}
		}
	}
	return best
}
