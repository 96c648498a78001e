package convert_test

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/a2a-cardscope/cardscope/model"
)

// An author writes random cards. Free text is unique, so that it can be looked for in the output.
type author struct {
	t      *rapid.T
	layout model.Layout
	messy  bool // it uses every wrong spelling that has one meaning, and vendor keys
	serial int

	names   []string            // of the schemes
	accepts map[string][]string // by scheme name, the credentials that satisfy it
}

// A sample is a card with what its author meant by its security: the card's first, then each skill's.
type sample struct {
	doc   *model.Value
	gates []gate
}

var layouts = []model.Layout{model.Layout03, model.Layout10, model.LayoutDual, model.LayoutLegacy}

func drawCard(t *rapid.T, layout model.Layout, messy bool) sample {
	a := &author{t: t, layout: layout, messy: messy, accepts: map[string][]string{}}
	return a.card()
}

func pick[T comparable](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "pick") }

func (a *author) count(least, most int) int { return rapid.IntRange(least, most).Draw(a.t, "count") }
func (a *author) maybe() bool               { return rapid.Bool().Draw(a.t, "maybe") }
func (a *author) slips() bool               { return a.messy && a.count(0, 4) == 4 }
func (a *author) has03() bool               { return a.layout != model.Layout10 }
func (a *author) has10() bool               { return a.layout == model.Layout10 || a.layout == model.LayoutDual }

func (a *author) unique(prefix string) string {
	a.serial++
	return prefix + strconv.Itoa(a.serial)
}

func (a *author) text() *model.Value {
	return str(a.unique(pick(a.t, "text ", "marée ", "潮 \"q\" ")))
}
func (a *author) link() *model.Value { return str(a.unique("https://tide.invalid/")) }

func (a *author) optional(v *model.Value) *model.Value {
	switch {
	case a.maybe():
		return v
	case a.slips():
		return null()
	}
	return nil
}

func (a *author) flag() *model.Value {
	if a.slips() {
		return str(pick(a.t, "true", "False"))
	}
	return model.NewBool(a.maybe())
}

// record is an object that the protocol defines, so its keys may be misspelled and joined by others.
func (a *author) record(members ...model.Member) *model.Value {
	members = object(members...).Members
	if a.slips() {
		for i := range members {
			members[i].Key = snake(members[i].Key)
		}
	}
	if a.slips() {
		members = append(members, kv(a.unique("x-vendor"), object(kv("snake_key", a.text()), kv("n", number("1.50")))))
	}
	if a.slips() && len(members) > 1 {
		members = rapid.Permutation(members).Draw(a.t, "order")
	}
	return object(members...)
}

func (a *author) card() sample {
	members := []model.Member{kv("name", a.text()), kv("description", a.text()), kv("version", a.text())}
	members = append(members, a.endpoints()...)
	extended := a.optional(a.flag())
	capabilities := []model.Member{kv("streaming", a.optional(a.flag())), kv("extensions", a.optional(list(a.record(
		kv("uri", a.link()),
		kv("params", object(kv("max_wait", number("1e3")), kv("none", null()), kv("note", a.text()))),
	))))}
	if a.has03() {
		capabilities = append(capabilities, kv("stateTransitionHistory", a.optional(a.flag())))
		members = append(members, kv("supportsAuthenticatedExtendedCard", extended))
	}
	if a.has10() {
		capabilities = append(capabilities, kv("extendedAgentCard", extended))
	}
	if a.slips() {
		members = append(members, kv("supportsExtendedAgentCard", a.flag()))
	}
	members = append(members, kv("capabilities", a.record(capabilities...)), kv("securitySchemes", a.schemes()))
	security, cardGate := a.security()
	if a.layout == model.LayoutLegacy && a.maybe() {
		security = append(security, a.authentication(&cardGate))
	}
	gates := []gate{cardGate}
	var skills []*model.Value
	for range a.count(1, 2) {
		security, skillGate := a.security()
		skill := []model.Member{
			kv("id", a.text()),
			kv("name", a.text()),
			kv("description", a.text()),
			kv("tags", list(a.text())),
		}
		skills, gates = append(skills, a.record(append(skill, security...)...)), append(gates, skillGate)
	}
	modes := list(str("text/plain"))
	if a.slips() {
		modes = str("text/plain")
	}
	return sample{a.record(slices.Concat(members, security, []model.Member{
		kv("iconUrl", a.optional(a.link())),
		kv("provider", a.optional(a.record(kv("organization", a.text()), kv("url", a.link())))),
		kv("defaultInputModes", modes), kv("defaultOutputModes", modes), kv("skills", list(skills...)),
		kv("signatures", a.optional(list(a.record(kv("protected", a.text()), kv("signature", a.text()))))),
	})...), gates}
}

