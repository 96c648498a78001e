package convert

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

const listKey = "supportedInterfaces"

func gatherInterfaces(w *work) {
	root, listed := w.root(), meaning.Listed(w.doc)
	for _, e := range slices.Concat(root, listed) {
		if e.URL.Empty() {
			w.note(Warning, or(e.URL, e.Object), "no client can use this endpoint until someone fills in its url")
		}
	}
	w.hadList = len(listed) > 0
	if w.card.Layout == model.LayoutLegacy && len(meaning.CardVersions(w.doc)) == 0 {
		w.undeclared = "0.3" // the card has a key from before 0.3
	}
	list := w.doc.Get(listKey)
	switch {
	case len(root) == 0 && len(listed) == 0:
		w.refuse(nil, "the card has no endpoint, and one cannot be invented", `add "url" or "supportedInterfaces" with the agent's address`)
		return
	case len(listed) == 0:
		if !list.Empty() {
			w.lose(list, "it holds no interface")
		} else if list != nil {
			w.note(Mended, list, "it was empty")
		}
		if !w.for10() && root[0].Object == nil && !slices.ContainsFunc(root, w.closedTo03) {
			w.doc = w.doc.Without(listKey) // 0.3 to 0.3 needs no list
			return
		}
		w.doc = w.doc.With(listKey, model.NewArray(w.interfacesFrom(root, 0)...), "url", "additionalInterfaces")
	case (w.for03() || w.comparing || slices.Contains(w.stated(), "0.3")) && w.onlyRootSpeaks03(root, listed):
		added := w.interfacesFrom(root, len(list.Members))
		for i := range added {
			if meaning.EndpointOf(added[i]).Version == nil {
				added[i] = withVersion(added[i], "0.3")
			}
		}
		w.doc = w.doc.With(listKey, list.WithItems(append(list.Items(), added...)))
	case !w.for03():
		w.accountForRoot(root, listed, listKey+" says the same")
	}
	if !w.for03() {
		w.loseStrays()
		w.doc = w.doc.Without("url", "preferredTransport", "additionalInterfaces")
	}
}

// root returns the endpoints of the 0.3 layout. The "url": "" that Go serves when it
// finds no 0.3 interface is not one of them, unless the card has nothing better.
func (w *work) root() []meaning.Endpoint {
	root := meaning.Root(w.doc)
	hasURL := func(e meaning.Endpoint) bool { return !e.URL.Empty() }
	if len(root) > 0 && root[0].Object == nil && !hasURL(root[0]) && slices.ContainsFunc(slices.Concat(root, meaning.Listed(w.doc)), hasURL) {
		return root[1:]
	}
	return root
}

// onlyRootSpeaks03 is true of a card whose 0.3 clients work today through url alone.
func (w *work) onlyRootSpeaks03(root, listed []meaning.Endpoint) bool {
	cardVersions := meaning.CardVersions(w.doc)
	speaks03 := func(e meaning.Endpoint) bool {
		versions, _ := e.Versions(cardVersions)
		return slices.Contains(versions, "0.3")
	}
	return len(root) > 0 && root[0].URL.Str() != "" && speaks03(root[0]) && !slices.ContainsFunc(listed, speaks03)
}

// interfacesFrom turns the 0.3 endpoints into entries for the list, without exact repeats.
func (w *work) interfacesFrom(root []meaning.Endpoint, first int) (interfaces []*model.Value) {
	index := map[string]int{}
	for _, e := range root {
		object, source := e.Object, e.Object
		if object == nil {
			object, source = w.mainInterface(root, first), e.URL
		}
		if object.Get("protocolBinding") == nil {
			object = object.Renamed("transport", "protocolBinding")
		}
		key := identity(object) + or(object.Get(versionKey), model.NewString("")).JSON()
		i, repeated := index[key]
		if !repeated {
			i, index[key], interfaces = len(interfaces), len(interfaces), append(interfaces, object)
		}
		w.note(Moved, source, w.placeInList(first+i, ""))
	}
	return interfaces
}

// placeInList says where in the list a part of the 0.3 endpoints goes.
func (w *work) placeInList(index int, below string) string {
	path := fmt.Sprintf("/%s/%d%s", listKey, index, below)
	switch w.Target {
	case model.Layout10:
		return "to " + path
	case model.Layout03:
		return "kept for 0.3 clients; it stands at " + path + " until that list goes"
	}
	return "copied to " + path
}

