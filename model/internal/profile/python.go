package profile

import (
	"cmp"
	"slices"
	"strings"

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
	r.pythonRewritesRequirements(card, &cardShape)
	if skills := card.get("skills"); skills != nil && r.pythonIterates(skills, "pop") {
		for _, skill := range r.guardedSkills {
			if r.pythonCalls(skill, "pop") {
				r.pythonRewritesRequirements(skill, &skillShape)
			}
		}
	}
	if schemes := card.get("securitySchemes"); pythonTruthy(schemes) && r.pythonCalls(schemes, "values") {
		for scheme := range schemes.each {
			r.pythonCalls(scheme, "pop")
		}
	}
}

func (r *run) pythonRewritesEndpoints() {
	checkText := func(holder *node, keys ...string) {
		for _, key := range keys {
			if member := holder.get(key); member.set() {
				r.value(member, &text, &interfaceShape)
			}
		}
	}
	checkText(r.root, "url", "preferredTransport", "protocolVersion")
	if list := r.root.get("additionalInterfaces"); pythonTruthy(list) && r.pythonIterates(list, "get") {
		for entry := range list.each {
			if r.pythonCalls(entry, "get") {
				checkText(entry, "url", "transport")
			}
		}
	}
}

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
				r.value(scopes, &bareScopesShape, owner)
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
		crash.error = pythonNotIterable.with(pythonType(n))
	case n.Empty():
		return false
	default:
		crash.error = pythonNoAttribute.with("str", method)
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
	printed := pythonNoAttribute.with(pythonType(n), method)
	if n.Kind == model.Array && method == "pop" {
		printed = pythonListPop.Template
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

// pythonOrder puts the crashes of the rewriting first, and the members that the rewriting adds to the card last.
func pythonOrder(a, b fault) int {
	stage := func(f fault) int {
		if f.kind == oddity {
			return 0
		}
		if pythonRenames[f.at.lineage()[0].key] != "" {
			return 2
		}
		return 1
	}
	return cmp.Compare(stage(a), stage(b))
}

// pythonRenames gives the fields in which the rewriting puts the members of a 0.3 card.
var pythonRenames = map[string]string{
	"url":                  "supportedInterfaces url",
	"preferredTransport":   "supportedInterfaces protocolBinding",
	"protocolVersion":      "supportedInterfaces protocolVersion",
	"additionalInterfaces": "supportedInterfaces",
	"security":             "securityRequirements",
}

// pythonWords words a fault of protobuf's parser, which names each field on the way out.
func pythonWords(_ *run, faults []fault) string {
	f := faults[0]
	if f.kind == oddity {
		return ""
	}
	fields, place := pythonPlace(f.at)
	last := place[strings.LastIndexByte(place, '.')+1:]
	var cause string
	switch {
	case f.kind == severalFlows:
		cause = pythonSeveral.with("OAuthFlows", "flow", place)
	case f.kind == severalWrappers:
		cause = pythonSeveral.with("SecurityScheme", "scheme", place)
	case f.at.Kind == model.Null && f.at.isItem():
		cause = "null is not allowed to be used as an element in a repeated field at " + place
	case f.want.kind == aText:
		cause = "expected string or bytes-like object, got '" + pythonType(f.at) + "'"
	case f.want.kind == aFlag:
		cause = "Expected true or false without quotes at " + place
	case f.want.kind == aList:
		place = strings.TrimSuffix(place, "."+last)
		cause = "repeated field " + last + " must be in [] which is " + pythonStr(f.at) + " at " + place
	case f.want.kind == aTable:
		cause = "Map field " + snakeCase(last) + " must be in a dict which is " + pythonStr(f.at) + " at " + place
	case f.at.Kind != model.Array:
		cause = "'" + pythonType(f.at) + "' object is not iterable"
	default:
		key := pythonKnownKey(f.at, f.want)
		fields = append(fields, pythonStr(key))
		cause = "list indices must be integers or slices, not str"
		if key.Kind != model.String {
			cause = "unhashable type: '" + pythonType(key) + "'"
		}
	}
	for _, name := range slices.Backward(fields) {
		cause = "Failed to parse " + name + " field: " + cause + "."
	}
	return pythonInvalid.with(cause)
}

// pythonPlace returns the fields on the way to a value of the rewritten card, and protobuf's path to that value.
func pythonPlace(at *node) (fields []string, place string) {
	place = "AgentCard"
	enter := func(names ...string) {
		fields = append(fields, names...)
		place += "." + strings.Join(names, ".")
	}
	for _, n := range at.lineage() {
		parent := n.parent
		switch {
		case n.isItem():
			place += "[" + n.name() + "]"
		case parent.isItem() && parent.parent.key == "security":
			enter("schemes")
			place += "[" + n.key + "]"
			enter("list")
		case parent.field != nil && parent.field.shape.kind == aTable:
			place += "[" + n.key + "]"
			if kind := kindLabelled(n.get("type")); kind != nil && n != at {
				place += "." + kind.wrapper
			}
		case n.key == "security", parent.parent == nil && pythonRenames[n.key] != "":
			enter(strings.Fields(pythonRenames[n.key])...)
		case strings.HasSuffix(n.key, "SecurityScheme"), parent.key == "flows",
			parent.key == "capabilities" && n.key != "extensions":
			place += "." + n.key // the parser does not name a member of a oneof, which an optional flag is too
		default:
			enter(n.key)
		}
	}
	return fields, place
}

func snakeCase(key string) string {
	var snake strings.Builder
	for _, letter := range key {
		if 'A' <= letter && letter <= 'Z' {
			snake.WriteByte('_')
		}
		snake.WriteRune(letter)
	}
	return strings.ToLower(snake.String())
}

func pythonType(n *node) string {
	if n.Kind == model.Number && strings.ContainsAny(n.Text, ".eE") {
		return "float"
	}
	return [...]string{"NoneType", "bool", "int", "str", "list", "dict"}[n.Kind]
}

// pythonStr returns a value as Python prints it.
func pythonStr(n *node) string {
	if n.Kind == model.String {
		return n.Text
	}
	return string(appendRepr(nil, n.Value))
}

func appendRepr(out []byte, v *model.Value) []byte {
	switch v.Kind {
	case model.Null:
		return append(out, "None"...)
	case model.Bool:
		return append(append(out, v.Text[0]-'a'+'A'), v.Text[1:]...)
	case model.Number:
		return append(out, v.Text...)
	case model.String:
		return append(out, "'"+v.Text+"'"...)
	}
	brackets := "[]"
	if v.Kind == model.Object {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for i, m := range v.Members {
		if len(out) > maxQuoted {
			break
		}
		if i > 0 {
			out = append(out, ", "...)
		}
		if v.Kind == model.Object {
			out = append(out, "'"+m.Key+"': "...)
		}
		out = appendRepr(out, m.Value)
	}
	return append(out, brackets[1])
}

func pythonEndpoints(r *run) {
	if !pythonFallsBack(r.root) {
		listedEndpoints(r)
		return
	}
	r.addRootEndpoints(exact)
	if binding := &r.endpoints[0].binding; binding.node == nil {
		binding.text = jsonRPC
	}
	for i := range r.endpoints {
		if version := &r.endpoints[i].version; version.node == nil {
			version.text = "0.3.0"
		}
	}
}

// pythonRank prefers exactly "1.0", then anything above it, then anything from 0.3 up, then no version.
func pythonRank(version string) int {
	switch version {
	case "1.0":
		return 4
	case "":
		return 1
	}
	parsed, ok := parsePythonVersion(version)
	switch {
	case ok && parsed.compare(1, 0) > 0:
		return 3
	case ok && parsed.compare(0, 3) >= 0:
		return 2
	}
	return 0
}

func pythonSpeaks03(version string) bool {
	parsed, ok := parsePythonVersion(version)
	return ok && parsed.compare(0, 3) >= 0 && parsed.compare(1, 0) < 0
}

// A pythonVersion is as much of a version, by the rules of PEP 440, as a comparison with major.minor needs.
type pythonVersion struct {
	major, minor int
	beyond       int // 1 for a later patch, and -1 for a pre-release
}

func (v pythonVersion) compare(major, minor int) int {
	return cmp.Or(cmp.Compare(v.major, major), cmp.Compare(v.minor, minor), v.beyond)
}

func parsePythonVersion(version string) (parsed pythonVersion, ok bool) {
	version = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(version)), "v")
	suffix := strings.TrimLeft(version, "0123456789.")
	release := version[:len(version)-len(suffix)]
	if suffix != "" {
		release = strings.TrimSuffix(release, ".")
		switch word := strings.Trim(suffix, "-_.0123456789"); {
		case slices.Contains([]string{"a", "alpha", "b", "beta", "c", "rc", "pre", "preview", "dev"}, word):
			parsed.beyond = -1
		case suffix[0] == '+', word == "post", word == "rev", word == "r", word == "" && suffix != "-":
			parsed.beyond = 1
		default:
			return parsed, false
		}
	}
	position := 0
	for part := range strings.SplitSeq(release, ".") {
		number, isNumber := wholeNumber(part)
		switch {
		case !isNumber:
			return parsed, false
		case position == 0:
			parsed.major = number
		case position == 1:
			parsed.minor = number
		case number > 0:
			parsed.beyond = 1
		}
		position++
	}
	return parsed, true
}
