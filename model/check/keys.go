package check

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An unreadKey is a key that no definition of the card's audience reads.
type unreadKey struct {
	*model.Node
	place *meaning.Place // the kind of object that holds the key
	known bool           // some other version has it
}

// unnumbered lists the known keys that no definition has: those of an old release or a draft, and the two that only
// 0.3 JSON has.
var unnumbered = map[string][]string{
	"AgentCard":      {"authentication", "protocolVersions", "supportsExtendedAgentCard"},
	"SecurityScheme": {"type", "in"},
}

// unreadKeys returns the keys that the card's clients skip.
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

// snakeCase finds the fields that are written with their protobuf names.
func snakeCase(c *inspection) (faults []Finding) {
	meaning.Walk(c.doc, func(at *meaning.Place, object *model.Value) {
		var byKey map[string]*model.Value // made only for an object that has such a key
		for _, m := range object.Members {
			field := at.Field(m.Key)
			if field == nil || field.JSONName == m.Key {
				continue
			}
			if byKey == nil {
				byKey = lastByKey(object)
			}
			f := snakeCaseKey(m, field.JSONName, byKey)
			f.noticedAt = []string{model.JoinPath(object.Path(), field.JSONName)}
			if m.Key == "supported_interfaces" { // The finding points at its first fault, and this one matters most.
				faults = slices.Insert(faults, 0, f)
			} else {
				faults = append(faults, f)
			}
		}
	})
	return faults
}

// snakeCaseKey returns the fault of one member whose key should be camelCase. byKey indexes the member's object.
func snakeCaseKey(m model.Member, camelCase string, byKey map[string]*model.Value) Finding {
	f := Finding{
		at:           m.Value,
		Fix:          "use camelCase, as in " + phrase.Quote(camelCase) + "; in Python, serialize by alias",
		Repair:       renaming(m.Value, camelCase, byKey[camelCase]),
		group:        "all",
		item:         m.Key,
		groupMessage: func(keys []string) string { return "keys are in snake_case (" + quoteAll(keys) + ")" },
	}
	if last := byKey[m.Key]; last != m.Value {
		f.Repair = dropping(m.Value, last)
	}
	// A key that needs thought gets a finding of its own, so that the others can still be repaired safely.
	if f.Repair == nil || f.Repair.Doubt != "" {
		f.group = "contradicted"
		f.Fix = "keep one of " + phrase.Quote(m.Key) + " and " + phrase.Quote(camelCase) + ", in camelCase"
	}
	return f
}

// lastByKey indexes an object's members. Of repeated keys the last counts.
func lastByKey(object *model.Value) map[string]*model.Value {
	byKey := make(map[string]*model.Value, len(object.Members))
	for _, m := range object.Members {
		byKey[m.Key] = m.Value
	}
	return byKey
}

// lostField finds a field of another version that says something which the card says nowhere else.
func lostField(c *inspection) (faults []Finding) {
	draft := c.doc.Get("protocolVersions")
	if !draft.Empty() && !c.declaresAll(draft) {
		faults = append(faults, Finding{
			at:      draft,
			Message: `no client reads "protocolVersions", which was only in a draft of 1.0`,
			Fix:     "state protocolVersion on each interface",
		}.explaining())
	}
	if c.card.Layout == model.Layout10 && c.hasUnlistedAddress() {
		faults = append(faults, Finding{
			at:      meaning.Get(c.doc, "additionalInterfaces"),
			Message: `1.0 has no "additionalInterfaces", so its clients miss an address that only this list has`,
			Fix:     "move its entries to supportedInterfaces",
			manual:  true,
		}.explaining())
	}
	for _, key := range c.unread {
		if key.known && key.changesCalls() && !c.addresses(schema.Gen10) {
			faults = append(faults, Finding{
				at:      key.Value,
				Message: "0.3 has no " + phrase.Quote(key.Key) + ", and its clients have nothing in its place",
				Fix:     "publish this field in a 1.0 or dual card",
				manual:  true,
			}.explaining())
		}
	}
	return faults
}

// changesCalls reports whether the key is one of 1.0 without which a client would call or log in differently.
func (k unreadKey) changesCalls() bool {
	switch k.Key {
	case "pkceRequired":
		return k.Value.True()
	case "deviceCode", "tenant":
		return !k.Value.Empty()
	}
	return false
}

// hasUnlistedAddress reports whether the 0.3 layout has an address that supportedInterfaces lacks.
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

// eachKindOfObject reports the unread keys that are known to some version, or those that are not.
// It gives one note for each kind of object, so that dozens of keys cannot bury an error.
func (c *inspection) eachKindOfObject(
	known bool, fix string, message func(noun string, keys []string) string,
) []Finding {
	var faults []Finding
	for _, key := range c.unread {
		if key.known != known {
			continue
		}
		noun := nounOf(key.place.Role)
		faults = append(faults, Finding{
			at:           key.Value,
			Fix:          fix,
			group:        noun,
			item:         key.Key,
			groupMessage: func(keys []string) string { return message(noun, keys) },
		})
	}
	return faults
}

// leftover finds the harmless keys of another version.
func leftover(c *inspection) []Finding {
	const fix = "remove the keys that are no longer needed"
	return c.eachKindOfObject(true, fix, func(noun string, keys []string) string {
		return noun + " has " + quoteAll(keys) + ", left over from another version"
	})
}

// vendorKeys finds the keys that no version has, as far as the definitions here can tell.
func vendorKeys(c *inspection) []Finding {
	fix := "no change is needed, but data for clients belongs in an extension's params"
	definer := "no version defines"
	if c.newer != "" {
		fix = "no change is needed; a conversion keeps such keys in JSON, and loses them in protobuf"
		definer = "the newer A2A " + c.newer + " may define"
	}
	return c.eachKindOfObject(false, fix, func(noun string, keys []string) string {
		return noun + " has " + phrase.Count(len(keys), "key") + " that " + definer + ": " + quoteAll(keys)
	})
}

// duplicateKey finds each key that appears twice in one object, at any depth.
func duplicateKey(c *inspection) (faults []Finding) {
	// Conversion leaves vendor data and requirements as they are, so no step mends those.
	var throughout func(v *model.Value, manual bool)
	throughout = func(v *model.Value, manual bool) {
		faults = append(faults, repeatedKeys(v, manual)...)
		for _, m := range v.Members {
			throughout(m.Value, manual)
		}
	}
	meaning.Walk(c.doc, func(at *meaning.Place, object *model.Value) {
		faults = append(faults, repeatedKeys(object, false)...)
		for _, m := range object.Members {
			field := at.Field(m.Key)
			switch {
			case field == nil || meaning.IsRequirements(field):
				throughout(m.Value, true)
			case field.Type == schema.Freeform:
				throughout(m.Value, false)
			case field.Shape == schema.Map:
				faults = append(faults, repeatedKeys(m.Value, false)...)
			}
		}
	})
	return faults
}

// repeatedKeys finds the members of one object that a later one replaces.
func repeatedKeys(object *model.Value, manual bool) (faults []Finding) {
	if len(object.Entries()) < 2 {
		return nil
	}
	last := lastByKey(object)
	for _, m := range object.Members {
		if m.Value != last[m.Key] {
			faults = append(faults, Finding{
				at:      m.Value,
				Message: phrase.Quote(m.Key) + " appears twice, and most parsers keep only the last",
				Fix:     "keep only one of the values",
				Repair:  dropping(m.Value, last[m.Key]),
				manual:  manual,
			}.explaining())
		}
	}
	return faults
}
