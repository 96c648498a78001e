package sdk

import (
	"cmp"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// Python 1.x rewrites the 0.3 keys of a card before it parses the card. This file says when each step applies, what it
// makes of the card, and what it trips over. The parser walks the card as it was written, so that each fault has a
// path in that card.

// RewrittenByPython names the first 0.3 part of a card that Python 1.x rewrites in a way that matters, or returns "".
// The function matters is given the card as each step alone leaves it. Python must not reject the card.
func RewrittenByPython(card *model.Card, matters func(doc *model.Value) bool) string {
	r := &run{sharedCard: newSharedCard(card, nil)}
	switch {
	case pythonMovesFlag(r.root) && matters(withNewFlag(card.Doc)):
		return `"supportsAuthenticatedExtendedCard"`
	case pythonFallsBack(r.root) && matters(r.withInterfaceList()):
		return `"url"`
	case matters(withNewRequirements(card.Doc)):
		return `"security"`
	case matters(withWrappedSchemes(card.Doc)):
		return `the schemes that have a "type"`
	}
	return ""
}

// pythonRewrites finds what the rewriting trips over, since it checks no types.
func pythonRewrites(r *run) {
	card := r.root
	capabilities := card.get("capabilities")
	if pythonMovesFlag(card) && capabilities != nil && capabilities.Kind != model.Object {
		r.refuse(capabilities, "", `crashes on "capabilities" that are not an object`)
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
			label := scheme.get("type")
			if r.pythonCalls(scheme, "pop") && label.set() && label.Kind >= model.Array {
				why := "crashes on " + label.Kind.String() + ` for the "type" of a security scheme`
				r.refuse(label, fill(pythonUnhashable, pythonType(label)), why)
			}
		}
	}
}

// pythonMovesFlag reports whether Python 1.x moves the 0.3 flag for an extended card into "capabilities".
func pythonMovesFlag(root *node) bool {
	hasNewFlag := root.get("capabilities").get("extendedAgentCard") != nil
	return !hasNewFlag && pythonTruthy(root.get("supportsAuthenticatedExtendedCard"))
}

func withNewFlag(doc *model.Value) *model.Value {
	others := cmp.Or(doc.Get("capabilities"), model.NewObject()).Without("extended_agent_card")
	return doc.With("capabilities", others.With("extendedAgentCard", model.NewBool(true)))
}

// pythonFallsBack reports whether Python 1.x makes interfaces from the 0.3 layout.
func pythonFallsBack(root *node) bool {
	return root.get("supportedInterfaces") == nil && pythonTruthy(root.get("url"))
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
	for e := range r.eachEndpoint {
		if e.version.node == nil {
			e.version.text = "0.3.0"
		}
	}
}

// withInterfaceList returns the card with Python's endpoints as its "supportedInterfaces".
func (r *run) withInterfaceList() *model.Value {
	pythonEndpoints(r)
	var entries []*model.Value
	for e := range r.eachEndpoint {
		entry := wrap("url", model.NewString(e.url.text))
		entry = entry.With("protocolBinding", model.NewString(e.binding.text))
		entries = append(entries, entry.With("protocolVersion", model.NewString(e.version.text)))
	}
	return r.root.Without("supported_interfaces").With("supportedInterfaces", model.NewArray(entries...))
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

// pythonWrapsSecurity reports whether Python 1.x turns the "security" of a card or a skill into "securityRequirements".
func pythonWrapsSecurity(holder *model.Value) bool {
	return holder.Get("security").Set() && holder.Get("securityRequirements") == nil
}

// withNewRequirements rewrites the "security" of the card and of each skill.
func withNewRequirements(doc *model.Value) *model.Value {
	wrapScopes := func(_ string, scopes *model.Value) *model.Value { return wrap("list", scopes) }
	wrapRequirement := func(_ string, needs *model.Value) *model.Value { return wrap("schemes", needs.Map(wrapScopes)) }
	rewrite := func(_ string, holder *model.Value) *model.Value {
		if !pythonWrapsSecurity(holder) {
			return holder
		}
		wrapped := holder.Get("security").Map(wrapRequirement)
		return holder.Without("security_requirements").With("securityRequirements", wrapped)
	}
	if skills := doc.Get("skills"); skills != nil {
		doc = doc.With("skills", skills.Map(rewrite))
	}
	return rewrite("", doc)
}

// pythonRewritesRequirements checks the "security" that the rewriting takes from a card or a skill.
func (r *run) pythonRewritesRequirements(holder *node, owner *shape) {
	list := holder.get("security")
	if !pythonWrapsSecurity(holder.Value) || !r.pythonIterates(list, "items") {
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

// withWrappedSchemes gives each scheme that has a known "type" a new wrapper, which drops any wrapper that it had.
func withWrappedSchemes(doc *model.Value) *model.Value {
	schemes := doc.Get("securitySchemes")
	if schemes == nil {
		return doc
	}
	return doc.With("securitySchemes", schemes.Map(func(_ string, scheme *model.Value) *model.Value {
		kind := kindLabelled(scheme.Get("type").Str())
		if kind == nil {
			return scheme
		}
		if location := scheme.Get("in"); location != nil {
			scheme = scheme.With("location", location)
		}
		return wrap(kind.wrapper, scheme)
	}))
}

// wrap returns an object with one member.
func wrap(key string, inner *model.Value) *model.Value {
	return model.NewObject(model.Member{Key: key, Value: inner})
}

// pythonSchemes reads a scheme as [withWrappedSchemes] leaves it.
func pythonSchemes(r *run, scheme *node) {
	kind := kindLabelled(scheme.Get("type").Str())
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

// pythonTruthy reports whether Python takes a value for true.
func pythonTruthy(n *node) bool { return truthy(n) && !n.Empty() }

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
