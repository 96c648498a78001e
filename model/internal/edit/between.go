package edit

import "github.com/a2a-cardscope/cardscope/model"

// Between returns the edits that turn a value of the input into another one. They touch as little as they can.
func Between(old, wanted *model.Value) []model.Edit { return appendBetween(nil, old, wanted) }

// appendBetween goes through the wanted members in order, and matches each to an old member that comes later than the
// last match. Old members that it passes over are deleted.
func appendBetween(edits []model.Edit, old, wanted *model.Value) []model.Edit {
	isContainer := old.Kind == model.Object || old.Kind == model.Array
	switch {
	case old == wanted:
		return edits
	case old.Kind != wanted.Kind || !isContainer && old.Text != wanted.Text:
		return append(edits, Replace(old, wanted))
	}
	next := 0 // the first old member that is not yet accounted for
	for i, source := range sources(old, wanted) {
		m := wanted.Members[i]
		if source < next { // The member is new, or has moved ahead of one that was before it.
			edits = append(edits, insert(model.Slot{Container: old, Key: m.Key, Index: next}, m.Value))
			continue
		}
		edits = appendDeletes(edits, old.Members[next:source])
		before := old.Members[source]
		if before.Key != m.Key {
			edits = append(edits, Rename(before.Value, m.Key))
		}
		edits = appendBetween(edits, before.Value, m.Value)
		next = source + 1
	}
	return appendDeletes(edits, old.Members[next:])
}

func appendDeletes(edits []model.Edit, members []model.Member) []model.Edit {
	for _, m := range members {
		edits = append(edits, Delete(m.Value))
	}
	return edits
}

// sources returns, for each member of wanted, the index of the member of old that it stands for, or -1.
// A member stands for the one with its key. Failing that, it stands for the one that it was made from, if that is gone.
func sources(old, wanted *model.Value) []int {
	oldIndex := map[string]int{}
	stays := map[string]bool{}
	if old.Kind == model.Object {
		for i, m := range old.Members {
			oldIndex[m.Key] = i
		}
		for _, m := range wanted.Members {
			stays[m.Key] = true
		}
	}
	indexes := make([]int, len(wanted.Members))
	for i, m := range wanted.Members {
		sameKey, hasKey := oldIndex[m.Key]
		madeHere := m.Value.Origin.Parent == old
		switch {
		case madeHere && m.Value.InputKey() == m.Key:
			indexes[i] = int(m.Value.Origin.Index)
		case madeHere && !stays[m.Value.InputKey()]:
			indexes[i] = int(m.Value.Origin.Index)
		case hasKey:
			indexes[i] = sameKey
		case old.Kind == model.Array && len(old.Members) == len(wanted.Members):
			indexes[i] = i
		default:
			indexes[i] = -1
		}
	}
	return indexes
}