// mainInterface returns the entry for url. Where additionalInterfaces repeats it with
// vendor keys, that is the entry, so that one endpoint does not become two.
func (w *work) mainInterface(root []meaning.Endpoint, at int) *model.Value {
	main := root[0]
	binding := main.Binding
	if binding.Empty() {
		binding = model.NewString(meaning.JSONRPC)
		w.fill("/preferredTransport", defaultBinding)
	} else {
		w.note(Moved, binding, w.placeInList(at, "/protocolBinding"))
	}
	address := addressOf(main)
	for _, e := range root[1:] {
		if addressOf(e) == address && e.Object.Get(versionKey) == nil && e.Tenant.Empty() && len(extrasOf(e.Object)) > 0 {
			return e.Object
		}
	}
	return model.NewObject(member("url", main.URL), member("protocolBinding", binding))
}

const defaultBinding = "JSONRPC, as 0.3 defines when it is absent"

// addressOf is [meaning.Endpoint.Address], except that values of the wrong type stay distinct.
func addressOf(e meaning.Endpoint) meaning.Address {
	const notText = "\xff" // no JSON string holds this byte
	address := e.Address()
	if !e.URL.Empty() && e.URL.Kind != model.String {
		address.URL = notText + e.URL.JSON()
	}
	if !e.Binding.Empty() && e.Binding.Kind != model.String {
		address.Binding = notText + e.Binding.JSON()
	}
	return address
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
	extras := extrasOf(object)
	slices.SortFunc(extras, func(a, b model.Member) int { return strings.Compare(a.Key, b.Key) })
	return fmt.Sprintf("%q", addressOf(meaning.EndpointOf(object))) + model.NewObject(extras...).JSON()
}

// accountForRoot reports how the 0.3 endpoints compare with the list, which wins.
// An endpoint that the list has too gets the note ifListed.
func (w *work) accountForRoot(root, listed []meaning.Endpoint, ifListed string) {
	type detail struct{ key, value string }
	known := map[meaning.Address]map[detail]bool{}
	for _, e := range listed {
		for _, address := range []meaning.Address{addressOf(e), {URL: addressOf(e).URL}} {
			details := known[address]
			if details == nil {
				details = map[detail]bool{}
				known[address] = details
			}
			for _, m := range e.Object.Members {
				details[detail{m.Key, m.Value.JSON()}] = true
			}
		}
	}
	for _, e := range root {
		address := addressOf(e)
		if e.Binding.Empty() {
			address.Binding = ""
		}
		details := known[address]
		if details == nil {
			w.loseEndpoint(e, "it is not in "+listKey+", which wins")
			continue
		}
		w.note(Moved, or(e.Object, e.URL), ifListed)
		if e.Object == nil && e.Binding != nil {
			w.note(Moved, e.Binding, ifListed)
		}
		for _, m := range e.Object.Entries() {
			if m.Value != e.URL && m.Value != e.Binding && !m.Value.Empty() && !details[detail{m.Key, m.Value.JSON()}] {
				w.lose(m.Value, "the entry in "+listKey+" wins")
			}
		}
	}
}

func (w *work) loseEndpoint(e meaning.Endpoint, why string) {
	why = describe(e) + ": " + why
	if e.Object != nil {
		w.lose(e.Object, why)
		return
	}
	w.lose(e.URL, why)
	if e.Binding != nil {
		w.lose(e.Binding, "it belongs to url, which is lost")
	}
}

func describe(e meaning.Endpoint) string {
	return cmp.Or(phrase.Shorten(e.BindingName(), 80), "the interface") + " at " + phrase.Quote(e.URL.Str())
}

// loseStrays reports the 0.3 endpoint fields that describe no endpoint.
func (w *work) loseStrays() {
	if root := w.root(); len(root) == 0 || root[0].Object != nil {
		if url := w.doc.Get("url"); url != nil {
			w.note(Mended, url, "it was empty, and the card's other interfaces take its place")
		}
		if transport := w.doc.Get("preferredTransport"); !transport.Empty() {
			w.lose(transport, "there is no url for it to describe")
		}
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