func (a *author) endpoints() (members []model.Member) {
	var addresses [][2]*model.Value
	for range a.count(1, 3) {
		url, binding := a.link(), pick(a.t, "JSONRPC", "GRPC", "HTTP+JSON", "https://tide.invalid/binding")
		if len(addresses) > 0 && a.maybe() {
			url = addresses[0][0]
		}
		if a.slips() {
			binding = pick(a.t, "jsonrpc", "json-rpc", "gRPC", "REST")
		}
		addresses = append(addresses, [2]*model.Value{url, str(binding)})
	}
	if a.has03() {
		members = a.root(addresses)
	}
	if !a.has10() {
		return members
	}
	versions := []string{"1.0"}
	if a.layout == model.LayoutDual || a.maybe() {
		versions = append(versions, "0.3")
	}
	var interfaces []*model.Value
	for _, version := range versions {
		for _, address := range addresses {
			url, key, written := address[0], "protocolBinding", str(version)
			if a.slips() {
				url, key = pick(a.t, url, a.link()), pick(a.t, key, "transport")
				written = pick(a.t, nil, str(version+".0"), number(version), str("0.2.5"), str("1.0"))
			}
			var tenant *model.Value
			if version == "1.0" || a.messy {
				tenant = a.optional(str("harbour"))
			}
			interfaces = append(
				interfaces,
				a.record(kv("url", url), kv(key, address[1]), kv("tenant", tenant), kv("protocolVersion", written)),
			)
		}
	}
	return append(members, kv("supportedInterfaces", list(interfaces...)))
}

func (a *author) root(addresses [][2]*model.Value) []model.Member {
	version, transport := str("0.3.0"), addresses[0][1]
	switch {
	case a.layout == model.LayoutLegacy:
		version = pick(a.t, str("0.2.5"), str("0.1"))
	case a.slips():
		version = pick(a.t, nil, str("0.3"), str("1.0"), number("0.3"))
	}
	if transport.Text == "JSONRPC" {
		transport = a.optional(transport)
	}
	var additional []*model.Value
	for _, address := range addresses[a.count(0, 1):] {
		additional = append(additional, a.record(kv("url", address[0]), kv("transport", address[1])))
	}
	members := []model.Member{
		kv("protocolVersion", version),
		kv("url", addresses[0][0]),
		kv("preferredTransport", transport),
	}
	if len(additional) > 0 {
		members = append(members, kv("additionalInterfaces", list(additional...)))
	}
	return members
}

func (a *author) schemes() *model.Value {
	var schemes []model.Member
	// Some names are those that the converter gives to new schemes, or keys that mean something elsewhere.
	pool := []string{"oauth", "oauth_clientCredentials", "bearer", "api_key", "apiKeySecurityScheme", "schemes", "a/b"}
	a.names = rapid.Permutation(pool).Draw(a.t, "names")[:a.count(0, 4)]
	for _, name := range a.names {
		schemes = append(schemes, kv(name, a.scheme(name)))
	}
	if len(schemes) == 0 {
		return nil
	}
	return object(schemes...)
}

var wrappers = map[string]string{
	"apiKey": "apiKeySecurityScheme", "http": "httpAuthSecurityScheme", "oauth2": "oauth2SecurityScheme",
	"openIdConnect": "openIdConnectSecurityScheme", "mutualTLS": "mtlsSecurityScheme",
}

func (a *author) scheme(name string) *model.Value {
	kind := pick(a.t, "oauth2", "oauth2", "apiKey", "http", "openIdConnect", "mutualTLS")
	body := object(kv("description", a.optional(a.text())))
	switch kind {
	case "oauth2":
		body = body.With("flows", a.flows(name))
	case "apiKey":
		body = body.With("location", str("header")).With("name", str(a.unique("X-Key")))
		a.accepts[name] = []string{body.Get("name").Text}
	case "http":
		body = body.With("scheme", str(pick(a.t, "bearer", "basic", "digest")))
		a.accepts[name] = []string{body.Get("scheme").Text}
	case "openIdConnect":
		body = body.With("openIdConnectUrl", a.link())
		a.accepts[name] = []string{body.Get("openIdConnectUrl").Text}
	default:
		a.accepts[name] = []string{certificate}
	}
	flat := append([]model.Member{kv("type", str(kind))}, body.Renamed("location", "in").Members...)
	wrapped := kv(wrappers[kind], a.record(body.Members...))
	form := a.layout
	if a.slips() {
		form = pick(a.t, model.Layout03, model.Layout10, model.LayoutDual, "JS", "Go")
	}
	switch form {
	case "JS":
		return object(kv("scheme", object(kv("$case", str(wrapped.Key)), kv("value", wrapped.Value))))
	case "Go":
		return object(append(flat, kv(kind, body))...)
	case model.Layout10:
		return a.record(wrapped)
	case model.LayoutDual:
		return a.record(append(flat, wrapped)...)
	}
	return a.record(flat...)
}

