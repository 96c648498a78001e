package convert

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

const listKey = "supportedInterfaces"

func gatherInterfaces(w *work) {
	root, listed := meaning.Root(w.doc), meaning.Listed(w.doc)
	list := w.doc.Get(listKey)
	switch {
	case len(root) == 0 && len(listed) == 0:
		w.refuse(nil, "the card has no endpoint, and one cannot be invented", `add "url" or "supportedInterfaces" with the agent's address`)
		return
	case !w.for10() && list == nil && w.doc.Get("url") != nil:
		return // 0.3 to 0.3 needs no list
	case len(listed) == 0:
		if !list.Empty() {
			w.lose(list, "it holds no interface")
		}
		w.doc = w.doc.With(listKey, model.NewArray(w.interfacesFrom(root, 0)...), "url", "additionalInterfaces")
	case w.for03() && w.onlyRootSpeaks03(root, listed):
		added := w.interfacesFrom(root, len(list.Members))
		for i := range added {
			added[i] = added[i].With("protocolVersion", model.NewString("0.3"))
		}
		w.doc = w.doc.With(listKey, list.WithItems(append(list.Items(), added...)))
	case !w.for03():
		w.accountForRoot(root, listed)
	}
	if !w.for03() {
		w.loseStrays()
		w.doc = w.doc.Without("url", "preferredTransport", "additionalInterfaces")
	}
}

// onlyRootSpeaks03 is true of a card whose 0.3 clients work today through url alone.
func (w *work) onlyRootSpeaks03(root, listed []meaning.Endpoint) bool {
	return len(root) > 0 && root[0].URL.Str() != "" && w.versionsFor(root[0])[0] == "0.3" &&
		!slices.ContainsFunc(listed, func(e meaning.Endpoint) bool { return slices.Contains(w.versionsFor(e), "0.3") })
}

// interfacesFrom turns the 0.3 endpoints into entries for the list, without exact repeats.
func (w *work) interfacesFrom(root []meaning.Endpoint, first int) (interfaces []*model.Value) {
	index := map[string]int{}
	for _, e := range root {
		object, source := e.Object, e.Object
		if object == nil {
			binding := e.Binding
			if binding.Empty() {
				binding = model.NewString(meaning.JSONRPC)
				w.notes = append(w.notes, Note{Defaulted, "/preferredTransport", "JSONRPC, as 0.3 defines when it is absent"})
			} else {
				w.note(Moved, binding, fmt.Sprintf("to /%s/%d/protocolBinding", listKey, first))
			}
			object, source = model.NewObject(member("url", e.URL), member("protocolBinding", binding)), e.URL
		} else if object.Get("protocolBinding") == nil {
			object = object.Renamed("transport", "protocolBinding")
		}
		key := identity(object) + meaning.EndpointOf(object).Minor()
		i, repeated := index[key]
		if !repeated {
			i, index[key], interfaces = len(interfaces), len(interfaces), append(interfaces, object)
		}
		w.note(Moved, source, fmt.Sprintf("to /%s/%d", listKey, first+i))
	}
	return interfaces
}

// extrasOf returns an interface's members other than its address and version: its tenant and vendor keys.
func extrasOf(object *model.Value) []model.Member {
	e := meaning.EndpointOf(object)
	return slices.DeleteFunc(slices.Clone(object.Entries()), func(m model.Member) bool {
		return m.Value == e.URL || m.Value == e.Binding || m.Value == e.Version || m.Key == "tenant" && m.Value.Empty()
	})
}

// identity is equal for interfaces that differ at most in their version.
func identity(object *model.Value) string {
	e := meaning.EndpointOf(object)
	parts := extrasOf(object)
	for _, part := range []*model.Value{e.URL, e.Binding} {
		if part != nil && part.Kind != model.String {
			parts = append(parts, member("", part))
		}
	}
	return fmt.Sprintf("%q", e.Address()) + model.NewObject(parts...).JSON()
}

