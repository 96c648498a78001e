package sdk

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// pythonTruthy reports whether Python takes a value for true.
func pythonTruthy(n *node) bool { return truthy(n) && !n.Empty() }

// pythonFallsBack reports whether Python 1.x makes interfaces from the 0.3 layout.
func pythonFallsBack(root *node) bool {
	return root.get("supportedInterfaces") == nil && pythonTruthy(root.get("url"))
}

// pythonRewrites follows the rewriting of 0.3 fields, which checks no types.
func pythonRewrites(r *run) {
	card := r.root
	capabilities := card.get("capabilities")
	if pythonTruthy(card.get("supportsAuthenticatedExtendedCard")) && capabilities != nil {
		if capabilities.Kind != model.Object {
			r.fail(fault{kind: oddity, at: capabilities, why: `crashes on "capabilities" that are not an object`})
		}
	}
	if pythonFallsBack(card) {
		r.pythonRewritesEndpoints()
	}
	r.pythonRewritesRequirements(card, cardShape)
	skills := card.get("skills")
	if skills != nil && r.pythonIterates(skills, "pop") {
		for skill := range skills.each {
			if r.pythonCalls(skill, "pop") {
				r.pythonRewritesRequirements(skill, skillShape)
			}
		}
	}
	schemes := card.get("securitySchemes")
	if pythonTruthy(schemes) && r.pythonCalls(schemes, "values") {
		for scheme := range schemes.each {
			r.pythonCalls(scheme, "pop")
		}
	}
}

// pythonRewritesEndpoints checks the values that the rewriting copies from the 0.3 layout into interfaces.
func (r *run) pythonRewritesEndpoints() {
	checkText := func(holder *node, keys ...string) {
		for _, key := range keys {
			if member := holder.get(key); member.set() {
				r.value(member, text, interfaceShape)
			}
		}
	}
	checkText(r.root, "url", "preferredTransport", "protocolVersion")
	list := r.root.get("additionalInterfaces")
	if pythonTruthy(list) && r.pythonIterates(list, "get") {
		for entry := range list.each {
			if r.pythonCalls(entry, "get") {
				checkText(entry, "url", "transport")
			}
		}
	}
}

// pythonRewritesRequirements follows the rewriting of "security" to "securityRequirements", in a card or a skill.
func (r *run) pythonRewritesRequirements(holder *node, owner *shape) {
	list := holder.get("security")
	if !list.set() || holder.get("securityRequirements") != nil || !r.pythonIterates(list, "items") {
		return
	}
	for requirement := range list.each {
		if !r.pythonCalls(requirement, "items") {
			continue
		}
		for scopes := range requirement.each {
			if scopes.set() {
				r.value(scopes, bareScopesShape, owner)
			}
		}
	}
}

// pythonIterates reports whether a value is a list. Looping over a string or an object yields strings,
// which lack the method that the loop calls.
func (r *run) pythonIterates(n *node, method string) bool {
	crash := fault{kind: oddity, at: n}
	switch {
	case n.Kind == model.Array:
		return true
	case n.Kind != model.String && n.Kind != model.Object:
		crash.error = fill(pythonNotIterable, pythonType(n))
	case n.Empty():
		return false
	default:
		crash.error = fill(pythonNoAttribute, "str", method)
	}
	crash.why = "crashes on " + n.Kind.String() + " for " + phrase.Quote(n.key) + ", where it expects a list"
	r.fail(crash)
	return false
}

// pythonCalls reports whether a value is an object, and so has the method of a dictionary.
func (r *run) pythonCalls(n *node, method string) bool {
	if n.Kind == model.Object {
		return true
	}
	printed := fill(pythonNoAttribute, pythonType(n), method)
	if n.Kind == model.Array && method == "pop" {
		printed = pythonListPop
	}
	r.refuse(n, printed, "crashes on "+n.Kind.String()+" where it expects an object")
	return false
}

// parseDictCoerces takes a string, or a list of strings, for a record.
// The parser loops over them as keys that it does not know.
func parseDictCoerces(n *node, want *shape) bool {
	if want.kind != aRecord && want.kind != aScheme {
		return false
	}
	return n.Kind == model.String || n.Kind == model.Array && pythonKnownKey(n, want) == nil
}

// pythonKnownKey returns the first item of a list that is not an unknown key of a record.
func pythonKnownKey(list *node, record *shape) *node {
	for item := range list.each {
		f, how := record.match(item.Text)
		if item.Kind != model.String || f != nil && f.only != in03 && how != anyCase {
			return item
		}
	}
	return nil
}

// pythonSchemes wraps a scheme that has a known "type" anew, which drops any wrapper that it had.
func pythonSchemes(r *run, scheme *node) {
	kind := kindLabelled(scheme.get("type"))
	switch {
	case scheme.parent.key != "securitySchemes":
		wrappedSchemes(r, scheme)
	case scheme.Kind != model.Object: // the rewriting has crashed on it
	case kind == nil:
		wrappedSchemes(r, scheme)
	default:
		record := kind.wrapped
		if scheme.get("in") != nil {
			record = kind.flat
		}
		losses := len(r.losses)
		r.schemeBody(scheme, record)
		if len(r.losses) > losses && r.find(scheme, kind.wrapper).set() {
			r.losses = r.losses[:losses]
			why := `goes by "type" and drops the wrapper, so it reads the security scheme as empty`
			r.lose(scheme.get("type").path(), why)
		}
	}
}

// pythonEndpoints reads "supportedInterfaces", or else the 0.3 layout with the defaults that the rewriting gives it.
func pythonEndpoints(r *run) {
	if !pythonFallsBack(r.root) {
		listedEndpoints(r)
		return
	}
	r.addRootEndpoints(exact)
	if binding := &r.endpoints[0].binding; binding.node == nil {
		binding.text = jsonRPC
	}
	for _, e := range r.endpoints {
		if e.version.node == nil {
			e.version.text = "0.3.0"
		}
	}
}
