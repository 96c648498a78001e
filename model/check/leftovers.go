package check

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

func extendedFlag(c *inspection) {
	current := meaning.Get(c.doc.Get("capabilities"), "extendedAgentCard")
	old, draft := meaning.Get(c.doc, "supportsAuthenticatedExtendedCard"), c.doc.Get("supportsExtendedAgentCard")
	forms := []*model.Value{current, old, draft}
	i := slices.IndexFunc(forms, (*model.Value).True)
	if i < 0 {
		return
	}
	for _, g := range c.audience {
		own, where, json := old, "supportsAuthenticatedExtendedCard", `"supportsAuthenticatedExtendedCard": true`
		if g == schema.Gen10 {
			own, where, json = current, "capabilities.extendedAgentCard", `"capabilities": {"extendedAgentCard": true}`
		}
		if !own.True() {
			c.explain(forms[i], advice{
				message: string(g) + " clients never ask for the extended card: they ignore " + model.Quote(forms[i].InputKey()),
				fix:     "set " + where, json: json, degrades: []schema.Generation{g},
			})
		}
	}
}

func lostField(c *inspection) {
	if draft := c.doc.Get("protocolVersions"); !draft.Empty() {
		c.explain(draft, advice{message: `no client reads "protocolVersions", which was only in a draft of 1.0`, fix: "state protocolVersion on each interface"})
	}
	if c.card.Layout == model.Layout10 {
		known := map[meaning.Address]bool{}
		for _, e := range c.endpoints {
			known[e.Address()] = true
		}
		if slices.ContainsFunc(meaning.Root(c.doc), func(e meaning.Endpoint) bool { return !known[e.Address()] }) {
			c.explain(meaning.Get(c.doc, "additionalInterfaces"), advice{
				message: `1.0 clients ignore "additionalInterfaces", and so miss an address that only it has`, fix: "move its entries to supportedInterfaces",
			})
		}
	}
	for _, f := range c.unread() {
		if key := f.Node.Key; (key == "deviceCode" || key == "tenant") && f.place.Field(key) != nil && !f.Node.Value.Empty() {
			c.explain(f.Node.Value, advice{message: "0.3 clients ignore " + model.Quote(key) + ", and have nothing in its place", fix: "publish it in a 1.0 or dual card"})
		}
	}
}

// An unreadKey is a key that none of the card's audience reads.
type unreadKey struct {
	fault
	place *meaning.Place
}

func (k unreadKey) known() bool {
	key := k.Node.Key
	return k.place.Field(key) != nil || k.place.Role == "SecurityScheme" && (key == "type" || key == "in")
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

func nearMiss(c *inspection) {
	similar := map[[2]string][]string{}
	for _, f := range c.unread() {
		if f.known() {
			continue
		}
		key := [2]string{f.place.Role, f.Node.Key}
		near, done := similar[key]
		if !done {
			near = model.Similar(f.Node.Key, f.place.Keys())
			similar[key] = near
		}
		if len(near) > 0 && f.Node.Parent.Value.Get(near[0]) == nil {
			c.explain(f.Node.Value, advice{
				message: "clients ignore " + model.Quote(f.Node.Key) + ", which is nearly " + model.Quote(near[0]),
				fix:     "rename it to " + model.Quote(near[0]) + ", if that is meant",
			})
		}
	}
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
		return advice{message: clientsOf(c.audience) + " ignore " + quoteAll(keys) + " on " + noun + ", left over from another layout", fix: "remove what is no longer needed"}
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
