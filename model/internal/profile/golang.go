package profile

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// goOrder puts first the faults inside types that unmarshal themselves. Those end the decoding at once,
// whereas encoding/json keeps any other fault until it has reached the end.
func goOrder(a, b fault) int {
	deferred := func(f fault) int {
		for n := f.at; n != nil; n = n.parent {
			if n.field != nil && (n.field.key == "securitySchemes" || n.field.key == "securityRequirements") {
				return 0
			}
		}
		return 1
	}
	// The wrappers of the schemes are counted once all schemes have been decoded.
	counted := func(f fault) int {
		if f.kind == noWrapper || f.kind == severalWrappers {
			return 1
		}
		return 0
	}
	place := func(f fault) int32 {
		n := f.at
		for n.parent != nil && n.parent.parent != nil {
			n = n.parent
		}
		return n.index
	}
	return cmp.Or(
		cmp.Compare(deferred(a), deferred(b)),
		cmp.Compare(place(a), place(b)),
		cmp.Compare(counted(a), counted(b)),
	)
}

// goReplaces reports whether the client is Go's, and a later entry of a map takes the place of this one.
func (r *run) goReplaces(entry *node) bool { return r.parser.keys == anyCase && entry.replaced }

// labelOf returns the "type" of a scheme. Go decodes every repeat of the key, so one of the wrong JSON type decides.
func (r *run) labelOf(scheme *node) *node {
	if r.parser.keys == anyCase {
		for member := range scheme.each {
			if strings.EqualFold(member.key, "type") && member.set() && member.Kind != model.String {
				return member
			}
		}
	}
	return r.find(scheme, "type")
}

// goChecksRepeats finds the faults in the repeats of a wrapper, which Go decodes although it keeps only one.
func (r *run) goChecksRepeats(scheme *node, kind *schemeKind, kept *node) {
	if r.parser.keys != anyCase || kept == nil {
		return
	}
	losses := len(r.losses)
	for member := range scheme.each {
		if member != kept && member.set() && strings.EqualFold(member.key, kind.wrapper) {
			r.schemeBody(member, kind.wrapped)
		}
	}
	r.losses = r.losses[:losses]
}

// goNames holds the names that one Go parser gives its types, where the parsers differ.
type goNames struct {
	card, skill                   string
	schemes, requirement, version string
	skillType                     string
}

var (
	go03Names = goNames{
		card: "AgentCard", skill: "AgentSkill", skillType: "a2a.AgentSkill", version: "string",
		schemes: "json.RawMessage", requirement: "a2a.SecurityRequirements",
	}
	go2Names = goNames{
		card: "AgentCard", skill: "AgentSkill", skillType: "a2a.AgentSkill", version: "a2a.ProtocolVersion",
		schemes: "a2a.securityScheme",
	}
	goCompatNames = goNames{
		card: "agentCardCompat", skill: "agentSkill", skillType: "a2av0.agentSkill", version: "a2a.ProtocolVersion",
		schemes: "json.RawMessage", requirement: "a2av0.securityRequirements",
	}
)

func (g *goNames) words(_ *run, faults []fault) string {
	switch f := faults[0]; f.kind {
	case noSchemeType:
		return goUnknownType.with("")
	case unknownSchemeType:
		if f.at.Kind != model.String {
			return g.cannotUnmarshal(fault{at: f.at, want: &text})
		}
		return goUnknownType.with(f.at.Text)
	case noWrapper:
		return goNoWrapper.with(f.at.key, keysOf(f.at))
	case severalWrappers:
		return goSeveralWrappers.with(f.at.key, strconv.Itoa(f.count))
	case noFlow:
		if f.key != "" {
			return goNoFlow.with("")
		}
		return goNoFlow.with(keysOf(f.at))
	case severalFlows:
		return goFlowCount.with(strconv.Itoa(f.count))
	default:
		return g.cannotUnmarshal(f)
	}
}

// keysOf lists keys in the card's order. Go lists them in a random one.
func keysOf(n *node) string {
	keys := make([]string, 0, 8)
	for member := range n.each {
		if !member.replaced && !member.isItem() {
			keys = append(keys, member.key)
		}
	}
	return strings.Join(keys, " ")
}

