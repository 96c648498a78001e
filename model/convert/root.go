package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// writeRootEndpoint writes the fields from which 0.3 clients learn where to connect.
func writeRootEndpoint(c *conversion) {
	if !c.for03() {
		return
	}
	if c.doc.Get(listKey) != nil {
		c.mirrorList()
	}
	if c.doc.Get("preferredTransport").Empty() {
		c.noteDefault("/preferredTransport", defaultBinding)
		c.doc = c.doc.With("preferredTransport", model.NewString(meaning.JSONRPC), "url")
	}
	c.writeRootVersion()
	if !c.for10() {
		c.doc = c.doc.Without(listKey)
	} else if c.doc != c.card.Doc {
		c.note(Warning, nil, "parsers that allow no unknown keys reject a dual card, "+
			"and some 1.0 clients do not recognise the kind of its security schemes")
		c.note(Server, nil, "to suit those clients, serve a pure 1.0 card to requests with A2A-Version: 1.0, "+
			"serve this card to the rest, and send Vary: A2A-Version")
	}
}

// writeRootVersion sets the card's own protocolVersion, which describes url, unless it names 0.3 properly already.
func (c *conversion) writeRootVersion() {
	version := c.doc.Get(versionKey)
	is03 := meaning.Minor(version) == "0.3"
	switch {
	case is03 && (strings.HasPrefix(version.Text, "0.3.") || version.Text == "0.3" && c.for10()):
		return
	case version.Empty():
		c.noteDefault("/"+versionKey, "set to 0.3.0, the version spoken at url")
	case meaning.IsNewer(meaning.Minor(version)):
		c.lose(version, "the newer "+brief(version)+" is now 0.3.0, the version spoken at url")
	case meaning.Minor(version) != "":
		c.note(Mended, version, brief(version)+" is now 0.3.0, the version spoken at url")
	default:
		c.lose(version, brief(version)+" is not a version")
	}
	c.doc = c.doc.With(versionKey, model.NewString("0.3.0"), "additionalInterfaces", "preferredTransport")
}

// mirrorList makes the 0.3 fields say what the list's 0.3 interfaces say, and leaves alone what already does.
func (c *conversion) mirrorList() {
	chosen, byAddress := c.interfacesFor03()
	kept := c.keepRoot(byAddress)
	c.loseStrays()
	main := kept.main
	if main == nil {
		main = &chosen[0] // declareVersions has seen to it that there is one
		c.writeURL(*main)
	}
	// The 0.3 specification asks for the main endpoint to be repeated among the others.
	fresh := len(kept.additional) == 0
	repeatMain := len(chosen) > 1 && fresh && !main.Binding.Empty()
	additional := kept.additional
	for _, e := range chosen {
		if kept.addresses[addressOf(e)] {
			continue
		}
		bare := entryFor03(e)
		entry := c.withExtras(bare, e)
		if e == *main && !repeatMain && entry == bare {
			continue // url and preferredTransport say everything about it
		}
		additional = append(additional, entry)
		if c.for10() && e != *main {
			c.note(Moved, e.Object, "copied to additionalInterfaces for 0.3 clients")
		}
	}
	if fresh {
		additional = withMainLast(additional, *main)
	}
	c.writeAdditionalInterfaces(additional)
}

// entryFor03 returns an endpoint's address as an entry of additionalInterfaces.
func entryFor03(e meaning.Endpoint) *model.Value {
	var members []model.Member
	if e.URL != nil {
		members = append(members, member("url", e.URL))
	}
	if e.Binding != nil {
		members = append(members, member("transport", e.Binding))
	}
	return model.NewObject(members...)
}

// writeAdditionalInterfaces keeps a list that the card has, even if it becomes empty, and adds no empty one.
func (c *conversion) writeAdditionalInterfaces(entries []*model.Value) {
	const key = "additionalInterfaces"
	if old := c.doc.Get(key); old.Is(model.Array) {
		c.doc = c.doc.With(key, old.WithItems(entries))
		return
	}
	c.doc = c.doc.Without(key)
	if len(entries) > 0 {
		c.doc = c.doc.With(key, model.NewArray(entries...), "preferredTransport", "url")
	}
}

// withMainLast moves the repeat of url behind the other addresses of its binding.
// Some 0.3 clients call the last address that the card gives for a binding, and the others call url.
func withMainLast(additional []*model.Value, main meaning.Endpoint) []*model.Value {
	repeat := -1
	last := -1
	for i, entry := range additional {
		address := addressOf(meaning.EndpointOf(entry))
		switch {
		case address == addressOf(main):
			repeat = i
		case address.Binding == addressOf(main).Binding:
			last = i
		}
	}
	if repeat < 0 || last < repeat {
		return additional
	}
	others := slices.Concat(additional[:repeat], additional[repeat+1:])
	return slices.Insert(others, last, additional[repeat])
}

