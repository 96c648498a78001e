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

// align matches the members of two objects or two lists, in order.
func align(before, after *model.Value) (matches []match) {
	for _, indexes := range model.Align(before, after) {
		var m match
		if indexes.Before != model.Unmatched {
			m.before = &before.Members[indexes.Before]
		}
		if indexes.After != model.Unmatched {
			m.after = &after.Members[indexes.After]
		}
		if m.before != nil && m.after != nil && m.before.Key != m.after.Key { // A new key shows as two lines.
			matches = append(matches, match{before: m.before})
			m.before = nil
		}
		matches = append(matches, m)
	}
	return matches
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
