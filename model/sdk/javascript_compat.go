package sdk

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// jsTranslate picks the parser of the option legacyCompat: one that translates a 0.3 card, or the usual one.
func jsTranslate(usual, translating *parser) func(*node) *parser {
	return func(root *node) *parser {
		list := root.get("supportedInterfaces")
		version := root.get("protocolVersion")
		switch {
		case list.is(model.Array) && len(list.Members) > 0:
			return usual
		case list == nil && root.get("url").is(model.String),
			root.get("preferredTransport") != nil,
			root.get("additionalInterfaces") != nil,
			root.get("supportsAuthenticatedExtendedCard") != nil,
			version.is(model.String) && jsSpeaks03(version.Text):
			return translating
		}
		return usual
	}
}

// jsTranslates finds what the translation of a 0.3 card trips over, in the order in which it does.
func jsTranslates(r *run) {
	card := r.root
	if list := card.get("additionalInterfaces"); list.is(model.Array) {
		r.jsMaps(list, "", "url")
	} else if list.set() {
		printed := fill(jsNotAFunction, "compat.additionalInterfaces?.map")
		r.jsTrips(list, texts, printed)
	}
	capabilities := card.get("capabilities")
	if capabilities == nil || capabilities.Kind < model.Array {
		r.jsRequires(card, "capabilities", capabilitiesShape, fill(jsRequired, "agentCard.capabilities"))
	}
	r.jsMaps(capabilities.get("extensions"), "compat.extensions", "uri")
	r.jsTranslatesSchemes(card.get("securitySchemes"))
	r.jsTranslatesRequirements(card)
	for _, key := range [...]string{"defaultInputModes", "defaultOutputModes", "skills"} {
		if !card.get(key).is(model.Array) {
			r.jsRequires(card, key, texts, fill(jsRequiredArray, "agentCard."+key))
		}
	}
	for skill := range card.get("skills").each {
		r.jsTranslatesSkill(skill)
	}
	r.jsMaps(card.get("signatures"), "compat.signatures", "protected")
}

// jsTrips records that the translation fails with an error, on a value that does not have the shape that it needs.
func (r *run) jsTrips(at *node, want *shape, printed string) {
	r.fail(fault{kind: wrongType, at: at, want: want, error: printed})
}

// jsRequires records that a member which the translation needs is missing, or has the wrong type.
func (r *run) jsRequires(holder *node, key string, want *shape, printed string) {
	if member := holder.get(key); member != nil {
		r.jsTrips(member, want, printed)
	} else {
		r.fail(fault{kind: missingKey, at: holder, key: key, error: printed})
	}
}

// jsMaps checks a list of records that the SDK maps, reading firstKey of each.
func (r *run) jsMaps(list *node, expression, firstKey string) {
	if !list.is(model.Array) {
		if truthy(list) {
			r.jsTrips(list, texts, fill(jsNotAFunction, expression+".map"))
		}
		return
	}
	for item := range list.each {
		if !item.set() {
			r.jsTrips(item, freeObject, fill(jsCannotRead, "null", firstKey))
		}
	}
}

// jsSpreads checks a value that the SDK copies item by item, which works for a string too.
func (r *run) jsSpreads(list *node, expression string) {
	if list.Kind != model.Array && list.Kind != model.String {
		r.jsTrips(list, texts, fill(jsNotIterable, expression))
	}
}

// jsTranslatesSkill finds what the translation of one skill trips over.
func (r *run) jsTranslatesSkill(skill *node) {
	switch {
	case !skill.isItem():
	case !skill.set():
		r.jsTrips(skill, skillShape, fill(jsCannotRead, "null", "id"))
	case skill.Kind != model.Object:
		r.jsTrips(skill, skillShape, fill(jsRequiredArray, "skill.tags"))
	case !skill.get("tags").is(model.Array):
		r.jsRequires(skill, "tags", texts, fill(jsRequiredArray, "skill.tags"))
	}
	for _, key := range [...]string{"examples", "inputModes", "outputModes"} {
		if list := skill.get(key); truthy(list) {
			r.jsSpreads(list, "compat."+key)
		}
	}
	r.jsTranslatesRequirements(skill)
}

