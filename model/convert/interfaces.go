package convert

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// listKey is the key of 1.0's list of interfaces. In this package "the list" is that one, and "the root" is the
// endpoints of the 0.3 layout: url with preferredTransport, and additionalInterfaces.
// The endpoint of url is the only one whose Object is nil.
const listKey = "supportedInterfaces"

// gatherInterfaces puts the card's endpoints into supportedInterfaces, where the later steps work on them.
// It does so for a 0.3 target too, and writeRootEndpoint takes the list away again.
func gatherInterfaces(c *conversion) {
	root := c.root()
	listed := meaning.Listed(c.doc)
	for _, e := range slices.Concat(root, listed) {
		if e.URL.Empty() {
			c.note(Warning, cmp.Or(e.URL, e.Object), "no client can use this endpoint until someone fills in its url")
		}
	}
	c.hadList = len(listed) > 0
	if c.card.Layout == model.LayoutLegacy && len(meaning.CardVersions(c.doc)) == 0 {
		c.doubtfulVersion = "0.3" // the card has a key from before 0.3
	}
	keeps03 := c.for03() || c.comparing || slices.Contains(c.stated(), "0.3")
	switch {
	case len(root) == 0 && len(listed) == 0:
		const wayOut = `add "url" or "supportedInterfaces" with the agent's address`
		c.refuse(nil, "the card has no endpoint, and one cannot be invented", wayOut)
		return
	case len(listed) == 0:
		c.listFromRoot(root)
	case keeps03 && c.onlyRootSpeaks03(root, listed):
		c.appendRootToList(root)
	case !c.for03():
		c.accountForRoot(root, listed, listKey+" says the same")
	}
	if !c.for03() {
		c.loseStrays()
		c.doc = c.doc.Without("url", "preferredTransport", "additionalInterfaces")
	}
}

// listFromRoot makes supportedInterfaces for a card that has no interface there.
func (c *conversion) listFromRoot(root []meaning.Endpoint) {
	list := c.doc.Get(listKey)
	if !list.Empty() {
		c.lose(list, "it holds no interface")
	} else if list != nil {
		c.note(Mended, list, "it was empty")
	}
	if !c.for10() && root[0].Object == nil && !slices.ContainsFunc(root, c.closedTo03) {
		c.doc = c.doc.Without(listKey) // 0.3 to 0.3 needs no list
		return
	}
	interfaces := c.interfacesFrom(root, 0)
	c.doc = c.doc.With(listKey, model.NewArray(interfaces...), "url", "additionalInterfaces")
}

// appendRootToList adds the 0.3 endpoints to supportedInterfaces, so that their clients keep working.
func (c *conversion) appendRootToList(root []meaning.Endpoint) {
	list := c.doc.Get(listKey)
	items := list.Items()
	for _, object := range c.interfacesFrom(root, len(list.Members)) {
		if meaning.EndpointOf(object).Version == nil {
			object = withVersion(object, "0.3")
		}
		items = append(items, object)
	}
	c.doc = c.doc.With(listKey, list.WithItems(items))
}

// root returns the endpoints of the 0.3 layout. The "url": "" that Go serves when it
// finds no 0.3 interface is not one of them, unless the card has nothing better.
func (c *conversion) root() []meaning.Endpoint {
	root := meaning.Root(c.doc)
	hasURL := func(e meaning.Endpoint) bool { return !e.URL.Empty() }
	urlIsEmpty := len(root) > 0 && root[0].Object == nil && !hasURL(root[0])
	if urlIsEmpty && slices.ContainsFunc(slices.Concat(root, meaning.Listed(c.doc)), hasURL) {
		return root[1:]
	}
	return root
}

// onlyRootSpeaks03 is true of a card whose 0.3 clients work today through url alone.
func (c *conversion) onlyRootSpeaks03(root, listed []meaning.Endpoint) bool {
	cardVersions := meaning.CardVersions(c.doc)
	speaks03 := func(e meaning.Endpoint) bool {
		versions, _ := e.Versions(cardVersions)
		return slices.Contains(versions, "0.3")
	}
	return len(root) > 0 && root[0].URL.Str() != "" && speaks03(root[0]) && !slices.ContainsFunc(listed, speaks03)
}

