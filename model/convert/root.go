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
		w.notes = append(w.notes, Note{Defaulted, "/preferredTransport", "JSONRPC, as 0.3 defines when it is absent"})
		w.doc = w.doc.With("preferredTransport", model.NewString(meaning.JSONRPC), "url")
	}
	w.writeRootVersion()
	if !w.for10() {
		w.doc = w.doc.Without(listKey)
	} else if w.doc != w.card.Doc {
		w.note(Warning, nil, "strict ProtoJSON parsers reject a dual card, and the JS 1.x client hands its schemes over untyped")
		w.note(Server, nil, "to avoid that, serve a pure 1.0 card to requests with A2A-Version: 1.0, this one to the rest, and send Vary: A2A-Version")
	}
}

func (w *work) writeRootVersion() {
	version := w.doc.Get(versionKey)
	is03 := model.MinorVersion(version.Str()) == "0.3"
	switch {
	case is03 && (strings.HasPrefix(version.Text, "0.3.") || version.Text == "0.3" && w.for10()):
		return
	case version.Empty():
		w.notes = append(w.notes, Note{Defaulted, "/" + versionKey, "0.3.0"})
	case version.Kind == model.String:
		w.note(Mended, version, brief(version)+" is now 0.3.0, the version of url")
	default:
		w.lose(version, "it is not a version")
	}
	w.doc = w.doc.With(versionKey, model.NewString("0.3.0"), "additionalInterfaces", "preferredTransport")
}

// mirrorList makes the 0.3 fields say what the list's 0.3 interfaces say, and leaves alone what already does.
func (w *work) mirrorList() {
	chosen, byAddress := w.interfacesFor03()
	main := chosen[0]
	var additional []*model.Value
	written := map[meaning.Address]bool{}
	mainKept := false
	for _, e := range meaning.Root(w.doc) {
		listed, found := byAddress[e.Address()]
		switch {
		case !found:
			w.loseEndpoint(e, "no 0.3 interface in "+listKey+" has it, and the list wins")
		case e.Object == nil:
			main, mainKept = listed, true
		default:
			additional, written[e.Address()] = append(additional, w.withExtras(e.Object, listed)), true
		}
	}
	w.loseStrays()

	// The 0.3 text asks for the main endpoint to be repeated among the others.
	repeatMain := len(chosen) > 1 && len(additional) == 0
	for _, e := range chosen {
		if written[e.Address()] {
			continue
		}
		entry := model.NewObject(slices.DeleteFunc([]model.Member{member("url", e.URL), member("transport", e.Binding)},
			func(m model.Member) bool { return m.Value == nil })...)
		if extended := w.withExtras(entry, e); e != main || repeatMain || extended != entry {
			additional = append(additional, extended)
		}
	}

	if !mainKept {
		w.doc = w.doc.With("url", or(main.URL, model.NewString("")), listKey).Without("preferredTransport")
		if main.Binding != nil {
			w.doc = w.doc.With("preferredTransport", main.Binding, "url")
		}
	}
	if old := w.doc.Get("additionalInterfaces"); old.Is(model.Array) {
		w.doc = w.doc.With("additionalInterfaces", old.WithItems(additional))
	} else if w.doc = w.doc.Without("additionalInterfaces"); len(additional) > 0 {
		w.doc = w.doc.With("additionalInterfaces", model.NewArray(additional...), "preferredTransport", "url")
	}
}

func or(v, fallback *model.Value) *model.Value {
	if v == nil {
		return fallback
	}
	return v
}

// interfacesFor03 picks the interfaces that 0.3 clients can be told of, and accounts for the rest.
func (w *work) interfacesFor03() (chosen []meaning.Endpoint, byAddress map[meaning.Address]meaning.Endpoint) {
	byAddress = map[meaning.Address]meaning.Endpoint{}
	if !w.for10() {
		w.loseNonObjects(w.doc.Get(listKey))
	}
	for _, e := range meaning.Listed(w.doc) {
		address := e.Address()
		if address.Binding == "" {
			address.Binding = meaning.JSONRPC
			e.Binding = or(e.Binding, model.NewString(meaning.JSONRPC))
			e.Object = e.Object.With("protocolBinding", e.Binding)
			w.notes = append(w.notes, Note{Defaulted, e.Object.Path() + "/protocolBinding", "JSONRPC for 0.3 clients, as 0.3 defines when it is absent"})
		}
		_, repeated := byAddress[address]
		switch {
		case e.Minor() == "0.3" && !repeated:
			chosen, byAddress[address] = append(chosen, e), e
			w.accountFor03(e)
		case w.for10():
		case repeated && e.Minor() == "0.3":
			w.loseEndpoint(e, "0.3 cannot tell it from an earlier interface")
		default:
			w.loseEndpoint(e, "it speaks "+e.Minor()+", and a 0.3 card has one version")
		}
	}
	return chosen, byAddress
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
	members := slices.Clone(entry.Members)
	for _, extra := range extrasOf(from.Object) {
		if other := entry.Get(extra.Key); other != nil {
			w.supersede(extra.Value, other, "additionalInterfaces")
		} else if extra.Key != "tenant" {
			members = append(members, extra)
		}
	}
	return entry.WithMembers(members)
}