// jsTranslatesRequirements finds what the translation trips over in the "security" of a card or a skill.
func (r *run) jsTranslatesRequirements(holder *node) {
	list := holder.get("security")
	if !list.is(model.Array) {
		r.jsMaps(list, "compat.security", "")
		return
	}
	for requirement := range list.each {
		if !requirement.set() {
			r.jsTrips(requirement, freeObject, jsNullEntries)
		}
		for scopes := range requirement.each {
			if !r.skips(scopes) {
				r.jsSpreads(scopes, "scopes")
			}
		}
	}
}

// jsTranslatesSchemes finds what the translation trips over in "securitySchemes".
func (r *run) jsTranslatesSchemes(schemes *node) {
	if schemes.is(model.String) && truthy(schemes) {
		// The SDK takes each character for a scheme.
		r.jsTrips(schemes, freeObject, fill(jsUnsupportedOldScheme, "undefined"))
	}
	for scheme := range schemes.each {
		if !r.skips(scheme) {
			r.jsTranslatesScheme(scheme)
		}
	}
}

// jsTranslatesScheme finds what the translation of one security scheme trips over.
func (r *run) jsTranslatesScheme(scheme *node) {
	label := scheme.get("type")
	flows := scheme.get("flows")
	kind := kindLabelled(label.scalar())
	switch {
	case !scheme.set():
		r.jsTrips(scheme, anyScheme, fill(jsCannotRead, "null", "type"))
	case label == nil:
		r.fail(fault{kind: noSchemeType, at: scheme, error: fill(jsUnsupportedOldScheme, "undefined")})
	case kind == nil:
		r.fail(fault{kind: unknownSchemeType, at: label, error: fill(jsUnsupportedOldScheme, jsString(label))})
	case kind.flat != oauthShape:
	case flows == nil:
		printed := fill(jsCannotRead, "undefined", "authorizationCode")
		r.fail(fault{kind: noFlow, at: scheme, key: "flows", error: printed})
	case !flows.set():
		r.fail(fault{kind: noFlow, at: flows, error: fill(jsCannotRead, "null", "authorizationCode")})
	case !slices.ContainsFunc(flowsShape.fields, func(f *field) bool { return r.knows(f) && truthy(flows.get(f.key)) }):
		r.fail(fault{kind: noFlow, at: flows, error: jsNoFlow})
	}
}

// jsTranslatedSchemes records what is lost of a scheme that [jsTranslates] lets through.
func jsTranslatedSchemes(r *run, scheme *node) {
	if kind := kindLabelled(scheme.Get("type").Str()); kind != nil {
		r.schemeBody(scheme, kind.flat)
	}
}

// jsCompatEndpoints reads the layout that the chosen parser is for. A translated card defaults to JSONRPC and 0.3.
func jsCompatEndpoints(r *run) {
	if r.parser.reads == in10 {
		listedEndpoints(r)
		return
	}
	r.addRootEndpoints(exact)
	for e := range r.eachEndpoint {
		if e.entry != r.root || !truthy(e.version.node) {
			e.version.text = "0.3"
			e.version.node = nil
		}
	}
	r.endpoints[0].binding = r.endpoints[0].binding.or(jsonRPC)
}

// jsSpeaks03 is true of no version, and of those from 0.3 up to 1.0. Only the digits at the start of a part count.
func jsSpeaks03(version string) bool {
	version = strings.TrimSpace(version)
	major, minor, _ := strings.Cut(version, ".")
	leadingNumber := func(part string) (int, bool) {
		suffix := strings.TrimLeft(part, "0123456789")
		return wholeNumber(strings.TrimSuffix(part, suffix))
	}
	majorNumber, hasMajor := leadingNumber(major)
	minorNumber, _ := leadingNumber(minor)
	return version == "" || hasMajor && majorNumber == 0 && minorNumber >= 3
}
