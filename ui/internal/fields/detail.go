package fields

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// modeLabels introduce what each mode does to a value.
var modeLabels = [2]string{asJSON: "As JSON, by name: ", asProtobuf: "As protobuf, by number: "}

// detail explains a row: what its number means, and what each encoding does to this card's value.
func (o outline) detail(r *row, whole bool) []text.Line {
	var change []text.Line
	if r.change != nil {
		change = []text.Line{text.Plain(r.change.String())}
	}
	effects := slices.Concat(o.effectIn(o.mode, r), o.effectIn(1-o.mode, r))
	value := o.source(r, whole)
	notes := o.marks.notes(r)

	// A reused number comes first unless the row has an error. Other changes come first only if it has no finding.
	changeFirst := r.changed() && !r.changeIs(schema.Optional) && notes == nil
	if changeFirst || r.reused() && !o.marks.hasError(r) {
		return slices.Concat(change, effects, notes, value)
	}
	return slices.Concat(notes, effects, value, change)
}

// effectIn returns the line that says what one mode does to a row's value, or none if there is nothing to say.
func (o outline) effectIn(mode int, r *row) []text.Line {
	t := o.trees[mode]
	if t == nil {
		return nil
	}
	twin, exact := t.twin(r)
	if !exact {
		return nil
	}
	effect := cmp.Or(o.harm(t, twin), reassurance(t, twin))
	if effect == "" {
		return nil
	}
	line := text.Join(text.Accent(modeLabels[mode]), text.Plain(effect))
	fails := twin.anyNode(func(n *model.Node) bool { return n.Worst == model.Fails })
	if mode == asProtobuf && fails {
		line = text.Join(line, text.Space(2), text.Hint("2", "show me"))
	}
	return []text.Line{line}
}

// harm says what goes wrong on a row of one tree, or returns "".
func (o outline) harm(t *tree, r *row) string {
	leftName, rightName := t.pair[0].Name, t.pair[1].Name
	left := o.harmToSide(r.sides[0], leftName)
	right := o.harmToSide(r.sides[1], rightName)
	switch {
	case left == "" && right == "":
		return ""
	case left == "" || right == "":
		return left + right + "."
	case left == right:
		return left + "."
	case strings.TrimPrefix(left, leftName) == strings.TrimPrefix(right, rightName):
		return "each side" + strings.TrimPrefix(left, leftName) + "."
	}
	return left + ". " + right + "."
}

// harmToSide says what goes wrong for one definition, in a sentence without its full stop, or returns "".
func (o outline) harmToSide(held rowSide, definition string) string {
	n := held.node
	switch {
	case held.ignored != nil:
		sentence := definition + " ignores " + phrase.Quote(held.ignored.Key) + o.lineOf(held.ignored)
		if analysis.IsEndpoint(n) && !n.Read() {
			sentence += " and finds no endpoint"
		}
		return sentence
	case n == nil:
		return ""
	case n.JSONOnly:
		return "0.3 clients read it, but " + definition + " has no place for it in protobuf"
	case n.Worst > 0:
		return worstUnder(n).Message
	}
	return ""
}

// reassurance says that a reused or renamed number is harmless for this card. It returns "" for other rows.
func reassurance(t *tree, r *row) string {
	held := len(r.nodes())
	if !r.changeIs(schema.Reused, schema.Renamed) || held == 0 || r.depth > 0 && held < 2 {
		return ""
	}
	return either(t.byNumber(), "the renaming does no harm; bytes hold no names.", "the change does this card no harm.")
}

// worstUnder returns the first of the worst problems at or under a node that has one.
func worstUnder(n *model.Node) *model.Problem {
	for n.Problem == nil {
		asBad := slices.IndexFunc(n.Children, func(child *model.Node) bool { return child.Worst == n.Worst })
		n = n.Children[asBad]
	}
	return n.Problem
}

// lineOf returns " (line 5)" for a node of a JSON card.
func (o outline) lineOf(n *model.Node) string {
	if line := o.card.Card.Position(int(n.Offset)).Line; line > 0 {
		return fmt.Sprintf(" (line %d)", line)
	}
	return ""
}

// written returns the JSON that the row stands for, or nil.
func (o outline) written(r *row) *model.Value {
	t := o.trees[asJSON]
	if twin, exact := t.twin(r); exact {
		for _, n := range twin.nodes() {
			if n.Value != nil {
				return n.Value
			}
		}
	}
	return nil
}

// source says where the card has the row's value. It shows the value as it is written, unless the row does that.
func (o outline) source(r *row, whole bool) []text.Line {
	v := o.written(r)
	if v == nil {
		return nil
	}
	place := phrase.Shorten(v.Path(), mostKeyBytes)
	if line := o.card.Card.Position(int(v.Origin.KeyStart)).Line; line > 0 {
		place = fmt.Sprintf("line %d  %s", line, place)
	}
	isShownOnRow := func(n *model.Node) bool { return n.Form == model.Scalar && n.Problem == nil }
	if !whole && r.anyNode(isShownOnRow) {
		return []text.Line{text.Muted(place)}
	}
	if !whole {
		const glance = 1500 // bytes
		written := phrase.Shorten(o.card.Card.Text.Content[v.Origin.Start:v.Origin.End], glance)
		if v.Kind != model.String {
			written = strings.Join(strings.Fields(written), " ")
		}
		return []text.Line{text.Join(text.Muted(place+"  "), text.Plain(written))}
	}
	lines := []text.Line{text.Muted(place)}
	for line := range strings.Lines(string(decode.Indented(v))) {
		lines = append(lines, text.Plain(strings.TrimSuffix(line, "\n")))
	}
	return lines
}

// copied returns the row's value for the clipboard: a string's own text, or else JSON.
func (o outline) copied(r *row) string {
	v := o.written(r)
	switch {
	case v.Is(model.String):
		return v.Text
	case v != nil:
		return strings.TrimSpace(string(decode.Indented(v)))
	}
	for _, n := range r.nodes() {
		if n.Form != model.Absent {
			return summary(n).String()
		}
	}
	return ""
}
