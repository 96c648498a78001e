package profile

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// jsReparse switches to a ProtoJSON parser for a card that the JS SDKs take for ProtoJSON.
func jsReparse(protoJSON *parser) func(*node) *parser {
	return func(root *node) *parser {
		if looksLikeProtoJSON(root.Value) {
			return protoJSON
		}
		return nil
	}
}

// looksLikeProtoJSON tests only the first scheme, and the first requirement of the card and of each skill.
func looksLikeProtoJSON(card *model.Value) bool {
	wrapsSecurity := func(holder *model.Value) bool {
		list := holder.Get("security")
		return list.Is(model.Array) && len(list.Members) > 0 && list.Members[0].Value.Get("schemes") != nil
	}
	if wrapsSecurity(card) {
		return true
	}
	if schemes := card.Get("securitySchemes"); schemes != nil && len(schemes.Members) > 0 {
		first := schemes.Members[0].Value
		for _, m := range schemes.Entries() {
			if m.Key == schemes.Members[0].Key {
				first = m.Value // A repeated key keeps its first place and takes its last value.
			}
		}
		if first.Kind >= model.Array && first.Get("type") == nil {
			return true
		}
	}
	skills := card.Get("skills")
	return skills.Is(model.Array) &&
		slices.ContainsFunc(skills.Members, func(skill model.Member) bool { return wrapsSecurity(skill.Value) })
}

// rawTypedSchemes hands schemes over unchecked, to code that expects the dialect of 0.3.
func rawTypedSchemes(r *run, scheme *node) {
	label := scheme.get("type")
	switch kind := kindLabelled(label); {
	case kind != nil:
		r.schemeBody(scheme, kind.flat)
	case label.set():
		r.lose(label.path(), "knows no security scheme of the type "+phrase.Quote(label.scalar()))
	default:
		r.lose(scheme.path(), `cannot tell the kind of a security scheme without "type"`)
	}
}

// untypedSchemes hands schemes over as plain JSON, from which only a wrapper can be recovered.
func untypedSchemes(r *run, scheme *node) {
	r.untyped = true
	for _, kind := range schemeKinds {
		if scheme.find(kind.wrapper, alsoSnakeCase).set() {
			return
		}
	}
	r.lose(scheme.path(), `cannot make out a security scheme without a wrapper such as "httpAuthSecurityScheme"`)
}

// jsConvertedSchemes converts wrapped schemes to the types of 0.3.
func jsConvertedSchemes(r *run, scheme *node) {
	if scheme.Kind == model.Null {
		r.isSchemeObject(scheme)
		return
	}
	if r.wrappers(scheme) == 0 {
		why := "takes this card for ProtoJSON, and then needs a wrapper in every security scheme"
		r.refuse(scheme, jsUnsupportedScheme.Template, why)
		return
	}
	body := r.find(scheme, "oauth2SecurityScheme")
	if !body.set() || r.find(scheme, "apiKeySecurityScheme").set() || r.find(scheme, "httpAuthSecurityScheme").set() {
		return
	}
	switch flows := r.find(body, "flows"); {
	case !flows.set():
		r.fail(fault{kind: noFlow, at: body, key: "flows", error: jsCannotRead.with("undefined", "flow")})
	case r.knownFlows(flows) == 0:
		r.fail(fault{kind: noFlow, at: flows, error: jsUnsupportedFlows.Template})
	}
}

// jsOrder puts first the faults of the ProtoJSON reader, which ends before the conversion to 0.3 starts.
func jsOrder(a, b fault) int {
	step := func(f fault) int {
		if f.kind == wrongType {
			return 0
		}
		return 1
	}
	return step(a) - step(b)
}

// jsWords words the one fault of the ProtoJSON reader, which is null in place of a record.
func jsWords(_ *run, faults []fault) string {
	switch want := faults[0].want; want {
	case &anyScheme:
		return jsCannotRead.with("null", schemeKinds[0].wrapper)
	case &additionalShape:
		return jsCannotRead.with("null", "url")
	default:
		return jsCannotRead.with("null", want.fields[0].key)
	}
}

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