// cannotUnmarshal names the innermost struct that the outermost decoder has entered, and then every field on the way.
func (g *goNames) cannotUnmarshal(f fault) string {
	owner := g.card
	var fields []string
	inner := false // a type's own UnmarshalJSON has taken over
	for _, n := range f.at.lineage() {
		if n.isItem() || n.isTableKey() {
			continue
		}
		key := n.key
		if n.field != nil {
			key = n.field.key
		}
		if record := n.parent.matchedTo; !inner && record == &skillShape {
			owner = g.skill
			if g == &goCompatNames && key != "security" {
				fields = append(fields, "AgentSkill")
			}
		} else if !inner && record != nil && record != &cardShape {
			owner = record.name
		}
		if g == &goCompatNames && n.parent.matchedTo == &additionalShape {
			owner = "agentInterface"
		}
		if g == &goCompatNames && inner && !slices.Contains(fields, "oauth2SecurityScheme") &&
			(key == "flows" && n != f.at || n.parent.matchedTo == &flowsShape) {
			continue // the flows of a typed scheme are decoded one by one
		}
		fields = append(fields, key)
		inner = inner || key == "securitySchemes" || key == "securityRequirements"
	}
	found := [...]string{"null", "bool", "number", "string", "array", "object"}[f.at.Kind]
	want := g.typeOf(f.want)
	switch last := fields[len(fields)-1]; {
	case last == "in" && g == &go03Names:
		want = "a2a.APIKeySecuritySchemeIn"
	case last == "in", last == "location":
		want = "a2a.APIKeySecuritySchemeLocation"
	case f.want == &flowsShape && g == &goCompatNames && !slices.Contains(fields, "oauth2SecurityScheme"):
		want = "map[a2a.OAuthFlowName]json.RawMessage"
	case f.want == &flowsShape && g != &go03Names:
		want = "a2a.oauthFlows"
	case f.want == &oauthShape && g != &go03Names:
		want = "a2a.oauth2"
	}
	return goCannotUnmarshal.with(found, owner+"."+strings.Join(fields, "."), want)
}

func (g *goNames) typeOf(s *shape) string {
	switch {
	case s == &versionName:
		return g.version
	case s == &skillShape:
		return g.skillType
	case s == &eitherScopesShape:
		return "a2a.securityScopeListJSON"
	case s == &freeObject:
		return "map[string]interface {}"
	case s.name == "SecurityRequirement" && s.kind == aTable:
		return g.requirement
	case s.name == "SecurityRequirement":
		return "a2a.securityRequirements"
	case s == &anyScheme && g == &go2Names:
		return g.schemes
	case s == &anyScheme && g == &go03Names:
		return "a2a.typedScheme"
	case s == &anyScheme:
		return "a2av0.schemeType"
	case s == &openIDShape:
		return "a2a.OpenIDConnectSecurityScheme"
	case s == &additionalShape && g == &goCompatNames:
		return "a2av0.agentInterface"
	case s.item == &eitherScopesShape:
		return "map[a2a.SecuritySchemeName]a2a.securityScopeList"
	case s.name != "":
		return "a2a." + s.name
	case s.item == &anyScheme:
		return "map[a2a.SecuritySchemeName]" + g.schemes
	case s.item == &interfaceShape:
		return "[]*a2a.AgentInterface"
	case s.kind == aList:
		return "[]" + g.typeOf(s.item)
	case s.kind == aTable:
		return "map[string]" + g.typeOf(s.item)
	case s.kind == aFlag:
		return "bool"
	}
	return "string"
}

// goCompatSchemes goes by "type" if there is one, and otherwise by the first wrapper.
func goCompatSchemes(r *run, scheme *node) {
	if r.goReplaces(scheme) || !r.isSchemeObject(scheme) {
		return
	}
	label := r.labelOf(scheme)
	if label.set() && label.Kind != model.String {
		r.fail(fault{kind: unknownSchemeType, at: label})
		return
	}
	losses := len(r.losses)
	wrappers := r.wrappers(scheme)
	switch kind := kindLabelled(label); {
	case kind != nil:
		r.losses = r.losses[:losses] // the wrappers had to parse, but they are not used
		// A member named after the type, as this SDK's own servers write it, replaces the members beside it.
		if inner := r.find(scheme, kind.label); inner.set() && kind.flat != &oauthShape {
			r.value(scheme, kind.flat, &anyScheme)
			r.schemeBody(inner, kind.wrapped)
			return
		}
		r.goCompatBody(scheme, kind.flat)
	case label.scalar() != "":
		r.fail(fault{kind: unknownSchemeType, at: label, error: goUnknownType.with(strconv.Quote(label.Text))})
	case wrappers == 0:
		printed := goUnknownScheme.with(strconv.Quote(phrase.Shorten(r.source(scheme), maxQuoted)))
		r.refuse(scheme, printed, `needs a "type" or a wrapper in every security scheme`)
	}
}

