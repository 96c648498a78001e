package compare

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// interfacesOf returns a card's interfaces, with any address that a dual card gives only to 0.3 clients.
func interfacesOf(card *model.Card, normal *model.Value) []meaning.Endpoint {
	all := meaning.Listed(normal)
	known := map[meaning.Address]bool{}
	for _, e := range all {
		known[e.Address()] = true
	}
	for _, e := range meaning.Root(card.Doc) {
		if card.Layout == model.LayoutDual && e.URL.Str() != "" && !known[e.Address()] {
			known[e.Address()] = true
			all = append(all, meaning.EndpointOf(model.NewObject(
				model.Member{Key: "url", Value: e.URL},
				model.Member{Key: "protocolBinding", Value: model.NewString(e.BindingName())},
				model.Member{Key: "protocolVersion", Value: model.NewString("0.3")},
			)))
		}
	}
	return all
}

func addressOf(e meaning.Endpoint) string {
	return e.BindingName() + " at " + model.Shorten(e.URL.Str(), 200)
}

func (c *comparison) interfaces(before, after []meaning.Endpoint) {
	type offer struct {
		address meaning.Address
		version string
	}
	index := func(endpoints []meaning.Endpoint) (addresses map[meaning.Address]bool, offers map[offer][]meaning.Endpoint) {
		addresses, offers = map[meaning.Address]bool{}, map[offer][]meaning.Endpoint{}
		for _, e := range endpoints {
			key := offer{e.Address(), e.Minor()}
			addresses[key.address], offers[key] = true, append(offers[key], e)
		}
		return addresses, offers
	}
	oldAddresses, oldOffers := index(before)
	newAddresses, newOffers := index(after)
	for _, e := range before {
		now := newOffers[offer{e.Address(), e.Minor()}]
		twin := slices.IndexFunc(now, func(other meaning.Endpoint) bool { return other.Tenant.Str() == e.Tenant.Str() })
		switch {
		case !newAddresses[e.Address()]:
			c.add(Breaking, e.Object, nil, "the "+e.Minor()+" interface "+addressOf(e)+" was removed")
		case len(now) == 0:
			c.add(Breaking, e.Object, nil, addressOf(e)+" no longer declares "+e.Minor())
		case twin < 0:
			c.add(Breaking, e.Object, now[0].Object, "the tenant of "+addressOf(e)+" changed from "+model.Quote(e.Tenant.Str())+" to "+model.Quote(now[0].Tenant.Str()))
		default:
			c.members("on "+addressOf(e)+", ", e.Object, now[twin].Object, nil)
		}
	}
	for _, e := range after {
		earlier := oldOffers[offer{e.Address(), e.Minor()}]
		switch {
		case !oldAddresses[e.Address()]:
			c.add(Compatible, nil, e.Object, "the "+e.Minor()+" interface "+addressOf(e)+" was added")
		case len(earlier) == 0:
			c.add(Compatible, nil, e.Object, addressOf(e)+" now declares "+e.Minor())
		case len(earlier) < len(newOffers[offer{e.Address(), e.Minor()}]) &&
			!slices.ContainsFunc(earlier, func(other meaning.Endpoint) bool { return other.Tenant.Str() == e.Tenant.Str() }):
			c.add(Compatible, nil, e.Object, addressOf(e)+" has the new tenant "+model.Quote(e.Tenant.Str()))
		}
	}
	c.preference(before, after, newAddresses)
}

// preference looks at the first interface of each version, since that is the one that its clients call.
func (c *comparison) preference(before, after []meaning.Endpoint, stillThere map[meaning.Address]bool) {
	first := map[string]meaning.Endpoint{}
	for _, e := range slices.Backward(after) {
		first[e.Minor()] = e
	}
	for _, e := range before {
		now, offered := first[e.Minor()]
		delete(first, e.Minor())
		if offered && now.Address() != e.Address() && stillThere[e.Address()] {
			c.add(Risky, e.Object, now.Object, e.Minor()+" clients now prefer "+addressOf(now)+" to "+addressOf(e))
		}
	}
}

func (c *comparison) capabilities(before, after *model.Value) {
	rules := map[string]rule{"extensions": c.extensions}
	for _, name := range []string{"streaming", "pushNotifications", "extendedAgentCard"} {
		rules[name] = func(a, b *model.Value) {
			if a.True() && !b.True() {
				c.add(Breaking, a, b, "the capability "+name+" was turned off")
			} else if b.True() && !a.True() {
				c.add(Compatible, a, b, "the capability "+name+" was turned on")
			}
		}
	}
	c.members("capabilities: ", before, after, rules)
}

func (c *comparison) extensions(before, after *model.Value) {
	pairs(keyed(before, "uri"), keyed(after, "uri"), func(uri string, a, b *model.Value) {
		subject := "the extension " + model.Quote(uri)
		switch {
		case b.Get("required").True() && !a.Get("required").True():
			c.add(Breaking, a, b, subject+" is newly required")
		case a == nil:
			c.add(Compatible, nil, b, subject+" was added")
		case b == nil:
			c.add(Risky, a, nil, subject+" was removed")
		default:
			c.members(subject+": ", a, b, map[string]rule{"params": c.whole(Risky, subject+": params")})
		}
	})
}

func (c *comparison) skills(oldCard, newCard, before, after *model.Value) {
	pairs(keyed(before, "id"), keyed(after, "id"), func(id string, a, b *model.Value) {
		if a.Equal(b) {
			return
		}
		subject := "the skill " + model.Quote(id)
		// A skill without modes of its own has the card's.
		modes := func(kind, defaults string) rule {
			return func(x, y *model.Value) {
				if x.Empty() && y.Empty() {
					return
				}
				if x.Empty() {
					x = oldCard.Get(defaults)
				}
				if y.Empty() {
					y = newCard.Get(defaults)
				}
				c.set(subject+": the "+kind+" mode", Breaking, x, y)
			}
		}
		switch {
		case a == nil:
			c.add(Compatible, nil, b, subject+" was added")
		case b == nil:
			c.add(Breaking, a, nil, subject+" was removed")
		default:
			c.members(subject+": ", a, b, map[string]rule{
				"inputModes":           modes("input", "defaultInputModes"),
				"outputModes":          modes("output", "defaultOutputModes"),
				"tags":                 func(x, y *model.Value) { c.set(subject+": the tag", Compatible, x, y) },
				"examples":             func(x, y *model.Value) { c.set(subject+": the example", Compatible, x, y) },
				"securityRequirements": func(x, y *model.Value) { c.requirements(subject, x, y) },
				"security":             c.whole(Risky, subject+": security"),
			})
		}
	})
}