// truthy reports whether JavaScript takes a value for true.
func truthy(n *node) bool {
	switch {
	case !n.set():
		return false
	case n.Kind == model.Number:
		return strings.Trim(model.Digits(n.Text), "0") != ""
	}
	return n.Kind >= model.Array || n.Kind == model.String && n.Text != "" || n.True()
}

// jsString returns the text that JavaScript makes of a value.
func jsString(n *node) string {
	switch {
	case n == nil:
		return "undefined"
	case n.Kind == model.Null:
		return "null"
	case n.Kind == model.Object:
		return "[object Object]"
	case n.Kind != model.Array:
		return n.Text
	}
	items := make([]string, len(n.Members))
	for item := range n.each {
		if item.set() {
			items[item.index] = jsString(item)
		}
	}
	return strings.Join(items, ",")
}

// jsStringifiesEndpoints turns lists and objects into text: fetch does so with an address, and the ProtoJSON reader
// with every member.
func (r *run) jsStringifiesEndpoints() {
	stringify := func(m *member) {
		if m.node.is(model.Array) || m.node.is(model.Object) {
			m.text = jsString(m.node)
		}
	}
	for i := range r.endpoints {
		e := &r.endpoints[i]
		stringify(&e.url)
		if r.parser.fillsDefaults {
			stringify(&e.binding)
			stringify(&e.version)
		} else if e.version.node.set() && !truthy(e.version.node) {
			e.version.text = "" // 0 and false count as no version.
		}
	}
}

// jsTranslates finds what the translation of a 0.3 card trips over, in the order in which it does.
func jsTranslates(r *run) {
	card := r.root
	if list := card.get("additionalInterfaces"); list.is(model.Array) {
		r.jsMaps(list, "", "url")
	} else if list.set() {
		printed := jsNotAFunction.with("compat.additionalInterfaces?.map")
		r.fail(fault{kind: wrongType, at: list, want: &texts, error: printed})
	}
	capabilities := card.get("capabilities")
	if capabilities == nil || capabilities.Kind < model.Array {
		r.jsRequires(card, "capabilities", &capabilitiesShape, jsRequired.with("agentCard.capabilities"))
	}
	r.jsMaps(capabilities.get("extensions"), "compat.extensions", "uri")
	if schemes := card.get("securitySchemes"); schemes.is(model.String) && truthy(schemes) {
		// The SDK takes each character for a scheme.
		r.fail(fault{kind: wrongType, at: schemes, want: &freeObject, error: jsUnsupportedOldScheme.with("undefined")})
	}
	for scheme := range card.get("securitySchemes").each {
		if !r.skips(scheme) {
			r.jsTranslatesScheme(scheme)
		}
	}
	r.jsTranslatesRequirements(card)
	for _, key := range [...]string{"defaultInputModes", "defaultOutputModes", "skills"} {
		if !card.get(key).is(model.Array) {
			r.jsRequires(card, key, &texts, jsRequiredArray.with("agentCard."+key))
		}
	}
	for _, skill := range r.guardedSkills {
		r.jsTranslatesSkill(skill)
	}
	r.jsMaps(card.get("signatures"), "compat.signatures", "protected")
}

func (r *run) jsRequires(holder *node, key string, want *shape, printed string) {
	if member := holder.get(key); member != nil {
		r.fail(fault{kind: wrongType, at: member, want: want, error: printed})
	} else {
		r.fail(fault{kind: missingKey, at: holder, key: key, error: printed})
	}
}

// jsMaps checks a list of records that the SDK maps, reading firstKey of each.
func (r *run) jsMaps(list *node, expression, firstKey string) {
	if !list.is(model.Array) {
		if truthy(list) {
			r.fail(fault{kind: wrongType, at: list, want: &texts, error: jsNotAFunction.with(expression + ".map")})
		}
		return
	}
	for item := range list.each {
		if !item.set() {
			r.fail(fault{kind: wrongType, at: item, want: &freeObject, error: jsCannotRead.with("null", firstKey)})
		}
	}
}

