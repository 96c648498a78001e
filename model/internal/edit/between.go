package edit

import "github.com/a2a-cardscope/cardscope/model"

// Between returns the edits that turn a value of the input into another one. They touch as little as they can.
func Between(old, wanted *model.Value) (edits []model.Edit) {
	switch {
	case old == wanted:
		return nil
	case old.Kind != wanted.Kind || old.Text != wanted.Text:
		return []model.Edit{Replace(old, wanted)}
	}
	next := 0 // the first old member that is not yet accounted for
	for _, match := range model.Align(old, wanted) {
		if match.Before == model.Unmatched {
			added := wanted.Members[match.After]
			edits = append(edits, insert(model.Slot{Container: old, Key: added.Key, Index: next}, added.Value))
			continue
		}
		next++
		before := old.Members[match.Before]
		if match.After == model.Unmatched {
			edits = append(edits, Delete(before.Value))
			continue
		}
		after := wanted.Members[match.After]
		if before.Key != after.Key {
			edits = append(edits, Rename(before.Value, after.Key))
		}
		edits = append(edits, Between(before.Value, after.Value)...)
	}
	return edits
}
