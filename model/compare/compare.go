// Package compare lists how two cards differ in meaning, whatever their layouts
// and encodings, and rates each difference for the clients of the old one.
//
// Read compare.go first. Both cards are brought into the 1.0 layout by [convert.Normal], and are then walked side by
// side, with a rule for each key that clients act on. Two more passes follow. dual.go looks at the 0.3 half of a dual
// card, and clients.go runs the client profiles on both cards, since a change of form alone can stop a client.
package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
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
	before, after := Clients(older, newer)
	return Judged(older, newer, sdk.Changes(before, after))
}

// Judged is [Cards] for a caller who knows already which clients fare differently.
func Judged(older, newer *model.Card, changes []sdk.Change) []Difference {
	found := differences(older, newer)
	found = append(found, onlyFor03(older, newer, found)...)
	found = withLostClients(found, changes, older, newer)
	slices.SortStableFunc(found, func(a, b Difference) int { return cmp.Compare(b.Impact, a.Impact) })
	return found
}

// differences compares the meaning of two cards.
func differences(older, newer *model.Card) []Difference {
	newer = withFlowsLike(newer, older)
	older = withFlowsLike(older, newer)
	before := convert.Normal(older)
	after := convert.Normal(newer)
	c := comparison{oldDefaults: defaultsOf(before), newDefaults: defaultsOf(after), budget: pairingBudget}
	c.interfaces(interfacesOf(older, before), interfacesOf(newer, after))
	agentRequirements := func(_, _ *model.Value) {
		c.alternatives("the agent", c.oldDefaults.security, c.newDefaults.security)
	}
	c.members("", before, after, map[string]rule{
		"supportedInterfaces":  func(_, _ *model.Value) {}, // compared above
		"capabilities":         c.capabilities,
		"securitySchemes":      c.schemes,
		"securityRequirements": agentRequirements,
		"security":             c.whole(Risky, "security"),
		"authentication":       c.whole(Risky, "authentication"),
		"defaultInputModes":    func(a, b *model.Value) { c.set("the default input mode", Breaking, a, b) },
		"defaultOutputModes":   func(a, b *model.Value) { c.set("the default output mode", Breaking, a, b) },
		"skills":               c.skills,
		"signatures":           func(_, _ *model.Value) { c.signatures(older, newer) },
	})
	return c.found
}

// A comparison collects the differences between two cards that are both in the 1.0 layout.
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

// members compares two objects, key by key. A key without a rule holds a description or a vendor's data,
// so a change to it is compatible. The subject starts each message.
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

// whole returns a rule that reports any change to a value as one difference, without looking inside the value.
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
