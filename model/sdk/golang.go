package sdk

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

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
	kind := kindLabelled(label.scalar())
	switch {
	case kind != nil:
		r.losses = r.losses[:losses] // the wrappers had to parse, but they are not used
		// A member named after the type, as this SDK's own servers write it, replaces the members beside it.
		inner := r.find(scheme, kind.label)
		if inner.set() && kind.flat != oauthShape {
			r.value(scheme, kind.flat, anyScheme)
			r.schemeBody(inner, kind.wrapped)
			return
		}
		r.goCompatBody(scheme, kind.flat)
	case label.scalar() != "":
		r.fail(fault{kind: unknownSchemeType, at: label, error: fill(goUnknownType, strconv.Quote(label.Text))})
	case wrappers == 0:
		source := phrase.Shorten(r.source(scheme), maxQuoted)
		printed := fill(goUnknownScheme, strconv.Quote(source))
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
	case record != oauthShape, flows.set() && flows.Kind != model.Object:
		r.schemeBody(scheme, record)
	case flows == nil:
		r.fail(fault{kind: noFlow, at: scheme, key: "flows", error: fill(goFlowCount, "0")})
	case count == 0:
		r.fail(fault{kind: noFlow, at: flows, error: fill(goFlowCount, "0")})
	case count > 1:
		r.fail(fault{kind: severalFlows, at: flows, count: count})
	default:
		only := &flows.children()[0]
		if _, how := flowsShape.match(only.key); how != exact {
			r.fail(fault{kind: noFlow, at: flows, error: fill(goUnknownFlow, only.key, only.key)})
		}
		r.value(scheme, record, anyScheme)
	}
}

// goCompatEndpoints falls back to the 0.3 layout, without a default binding and without repeats of "url".
func goCompatEndpoints(r *run) {
	listedEndpoints(r)
	if len(r.endpoints) > 0 {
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
	for e := range r.eachEndpoint {
		e.version.text = cmp.Or(e.version.text, "0.3")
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

// goRank keeps the interfaces of major version 1, and ranks them all alike.
func goRank(version string) int {
	if goMajor(version) == 1 {
		return 1
	}
	return 0
}

// goCompatRank keeps the 0.x interfaces too, below the 1.x ones.
func goCompatRank(version string) int {
	if goSpeaks03(version) {
		return 1
	}
	return 2 * goRank(version)
}

func goSpeaks03(version string) bool { return goMajor(version) == 0 }

// goCrashes finds a null in "supportedInterfaces", which makes the factory panic.
func goCrashes(r *run) {
	for e := range r.eachEndpoint {
		if !e.entry.set() && e.binding.key == "protocolBinding" {
			r.crash(e.entry.path(), goPanic, "crashes on an interface that is null")
		}
	}
}

// goOpens parses the address of an HTTP+JSON or gRPC interface. That of JSON-RPC waits for the first call.
func goOpens(e *endpoint) string {
	if e.binding.text == grpc {
		// A target that does not parse is tried again behind the default scheme.
		_, asWritten := url.Parse(e.url.text)
		if _, err := url.Parse("dns:///" + e.url.text); err != nil && asWritten != nil {
			return fill(goCannotConnect, e.url.text, err.Error())
		}
	}
	if e.binding.text != rest {
		return ""
	}
	if _, err := url.Parse(e.url.text); err != nil {
		if goSpeaks03(e.version.text) {
			return fill(goCannotConnect, e.url.text, "failed to parse URL: "+err.Error())
		}
		return fill(goCannotConnect, e.url.text, "failed to parse endpoint URL: "+err.Error())
	}
	return ""
}

// go03NoMatch words the error of Go 0.3. That client does try gRPC, and fails for want of credentials.
func go03NoMatch(r *run) string {
	var offered []string
	for e := range r.eachEndpoint {
		if e.binding.text == grpc {
			return cmp.Or(goOpens(e), fill(goNoCredentials, e.url.text))
		}
		offered = append(offered, e.binding.text)
	}
	return fill(goNoTransport, strings.Join(offered, ","))
}

// go2NoMatch words the error of Go 2: why an address did not open, or else the list of the card's interfaces.
func go2NoMatch(r *run) string {
	if len(r.endpoints) == 0 {
		return goNoInterfaces
	}
	var offered []string
	for e := range r.eachEndpoint {
		printed := goOpens(e)
		if printed != "" && r.bindingOf(e) != "" && r.chooser.rank(e.version.text) > 0 {
			return printed
		}
		offered = append(offered, e.binding.text+"_"+phrase.Shorten(e.version.text, maxQuoted))
	}
	return fill(goNoTransport, strings.Join(offered, ","))
}

// goDials refuses what net/url cannot parse.
func goDials(address string) (Outcome, string) {
	if _, err := url.Parse(address); err != nil {
		return BadURL, fill(goBadURL, err.Error())
	}
	return "", ""
}
