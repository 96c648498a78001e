package sides

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// Focus explains the row: what its number means, and what becomes of this card's value.
func (r *row) Focus() table.Focus {
	path := r.paths()[0]
	focus := table.Focus{Path: path, Topic: r.topic()}
	if value := r.written(); value != nil {
		focus.Line = r.lineOf(value)
		focus.Value = func() string {
			if value.Is(model.String) {
				return value.Text
			}
			return strings.TrimSpace(string(decode.Indented(value)))
		}
	}
	if r.Veiled != [2]bool{} {
		return focus
	}
	story := text.JoinWith(text.Space(1), slices.Concat(r.history(), r.harms(), r.asProtobuf())...)
	focus.Detail = r.Marks.notes(r)
	if story != nil {
		at := len(focus.Detail)
		if !r.Marks.hasError(r) { // An error comes first.
			at = 0
		}
		focus.Detail = slices.Insert(focus.Detail, at, story)
	}
	focus.Detail = append(focus.Detail, r.names()...)
	if r.Lines != nil {
		focus.More = func(context.Context) []text.Line { return r.Lines(path) }
	}
	return focus
}

// topic returns the name under which package explain knows the row, or else its nearest ancestor.
func (r *row) topic() string {
	nodes := r.nodes()
	switch {
	case r.parent == nil:
		return r.Readings[1].Message.Name
	case r.change != nil:
		return fmt.Sprintf("%s.%d", r.change.Message, r.change.Number)
	case len(nodes) > 0 && nodes[0].JSONOnly:
		return nodes[0].Field.FullName()
	}
	return r.parent.topic()
}

// written returns the JSON that the row stands for, or nil.
func (r *row) written() *model.Value {
	for _, n := range r.nodes() {
		if n.Value != nil {
			return n.Value
		}
	}
	path := r.paths()[0]
	if nearest := r.Card.Card.Doc.Nearest(path); r.byNumber() && nearest.Path() == path {
		return nearest
	}
	return nil
}

func (t *tree) lineOf(v *model.Value) int { return t.Card.Card.Position(int(v.Origin.KeyStart)).Line }

// history says what happened to the row's field number, if anything did.
func (r *row) history() []text.Line {
	change := r.change
	switch {
	case change == nil || change.Kind == "":
		return nil
	case change.Kind != schema.Reused:
		return []text.Line{text.Plain(change.String())}
	}
	story := text.Join(
		text.Plain(fmt.Sprintf("Field %d was ", change.Number)), text.In(theme.Loud, change.From.Name),
		text.Plain(", and is now "), text.In(theme.Loud, change.To.Name), text.Plain("."),
	)
	if change.MovedTo == nil || change.MovedTo == change.To || r.depth == 0 && change.Number == endpointNumber {
		return []text.Line{story}
	}
	place := r.placeOf(change.MovedTo, change.From, r.Card.Pair[1])
	return []text.Line{story, text.Plain("The old value went to " + place + ".")}
}

// endpointNumber is the field in which every definition has the agent's address.
const endpointNumber = 3

// harms says what goes wrong for each side, unless a finding on the row says it.
func (r *row) harms() (sentences []text.Line) {
	for side, held := range r.sides {
		name := r.Card.Pair[side].Name
		sentence := ""
		switch {
		case held.ignored != nil && !held.node.Read():
			sentence = name + " ignores " + phrase.Quote(held.ignored.Key)
			if isEndpoint(held.node) {
				sentence += ", and cannot call"
			}
		case held.node == nil:
		case held.node.JSONOnly:
			sentence = "0.3 clients read it, but " + name + " has no place for it in protobuf"
		case held.node.Worst > 0 && (r.byNumber() || !r.Marks.hasError(r)):
			sentence = worstUnder(held.node).Message
		}
		if sentence != "" {
			sentences = append(sentences, text.Plain(sentence+"."))
		}
	}
	return sentences
}

// fates says what protobuf does with a field that has a problem.
var fates = map[model.ProblemKind]string{model.Dropped: "is dropped", model.Misread: "is misread", model.Fails: "fails"}

// asProtobuf says what a reused number would do to the value of a JSON card.
func (r *row) asProtobuf() []text.Line {
	if r.byNumber() || r.depth > 0 || !r.changeIs(schema.Reused) {
		return nil
	}
	readings, err := r.Card.Wire(r.owner)
	if err != nil {
		return nil
	}
	var worst model.ProblemKind
	for _, n := range readings[1-r.owner].Root.Children {
		if int(n.Number) == r.id.number {
			worst = max(worst, n.Worst)
		}
	}
	if fates[worst] == "" {
		return nil
	}
	return []text.Line{text.Join(text.Plain("As protobuf it "+fates[worst]+": press "), text.Key("2"), text.Plain("."))}
}

// names gives the row's field in JSON and in the proto, once for each field that its number stands for.
func (r *row) names() (lines []text.Line) {
	for side, held := range r.sides {
		field := held.field
		if field == nil || side == 1 && !r.changed() && r.sides[0].field != nil {
			continue
		}
		const format = "%s: %q in JSON, %s = %d in the proto, %s"
		name := r.Card.Pair[side].Name
		lines = append(
			lines,
			text.Muted(fmt.Sprintf(format, name, field.JSONName, field.Name, field.Number, field.TypeName())),
		)
	}
	return lines
}
