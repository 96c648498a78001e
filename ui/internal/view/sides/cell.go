package sides

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

var (
	theSame = text.Muted("(the same)")
	notSet  = text.Muted("not set")
)

// Cells shows a value under the side that reads it. What both sides read alike stands once, and is quiet.
func (r *row) Cells(unfolded bool) []table.Cell {
	var sides [2]table.Cell
	for side := range sides {
		if r.parent.sides[side].node != nil { // Otherwise the side lacks the row's parent, and has said so there.
			node := r.sides[side].node
			flat := node == nil || len(node.Children) == 0
			sides[side] = table.Cell{Label: r.label(side), Text: r.content(side, unfolded), Flat: flat}
		}
	}
	own := &sides[r.owner]
	other := &sides[1-r.owner]
	ownNode := r.sides[r.owner].node
	otherNode := r.sides[1-r.owner].node
	switch {
	case ownNode == nil && otherNode != nil:
		own = other
	case ownNode == nil || otherNode == nil || other.Text == nil || r.changeIs(schema.Reused):
	case otherNode.Problem == nil && otherNode.Worst == model.Dropped && ownNode.Worst == 0 && !readAsEmpty(otherNode):
		other.Text = text.Warn("! ignores part of it")
	case slices.Equal(own.Text, other.Text):
		*other = table.Cell{Label: other.Label.In(theme.Muted), Text: theSame, Flat: true}
	}
	if sign := r.Marks.sign(r); sign != nil && !strings.HasPrefix(own.Text.String(), view.Fails.String()) {
		own.Text = text.Join(sign, text.Space(1), own.Text)
	}
	var number text.Line
	switch {
	case r.change != nil:
		number = view.Number(r.change.Kind, r.id.number)
	case r.id.number != 0:
		number = view.Number("", r.id.number)
	}
	return []table.Cell{sides[0], {Text: number}, sides[1]}
}

// label returns what one side calls the row: in JSON the key that was typed, and in protobuf the proto's name.
func (r *row) label(side int) text.Line {
	held := r.sides[side]
	tone := theme.JSONKey
	switch {
	case r.changeIs(schema.Reused):
		tone = theme.Loud
	case len(r.nodes()) == 0 && !r.changed():
		tone = theme.Muted
	}
	switch {
	case held.field != nil && held.node != nil && held.node.Value != nil && held.node.Key != "":
		return text.In(tone, shortKey(held.node))
	case held.field != nil:
		return text.In(tone, r.nameOf(held.field))
	case held.node == nil || r.id.number != 0:
		return nil
	case held.node.Parent.Form == model.List:
		return text.Muted("[" + strconv.Itoa(r.id.nth) + "]")
	}
	return text.In(tone, cmp.Or(shortKey(held.node), `""`))
}

func (t *tree) nameOf(field *schema.Field) string {
	if t.byNumber() {
		return field.Name
	}
	return field.JSONName
}

// content says what a side holds on a row.
func (r *row) content(side int, unfolded bool) text.Line {
	held := r.sides[side]
	switch {
	case r.Veiled[side]:
		return text.Muted("░░░")
	case held.node != nil && held.node.Problem == nil:
		return r.soundValue(held.node, unfolded)
	case held.field == nil && r.id.number != 0:
		return r.withoutField(side)
	case held.node != nil:
		return faultyValue(held.node)
	case held.ignored != nil && r.changeIs(schema.Renamed):
		return text.Bad("✗ not set")
	case held.field != nil:
		return notSet
	}
	return r.readElsewhere(side)
}

