package check

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An unreadKey is a key that no definition of the card's audience reads.
type unreadKey struct {
	*model.Node
	place *meaning.Place
	known bool // some other version has it
}

// Keys that some release or draft had and no definition has, and the two that only 0.3 JSON has.
var unnumbered = map[string][]string{
	"AgentCard":      {"authentication", "protocolVersions", "supportsExtendedAgentCard"},
	"SecurityScheme": {"type", "in"},
}

func (c *inspection) unreadKeys() (keys []unreadKey) {
	for _, p := range c.problems(model.Unknown) {
		role := "AgentCard"
		if field := p.Node.Parent.Field; field != nil {
			role = field.Message.Role
		}
		key := unreadKey{Node: p.Node, place: meaning.PlaceOf(role)}
		key.known = key.place.Field(key.Key) != nil || slices.Contains(unnumbered[role], key.Key)
		// In a dual card each generation skips the other's fields, as it should.
		if !key.known || len(p.generations) == len(c.audience) {
			keys = append(keys, key)
		}
	}
	return keys
}

func snakeCase(c *inspection) (faults []fault) {
	meaning.Walk(c.doc, func(at *meaning.Place, object *model.Value) {
		var byKey map[string]*model.Value
		for _, m := range object.Members {
			field := at.Field(m.Key)
			if field == nil || field.JSONName == m.Key {
				continue
			}
			if byKey == nil {
				byKey = lastByKey(object)
			}
			f := fault{
				at:       m.Value,
				fix:      "use camelCase, as in " + phrase.Quote(field.JSONName) + "; in Python, serialize by alias",
				surfaces: []string{model.JoinPath(object.Path(), field.JSONName)},
				group:    "all",
				item:     m.Key,
				worded:   func(keys []string) string { return "keys are in snake_case (" + quoteAll(keys) + ")" },
			}
			f.repair = renaming(m.Value, field.JSONName, byKey[field.JSONName])
			if byKey[m.Key] != m.Value {
				f.repair = dropping(m.Value, byKey[m.Key])
			}
			if f.repair == nil || f.repair.Doubt != "" { // a key that needs thought must not hold the others back
				f.group = "contradicted"
				f.fix = "keep one of " + phrase.Quote(m.Key) + " and " + phrase.Quote(field.JSONName) + ", in camelCase"
			}
			if m.Key == "supported_interfaces" { // the finding points at the key that matters most
				faults = slices.Insert(faults, 0, f)
			} else {
				faults = append(faults, f)
			}
		}
	})
	return faults
}

// lastByKey indexes an object's members. Of repeated keys the last counts.
func lastByKey(object *model.Value) map[string]*model.Value {
	byKey := make(map[string]*model.Value, len(object.Members))
	for _, m := range object.Members {
		byKey[m.Key] = m.Value
	}
	return byKey
}

func lostField(c *inspection) (faults []fault) {
	if draft := c.doc.Get("protocolVersions"); !draft.Empty() && !c.declaresAll(draft) {
		faults = append(faults, fault{
			at:      draft,
			message: `no client reads "protocolVersions", which was only in a draft of 1.0`,
			fix:     "state protocolVersion on each interface",
		}.explaining())
	}
	if c.card.Layout == model.Layout10 && c.hasUnlistedAddress() {
		faults = append(faults, fault{
			at:      meaning.Get(c.doc, "additionalInterfaces"),
			message: `1.0 has no "additionalInterfaces", so its clients miss an address that only this list has`,
			fix:     "move its entries to supportedInterfaces",
			manual:  true,
		}.explaining())
	}
	for _, key := range c.unread {
		matters := key.Key == "pkceRequired" && key.Value.True() ||
			(key.Key == "deviceCode" || key.Key == "tenant") && !key.Value.Empty()
		if key.known && matters && !c.addresses(schema.Gen10) {
			faults = append(faults, fault{
				at:      key.Value,
				message: "0.3 has no " + phrase.Quote(key.Key) + ", and its clients have nothing in its place",
				fix:     "publish this field in a 1.0 or dual card",
				manual:  true,
			}.explaining())
		}
	}
	return faults
}

func (c *inspection) hasUnlistedAddress() bool {
	listed := map[meaning.Address]bool{}
	for _, e := range c.listed {
		listed[e.Address()] = true
	}
	return slices.ContainsFunc(meaning.Root(c.doc), func(e meaning.Endpoint) bool { return !listed[e.Address()] })
}

// declaresAll reports whether the endpoints state each version of a list themselves.
func (c *inspection) declaresAll(list *model.Value) bool {
	declared := map[string]bool{}
	for _, e := range c.endpoints {
		declared[e.Minor()] = true
	}
	undeclared := func(v *model.Value) bool { return !declared[model.MinorVersion(v.Text)] }
	return list.Is(model.Array) && !slices.ContainsFunc(list.Items(), undeclared)
}

func nearMiss(c *inspection) (faults []fault) {
	type slot struct {
		object *model.Value
		key    string
	}
	meantBy := map[[2]string]string{}
	taken := map[slot]bool{}
	renamed := map[slot]bool{} // only one of several misspellings can get the key
	for _, key := range c.unread {
		if key.known {
			continue
		}
		written := [2]string{key.place.Role, key.Key}
		if _, done := meantBy[written]; !done {
			meantBy[written] = nearest(key.Key, key.place.Keys()...)
		}
		meant := slot{key.Parent.Value, meantBy[written]}
		if meant.key == "" {
			continue
		}
		if _, done := taken[meant]; !done {
			taken[meant] = meant.object.Get(meant.key) != nil
		}
		f := fault{
			at:       key.Value,
			message:  phrase.Quote(key.Key) + " is not a field, but it looks like " + phrase.Quote(meant.key),
			fix:      "rename it to " + phrase.Quote(meant.key) + ", if that is meant",
			surfaces: []string{model.JoinPath(meant.object.Path(), meant.key)},
		}
		if strings.EqualFold(key.Key, meant.key) {
			f.message = phrase.Quote(key.Key) + " differs from " + phrase.Quote(meant.key) + " in letter case"
		} else if taken[meant] {
			continue
		}
		if !renamed[meant] {
			f.repair = renaming(key.Value, meant.key, meant.object.Get(meant.key))
		}
		renamed[meant] = true
		faults = append(faults, f.explaining())
	}
	return faults
}

// eachKindOfObject gives one note for each kind of object, so that dozens of keys cannot bury an error.
func (c *inspection) eachKindOfObject(known bool, fix string, word func(noun string, keys []string) string) (faults []fault) {
	for _, key := range c.unread {
		if key.known == known {
			noun := nounOf(key.place.Role)
			worded := func(keys []string) string { return word(noun, keys) }
			faults = append(faults, fault{at: key.Value, fix: fix, group: noun, item: key.Key, worded: worded})
		}
	}
	return faults
}

func leftover(c *inspection) []fault {
	return c.eachKindOfObject(true, "remove the keys that are no longer needed", func(noun string, keys []string) string {
		return noun + " has " + quoteAll(keys) + ", left over from another version"
	})
}

func vendorKeys(c *inspection) []fault {
	const fix = "no change is needed, but data for clients belongs in an extension's params"
	return c.eachKindOfObject(false, fix, func(noun string, keys []string) string {
		return noun + " has " + phrase.Count(len(keys), "key") + " that no version defines: " + quoteAll(keys)
	})
}
