// Package compare lists how two cards differ in meaning, whatever their layouts
// and encodings, and rates each difference for the clients of the old one.
package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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

// A Difference is one change of meaning, or a change of form that harms a current client.
type Difference struct {
	Impact   Impact
	Path     string       // in the new card or, for something removed, in the old
	Old, New *model.Value // in the 1.0 layout, or as written if only the writing differs; nil where there is nothing
	Message  string

	clients string // separated by spaces, so that differences stay comparable
}

// Clients names the current clients that the difference stops, or leaves without their authentication.
func (d Difference) Clients() []string { return strings.Fields(d.clients) }

// Cards returns the differences, the worst first.
func Cards(older, newer *model.Card) []Difference {
	found := differences(older, newer)
	found = append(found, onlyFor03(older, newer, found)...)
	found = withLostClients(found, older, newer)
	slices.SortStableFunc(found, func(a, b Difference) int { return cmp.Compare(b.Impact, a.Impact) })
	return found
}

func differences(older, newer *model.Card) []Difference {
	newer = withFlowsLike(newer, older)
	older = withFlowsLike(older, newer)
	before, after := convert.Normal(older), convert.Normal(newer)
	c := comparison{oldDefaults: defaultsOf(before), newDefaults: defaultsOf(after), budget: pairingBudget}
	c.interfaces(interfacesOf(older, before), interfacesOf(newer, after))
	c.members("", before, after, map[string]rule{
		"supportedInterfaces":  func(_, _ *model.Value) {},
		"capabilities":         c.capabilities,
		"securitySchemes":      c.schemes,
		"securityRequirements": func(_, _ *model.Value) { c.alternatives("the agent", c.oldDefaults.security, c.newDefaults.security) },
		"security":             c.whole(Risky, "security"),
		"authentication":       c.whole(Risky, "authentication"),
		"defaultInputModes":    func(a, b *model.Value) { c.set("the default input mode", Breaking, a, b) },
		"defaultOutputModes":   func(a, b *model.Value) { c.set("the default output mode", Breaking, a, b) },
		"skills":               c.skills,
		"signatures":           func(_, _ *model.Value) { c.signatures(older, newer) },
	})
	return c.found
}

type comparison struct {
	found                    []Difference
	oldDefaults, newDefaults defaults
	budget                   int // see pairingBudget
}

// A rule compares the two values of one key. Either may be nil.
type rule func(before, after *model.Value)

func (c *comparison) add(impact Impact, before, after *model.Value, message string) {
	path := cmp.Or(pathOf(after), pathOf(before))
	c.found = append(c.found, Difference{Impact: impact, Path: path, Old: before, New: after, Message: message})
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
		switch repeats[key]++; {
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
	return v.WithMembers(slices.SortedStableFunc(slices.Values(v.Members), func(a, b model.Member) int { return cmp.Compare(a.Key, b.Key) }))
}

// members compares two objects. A key without a rule is wording, or a vendor's.
func (c *comparison) members(subject string, before, after *model.Value, rules map[string]rule) {
	if before.Set() && before.Kind != model.Object || after.Set() && after.Kind != model.Object {
		c.whole(Risky, strings.TrimSuffix(subject, ": "))(before, after)
		return
	}
	pairs(before.Entries(), after.Entries(), func(key string, a, b *model.Value) {
		if special := rules[key]; special != nil {
			special(a, b)
		} else if !same(a, b) {
			c.whole(Compatible, subject+phrase.Shorten(key, 80))(a, b)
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
	pairs(keyed(before), keyed(after), func(key string, a, b *model.Value) {
		if b == nil {
			c.add(removal, a, nil, subject+" "+quote(key)+" was removed")
		} else if a == nil {
			c.add(Compatible, nil, b, subject+" "+quote(key)+" was added")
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