// faultyValue describes a node that has a problem of its own.
func faultyValue(n *model.Node) text.Line {
	problem := n.Problem
	switch {
	case problem.Kind == model.Missing:
		return text.Bad("✗ missing")
	case problem.Kind == model.Fails && n.Value == nil:
		return failsAt(problem)
	case problem.Kind == model.Fails:
		return text.Bad("✗ rejects " + phrase.Shorten(n.Value.JSON(), mostBytes))
	case problem.Kind == model.Misread:
		return text.Bad("✗ misread as " + summary(n).String())
	case problem.Cause == model.Repeated:
		return text.Join(text.Warn("overwritten: "), summary(n).In(theme.Muted))
	case n.Value == nil:
		return text.Warn("dropped")
	}
	return text.Join(text.Warn("ignored: "), summary(n).In(theme.Muted))
}

// soundValue describes a node with no problem of its own. While it is folded, it speaks for the nodes below it.
func (r *row) soundValue(n *model.Node, unfolded bool) text.Line {
	switch {
	case unfolded && len(n.Children) > 0:
		return nil
	case n.Worst == model.Fails && n.Value == nil:
		return failsAt(worstUnder(n))
	case n.Worst == model.Misread:
		return text.Bad("✗ misread as " + summary(n).String())
	case n.Unreached:
		return text.Muted("never reached")
	case n.Worst > 0 && readAsEmpty(n):
		return text.Bad("✗ read as empty")
	case n.Worst > model.Dropped:
		return text.Join(view.Fails, text.Space(1), summary(n))
	}
	return summary(n)
}

// failsAt describes bytes on which a parser gives up.
func failsAt(problem *model.Problem) text.Line {
	return text.Bad("✗ fails at byte " + strconv.Itoa(problem.Offset))
}

// readAsEmpty reports whether nothing at all is read inside a message, or inside any message of a list or a map.
func readAsEmpty(n *model.Node) bool {
	children := n.Children[:min(len(n.Children), mostItems)]
	if n.Form == model.Record {
		return !slices.ContainsFunc(children, (*model.Node).Read)
	}
	holdsSomething := func(item *model.Node) bool { return item.Form != model.Record || !readAsEmpty(item) }
	return !slices.ContainsFunc(children, holdsSomething)
}

// withoutField describes a number for which a side has no field. If the side keeps
// the other side's value in another field, it says in which one.
func (r *row) withoutField(side int) text.Line {
	held := r.sides[side]
	definition := r.Card.Pair[side]
	tone := theme.Muted
	if held.node != nil || held.ignored != nil { // The card has a value here, which this side loses.
		tone = theme.Warn
	}
	other := r.sides[1-side].field
	if other == nil {
		return text.In(tone, "dropped")
	}
	if home := definition.Counterpart(other); home != nil {
		return text.In(tone, "→ "+r.placeOf(home, other, definition))
	}
	return text.In(tone, "not in "+definition.Name)
}

// placeOf names the field in which a definition keeps what another definition has in an old field.
func (t *tree) placeOf(home, old *schema.Field, definition *schema.Definition) string {
	switch {
	case home.Parent.Role != old.Parent.Role && home.Parent != definition.Card:
		for _, field := range definition.Card.Fields {
			if field.Message == home.Parent {
				return t.nameOf(field) + "." + t.nameOf(home)
			}
		}
		return home.FullName()
	case home.Number != 0 && (home.Name == old.Name || home.Parent.Role != old.Parent.Role):
		return t.nameOf(home) + ", field " + strconv.Itoa(home.Number)
	}
	return t.nameOf(home)
}

// readElsewhere describes a JSON key that the other side has no number for, and that this side reads into
// a field on another row, as 0.3 does with the members of a security scheme.
func (r *row) readElsewhere(side int) text.Line {
	parent := r.parent.sides[side].node
	key := r.sides[1-side].node
	if r.byNumber() || key == nil || parent.Form != model.Record {
		return nil
	}
	for _, child := range parent.Children[:min(len(parent.Children), mostItems)] {
		if field := child.Field; field != nil &&
			(child.Value == key.Value || field.Oneof && child.Form != model.Absent) {
			return text.Muted(fmt.Sprintf("→ %s, field %d", field.JSONName, field.Number))
		}
	}
	return nil
}
