package signature

import (
	"bytes"
	"cmp"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// rewrittenByPython names a 0.3 part of the card that Python 1.1.0's resolver rewrites, so that its verifier
// checks other bytes than [PrunedPython]. It returns "" if there is none. Those bytes are not among the forms,
// because a card whose 1.0 keys were replaced or changed after signing would verify under them.
func (s *Set) rewrittenByPython() string {
	signed := s.Get(PrunedPython).Bytes
	doc := s.card.Doc.Without("signatures")
	changesPayload := func(rewrite func(*model.Value) *model.Value) bool {
		r := &reducer{Payload: &Payload{Form: PrunedPython}, generation: schema.Gen10, prunes: true}
		reduced := r.message(rewrite(doc), schema.Gen10.Definition().Card)
		return !bytes.Equal(appendPython(nil, reduced, true), signed)
	}
	switch {
	case changesPayload(withNewFlag):
		return `"supportsAuthenticatedExtendedCard"`
	case changesPayload(withInterfaceList):
		return `"url"`
	case changesPayload(withNewRequirements):
		return `"security"`
	case changesPayload(withWrappedSchemes):
		return `the schemes that have a "type"`
	}
	return ""
}

// truthy reports whether Python takes a JSON value for true.
func truthy(v *model.Value) bool {
	if v.Is(model.Number) {
		number, _ := strconv.ParseFloat(v.Text, 64) // canonicalizable has checked it
		return number != 0
	}
	return v.True() || !v.Is(model.Bool) && !v.Empty()
}

// withNewFlag moves the 0.3 flag for an extended card into capabilities, as Python's resolver does.
func withNewFlag(doc *model.Value) *model.Value {
	const oldKey = "supportsAuthenticatedExtendedCard"
	capabilities := doc.Get("capabilities")
	if capabilities == nil {
		capabilities = model.NewObject()
	}
	if !truthy(doc.Get(oldKey)) || !capabilities.Is(model.Object) || capabilities.Get("extendedAgentCard") != nil {
		return doc
	}
	capabilities = capabilities.Without("extended_agent_card").With("extendedAgentCard", model.NewBool(true))
	return doc.Without(oldKey).With("capabilities", capabilities)
}

// withInterfaceList adds the list that Python builds from "url" when "supportedInterfaces" is absent.
func withInterfaceList(doc *model.Value) *model.Value {
	if doc.Get("supportedInterfaces") != nil || !truthy(doc.Get("url")) {
		return doc
	}
	entry := func(url, binding *model.Value) *model.Value {
		return model.NewObject(
			model.Member{Key: "url", Value: cmp.Or(url, model.NewString(""))},
			model.Member{Key: "protocolBinding", Value: cmp.Or(binding, model.NewString(""))},
			model.Member{Key: "protocolVersion", Value: cmp.Or(doc.Get("protocolVersion"), model.NewString("0.3.0"))},
		)
	}
	preferred := cmp.Or(doc.Get("preferredTransport"), model.NewString(meaning.JSONRPC))
	entries := []*model.Value{entry(doc.Get("url"), preferred)}
	for _, additional := range doc.Get("additionalInterfaces").Items() {
		entries = append(entries, entry(additional.Get("url"), additional.Get("transport")))
	}
	return doc.Without("supported_interfaces").With("supportedInterfaces", model.NewArray(entries...))
}

// withNewRequirements turns each "security" into "securityRequirements", as Python's resolver does.
func withNewRequirements(doc *model.Value) *model.Value {
	if skills := doc.Get("skills"); skills.Is(model.Array) {
		wrapped := skills.Map(func(_ string, skill *model.Value) *model.Value { return wrapSecurity(skill) })
		doc = doc.With("skills", wrapped)
	}
	return wrapSecurity(doc)
}

// wrapSecurity rewrites the "security" of a card or a skill.
func wrapSecurity(owner *model.Value) *model.Value {
	old := owner.Get("security")
	if !old.Is(model.Array) || owner.Get("securityRequirements") != nil {
		return owner
	}
	wrap := func(key string, inner *model.Value) *model.Value {
		return model.NewObject(model.Member{Key: key, Value: inner})
	}
	wrapScopes := func(_ string, scopes *model.Value) *model.Value { return wrap("list", scopes) }
	wrapped := old.Map(func(_ string, requirement *model.Value) *model.Value {
		return wrap("schemes", requirement.Map(wrapScopes))
	})
	return owner.Without("security", "security_requirements").With("securityRequirements", wrapped)
}

// withWrappedSchemes turns each scheme that has a "type" into its 1.0 form, as Python's resolver does.
func withWrappedSchemes(doc *model.Value) *model.Value {
	if schemes := doc.Get("securitySchemes"); schemes.Is(model.Object) {
		return doc.With("securitySchemes", schemes.Map(wrapScheme))
	}
	return doc
}

// wrapScheme builds a scheme's wrapper from its 0.3 half, whether or not it has a wrapper already.
func wrapScheme(_ string, scheme *model.Value) *model.Value {
	for _, kind := range schema.SchemeKinds() {
		if kind.Type != scheme.Get("type").Str() {
			continue
		}
		body := scheme
		if location := body.Get("in"); location != nil {
			body = body.With("location", location)
		}
		return model.NewObject(model.Member{Key: kind.Wrapper, Value: body})
	}
	return scheme
}
