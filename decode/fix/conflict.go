package fix

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// compatible returns the fixes that can be applied together. Of two that touch the same value, the first
// stays. If the other still stands afterwards, the next check finds it again.
func compatible(fixes []Fix) (chosen []Fix) {
	taken := claims{
		values: map[*model.Value]bool{},
		above:  map[*model.Value]bool{},
		keys:   map[claimedKey]bool{},
	}
	for _, f := range fixes {
		if slices.ContainsFunc(f.Repair.Edits, taken.conflict) {
			continue
		}
		for _, edit := range f.Repair.Edits {
			taken.add(edit)
		}
		chosen = append(chosen, f)
	}
	return chosen
}

// A claimedKey is a key that an edit adds to an object.
type claimedKey struct {
	container *model.Value
	key       string
}

// claims are the parts of a card that some edits change.
type claims struct {
	values map[*model.Value]bool // that are replaced, renamed, moved or deleted
	above  map[*model.Value]bool // the containers around those, and around the keys
	keys   map[claimedKey]bool   // that are new
}

func (c claims) add(edit model.Edit) {
	if edit.Subject != nil {
		c.values[edit.Subject] = true
		c.addAbove(edit.Subject.Origin.Parent)
	}
	if edit.Slot.Container != nil {
		c.keys[claimedKey{edit.Slot.Container, edit.Slot.Key}] = true
		c.addAbove(edit.Slot.Container)
	}
}

func (c claims) addAbove(container *model.Value) {
	for ; container != nil && !c.above[container]; container = container.Origin.Parent {
		c.above[container] = true
	}
}

// conflict reports whether an edit touches a claimed value, anything inside or around one, or a claimed key.
func (c claims) conflict(edit model.Edit) bool {
	return c.above[edit.Subject] || c.cover(edit.Subject) ||
		c.keys[claimedKey{edit.Slot.Container, edit.Slot.Key}] || c.cover(edit.Slot.Container)
}

// cover reports whether v, or a container around it, is claimed.
func (c claims) cover(v *model.Value) bool {
	for ; v != nil; v = v.Origin.Parent {
		if c.values[v] {
			return true
		}
	}
	return false
}
