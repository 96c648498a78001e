package sdk

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// An endpoint is an address as one client reads it.
type endpoint struct {
	entry                 *node // the interface, or the card itself for "url"
	url, binding, version member
}

// A member is one part of an endpoint. Its text can be the client's default for a missing value.
type member struct {
	text   string
	node   *node // nil if it is missing
	holder *node // the object that has it, or should have it
	key    string
}

func (m member) path() string { return m.holder.pathOf(m.node, m.key) }

// member reads one part of an endpoint, with the spellings that the client's parser tolerates.
func (r *run) member(holder *node, key string) member {
	return memberOf(holder, key, r.parser.keys)
}

func memberOf(holder *node, key string, keys spelling) member {
	found := holder.find(key, keys)
	return member{text: found.scalar(), node: found, holder: holder, key: key}
}

// or returns the member with a default for a value that is missing or null.
func (m member) or(text string) member {
	if !m.node.set() {
		m.text = text
	}
	return m
}

// eachEndpoint yields the endpoints that the client has read.
func (r *run) eachEndpoint(yield func(*endpoint) bool) {
	for i := range r.endpoints {
		if !yield(&r.endpoints[i]) {
			return
		}
	}
}

// listedEndpoints reads "supportedInterfaces".
func listedEndpoints(r *run) {
	list := r.find(r.root, "supportedInterfaces")
	if !list.is(model.Array) {
		return
	}
	for entry := range list.each {
		r.endpoints = append(r.endpoints, endpoint{
			entry:   entry,
			url:     r.member(entry, "url"),
			binding: r.member(entry, "protocolBinding"),
			version: r.member(entry, "protocolVersion"),
		})
	}
}

// rootEndpoints reads "url", and then "additionalInterfaces".
func rootEndpoints(r *run) {
	r.addRootEndpoints(r.parser.keys)
	first := &r.endpoints[0].binding
	if r.chooser.assumesJSONRPC && !r.parser.fillsDefaults {
		*first = first.or(jsonRPC)
		if first.text == "" && r.chooser.emptyIsMissing {
			first.text = jsonRPC
		}
	}
}

// onlyURL reads "url" alone.
func onlyURL(r *run) {
	r.addRootEndpoints(r.parser.keys)
	r.endpoints = r.endpoints[:1]
}

// addRootEndpoints reads "url" and "additionalInterfaces". The first endpoint is there even if "url" is missing.
func (r *run) addRootEndpoints(keys spelling) {
	version := memberOf(r.root, "protocolVersion", keys)
	add := func(entry *node, bindingKey string) {
		r.endpoints = append(r.endpoints, endpoint{
			entry:   entry,
			url:     memberOf(entry, "url", keys),
			binding: memberOf(entry, bindingKey, keys),
			version: version,
		})
	}
	add(r.root, "preferredTransport")
	if list := r.root.find("additionalInterfaces", keys); list.is(model.Array) {
		for entry := range list.each {
			add(entry, "transport")
		}
	}
}

// isBefore10 reports whether a version, as major.minor, is 0.x.
func isBefore10(minor string) bool { return strings.HasPrefix(minor, "0.") }

// declaredOnlyBefore10 reports whether the chosen endpoint says 0.x, and no other says more of the same address.
func (r *run) declaredOnlyBefore10(chosen *endpoint) bool {
	if !isBefore10(model.MinorVersion(chosen.version.text)) {
		return false
	}
	for _, e := range meaning.Listed(r.root.Value) {
		if e.URL.Str() == chosen.url.text && e.Minor() != "" && !isBefore10(e.Minor()) {
			return false
		}
	}
	return true
}

// declaredForJSONRPC reports whether the 0.3 layout offers JSON-RPC at the address of an endpoint.
func (r *run) declaredForJSONRPC(chosen *endpoint) bool {
	if chosen.binding.text == "" || meaning.Binding(chosen.binding.text) == jsonRPC {
		return true
	}
	return slices.ContainsFunc(meaning.Root(r.root.Value), func(e meaning.Endpoint) bool {
		return e.URL.Str() == chosen.url.text && e.BindingName() == jsonRPC
	})
}
