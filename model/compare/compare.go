// Package compare lists how two cards differ in meaning, whatever their layouts
// and encodings, and rates each difference for the clients of the old one.
package compare

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
)

// An Impact rates a difference. Later ones are worse.
type Impact uint8

// The impacts.
const (
	Compatible Impact = iota
	Risky
	Breaking
)

// String returns the impact's name in output.
func (i Impact) String() string { return [...]string{"compatible", "risky", "breaking"}[i] }

// A Difference is one change of meaning.
type Difference struct {
	Impact   Impact
	Path     string       // in the new card or, for something removed, in the old
	Old, New *model.Value // in the 1.0 layout; nil where there is nothing
	Message  string
}

// Cards returns the differences, the worst first.
func Cards(older, newer *model.Card) []Difference {
	var c comparison
	before, after := convert.Normal(older), convert.Normal(newer)
	c.interfaces(interfacesOf(older, before), interfacesOf(newer, after))
	c.members("", before, after, map[string]rule{
		"supportedInterfaces":  func(_, _ *model.Value) {},
		"capabilities":         c.capabilities,
		"securitySchemes":      c.schemes,
		"securityRequirements": func(a, b *model.Value) { c.requirements("the agent", a, b) },
		"security":             c.whole(Risky, "security"),
		"authentication":       c.whole(Risky, "authentication"),
		"defaultInputModes":    func(a, b *model.Value) { c.set("the default input mode", Breaking, a, b) },
		"defaultOutputModes":   func(a, b *model.Value) { c.set("the default output mode", Breaking, a, b) },
		"skills":               func(a, b *model.Value) { c.skills(before, after, a, b) },
		"signatures":           func(_, _ *model.Value) { c.signatures(older, newer) },
	})
	slices.SortStableFunc(c.found, func(a, b Difference) int { return cmp.Compare(b.Impact, a.Impact) })
	return c.found
}

type comparison struct{ found []Difference }

// A rule compares the two values of one key. Either may be nil.
type rule func(before, after *model.Value)

func (c *comparison) add(impact Impact, before, after *model.Value, message string) {
	c.found = append(c.found, Difference{impact, cmp.Or(pathOf(after), pathOf(before)), before, after, message})
}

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

// pairs visits the members of two objects by key: those of the old one first.
func pairs(before, after []model.Member, visit func(key string, before, after *model.Value)) {
	unmatched := make(map[string]*model.Value, len(after))
	for _, m := range after {
		unmatched[m.Key] = m.Value
	}
	for _, m := range before {
		visit(m.Key, m.Value, unmatched[m.Key])
		delete(unmatched, m.Key)
	}
	for _, m := range after {
		if unmatched[m.Key] != nil {
			visit(m.Key, nil, m.Value)
			delete(unmatched, m.Key)
		}
	}
}

// keyed turns a list into members, named by one field of each item or by the item itself.
func keyed(list *model.Value, field string) (members []model.Member) {
	items := list.Items()
	if items == nil && !list.Empty() {
		items = []*model.Value{list}
	}
	repeats := map[string]int{}
	for _, item := range items {
		key := cmp.Or(item.Get(field).Str(), item.Str())
		if key == "" {
			key = item.JSON()
		}
		if repeats[key]++; repeats[key] > 1 && field == "" {
			continue
		} else if repeats[key] > 1 {
			key += " #" + strconv.Itoa(repeats[key])
		}
		members = append(members, model.Member{Key: key, Value: item})
	}
	return members
}

// members compares two objects. A key without a rule is wording, or a vendor's.
func (c *comparison) members(subject string, before, after *model.Value, rules map[string]rule) {
	if before.Set() && before.Kind != model.Object || after.Set() && after.Kind != model.Object {
		c.whole(Risky, subject)(before, after)
		return
	}
	pairs(before.Entries(), after.Entries(), func(key string, a, b *model.Value) {
		if special := rules[key]; special != nil {
			special(a, b)
		} else if !same(a, b) {
			c.whole(Compatible, subject+model.Shorten(key, 80))(a, b)
		}
	})
}

// whole returns a rule that takes a value as one thing.
func (c *comparison) whole(impact Impact, subject string) rule {
	return func(before, after *model.Value) {
		switch {
		case same(before, after):
		case unset(before):
			c.add(impact, before, after, subject+" was added")
		case unset(after):
			c.add(impact, before, after, subject+" was removed")
		default:
			c.add(impact, before, after, subject+" changed")
		}
	}
}

// set compares two lists whose order means nothing.
func (c *comparison) set(subject string, removal Impact, before, after *model.Value) {
	pairs(keyed(before, ""), keyed(after, ""), func(key string, a, b *model.Value) {
		if b == nil {
			c.add(removal, a, nil, subject+" "+model.Quote(key)+" was removed")
		} else if a == nil {
			c.add(Compatible, nil, b, subject+" "+model.Quote(key)+" was added")
		}
	})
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
