package fields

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
	messages [2]*schema.Message
	rows     []*row
	byID     map[rowID]*row
	repeats  [2]map[rowID]int
}

func (t *tree) pairUp(parent *row) []*row {
	p := pairing{tree: t, parent: parent, byID: map[rowID]*row{}, repeats: [2]map[rowID]int{{}, {}}}
	for i, s := range parent.sides {
		switch n := s.node; {
		case n == nil || n.Form != model.Record:
		case n.Parent == nil:
			p.messages[i] = t.pair[i].Card
		case n.Field != nil:
			p.messages[i] = n.Field.Message
		}
	}
	// The value that counts gets a field's first row, and those that it overwrote follow.
	overwritten := func(n *model.Node) bool { return n.Problem != nil && n.Problem.Cause == model.Repeated }
	p.place(func(n *model.Node) bool { return n.Field != nil && !overwritten(n) })
	p.place(func(n *model.Node) bool { return n.Field != nil && overwritten(n) })
	p.place(func(n *model.Node) bool { return n.Field == nil })
	p.number()
	for i, r := range p.rows {
		r.index = i
	}
	return p.rows
}

func (p *pairing) row(id rowID) *row {
	r := p.byID[id]
	if r == nil {
		r = &row{parent: p.parent, id: id, depth: p.parent.depth + 1}
		p.byID[id], p.rows = r, append(p.rows, r)
	}
	return r
}

func (p *pairing) place(chosen func(*model.Node) bool) {
	for i, s := range p.parent.sides {
		if s.node == nil {
			continue
		}
		for _, n := range s.node.Children {
			if !chosen(n) || p.ignore(i, n) {
				continue
			}
			id := idOf(n)
			if s.node.Form != model.List {
				id.nth, p.repeats[i][id] = p.repeats[i][id], p.repeats[i][id]+1
			}
			// Each item of a list comes as a field of its own to a side that does not know the number. One row says it.
			if id.number == 0 || id.nth == 0 || n.Field != nil || p.messages[1-i].ByNumber(id.number) == nil {
				p.row(id).sides[i].node = n
			}
		}
	}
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

// ignore puts a JSON key that only the other side has a number for on that number's row.
func (p *pairing) ignore(i int, n *model.Node) bool {
	field := p.messages[1-i].ByKey(n.Key)
	if n.Field != nil || n.Value == nil || field == nil || field.Number == 0 {
		return false
	}
	r := p.byID[rowID{number: field.Number}]
	if r == nil || r.sides[i].ignored != nil || r.sides[1-i].node == nil || r.sides[1-i].node.Value != n.Value {
		return false
	}
	r.sides[i].ignored = n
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
		for i, m := range p.messages {
			if r.id.nth == 0 || r.sides[i].node != nil {
				r.sides[i].field = m.ByNumber(r.id.number)
			}
		}
	}
	slices.SortStableFunc(p.rows, func(a, b *row) int {
		return cmp.Compare(cmp.Or(a.id.number, math.MaxInt), cmp.Or(b.id.number, math.MaxInt))
	})
}

func (t *tree) changesOf(message string) map[int]*schema.Change {
	t.changesLock.Lock()
	defer t.changesLock.Unlock()
	changes, known := t.changes[message]
	if !known {
		changes = map[int]*schema.Change{}
		for _, number := range t.pair.Numbers(message) {
			change := t.pair.Change(message, number)
			changes[number] = &change
		}
		t.changes[message] = changes
	}
	return changes
}