// interfacesFrom turns the 0.3 endpoints into entries for the list, without exact repeats.
// The first entry will have the index first in the list.
func (c *conversion) interfacesFrom(root []meaning.Endpoint, first int) (interfaces []*model.Value) {
	indexes := map[string]int{}
	for _, e := range root {
		object := e.Object
		if object == nil {
			object = c.mainInterface(root, first)
		}
		if object.Get("protocolBinding") == nil {
			object = object.Renamed("transport", "protocolBinding")
		}
		version := cmp.Or(object.Get(versionKey), model.NewString(""))
		key := identity(object) + version.JSON()
		if _, repeated := indexes[key]; !repeated {
			indexes[key] = len(interfaces)
			interfaces = append(interfaces, object)
		}
		c.note(Moved, cmp.Or(e.Object, e.URL), c.placeInList(first+indexes[key], ""))
	}
	return interfaces
}

// placeInList says where in the list a part of the 0.3 endpoints goes.
func (c *conversion) placeInList(index int, below string) string {
	path := fmt.Sprintf("/%s/%d%s", listKey, index, below)
	switch c.Target {
	case model.Layout10:
		return "to " + path
	case model.Layout03:
		return "copied to " + path + " for the next steps; a later step removes that list"
	}
	return "copied to " + path
}

// mainInterface returns the entry for url. Where additionalInterfaces repeats it with
// vendor keys, that is the entry, so that one endpoint does not become two.
func (c *conversion) mainInterface(root []meaning.Endpoint, at int) *model.Value {
	main := root[0]
	binding := main.Binding
	if binding.Empty() {
		binding = model.NewString(meaning.JSONRPC)
		c.noteDefault("/preferredTransport", defaultBinding)
	} else {
		c.note(Moved, binding, c.placeInList(at, "/protocolBinding"))
	}
	address := addressOf(main)
	for _, e := range root[1:] {
		repeatsMain := addressOf(e) == address && e.Object.Get(versionKey) == nil && e.Tenant.Empty()
		if repeatsMain && len(extrasOf(e.Object)) > 0 {
			return e.Object
		}
	}
	return model.NewObject(member("url", main.URL), member("protocolBinding", binding))
}

// defaultBinding is the note for a card that has no preferredTransport.
const defaultBinding = "set to JSONRPC, which is the default in 0.3"

// A detail is one member of an interface, with its value as JSON.
type detail struct{ key, value string }

// detailsByAddress collects the members of the interfaces at each address.
// Each interface also counts for its URL without a binding, which matches an endpoint that names none.
func detailsByAddress(listed []meaning.Endpoint) map[meaning.Address]map[detail]bool {
	details := map[meaning.Address]map[detail]bool{}
	for _, e := range listed {
		for _, address := range []meaning.Address{addressOf(e), {URL: addressOf(e).URL}} {
			if details[address] == nil {
				details[address] = map[detail]bool{}
			}
			for _, m := range e.Object.Members {
				details[address][detail{m.Key, m.Value.JSON()}] = true
			}
		}
	}
	return details
}

// accountForRoot reports how the 0.3 endpoints compare with the list, which wins.
// An endpoint that the list has too gets the note ifListed.
func (c *conversion) accountForRoot(root, listed []meaning.Endpoint, ifListed string) {
	known := detailsByAddress(listed)
	for _, e := range root {
		address := addressOf(e)
		if e.Binding.Empty() {
			address.Binding = ""
		}
		details := known[address]
		if details == nil {
			c.loseEndpoint(e, "it is not in "+listKey+", which wins")
			continue
		}
		c.note(Moved, cmp.Or(e.Object, e.URL), ifListed)
		if e.Object == nil && e.Binding != nil {
			c.note(Moved, e.Binding, ifListed)
		}
		for _, m := range e.Object.Entries() {
			isAddress := m.Value == e.URL || m.Value == e.Binding
			if !isAddress && !m.Value.Empty() && !details[detail{m.Key, m.Value.JSON()}] {
				c.lose(m.Value, "the entry in "+listKey+" wins")
			}
		}
	}
}

// dropRepeatedInterfaces keeps the first of several interfaces that say the same.
func dropRepeatedInterfaces(c *conversion) {
	seen := map[string]bool{}
	c.editInterfaces(listKey, func(object *model.Value) []*model.Value {
		key := identity(object) + meaning.EndpointOf(object).Minor()
		if seen[key] {
			c.note(Mended, object, "removed: an earlier interface says the same")
			return nil
		}
		seen[key] = true
		return []*model.Value{object}
	})
}
