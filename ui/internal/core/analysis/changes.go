package analysis

import (
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
)

// Changes are the places in which two versions of a document differ.
type Changes struct{ Paths []string }

// ChangesBetween compares two versions of a document.
func ChangesBetween(before, after *model.Value) *Changes {
	changes := new(Changes)
	changes.compare("", before, after)
	return changes
}

// compare adds the innermost paths at which two values differ. It pairs members by key, and items by index.
func (c *Changes) compare(path string, before, after *model.Value) {
	if before == nil || after == nil || before.Kind != after.Kind || before.Text != after.Text {
		c.Paths = append(c.Paths, path)
		return
	}
	pairs := map[string][2]*model.Value{}
	for side, parent := range []*model.Value{before, after} {
		for i, member := range parent.Members {
			key := member.Key
			if parent.Kind == model.Array {
				key = strconv.Itoa(i)
			}
			pair := pairs[key]
			pair[side] = member.Value
			pairs[key] = pair
		}
	}
	for key, pair := range pairs {
		if !pair[0].Equal(pair[1]) {
			c.compare(model.JoinPath(path, key), pair[0], pair[1])
		}
	}
}
