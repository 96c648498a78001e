package convert

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

func writeRootEndpoint(w *work) {
	if !w.for03() {
		return
	}
	if w.doc.Get(listKey) != nil {
		w.mirrorList()
	}
	if w.doc.Get("preferredTransport").Empty() {
		w.fill("/preferredTransport", defaultBinding)
		w.doc = w.doc.With("preferredTransport", model.NewString(meaning.JSONRPC), "url")
	}
	w.writeRootVersion()
	if !w.for10() {
		w.doc = w.doc.Without(listKey)
	} else if w.doc != w.card.Doc {
		w.note(Warning, nil, "strict ProtoJSON parsers reject a dual card, and some 1.0 clients hand its schemes over untyped")
		w.note(Server, nil, "for those, serve a pure 1.0 card to requests with A2A-Version: 1.0, this one to the rest, and send Vary: A2A-Version")
	}
}

func (w *work) writeRootVersion() {
	version := w.doc.Get(versionKey)
	is03 := meaning.Minor(version) == "0.3"
	switch {
	case is03 && (strings.HasPrefix(version.Text, "0.3.") || version.Text == "0.3" && w.for10()):
		return
	case version.Empty():
		w.fill("/"+versionKey, "0.3.0, the version of url")
	case meaning.Minor(version) != "":
		w.note(Mended, version, brief(version)+" is now 0.3.0, the version of url")
	default:
		w.lose(version, brief(version)+" is not a version")
	}
	w.doc = w.doc.With(versionKey, model.NewString("0.3.0"), "additionalInterfaces", "preferredTransport")
}

// mirrorList makes the 0.3 fields say what the list's 0.3 interfaces say, and leaves alone what already does.
func (w *work) mirrorList() {
	chosen, byAddress := w.interfacesFor03()
	main, additional, written := w.keepRoot(byAddress)
	w.loseStrays()
	if main == nil {
		main = &chosen[0] // declareVersions has seen to it that there is one
		w.writeURL(*main)
	}
	// The 0.3 text asks for the main endpoint to be repeated among the others.
	fresh := len(additional) == 0
	repeatMain := len(chosen) > 1 && fresh && !main.Binding.Empty()
	for _, e := range chosen {
		if written[addressOf(e)] {
			continue
		}
		entry := model.NewObject(slices.DeleteFunc([]model.Member{member("url", e.URL), member("transport", e.Binding)},
			func(m model.Member) bool { return m.Value == nil })...)
		if extended := w.withExtras(entry, e); e != *main || repeatMain || extended != entry {
			additional = append(additional, extended)
			if w.for10() && e != *main {
				w.note(Moved, e.Object, "copied to additionalInterfaces for 0.3 clients")
			}
		}
	}
	if fresh {
		additional = withMainLast(additional, *main)
	}
	if old := w.doc.Get("additionalInterfaces"); old.Is(model.Array) {
		w.doc = w.doc.With("additionalInterfaces", old.WithItems(additional))
	} else if w.doc = w.doc.Without("additionalInterfaces"); len(additional) > 0 {
		w.doc = w.doc.With("additionalInterfaces", model.NewArray(additional...), "preferredTransport", "url")
	}
}

// withMainLast moves the repeat of url behind the other addresses of its binding.
// Some 0.3 clients call the last address that the card gives for a binding, and the others call url.
func withMainLast(additional []*model.Value, main meaning.Endpoint) []*model.Value {
	repeat, last := -1, -1
	for i, entry := range additional {
		switch address := addressOf(meaning.EndpointOf(entry)); {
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

// keepRoot returns the part of url and additionalInterfaces that the list agrees with, and reports the rest as lost.
func (w *work) keepRoot(byAddress map[meaning.Address]meaning.Endpoint) (main *meaning.Endpoint, additional []*model.Value, written map[meaning.Address]bool) {
	written = map[meaning.Address]bool{}
	var closed []meaning.Endpoint
	for _, e := range w.root() {
		address := addressOf(e)
		listed, found := byAddress[address]
		if !found && e.Object == nil && address.Binding == meaning.JSONRPC { // the default, for an interface that names no binding
			listed, found = byAddress[meaning.Address{URL: address.URL}]
		}
		switch {
		case !found && w.closedTo03(e):
			closed = append(closed, e)
		case !found:
			w.loseEndpoint(e, "no 0.3 interface in "+listKey+" has it, and the list wins")
		case e.Object == nil:
			main = &listed
		case written[address]:
			additional = append(additional, e.Object)
		default:
			additional, written[address] = append(additional, w.withExtras(e.Object, listed)), true
		}
	}
	w.accountForRoot(closed, meaning.Listed(w.doc), "taken from the 0.3 fields, since it is for 1.0 only")
	return main, additional, written
}

func (w *work) writeURL(main meaning.Endpoint) {
	if w.for10() {
		w.note(Moved, main.Object, "copied to url and preferredTransport for 0.3 clients")
	}
	binding := main.Binding
	if binding.Empty() {
		binding = model.NewString(meaning.JSONRPC)
		w.fill("/preferredTransport", defaultBinding)
	}
	w.doc = place(place(w.doc, "url", or(main.URL, model.NewString("")), listKey), "preferredTransport", binding, "url")
}

// interfacesFor03 picks the interfaces that 0.3 clients can be told of, and accounts for the rest.
// Complete ones come first, since the first becomes url.
func (w *work) interfacesFor03() (chosen []meaning.Endpoint, byAddress map[meaning.Address]meaning.Endpoint) {
	byAddress = map[meaning.Address]meaning.Endpoint{}
	if !w.for10() {
		w.loseNonObjects(w.doc.Get(listKey))
	}
	for _, e := range meaning.Listed(w.doc) {
		address := addressOf(e)
		_, repeated := byAddress[address]
		switch {
		case e.Minor() == "0.3" && !repeated:
			chosen, byAddress[address] = append(chosen, e), e
			w.accountFor03(e)
		case w.for10():
		case e.Minor() == "0.3":
			w.loseEndpoint(e, "0.3 cannot tell it from an earlier interface")
		default:
			w.loseEndpoint(e, "this entry is for "+e.Minor()+", and a 0.3 card has one version")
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

func (w *work) accountFor03(e meaning.Endpoint) {
	if !w.for10() && e.Object.FromInput() {
		w.note(Moved, e.Object, "to url and additionalInterfaces")
	}
	switch {
	case e.Tenant.Empty():
	case w.for10():
		w.note(Warning, e.Tenant, "0.3 clients send no tenant, so the server must route them without one")
	default:
		w.lose(e.Tenant, "0.3 has no tenant, so the server must route without "+brief(e.Tenant))
	}
}

// withExtras carries an interface's vendor keys over when its own entry is about to go.
func (w *work) withExtras(entry *model.Value, from meaning.Endpoint) *model.Value {
	if w.for10() {
		return entry
	}
	members, own := slices.Clone(entry.Members), map[string]*model.Value{}
	for _, m := range members {
		own[m.Key] = m.Value
	}
	for _, extra := range extrasOf(from.Object) {
		switch other := own[extra.Key]; {
		case other == extra.Value || extra.Key == "tenant":
		case other != nil:
			w.supersede(extra.Value, other, "additionalInterfaces")
		default:
			members = append(members, extra)
		}
	}
	return entry.WithMembers(members)
}