var flowURLs = map[string][]string{
	"authorizationCode": {"authorizationUrl", "tokenUrl"}, "clientCredentials": {"tokenUrl"},
	"implicit": {"authorizationUrl"}, "password": {"tokenUrl"}, "deviceCode": {"deviceAuthorizationUrl", "tokenUrl"},
}

func (a *author) flows(name string) *model.Value {
	kinds, most := slices.Sorted(maps.Keys(flowURLs)), 1
	if !a.has10() && !a.messy {
		kinds = slices.DeleteFunc(kinds, func(kind string) bool { return kind == "deviceCode" })
	}
	if !a.has10() || a.slips() {
		most = 3
	}
	var flows []model.Member
	for _, kind := range rapid.Permutation(kinds).Draw(a.t, "flows")[:a.count(1, most)] {
		var flow, scopes []model.Member
		for _, key := range flowURLs[kind] {
			flow = append(flow, kv(key, a.link()))
		}
		a.accepts[name] = append(a.accepts[name], flow[0].Value.Text)
		for _, scope := range a.scopes() {
			scopes = append(scopes, kv(scope, a.text()))
		}
		if kind == "authorizationCode" && a.has10() {
			flow = append(flow, kv("pkceRequired", a.optional(a.flag())))
		}
		flows = append(flows, kv(kind, a.record(append(flow, kv("scopes", object(scopes...)))...)))
	}
	return object(flows...)
}

func (a *author) scopes() []string {
	return slices.DeleteFunc([]string{"tide_read", "tide_write"}, func(string) bool { return a.maybe() })
}

// security returns the requirement lists of a card or a skill.
func (a *author) security() (members []model.Member, meant gate) {
	meant = gate{a.accepts, a.alternatives()}
	if len(meant.alternatives) == 0 && a.maybe() {
		return nil, meant
	}
	old, current := a.has03(), a.has10()
	if a.slips() {
		old, current = pick(a.t, true, false), pick(a.t, true, false)
	}
	if old || !current {
		written := meant.alternatives
		if current && len(written) > 0 && a.slips() {
			written = a.alternatives() // the lists disagree, and the 1.0 one counts
		}
		members = append(members, kv("security", a.requirements(written, false)))
	}
	if current {
		members = append(members, kv("securityRequirements", a.requirements(meant.alternatives, true)))
	}
	return members, meant
}

func (a *author) alternatives() (alternatives []needs) {
	names := a.names
	if a.slips() {
		names = append(
			slices.Clone(names),
			"oauth_implicit",
			"basic",
		) // undeclared, and what a new scheme might be called
	}
	for range a.count(0, min(3, 2*len(names))) {
		alternative := needs{}
		for range pick(a.t, 1, 1, 2, 3, 1, 0) {
			alternative[pick(a.t, names...)] = a.scopes()
		}
		alternatives = append(alternatives, alternative)
	}
	return alternatives
}

func (a *author) requirements(alternatives []needs, wrap bool) *model.Value {
	var items []*model.Value
	for _, alternative := range alternatives {
		wrapped, bare := wrap, !wrap
		if a.slips() {
			wrapped = a.maybe()
			bare = !wrapped || a.maybe()
		}
		var entries []model.Member
		for _, name := range slices.Sorted(maps.Keys(alternative)) {
			scopes := list()
			for _, scope := range alternative[name] {
				scopes = list(append(scopes.Items(), str(scope))...)
			}
			switch {
			case bare:
			case scopes.Empty() && a.maybe():
				scopes = object()
			default:
				scopes = object(kv("list", scopes))
			}
			entries = append(entries, kv(name, scopes))
		}
		switch {
		case wrapped && len(entries) > 1 && a.slips():
			items = append(items, object(kv("schemes", object(entries[0])), kv("schemes", object(entries[1:]...))))
		case wrapped:
			items = append(items, a.record(kv("schemes", object(entries...))))
		default:
			items = append(items, object(entries...))
		}
	}
	return list(items...)
}

// authentication returns the key of 0.1, which counts only on a card without requirements.
func (a *author) authentication(meant *gate) model.Member {
	var names []*model.Value
	legacy := gate{accepts: map[string][]string{}}
	for range a.count(1, 2) {
		name := pick(a.t, "Bearer", "basic", "none", "OAuth2")
		names = append(names, str(name))
		switch name {
		case "none":
			legacy.alternatives = append(legacy.alternatives, needs{})
		case "Bearer", "basic":
			legacy.accepts[name], legacy.alternatives = []string{
				strings.ToLower(name),
			}, append(legacy.alternatives, needs{name: nil})
		}
	}
	if len(meant.alternatives) == 0 {
		*meant = legacy
	}
	return kv("authentication", object(kv("schemes", list(names...)), kv("credentials", a.optional(a.text()))))
}
