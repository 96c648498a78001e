package sdk

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// jsReparse switches to a ProtoJSON parser for a card that the JS SDKs take for ProtoJSON.
func jsReparse(protoJSON *parser) func(*node) *parser {
	return func(root *node) *parser {
		if JSTakesForProtoJSON(root.Value) {
			return protoJSON
		}
		return nil
	}
}

// JSTakesForProtoJSON reports whether the resolvers of the JS SDKs take a card for ProtoJSON. They test only the first
// scheme, and the first requirement of the card and of each skill.
func JSTakesForProtoJSON(card *model.Value) bool {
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
	kind := kindLabelled(label.scalar())
	switch {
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
		r.refuse(scheme, jsUnsupportedScheme, why)
		return
	}
	body := r.find(scheme, "oauth2SecurityScheme")
	if !body.set() || r.find(scheme, "apiKeySecurityScheme").set() || r.find(scheme, "httpAuthSecurityScheme").set() {
		return
	}
	flows := r.find(body, "flows")
	switch {
	case !flows.set():
		r.fail(fault{kind: noFlow, at: body, key: "flows", error: fill(jsCannotRead, "undefined", "flow")})
	case r.knownFlows(flows) == 0:
		r.fail(fault{kind: noFlow, at: flows, error: jsUnsupportedFlows})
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
	case anyScheme:
		return fill(jsCannotRead, "null", schemeKinds[0].wrapper)
	case additionalShape:
		return fill(jsCannotRead, "null", "url")
	default:
		return fill(jsCannotRead, "null", want.fields[0].key)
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
	for e := range r.eachEndpoint {
		stringify(&e.url)
		if r.parser.fillsDefaults {
			stringify(&e.binding)
			stringify(&e.version)
		} else if e.version.node.set() && !truthy(e.version.node) {
			e.version.text = "" // 0 and false count as no version.
		}
	}
}

// jsCrashes finds the interfaces that break the factory.
func jsCrashes(r *run) {
	if !r.parser.fillsDefaults {
		jsCrashesOnRawCard(r)
	}
	chosen := r.pick()
	if chosen != nil && chosen.url.text == "" && r.bindingOf(chosen) == grpc {
		why := `finds no address in "url"`
		r.crash(chosen.url.path(), jsEmptyTarget, why)
	}
}

// jsCrashesOnRawCard finds the values of the wrong type in a card that was not read as ProtoJSON.
func jsCrashesOnRawCard(r *run) {
	r.jsCrashesOnLists()
	for e := range r.eachEndpoint {
		r.jsCrashesOnBinding(e)
	}
	if chosen := r.pick(); chosen != nil {
		r.jsCrashesOnChoice(chosen)
	}
}

// jsCrashesOnLists finds a list of interfaces that is not a list.
func (r *run) jsCrashesOnLists() {
	const orNotIterable = " or its return value is not iterable"
	isNoList := func(n *node) bool { return n.set() && n.Kind != model.Array }
	additional := r.root.get("additionalInterfaces")
	if r.parser.reads == in03 && isNoList(additional) && r.chooser.speaks03 == nil {
		printed := fill(jsNotAFunction, "additionalInterfaces.map") + orNotIterable
		r.crash(additional.path(), printed, `needs a list for "additionalInterfaces"`)
	}
	supported := r.root.get("supportedInterfaces")
	if r.parser.reads != in10 || !isNoList(supported) {
		return
	}
	var printed string
	switch {
	case supported.Kind != model.String:
		printed = fill(jsNotIterable, "interfaces")
	case supported.Text == "":
		printed = fill(jsNotAFunction, "interfaces.map") + orNotIterable
	default: // The SDK takes each character for an interface.
		printed = fill(jsCannotRead, "undefined", "toUpperCase")
	}
	r.crash(supported.path(), printed, `needs a list for "supportedInterfaces"`)
}

// jsCrashesOnBinding finds an interface whose binding cannot be put in upper case, because it is no string.
func (r *run) jsCrashesOnBinding(e *endpoint) {
	binding := e.binding.node
	key := e.binding.key
	switch {
	case !e.entry.set():
		r.crash(e.entry.path(), fill(jsCannotRead, "null", key), "crashes on an interface that is null")
	case binding.is(model.String):
	case e.entry == r.root && !binding.set(): // "preferredTransport" has a default.
	case binding.set():
		r.crash(binding.path(), fill(jsNotAFunction, "key.toUpperCase"), `needs a string for "`+key+`"`)
	default:
		printed := fill(jsCannotRead, jsString(binding), "toUpperCase")
		r.crash(e.binding.path(), printed, `crashes on an interface without "`+key+`"`)
	}
}

// jsCrashesOnChoice finds a version or an address that is no string, in the interface that the client has chosen.
func (r *run) jsCrashesOnChoice(chosen *endpoint) {
	version := chosen.version.node
	if r.chooser.speaks03 != nil && truthy(version) && !version.is(model.String) {
		r.crash(version.path(), fill(jsNotAFunction, "version.trim"), `needs a string for "protocolVersion"`)
	}
	url := chosen.url.node
	var printed string
	switch {
	case url.is(model.String), r.bindingOf(chosen) == jsonRPC:
		return
	case r.bindingOf(chosen) == grpc:
		printed = jsChannelTarget
	case url.set():
		printed = fill(jsNotAFunction, "options.endpoint.replace")
	default:
		printed = fill(jsCannotRead, jsString(url), "replace")
	}
	r.crash(chosen.url.path(), printed, `needs a string for "url"`)
}

// jsExact is the rank of the one version that JS prefers.
const jsExact = 2

// jsRank prefers exactly "1.0", and skips no version.
func jsRank(version string) int {
	if version == "1.0" {
		return jsExact
	}
	return 1
}

func jsNoMatch(r *run) string { return fill(jsNoTransport, strings.Join(r.bindings, ",")) }

// jsDials follows the WHATWG parser, which takes "$" and braces in a host.
func jsDials(url string) (Outcome, string) {
	scheme, authority := splitURL(strings.TrimSpace(url))
	host, port := hostAndPort(authority)
	if scheme == "" || authority != "" && (host == "" || strings.ContainsAny(host, " <>^|") || !isPort(port)) {
		return BadURL, fill(jsBadURL, url)
	}
	return "", ""
}