// jsSpreads checks a value that the SDK copies item by item, which works for a string too.
func (r *run) jsSpreads(list *node, expression string) {
	if list.Kind != model.Array && list.Kind != model.String {
		r.fail(fault{kind: wrongType, at: list, want: &texts, error: jsNotIterable.with(expression)})
	}
}

func (r *run) jsTranslatesSkill(skill *node) {
	switch {
	case !skill.isItem():
	case !skill.set():
		r.fail(fault{kind: wrongType, at: skill, want: &skillShape, error: jsCannotRead.with("null", "id")})
	case skill.Kind != model.Object:
		r.fail(fault{kind: wrongType, at: skill, want: &skillShape, error: jsRequiredArray.with("skill.tags")})
	case !skill.get("tags").is(model.Array):
		r.jsRequires(skill, "tags", &texts, jsRequiredArray.with("skill.tags"))
	}
	for _, key := range [...]string{"examples", "inputModes", "outputModes"} {
		if list := skill.get(key); truthy(list) {
			r.jsSpreads(list, "compat."+key)
		}
	}
	r.jsTranslatesRequirements(skill)
}

func (r *run) jsTranslatesRequirements(holder *node) {
	list := holder.get("security")
	if !list.is(model.Array) {
		r.jsMaps(list, "compat.security", "")
		return
	}
	for requirement := range list.each {
		if !requirement.set() {
			r.fail(fault{kind: wrongType, at: requirement, want: &freeObject, error: jsNullEntries.Template})
		}
		for scopes := range requirement.each {
			if !r.skips(scopes) {
				r.jsSpreads(scopes, "scopes")
			}
		}
	}
}

func (r *run) jsTranslatesScheme(scheme *node) {
	label := scheme.get("type")
	flows := scheme.get("flows")
	switch kind := kindLabelled(label); {
	case !scheme.set():
		r.fail(fault{kind: wrongType, at: scheme, want: &anyScheme, error: jsCannotRead.with("null", "type")})
	case label == nil:
		r.fail(fault{kind: noSchemeType, at: scheme, error: jsUnsupportedOldScheme.with("undefined")})
	case kind == nil:
		r.fail(fault{kind: unknownSchemeType, at: label, error: jsUnsupportedOldScheme.with(jsString(label))})
	case kind.flat != &oauthShape:
	case flows == nil:
		printed := jsCannotRead.with("undefined", "authorizationCode")
		r.fail(fault{kind: noFlow, at: scheme, key: "flows", error: printed})
	case !flows.set():
		r.fail(fault{kind: noFlow, at: flows, error: jsCannotRead.with("null", "authorizationCode")})
	case !slices.ContainsFunc(flowsShape.fields, func(f field) bool { return r.knows(&f) && truthy(flows.get(f.key)) }):
		r.fail(fault{kind: noFlow, at: flows, error: jsNoFlow.Template})
	}
}

// jsTranslatedSchemes records what is lost of a scheme that [jsTranslates] lets through.
func jsTranslatedSchemes(r *run, scheme *node) {
	if kind := kindLabelled(scheme.get("type")); kind != nil {
		r.schemeBody(scheme, kind.flat)
	}
}

func jsCompatEndpoints(r *run) {
	if r.parser.reads == in10 {
		listedEndpoints(r)
		return
	}
	r.addRootEndpoints(exact)
	for i := range r.endpoints {
		if e := &r.endpoints[i]; i > 0 || !truthy(e.version.node) {
			e.version.text = "0.3"
			e.version.node = nil
		}
	}
	r.endpoints[0].binding = r.endpoints[0].binding.or(jsonRPC)
}

// jsCrashes finds the interfaces that break the factory.
func jsCrashes(r *run) {
	if !r.parser.fillsDefaults {
		jsCrashesOnRawCard(r)
	}
	if chosen := r.pick(); chosen != nil && chosen.url.text == "" && r.bindingOf(chosen) == grpc {
		why := `finds no address in "url"`
		r.harm(Harm{Outcome: NoClient, Path: chosen.url.path(), Error: jsEmptyTarget.Template, Why: why})
	}
}