// accountForRoot reports how the 0.3 endpoints compare with the list, which wins.
func (w *work) accountForRoot(root, listed []meaning.Endpoint) {
	known := map[meaning.Address]bool{}
	for _, e := range listed {
		known[e.Address()], known[meaning.Address{URL: e.URL.Str()}] = true, true
	}
	for _, e := range root {
		address := e.Address()
		if e.Binding == nil {
			address.Binding = ""
		}
		if !known[address] || !e.URL.Is(model.String) {
			w.loseEndpoint(e, "it is not in "+listKey+", which wins")
			continue
		}
		for _, part := range []*model.Value{e.URL, e.Binding} {
			if part != nil {
				w.note(Moved, part, listKey+" says the same")
			}
		}
		for _, extra := range extrasOf(e.Object) {
			w.lose(extra.Value, "the entry in "+listKey+" wins")
		}
	}
}

func (w *work) loseEndpoint(e meaning.Endpoint, why string) {
	why = e.BindingName() + " at " + model.Quote(e.URL.Str()) + ": " + why
	if e.Object != nil {
		w.lose(e.Object, why)
		return
	}
	w.lose(e.URL, why)
	if e.Binding != nil {
		w.lose(e.Binding, "it belongs to url, which is lost")
	}
}

// loseStrays reports the 0.3 endpoint fields that describe no endpoint.
func (w *work) loseStrays() {
	if transport := w.doc.Get("preferredTransport"); transport != nil && w.doc.Get("url") == nil {
		w.lose(transport, "there is no url for it to describe")
	}
	w.loseNonObjects(w.doc.Get("additionalInterfaces"))
}

func (w *work) loseNonObjects(list *model.Value) {
	if !list.Empty() && list.Kind != model.Array {
		w.lose(list, "it is not a list of interfaces")
	}
	for _, item := range list.Items() {
		if item.Kind != model.Object {
			w.lose(item, brief(item)+" is not an interface")
		}
	}
}

// editInterfaces passes each interface object under a key through edit.
func (w *work) editInterfaces(key string, edit func(*model.Value) []*model.Value) {
	list := w.doc.Get(key)
	if !list.Is(model.Array) {
		return
	}
	var items []*model.Value
	for _, item := range list.Items() {
		if item.Kind == model.Object {
			items = append(items, edit(item)...)
		} else {
			items = append(items, item)
		}
	}
	w.doc = w.doc.With(key, list.WithItems(items))
}

func nameBindings(w *work) {
	for _, names := range [][3]string{{listKey, "protocolBinding", "transport"}, {"additionalInterfaces", "transport", "protocolBinding"}} {
		list, right, wrong := names[0], names[1], names[2]
		w.editInterfaces(list, func(object *model.Value) []*model.Value {
			switch stray, proper := object.Get(wrong), object.Get(right); {
			case stray == nil:
			case proper == nil:
				w.note(Mended, stray, "now "+right)
				object = object.Renamed(wrong, right)
			default:
				w.supersede(spellBinding(stray), spellBinding(proper), right)
				object = object.Without(wrong)
			}
			return []*model.Value{w.correctBinding(object, right)}
		})
	}
	w.doc = w.correctBinding(w.doc, "preferredTransport")
}

func spellBinding(v *model.Value) *model.Value {
	if !v.Is(model.String) {
		return v
	}
	return v.WithScalar(model.String, meaning.Binding(v.Text))
}

func (w *work) correctBinding(object *model.Value, key string) *model.Value {
	written := object.Get(key)
	proper := spellBinding(written)
	if proper == written {
		return object
	}
	w.note(Mended, written, brief(written)+" is now "+proper.Text)
	return object.With(key, proper)
}

func dropRepeatedInterfaces(w *work) {
	seen := map[string]bool{}
	w.editInterfaces(listKey, func(object *model.Value) []*model.Value {
		key := identity(object) + meaning.EndpointOf(object).Minor()
		if seen[key] {
			w.note(Mended, object, "removed: an earlier interface says the same")
			return nil
		}
		seen[key] = true
		return []*model.Value{object}
	})
}
