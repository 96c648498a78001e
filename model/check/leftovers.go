package check

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

func extendedFlag(c *inspection) {
	const newKey, oldKey = "extendedAgentCard", "supportsAuthenticatedExtendedCard"
	capabilities := c.doc.Get("capabilities")
	current, old := meaning.Get(capabilities, newKey), meaning.Get(c.doc, oldKey)
	converted := []*model.Value{current, old, c.doc.Get("supportsExtendedAgentCard")}
	forms := slices.Concat(converted, []*model.Value{c.doc.Get(newKey), capabilities.Get(oldKey)})
	i := slices.IndexFunc(forms, (*model.Value).True)
	if i < 0 {
		return
	}
	for _, g := range c.audience {
		own, a := old, advice{
			message: string(g) + " clients never ask for the extended card: they ignore " + model.Quote(forms[i].InputKey()) + " here",
			fix:     "set " + oldKey, json: member(oldKey, forms[i]), degrades: []schema.Generation{g}, manual: i >= len(converted),
		}
		if g == schema.Gen10 {
			own, a.fix = current, "set capabilities."+newKey
			a.json = member("capabilities", model.NewObject(capabilities.Entries()...).Without(oldKey).With(newKey, forms[i]))
			a.manual = a.manual || !capabilities.Empty() && capabilities.Kind != model.Object
		}
		if own == nil || own.Is(model.Bool) && !own.True() { // any other value has the wrong type
			c.explain(forms[i], a)
		}
	}
}

func lostField(c *inspection) {
	if draft := c.doc.Get("protocolVersions"); !draft.Empty() && !c.declaresAll(draft) {
		c.explain(draft, advice{message: `no client reads "protocolVersions", which was only in a draft of 1.0`, fix: "state protocolVersion on each interface"})
	}
	if c.card.Layout == model.Layout10 {
		known := map[meaning.Address]bool{}
		for _, e := range c.endpoints {
			known[e.Address()] = true
		}
		if slices.ContainsFunc(meaning.Root(c.doc), func(e meaning.Endpoint) bool { return !known[e.Address()] }) {
			c.explain(meaning.Get(c.doc, "additionalInterfaces"), advice{
				message: `1.0 clients ignore "additionalInterfaces", and so miss an address that only it has`, fix: "move its entries to supportedInterfaces", manual: true,
			})
		}
	}
	for _, f := range c.unread() {
		key, v := f.Node.Key, f.Node.Value
		if f.known() && (key == "pkceRequired" && v.True() || (key == "deviceCode" || key == "tenant") && !v.Empty()) && !c.addresses(schema.Gen10) {
			c.explain(v, advice{message: "0.3 clients ignore " + model.Quote(key) + ", and have nothing in its place", fix: "publish it in a 1.0 or dual card", manual: true})
		}
	}
}

// declaresAll reports whether the endpoints state each version of a list themselves.
func (c *inspection) declaresAll(list *model.Value) bool {
	declared := map[string]bool{}
	for _, e := range c.endpoints {
		declared[e.Minor()] = true
	}
	return list.Is(model.Array) && !slices.ContainsFunc(list.Items(), func(v *model.Value) bool { return !declared[model.MinorVersion(v.Text)] })
}

// An unreadKey is a key that none of the card's audience reads.
type unreadKey struct {
	fault
	place *meaning.Place
}

// Keys that some release or draft had and no definition has, and the two that only 0.3 JSON has.
var unnumbered = map[string][]string{
	"AgentCard":      {"authentication", "protocolVersions", "supportsExtendedAgentCard"},
	"SecurityScheme": {"type", "in"},
}

func (k unreadKey) known() bool {
	return k.place.Field(k.Node.Key) != nil || slices.Contains(unnumbered[k.place.Role], k.Node.Key)
}

func (c *inspection) unread() (keys []unreadKey) {
	for _, f := range c.faults(model.Unknown) {
		role := "AgentCard"
		if field := f.Node.Parent.Field; field != nil {
			role = field.Message.Role
		}
		// In a dual card each generation skips the other's fields, as it should.
		if key := (unreadKey{f, meaning.PlaceOf(role)}); !key.known() || len(f.generations) == len(c.audience) {
			keys = append(keys, key)
		}
	}
	return keys
}

// reportKeys gives one note for each kind of object, so that dozens of keys cannot bury an error.
func (c *inspection) reportKeys(known bool, word func(noun string, keys []string) advice) {
	var nouns distinct
	keys, first := map[string]*distinct{}, map[string]*model.Value{}
	for _, f := range c.unread() {
		if f.known() != known {
			continue
		}
		noun := nounOf(f.place.Role)
		if nouns.add(noun) {
			keys[noun] = new(distinct)
		}
		keys[noun].add(f.Node.Key)
		first[noun] = cmp.Or(first[noun], f.Node.Value)
	}
	for _, noun := range nouns.words {
		c.report(first[noun], word(noun, keys[noun].words))
	}
}

func leftover(c *inspection) {
	c.reportKeys(true, func(noun string, keys []string) advice {
		return advice{message: clientsOf(c.audience) + " ignore " + quoteAll(keys) + " on " + noun + ", left over from another version", fix: "remove what is no longer needed"}
	})
}

func vendorKeys(c *inspection) {
	c.reportKeys(false, func(noun string, keys []string) advice {
		return advice{
			message: "clients ignore " + model.Count(len(keys), "key") + " on " + noun + " that no version defines: " + quoteAll(keys),
			fix:     "nothing, if that is intended; data for clients belongs in an extension's params",
		}
	})
}