// A keptRoot is the part of url and additionalInterfaces that the list agrees with.
type keptRoot struct {
	main       *meaning.Endpoint        // the listed interface that url names, or nil
	additional []*model.Value           // the entries of additionalInterfaces that stay
	addresses  map[meaning.Address]bool // the addresses of those entries
}

// keepRoot compares the 0.3 fields with the list's 0.3 interfaces, and reports what the list lacks as lost.
func (c *conversion) keepRoot(byAddress map[meaning.Address]meaning.Endpoint) keptRoot {
	kept := keptRoot{addresses: map[meaning.Address]bool{}}
	var closed []meaning.Endpoint
	for _, e := range c.root() {
		address := addressOf(e)
		listed, found := byAddress[address]
		// JSONRPC is the default for url, so it also matches an interface that names no binding.
		if !found && e.Object == nil && address.Binding == meaning.JSONRPC {
			listed, found = byAddress[meaning.Address{URL: address.URL}]
		}
		switch {
		case !found && c.closedTo03(e):
			closed = append(closed, e)
		case !found:
			c.loseEndpoint(e, "no 0.3 interface in "+listKey+" has it, and the list wins")
		case e.Object == nil:
			kept.main = &listed
		case kept.addresses[address]:
			kept.additional = append(kept.additional, e.Object)
		default:
			kept.additional = append(kept.additional, c.withExtras(e.Object, listed))
			kept.addresses[address] = true
		}
	}
	c.accountForRoot(closed, meaning.Listed(c.doc), "taken from the 0.3 fields, since it is for 1.0 only")
	return kept
}

// writeURL makes an interface the main endpoint of 0.3 clients.
func (c *conversion) writeURL(main meaning.Endpoint) {
	if c.for10() {
		c.note(Moved, main.Object, "copied to url and preferredTransport for 0.3 clients")
	}
	binding := main.Binding
	if binding.Empty() {
		binding = model.NewString(meaning.JSONRPC)
		c.noteDefault("/preferredTransport", defaultBinding)
	}
	url := cmp.Or(main.URL, model.NewString(""))
	c.doc = place(c.doc, "url", url, listKey)
	c.doc = place(c.doc, "preferredTransport", binding, "url")
}

// interfacesFor03 picks the interfaces that 0.3 clients can be told of, and accounts for the rest.
// Complete ones come first, since the first becomes url.
func (c *conversion) interfacesFor03() (chosen []meaning.Endpoint, byAddress map[meaning.Address]meaning.Endpoint) {
	byAddress = map[meaning.Address]meaning.Endpoint{}
	if !c.for10() {
		c.loseNonObjects(c.doc.Get(listKey))
	}
	for _, e := range meaning.Listed(c.doc) {
		address := addressOf(e)
		_, repeated := byAddress[address]
		switch {
		case e.Minor() == "0.3" && !repeated:
			chosen = append(chosen, e)
			byAddress[address] = e
			c.accountFor03(e)
		case c.for10(): // a dual card keeps the entry in its list
		case e.Minor() == "0.3":
			c.loseEndpoint(e, "0.3 cannot tell it from an earlier interface")
		default:
			c.loseEndpoint(e, "this entry is for "+e.Minor()+", and a 0.3 card has one version")
		}
	}
	slices.SortStableFunc(chosen, func(a, b meaning.Endpoint) int { return gaps(a) - gaps(b) })
	return chosen, byAddress
}

// gaps rates what an interface lacks. A missing url is worse than a missing binding.
func gaps(e meaning.Endpoint) (rating int) {
	if e.URL.Empty() {
		rating += 2
	}
	if e.Binding.Empty() {
		rating++
	}
	return rating
}

// accountFor03 reports where an interface goes in the 0.3 fields, which have no place for its tenant.
func (c *conversion) accountFor03(e meaning.Endpoint) {
	if !c.for10() && e.Object.FromInput() {
		c.note(Moved, e.Object, "to url and additionalInterfaces")
	}
	switch {
	case e.Tenant.Empty():
	case c.for10():
		c.note(Warning, e.Tenant, "0.3 clients send no tenant, so the server must route them without one")
	default:
		c.lose(e.Tenant, "0.3 has no tenant, so the server must route without "+brief(e.Tenant))
	}
}

// withExtras carries an interface's vendor keys over when its own entry is about to go.
func (c *conversion) withExtras(entry *model.Value, from meaning.Endpoint) *model.Value {
	if c.for10() {
		return entry
	}
	members := slices.Clone(entry.Members)
	own := map[string]*model.Value{}
	for _, m := range members {
		own[m.Key] = m.Value
	}
	for _, extra := range extrasOf(from.Object) {
		other := own[extra.Key]
		switch {
		case other == extra.Value || extra.Key == "tenant":
		case other != nil:
			c.supersede(extra.Value, other, "additionalInterfaces")
		default:
			members = append(members, extra)
		}
	}
	return entry.WithMembers(members)
}
