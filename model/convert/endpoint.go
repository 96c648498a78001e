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

// describe names an endpoint in a note, by its binding and its URL.
func describe(e meaning.Endpoint) string {
	return cmp.Or(phrase.Shorten(e.BindingName(), 80), "the interface") + " at " + phrase.Quote(e.URL.Str())
}

// editInterfaces replaces each interface object under a key by those that edit returns.
func (c *conversion) editInterfaces(key string, edit func(*model.Value) []*model.Value) {
	list := c.doc.Get(key)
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
	c.doc = c.doc.With(key, list.WithItems(items))
}

// loseEndpoint reports an interface as lost or, for the main endpoint of 0.3, both url and preferredTransport.
func (c *conversion) loseEndpoint(e meaning.Endpoint, why string) {
	why = describe(e) + ": " + why
	if e.Object != nil {
		c.lose(e.Object, why)
		return
	}
	c.lose(e.URL, why)
	if e.Binding != nil {
		c.lose(e.Binding, "it belongs to url, which is lost")
	}
}

// loseStrays reports the 0.3 endpoint fields that describe no endpoint.
func (c *conversion) loseStrays() {
	if root := c.root(); len(root) == 0 || root[0].Object != nil {
		if url := c.doc.Get("url"); url != nil {
			c.note(Mended, url, "it was empty, and the card's other interfaces take its place")
		}
		if transport := c.doc.Get("preferredTransport"); !transport.Empty() {
			c.lose(transport, "there is no url for it to describe")
		}
	}
	c.loseNonObjects(c.doc.Get("additionalInterfaces"))
}

// loseNonObjects reports whatever in a list of interfaces is not an interface.
func (c *conversion) loseNonObjects(list *model.Value) {
	if !list.Empty() && list.Kind != model.Array {
		c.lose(list, "it is not a list of interfaces")
	}
	for _, item := range list.Items() {
		if item.Kind != model.Object {
			c.lose(item, brief(item)+" is not an interface")
		}
	}
}