// jsCrashesOnRawCard finds the values of the wrong type in a card that was not read as ProtoJSON.
func jsCrashesOnRawCard(r *run) {
	crash := func(path, printed, why string) { r.harm(Harm{Outcome: NoClient, Path: path, Error: printed, Why: why}) }
	if list := r.root.get("additionalInterfaces"); r.parser.reads == in03 && list.set() && list.Kind != model.Array {
		if r.profile.chooser.speaks03 == nil {
			printed := jsNotAFunction.with("additionalInterfaces.map") + " or its return value is not iterable"
			crash(list.path(), printed, `needs a list for "additionalInterfaces"`)
		}
	}
	if list := r.root.get("supportedInterfaces"); r.parser.reads == in10 && list.set() && list.Kind != model.Array {
		printed := jsNotIterable.with("interfaces")
		if list.Kind == model.String && list.Text != "" { // The SDK takes each character for an interface.
			printed = jsCannotRead.with("undefined", "toUpperCase")
		} else if list.Kind == model.String {
			printed = jsNotAFunction.with("interfaces.map") + " or its return value is not iterable"
		}
		crash(list.path(), printed, `needs a list for "supportedInterfaces"`)
	}
	for _, e := range r.endpoints {
		switch binding := e.binding.node; {
		case !e.entry.set():
			crash(e.entry.path(), jsCannotRead.with("null", e.binding.key), "crashes on an interface that is null")
		case binding.is(model.String), e.entry == r.root && !binding.set():
		case binding.set():
			crash(binding.path(), jsNotAFunction.with("key.toUpperCase"), `needs a string for "`+e.binding.key+`"`)
		default:
			absence := "undefined"
			if binding != nil {
				absence = "null"
			}
			why := `crashes on an interface without "` + e.binding.key + `"`
			crash(e.binding.path(), jsCannotRead.with(absence, "toUpperCase"), why)
		}
	}
	chosen := r.pick()
	if chosen == nil {
		return
	}
	version := chosen.version.node
	if r.profile.chooser.speaks03 != nil && truthy(version) && !version.is(model.String) {
		crash(version.path(), jsNotAFunction.with("version.trim"), `needs a string for "protocolVersion"`)
	}
	const needsAddress = `needs a string for "url"`
	switch url := chosen.url.node; {
	case url.is(model.String), r.bindingOf(chosen) == jsonRPC:
	case r.bindingOf(chosen) == grpc:
		crash(chosen.url.path(), jsChannelTarget.Template, needsAddress)
	case url.set():
		crash(chosen.url.path(), jsNotAFunction.with("options.endpoint.replace"), needsAddress)
	default:
		crash(chosen.url.path(), jsCannotRead.with(jsString(url), "replace"), needsAddress)
	}
}

// jsExact is the rank of the one version that JS prefers.
const jsExact = 2

func jsRank(version string) int {
	if version == "1.0" {
		return jsExact
	}
	return 1
}

// jsSpeaks03 is true of no version, and of those from 0.3 up to 1.0. Only the digits at the start of a part count.
func jsSpeaks03(version string) bool {
	version = strings.TrimSpace(version)
	major, minor, _ := strings.Cut(version, ".")
	leadingNumber := func(part string) (int, bool) {
		return wholeNumber(part[:len(part)-len(strings.TrimLeft(part, "0123456789"))])
	}
	majorNumber, hasMajor := leadingNumber(major)
	minorNumber, _ := leadingNumber(minor)
	return version == "" || hasMajor && majorNumber == 0 && minorNumber >= 3
}

func jsNoMatch(r *run) string { return jsNoTransport.with(strings.Join(r.bindings, ",")) }

// jsDials follows the WHATWG parser, which takes "$" and braces in a host.
func jsDials(url string) (Outcome, string) {
	scheme, authority := splitURL(strings.TrimSpace(url))
	host, port := hostAndPort(authority)
	if scheme == "" || authority != "" && (host == "" || strings.ContainsAny(host, " <>^|") || !isPort(port)) {
		return BadURL, jsBadURL.with(url)
	}
	return "", ""
}
