// Package edit makes the edits of a repair: one at a time, or as the difference between two values.
// Every value that is edited must come from the card's input, since an edit names it by its place there.
//
// Nothing here changes a card. edit.go makes the values that describe each change, and package fix applies them.
package edit

import (
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
)

// Replace puts another value in the place of v.
func Replace(v, with *model.Value) model.Edit {
	return model.Edit{Kind: model.EditSet, Path: v.Path(), Subject: v, Value: with}
}

// Set gives an object's key a value. A new key follows the first of the after keys that the object has, or comes last.
func Set(object *model.Value, key string, value *model.Value, after ...string) model.Edit {
	if old := object.Get(key); old != nil {
		return Replace(old, value)
	}
	return insert(SlotFor(object, key, after...), value)
}

// SlotFor returns the place for a new key, as [Set] chooses it.
func SlotFor(object *model.Value, key string, after ...string) model.Slot {
	slot := model.Slot{Container: object, Key: key, Index: len(object.Members)}
	for _, other := range after {
		if previous := object.Get(other); previous != nil {
			slot.Index = int(previous.Origin.Index) + 1
			break
		}
	}
	return slot
}

// Rename changes the key of v.
func Rename(v *model.Value, key string) model.Edit {
	slot := model.Slot{Container: v.Origin.Parent, Key: key, Index: int(v.Origin.Index)}
	return model.Edit{Kind: model.EditRename, Path: v.Path(), To: pathOf(slot), Subject: v, Slot: slot}
}

// Move takes v to another place.
func Move(v *model.Value, to model.Slot) model.Edit {
	return model.Edit{Kind: model.EditMove, Path: v.Path(), To: pathOf(to), Subject: v, Slot: to}
}

// Delete removes v.
func Delete(v *model.Value) model.Edit {
	return model.Edit{Kind: model.EditDelete, Path: v.Path(), Subject: v}
}

// insert adds a value that the input does not have.
func insert(slot model.Slot, value *model.Value) model.Edit {
	return model.Edit{Kind: model.EditSet, Path: pathOf(slot), Value: value, Slot: slot}
}

// pathOf returns the JSON Pointer that a value will have in a slot.
func pathOf(slot model.Slot) string {
	if slot.Container.Kind == model.Array {
		return model.JoinPath(slot.Container.Path(), strconv.Itoa(slot.Index))
	}
	return model.JoinPath(slot.Container.Path(), slot.Key)
}
