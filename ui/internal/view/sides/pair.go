package sides

import (
	"cmp"
	"math"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A pairing matches the children of two nodes: fields by number, items by index, and the rest by key.
type pairing struct {
	*tree
	parent   *row
	messages [2]*schema.Message // nil where a side does not read the parent as a message
	rows     []*row
	byID     map[rowID]*row
	repeats  [2]map[rowID]int // how often each side has repeated a number or a key; nil until it has
}

// pairUp makes the rows inside this one.
func (r *row) pairUp() []*row {
	p := pairing{tree: r.tree, parent: r, byID: map[rowID]*row{}}
	for side, held := range r.sides {
		p.messages[side] = messageOf(held.node, r.Readings[side])
	}
	// The value that counts gets a field's first row, and those that it overwrote follow.
	overwritten := func(n *model.Node) bool { return n.Problem != nil && n.Problem.Cause == model.Repeated }
	p.place(func(n *model.Node) bool { return n.Field != nil && !overwritten(n) })
	p.place(func(n *model.Node) bool { return n.Field != nil && overwritten(n) })
	p.place(func(n *model.Node) bool { return n.Field == nil })
	p.number()
	return p.rows
}

// messageOf returns the message as which a node was read, or nil.
func messageOf(n *model.Node, reading *model.Reading) *schema.Message {
	switch {
	case n == nil || n.Form != model.Record:
		return nil
	case n.Parent == nil:
		return reading.Message
	case n.Field != nil:
		return n.Field.Message
	}
	return nil
}

// row returns the row with an ID, and makes it if there is none yet.
func (p *pairing) row(id rowID) *row {
	r := p.byID[id]
	if r == nil {
		r = &row{tree: p.tree, parent: p.parent, id: id, depth: p.parent.depth + 1}
		p.byID[id] = r
		p.rows = append(p.rows, r)
	}
	return r
}

// place puts some of the children of both sides on their rows.
func (p *pairing) place(chosen func(*model.Node) bool) {
	for side, held := range p.parent.sides {
		if held.node == nil {
			continue
		}
		for _, n := range held.node.Children {
			if !chosen(n) || p.ignore(side, n) {
				continue
			}
			id := idOf(n)
			if held.node.Form != model.List {
				id.nth = p.earlierRepeats(side, id)
			}
			// To a side that does not know a list's number, each item comes as a field of its own.
			// The row of the first item says that they are dropped, so the others get none.
			unknownAgain := id.number != 0 && id.nth > 0 && n.Field == nil
			laterItem := unknownAgain && p.messages[1-side].ByNumber(id.number) != nil
			if !laterItem {
				p.row(id).sides[side].node = n
			}
		}
	}
}

// earlierRepeats counts one more use of a number or a key on a side, and returns how many came before it.
func (p *pairing) earlierRepeats(side int, id rowID) int {
	first := p.byID[id]
	if first == nil || first.sides[side].node == nil {
		return 0
	}
	if p.repeats[side] == nil {
		p.repeats[side] = map[rowID]int{}
	}
	p.repeats[side][id]++
	return p.repeats[side][id]
}

func idOf(n *model.Node) rowID {
	switch {
	case n.Parent.Form == model.List:
		return rowID{nth: int(n.Index)}
	case n.Parent.Form == model.Record && n.Number != 0:
		return rowID{number: int(n.Number)}
	}
	return rowID{key: n.Key}
}

// ignore looks for a JSON key for which only the other side has a number.
// It puts such a key on that number's row, and reports whether it did.
func (p *pairing) ignore(side int, n *model.Node) bool {
	field := p.messages[1-side].ByKey(n.Key)
	if n.Field != nil || n.Value == nil || field == nil || field.Number == 0 {
		return false
	}
	r := p.byID[rowID{number: field.Number}]
	if r == nil || r.sides[side].ignored != nil || r.sides[1-side].node == nil ||
		r.sides[1-side].node.Value != n.Value {
		return false
	}
	r.sides[side].ignored = n
	return true
}

// number gives the rows their fields and changes, adds those worth seeing unset, and sorts them.
func (p *pairing) number() {
	message := cmp.Or(p.messages[0], p.messages[1])
	if message == nil {
		return
	}
	var changes map[int]*schema.Change
	if p.messages[0] == nil || p.messages[1] == nil || p.messages[0].Role == p.messages[1].Role {
		changes = p.changesOf(message.Name)
	}
	for number, change := range changes {
		// Unset fields would bury a list of skills, so only the top two levels show them.
		if p.parent.depth < 0 || p.parent.depth == 0 && change.Kind != "" {
			p.row(rowID{number: number})
		}
	}
	for _, r := range p.rows {
		r.change = changes[r.id.number]
		for side, m := range p.messages {
			if r.id.nth == 0 || r.sides[side].node != nil {
				r.sides[side].field = m.ByNumber(r.id.number)
			}
		}
	}
	// Rows without a number come last. So do the card's own repeats, which would push its last numbers out of sight.
	rank := func(r *row) int {
		if r.id.number == 0 || r.depth == 0 && r.id.nth > 0 {
			return math.MaxInt
		}
		return r.id.number
	}
	slices.SortStableFunc(p.rows, func(a, b *row) int { return cmp.Compare(rank(a), rank(b)) })
}

// changesOf returns what happened to each number of a message. Every skill asks, so the answer is kept.
func (t *tree) changesOf(message string) map[int]*schema.Change {
	if known, isKnown := t.changes.Load(message); isKnown {
		return known.(map[int]*schema.Change)
	}
	changes := map[int]*schema.Change{}
	for _, number := range t.Card.Pair.Numbers(message) {
		changes[number] = new(t.Card.Pair.Change(message, number))
	}
	t.changes.Store(message, changes)
	return changes
}