// goCompatBody reads a typed scheme. Its "flows" must have exactly one key, whether or not that names a flow.
func (r *run) goCompatBody(scheme *node, record *shape) {
	flows := r.find(scheme, "flows")
	count := 0
	for flow := range flows.each {
		if !flow.replaced {
			count++
		}
	}
	switch {
	case record != &oauthShape, flows.set() && flows.Kind != model.Object:
		r.schemeBody(scheme, record)
	case flows == nil:
		r.fail(fault{kind: noFlow, at: scheme, key: "flows", error: goFlowCount.with("0")})
	case count == 0:
		r.fail(fault{kind: noFlow, at: flows, error: goFlowCount.with("0")})
	case count > 1:
		r.fail(fault{kind: severalFlows, at: flows, count: count})
	default:
		only := &flows.children()[0]
		if _, how := flowsShape.match(only.key); how != exact {
			r.fail(fault{kind: noFlow, at: flows, error: goUnknownFlow.with(only.key, only.key)})
		}
		r.value(scheme, record, &anyScheme)
	}
}

// goCompatEndpoints falls back to the 0.3 layout, without a default binding and without repeats of "url".
func goCompatEndpoints(r *run) {
	if listedEndpoints(r); len(r.endpoints) > 0 {
		return
	}
	r.addRootEndpoints(anyCase)
	main := r.endpoints[0].url.text
	r.endpoints = slices.DeleteFunc(r.endpoints, func(e endpoint) bool {
		if e.entry == r.root {
			return main == "" || e.binding.text == ""
		}
		return e.url.text == main
	})
	for i := range r.endpoints {
		r.endpoints[i].version.text = cmp.Or(r.endpoints[i].version.text, "0.3")
	}
}

// goMajor returns the major version by the rules of Go's modules, or -1.
func goMajor(version string) int {
	version = strings.TrimPrefix(version, "v")
	if end := strings.IndexAny(version, "-+"); end >= 0 {
		if strings.Count(version[:end], ".") != 2 || end == len(version)-1 {
			return -1
		}
		version = version[:end]
	}
	if strings.Count(version, ".") > 2 {
		return -1
	}
	major := -1
	for part := range strings.SplitSeq(version, ".") {
		number, ok := wholeNumber(part)
		if !ok || len(part) > 1 && part[0] == '0' {
			return -1
		}
		if major < 0 {
			major = number
		}
	}
	return major
}

func goRank(version string) int {
	if goMajor(version) == 1 {
		return 1
	}
	return 0
}

func goCompatRank(version string) int {
	if goSpeaks03(version) {
		return 1
	}
	return 2 * goRank(version)
}

func goSpeaks03(version string) bool { return goMajor(version) == 0 }

func goCrashes(r *run) {
	for _, e := range r.endpoints {
		if !e.entry.set() && e.binding.key == "protocolBinding" {
			r.harm(Harm{NoClient, e.entry.path(), goPanic.Template, "crashes on an interface that is null"})
		}
	}
}

// goOpens parses the address of an HTTP+JSON or gRPC interface. That of JSON-RPC waits for the first call.
func goOpens(e *endpoint) string {
	if e.binding.text == grpc {
		// A target that does not parse is tried again behind the default scheme.
		_, asWritten := url.Parse(e.url.text)
		if _, err := url.Parse("dns:///" + e.url.text); err != nil && asWritten != nil {
			return goCannotConnect.with(e.url.text, err.Error())
		}
	}
	if e.binding.text != rest {
		return ""
	}
	if _, err := url.Parse(e.url.text); err != nil {
		if goSpeaks03(e.version.text) {
			return goCannotConnect.with(e.url.text, "failed to parse URL: "+err.Error())
		}
		return goCannotConnect.with(e.url.text, "failed to parse endpoint URL: "+err.Error())
	}
	return ""
}

func go03NoMatch(r *run) string {
	offered := make([]string, 0, 4)
	for _, e := range r.endpoints {
		if e.binding.text == grpc {
			return cmp.Or(goOpens(&e), goNoCredentials.with(e.url.text))
		}
		offered = append(offered, e.binding.text)
	}
	return goNoTransport.with(strings.Join(offered, ","))
}

func go2NoMatch(r *run) string {
	if len(r.endpoints) == 0 {
		return goNoInterfaces.Template
	}
	offered := make([]string, 0, 4)
	for i := range r.endpoints {
		e := &r.endpoints[i]
		printed := goOpens(e)
		if printed != "" && r.bindingOf(e) != "" && r.profile.chooser.rank(e.version.text) > 0 {
			return printed
		}
		offered = append(offered, e.binding.text+"_"+phrase.Shorten(e.version.text, maxQuoted))
	}
	return goNoTransport.with(strings.Join(offered, ","))
}

func goDials(address string) (Outcome, string) {
	if _, err := url.Parse(address); err != nil {
		return BadURL, goBadURL.with(err.Error())
	}
	return "", ""
}
