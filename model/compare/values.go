package compare

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
)

// pathOf finds where a value stood in the input, even one that conversion has built.
func pathOf(v *model.Value) string {
	if v == nil || v.FromInput() {
		return v.Path()
	}
	for _, m := range v.Members {
		if path := pathOf(m.Value); path != "" {
			return path
		}
	}
	return ""
}

// pairs visits the members of two objects by key: those of the old one first. Of repeated keys the last counts.
func pairs(before, after []model.Member, visit func(key string, before, after *model.Value)) {
	unvisited := make(map[string][2]*model.Value, len(after))
	for side, members := range [2][]model.Member{before, after} {
		for _, m := range members {
			pair := unvisited[m.Key]
			pair[side] = m.Value
			unvisited[m.Key] = pair
		}
	}
	for _, members := range [2][]model.Member{before, after} {
		for _, m := range members {
			if pair, ok := unvisited[m.Key]; ok {
				delete(unvisited, m.Key)
				visit(m.Key, pair[0], pair[1])
			}
		}
	}
}

// keyed turns a list into members, each named by the first of these fields that it has, or else by itself.
// Without fields the list is a set. With them, items that share a name are matched in their order.
func keyed(list *model.Value, fields ...string) (members []model.Member) {
	items := list.Items()
	if items == nil && !list.Empty() {
		items = []*model.Value{list}
	}
	repeats := map[string]int{}
	for _, item := range items {
		key := item.Str()
		for _, field := range fields {
			key = cmp.Or(key, item.Get(field).Str())
		}
		if key == "" {
			key = sorted(item).JSON()
		}
		repeats[key]++
		switch {
		case repeats[key] == 1:
			members = append(members, model.Member{Key: key, Value: item})
		case len(fields) > 0:
			members = append(members, model.Member{Key: key + " #" + strconv.Itoa(repeats[key]), Value: item})
		}
	}
	return members
}

// sorted returns v with the keys of every object in order.
func sorted(v *model.Value) *model.Value {
	v = v.Map(func(_ string, child *model.Value) *model.Value { return sorted(child) })
	byKey := func(a, b model.Member) int { return cmp.Compare(a.Key, b.Key) }
	return v.WithMembers(slices.SortedStableFunc(slices.Values(v.Members), byKey))
}

// unset reports whether a value says no more than its absence would.
func unset(v *model.Value) bool { return v.Empty() || v.Kind == model.Bool && !v.True() }

// same is equality that ignores key order, defaults and the spelling of numbers.
func same(a, b *model.Value) bool {
	switch {
	case unset(a) || unset(b):
		return unset(a) && unset(b)
	case a.Kind != b.Kind:
		return false
	case a.Kind == model.Number:
		x, _ := strconv.ParseFloat(a.Text, 64)
		y, _ := strconv.ParseFloat(b.Text, 64)
		return x == y
	case a.Kind == model.Array:
		return slices.EqualFunc(a.Members, b.Members, func(x, y model.Member) bool { return same(x.Value, y.Value) })
	}
	equal := a.Text == b.Text
	pairs(a.Entries(), b.Entries(), func(_ string, x, y *model.Value) { equal = equal && same(x, y) })
	return equal
}
