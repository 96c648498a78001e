package compare

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// An offer is an address with a version that it speaks.
type offer struct {
	meaning.Address
	version string
}

// A route is all that tells one interface from another.
type route struct {
	offer
	tenant string
}

func routeOf(e meaning.Endpoint) route {
	return route{offer: offer{Address: e.Address(), version: e.Minor()}, tenant: e.Tenant.Str()}
}

// where returns "JSONRPC at URL", for a message.
func (o offer) where() string {
	binding := cmp.Or(shown(o.Binding), "(no binding)")
	url := cmp.Or(shown(o.URL), "(no url)")
	return phrase.Shorten(binding, 80) + " at " + phrase.Shorten(url, 200)
}

func (r route) String() string {
	if r.tenant == "" {
		return r.where()
	}
	return r.where() + " for the tenant " + quote(r.tenant)
}

// interfaces are those of one card, each once.
type interfaces struct {
	routes    []route
	objects   map[route]*model.Value
	offers    map[offer]bool
	addresses map[meaning.Address]bool
	preferred map[string]route // by version: the one that its clients call
	versioned bool             // the card declares a version at its top
}

// declares reports whether the card states a route's version. Otherwise it is only that of the route's readers.
func (all *interfaces) declares(r route) bool {
	return all.versioned || meaning.EndpointOf(all.objects[r]).Version.FromInput()
}

// name returns "the 1.0 interface JSONRPC at URL", and attributes no version to a card that declares none.
func (all *interfaces) name(r route) string {
	if all.declares(r) {
		return "the " + r.version + " interface " + r.String()
	}
	return "the interface " + r.String() + " for " + r.version + " clients"
}

func (all *interfaces) add(e meaning.Endpoint) {
	r := routeOf(e)
	if all.objects[r] != nil {
		return
	}
	all.routes = append(all.routes, r)
	all.objects[r] = e.Object
	all.offers[r.offer] = true
	all.addresses[r.Address] = true
	if _, taken := all.preferred[r.version]; !taken {
		all.preferred[r.version] = r
	}
}

// interfacesOf returns a card's interfaces, with any address that a dual card gives only to 0.3 clients.
func interfacesOf(card *model.Card, normal *model.Value) *interfaces {
	all := &interfaces{
		objects:   map[route]*model.Value{},
		offers:    map[offer]bool{},
		addresses: map[meaning.Address]bool{},
		preferred: map[string]route{},
		versioned: len(meaning.CardVersions(card.Doc)) > 0,
	}
	for _, e := range meaning.Listed(normal) {
		all.add(e)
	}
	if card.Layout != model.LayoutDual {
		return all
	}
	root := meaning.Root(card.Doc)
	for _, e := range root {
		if e.URL.Str() != "" && !all.addresses[e.Address()] {
			all.add(meaning.EndpointOf(model.NewObject(
				model.Member{Key: "url", Value: e.URL},
				model.Member{Key: "protocolBinding", Value: model.NewString(e.BindingName())},
				model.Member{Key: "protocolVersion", Value: model.NewString("0.3")},
			)))
		}
	}
	// 0.3 clients call url, wherever it stands in the list.
	isMain := func(r route) bool { return r.offer == offer{Address: root[0].Address(), version: "0.3"} }
	if i := slices.IndexFunc(all.routes, isMain); i >= 0 {
		all.preferred["0.3"] = all.routes[i]
	}
	return all
}

// interfaces tells what became of each old interface, and then which interfaces are new.
func (c *comparison) interfaces(before, after *interfaces) {
	successors := c.oldInterfaces(before, after)
	c.newInterfaces(before, after, successors)
}

// oldInterfaces tells what became of each old interface. An old and a new interface that differ only in their
// tenant count as one whose tenant changed. It returns the new interfaces that it has explained in that way.
func (c *comparison) oldInterfaces(before, after *interfaces) map[route]bool {
	newTenants := map[offer][]route{}
	for _, r := range after.routes {
		if before.objects[r] == nil {
			newTenants[r.offer] = append(newTenants[r.offer], r)
		}
	}
	successors := map[route]bool{}
	for _, r := range before.routes {
		old := before.objects[r]
		candidates := newTenants[r.offer]
		switch {
		case after.objects[r] != nil:
			c.members(r.String()+": ", old, after.objects[r], nil)
			c.preference(r, before, after)
		case len(candidates) > 0:
			successor := candidates[0]
			successors[successor] = true
			newTenants[r.offer] = candidates[1:]
			change := " changed from " + quote(r.tenant) + " to " + quote(successor.tenant)
			c.add(Breaking, old, after.objects[successor], "the tenant of "+r.where()+change)
		case !after.addresses[r.Address] || after.offers[r.offer]:
			c.add(Breaking, old, nil, before.name(r)+" was removed")
		case before.declares(r):
			c.add(Breaking, old, nil, r.String()+" no longer declares "+r.version)
		default:
			c.add(Breaking, old, nil, r.String()+" is no longer offered to "+r.version+" clients")
		}
	}
	return successors
}

// newInterfaces reports the interfaces that the old card lacks, apart from the successors of old ones.
func (c *comparison) newInterfaces(before, after *interfaces, successors map[route]bool) {
	for _, r := range after.routes {
		switch {
		case before.objects[r] != nil || successors[r]:
		case !before.addresses[r.Address] || before.offers[r.offer]:
			c.add(Compatible, nil, after.objects[r], after.name(r)+" was added")
		case after.declares(r):
			c.add(Compatible, nil, after.objects[r], r.String()+" now declares "+r.version)
		default:
			c.add(Compatible, nil, after.objects[r], r.String()+" is now offered to "+r.version+" clients")
		}
	}
}

// preference reports an interface that is still there, but is no longer the one that its clients call.
func (c *comparison) preference(r route, before, after *interfaces) {
	now := after.preferred[r.version]
	if before.preferred[r.version] == r && now != r {
		message := r.version + " clients now prefer " + now.String() + " to " + r.String()
		c.add(Risky, before.objects[r], after.objects[now], message)
	}
}
