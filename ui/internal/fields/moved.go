package fields

import (
	"cmp"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

const arrow = "→ "

// pointTo returns the content that sends the reader to the place where a side keeps the row's value.
func pointTo(destination string, tone theme.Tone) content {
	return content{
		value:       text.In(tone, arrow+destination),
		destination: destination,
		arrowTone:   tone,
	}
}

// withoutField describes a number for which a side has no field. If the side keeps
// the other side's value in another field, it says in which one.
func (p *painter) withoutField(r *row, side int) content {
	held := r.sides[side]
	definition := p.pair[side]
	// fate says what becomes of the value that this card has here, if it has one.
	var fate content
	switch {
	case held.node != nil && held.node.Problem == nil:
		return soundValue(held.node, p.isOpen(r))
	case held.node != nil:
		fate = faultyValue(held.node)
	case held.ignored != nil:
		fate = content{value: text.Warn("ignored")}
	}
	other := r.sides[1-side].field
	if other == nil {
		return fate
	}
	home := definition.Counterpart(other)
	if home == nil {
		absence := "not in " + definition.Name
		if fate.value == nil {
			return content{value: text.Muted(absence)}
		}
		fate.aside = absence
		return fate
	}
	tone := theme.Muted
	if fate.value != nil {
		tone = theme.Warn
	}
	moved := pointTo(placeOf(home, other, definition), tone)
	moved.aside = fate.value.String()
	return moved
}

// oldValueNote returns the line that says where the right side keeps what a reused number held on the left.
// There is none if the card has no such value, or if the row's own field takes it.
func (p *painter) oldValueNote(r *row, right cell) []text.Line {
	if !r.reused() || p.veiled[1] || right.blank() || !r.sides[0].node.Read() {
		return nil
	}
	change := r.change
	if change.MovedTo == nil || change.MovedTo == change.To {
		return nil
	}
	start := text.Join(text.Space(right.indent+foldWidth), text.Muted("old value "+arrow))
	destination := placeOf(change.MovedTo, change.From, p.pair[1])
	return []text.Line{text.Join(start, text.Muted(elide(destination, p.columns[1].width-start.Width())))}
}

// placeOf names the field in which a definition keeps what another definition has in an old field.
func placeOf(home, old *schema.Field, definition *schema.Definition) string {
	switch {
	case home.Parent.Role != old.Parent.Role:
		return cmp.Or(routeTo(home, definition.Card, 0), home.FullName())
	case home.Name == old.Name && home.Number != 0: // Only the number has changed.
		return home.Name + ", field " + strconv.Itoa(home.Number)
	}
	return home.Name
}

// routeTo returns the path from a message to a field below it, as in "supported_interfaces[].protocol_version".
// It returns "" if there is none.
func routeTo(target *schema.Field, from *schema.Message, depth int) string {
	const deepest = 4 // A user's own definition may be recursive.
	if target.Parent == from {
		return target.Name
	}
	if from == nil || depth == deepest {
		return ""
	}
	for _, field := range from.Fields {
		rest := routeTo(target, field.Message, depth+1)
		if rest == "" {
			continue
		}
		return field.Name + either(field.Shape == schema.Single, ".", "[].") + rest
	}
	return ""
}

// readElsewhere describes a JSON key that the other side does not know, and that this side's
// dialect reads into a field on another row, as 0.3 does with the members of a security scheme.
func (p *painter) readElsewhere(r *row, side int) content {
	key := r.sides[1-side].node
	parent := r.parent.sides[side].node
	if p.byNumber() || key == nil || parent == nil || parent.Form != model.Record || key.Parent.Form != model.Record {
		return content{}
	}
	destination := ""
	for _, child := range parent.Children[:min(len(parent.Children), mostItems)] {
		if child.Field == nil {
			continue
		}
		if child.Value == key.Value {
			return pointTo(child.Field.Name, theme.Muted)
		}
		for _, inner := range child.Children[:min(len(child.Children), mostItems)] {
			if inner.Value == key.Value {
				return pointTo(child.Field.Name+"."+innerName(inner), theme.Muted)
			}
		}
		if destination == "" && child.Form != model.Absent {
			destination = child.Field.Name // A key such as "type" has no field. It chooses this one.
		}
	}
	if destination == "" {
		return content{}
	}
	return pointTo(destination, theme.Muted)
}

// innerName returns the name of a field, or the key of an entry in a map.
func innerName(n *model.Node) string {
	if n.Field != nil && n.Parent.Form == model.Record {
		return n.Field.Name
	}
	return text.Safe(shortKey(n))
}
