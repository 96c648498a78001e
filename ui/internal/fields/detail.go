package fields

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// detail explains a row: what its number means, and what each encoding does to this card's value.
func (o outline) detail(r *row, whole bool) []text.Line {
	var change, effects []text.Line
	if r.change != nil {
		change = []text.Line{text.Plain(r.change.String())}
	}
	labels := [2]string{"As JSON, by name: ", "As protobuf, by number: "}
	for _, mode := range []int{o.mode, 1 - o.mode} {
		if t := o.trees[mode]; t != nil {
			if twin, exact := t.twin(r); exact {
				if effect := o.effect(t, twin); effect != "" {
					line := text.Join(text.Accent(labels[mode]), text.Plain(effect))
					if mode == asProtobuf && slices.ContainsFunc(twin.nodes(), func(n *model.Node) bool { return n.Worst == model.Fails }) {
						line = text.Join(line, text.Accent("  2"), text.Muted(": show me"))
					}
					effects = append(effects, line)
				}
			}
		}
	}
	value, notes := o.source(r, whole), o.marks.notes(r)
	// On a reused number the change is the news. Anywhere else, a finding is.
	if r.change != nil && (r.change.Kind == schema.Reused && !o.marks.grave(r) || notes == nil && r.change.Kind != "" && r.change.Kind != schema.Optional) {
		return slices.Concat(change, effects, notes, value)
	}
	return slices.Concat(notes, effects, value, change)
}

// effect says what goes wrong on a row of one tree, or "".
func (o outline) effect(t *tree, r *row) string {
	var sentences []string
	for i, at := range r.sides {
		name, n := t.pair[i].Name, at.node
		switch {
		case at.ignored != nil:
			sentence := name + " ignores " + phrase.Quote(at.ignored.Key) + o.lineOf(at.ignored)
			if analysis.IsEndpoint(n) && !n.Read() {
				sentence += " and finds no endpoint"
			}
			sentences = append(sentences, sentence)
		case n == nil:
		case n.JSONOnly:
			sentences = append(sentences, "0.3 clients read it, but "+name+" has no place for it in protobuf")
		case n.Worst > 0:
			sentences = append(sentences, worstUnder(n).Message)
		}
	}
	if len(sentences) == 2 && strings.TrimPrefix(sentences[0], t.pair[0].Name) == strings.TrimPrefix(sentences[1], t.pair[1].Name) {
		sentences = []string{"each side" + strings.TrimPrefix(sentences[0], t.pair[0].Name)}
	}
	if len(sentences) > 0 {
		return strings.Join(sentences, ". ") + "."
	}
	if r.change == nil || r.change.Kind != schema.Reused && r.change.Kind != schema.Renamed || len(r.nodes()) == 0 || r.depth > 0 && len(r.nodes()) < 2 {
		return ""
	}
	return either(t.byNumber(), "the renaming does no harm; bytes hold no names.", "the change does this card no harm.")
}

func worstUnder(n *model.Node) *model.Problem {
	for n.Problem == nil {
		n = n.Children[slices.IndexFunc(n.Children, func(child *model.Node) bool { return child.Worst == n.Worst })]
	}
	return n.Problem
}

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

// source shows the row's value as the card has it.
func (o outline) source(r *row, whole bool) []text.Line {
	v := o.written(r)
	if v == nil {
		return nil
	}
	place := phrase.Shorten(v.Path(), 200)
	if line := o.card.Card.Position(int(v.Origin.KeyStart)).Line; line > 0 {
		place = fmt.Sprintf("line %d  %s", line, place)
	}
	if !whole {
		const glance = 1500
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
	switch v := o.written(r); {
	case v.Is(model.String):
		return v.Text
	case v != nil:
		return strings.TrimSpace(string(decode.Indented(v)))
	}
	for _, n := range r.nodes() {
		if n.Form != model.Absent {
			return summary(n)
		}
	}
	return ""
}
