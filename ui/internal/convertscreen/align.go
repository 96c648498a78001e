package convertscreen

import (
	"github.com/a2a-cardscope/cardscope/model"
)

// A match is a member of an object or a list in the documents before and after a step. One side may be nil.
type match struct{ before, after *model.Member }

// same reports whether the member is on both sides, with equal values.
func (m match) same() bool {
	return m.before != nil && m.after != nil && m.before.Value.Equal(m.after.Value)
}

// nested reports whether both sides hold members of the same kind of container, so that the diff can look inside.
func (m match) nested() bool {
	if m.before == nil || m.after == nil {
		return false
	}
	before := m.before.Value
	after := m.after.Value
	return before.Kind == after.Kind && len(before.Members) > 0 && len(after.Members) > 0
}

// none stands in place of an index where a member has no partner, or where a row has no line on one side.
const none = -1

// align matches the members of two objects or two lists, in order. A removed member comes before an added one.
func align(before, after *model.Value) (matches []match) {
	partners := partnersOf(before, after)
	kept := make([]bool, len(before.Members))
	for _, partner := range partners {
		if partner != none {
			kept[partner] = true
		}
	}
	next := 0 // the first of the old members that has no match yet
	addRemoved := func() {
		for ; next < len(kept) && !kept[next]; next++ {
			matches = append(matches, match{before: &before.Members[next]})
		}
	}
	for index, partner := range partners {
		addRemoved()
		m := match{after: &after.Members[index]}
		if partner != none {
			m.before = &before.Members[partner]
			next = partner + 1
		}
		matches = append(matches, m)
	}
	addRemoved()
	return matches
}

// partnersOf returns for each new member the index of the old member that it was, or none.
// The indexes only ever rise, so a member that changed its order counts as removed and added.
func partnersOf(before, after *model.Value) []int {
	type identity struct {
		key   string
		place int32
	}
	identify := func(m model.Member, index int) identity {
		switch {
		case before.Kind == model.Object:
			return identity{key: m.Key}
		case len(before.Members) == len(after.Members): // The list's items were edited where they stand.
			return identity{place: int32(index)}
		case m.Value.FromInput():
			return identity{place: m.Value.Origin.Start}
		}
		return identity{key: m.Value.JSON()}
	}
	oldIndex := make(map[identity]int, len(before.Members))
	for index, m := range before.Members {
		oldIndex[identify(m, index)] = index
	}
	partners := make([]int, len(after.Members))
	last := none
	for index, m := range after.Members {
		partners[index] = none
		if partner, found := oldIndex[identify(m, index)]; found && partner > last {
			partners[index] = partner
			last = partner
		}
	}
	return partners
}

// beside pairs a diff's lines up for two columns. Each row holds the index of its left and of its right line.
func beside(lines []diffLine) (rows [][2]int) {
	waiting := 0 // the first row whose right side is still empty
	for index, line := range lines {
		switch {
		case line.sign == removed:
			rows = append(rows, [2]int{index, none})
		case line.sign == unchanged:
			rows = append(rows, [2]int{index, index})
			waiting = len(rows)
		case waiting < len(rows):
			rows[waiting][1] = index
			waiting++
		default:
			rows = append(rows, [2]int{none, index})
			waiting = len(rows)
		}
	}
	return rows
}
