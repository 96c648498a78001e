package sdk

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A schemeKind is one kind of security scheme in both dialects.
type schemeKind struct {
	label, wrapper string // its "type" in 0.3, and the key that holds it in 1.0
	flat, wrapped  *shape
}

var schemeKinds = [...]schemeKind{
	{label: "apiKey", wrapper: "apiKeySecurityScheme", flat: flatAPIKeyShape, wrapped: apiKeyShape},
	{label: "http", wrapper: "httpAuthSecurityScheme", flat: httpShape, wrapped: httpShape},
	{label: "oauth2", wrapper: "oauth2SecurityScheme", flat: oauthShape, wrapped: oauthShape},
	{label: "openIdConnect", wrapper: "openIdConnectSecurityScheme", flat: openIDShape, wrapped: openIDShape},
	{label: "mutualTLS", wrapper: "mtlsSecurityScheme", flat: mutualTLSShape, wrapped: mutualTLSShape},
}

// kindLabelled returns the kind whose "type" is exactly this text, or nil.
func kindLabelled(label string) *schemeKind {
	for i := range schemeKinds {
		if label == schemeKinds[i].label {
			return &schemeKinds[i]
		}
	}
	return nil
}

// A schemeDialect reads one security scheme. It records a fault if the client refuses the scheme,
// and a loss if the client holds less than the scheme says.
type schemeDialect func(r *run, scheme *node)

// A oneofRule says how many of several alternatives may be set.
type oneofRule uint8

const (
	atLeastOne oneofRule = 1 << iota
	atMostOne
	exactlyOne = atLeastOne | atMostOne
)

// readSchemes reads each entry of "securitySchemes" in the parser's dialect.
func (r *run) readSchemes(schemes *node) {
	for scheme := range schemes.each {
		if len(r.faults) == maxHarms {
			return
		}
		if !r.skips(scheme) {
			r.parser.schemes(r, scheme)
		}
	}
}

// isSchemeObject reports whether a scheme can be read at all, and records the fault or the loss if it cannot.
func (r *run) isSchemeObject(scheme *node) bool {
	if scheme.Kind == model.Object {
		return true
	}
	switch {
	case scheme.set():
		r.mistyped(scheme, anyScheme, cardShape)
	case r.parser.nullItemsFail:
		r.fail(fault{kind: wrongType, at: scheme, want: anyScheme, owner: cardShape})
	case r.parser.nullIsEmpty:
		return true
	}
	r.lose(scheme.path(), "cannot read a security scheme that is "+scheme.Kind.String())
	return false
}

// typedSchemes is the dialect of 0.3: "type" says what the members beside it mean.
func typedSchemes(r *run, scheme *node) {
	if r.goReplaces(scheme) || !r.isSchemeObject(scheme) {
		return
	}
	label := r.labelOf(scheme)
	kind := kindLabelled(label.scalar())
	switch {
	case kind != nil:
		r.schemeBody(scheme, kind.flat)
	case !label.set():
		r.fail(fault{kind: noSchemeType, at: scheme})
	default:
		r.fail(fault{kind: unknownSchemeType, at: label})
	}
}

// wrappedSchemes is the dialect of 1.0: the key of a wrapper says what its members mean.
func wrappedSchemes(r *run, scheme *node) {
	if !r.isSchemeObject(scheme) {
		return
	}
	losses := len(r.losses)
	count := r.wrappers(scheme)
	switch {
	case r.goReplaces(scheme):
		r.losses = r.losses[:losses] // the scheme had to parse, but it is not used
	case count == 0 && r.parser.oneofs&atLeastOne != 0:
		r.fail(fault{kind: noWrapper, at: scheme})
	case count == 0:
		r.lose(scheme.path(), `reads a security scheme without a wrapper such as "httpAuthSecurityScheme" as empty`)
	case count > 1 && r.parser.oneofs&atMostOne != 0:
		r.fail(fault{kind: severalWrappers, at: scheme, count: count})
	}
}

// wrappers reads the wrappers of a scheme, and counts them.
func (r *run) wrappers(scheme *node) (count int) {
	for i := range schemeKinds {
		kind := &schemeKinds[i]
		body := r.find(scheme, kind.wrapper)
		r.goChecksRepeats(scheme, kind, body)
		if !body.set() {
			continue
		}
		count++
		if count == 1 {
			r.schemeBody(body, kind.wrapped)
		} else if r.parser.oneofs != atLeastOne { // a parser that is content with the first never looks at the others
			r.value(body, kind.wrapped, anyScheme)
		}
	}
	return count
}

// schemeBody reads the members of a scheme whose kind is settled.
func (r *run) schemeBody(body *node, record *shape) {
	r.value(body, record, anyScheme)
	if record == oauthShape {
		r.countFlows(body)
		return
	}
	for _, f := range record.fields {
		if !f.required {
			continue
		}
		member := r.find(body, f.key)
		handsOverRaw := r.parser.unchecked && !r.parser.fillsDefaults
		if member.scalar() == "" || handsOverRaw && !member.is(model.String) {
			r.lose(body.pathOf(member, f.key), `finds no "`+f.key+`" in the security scheme, so it cannot use it`)
		}
	}
}

// countFlows records what the client makes of an OAuth scheme that has several flows, or none that it knows.
func (r *run) countFlows(body *node) {
	flows := r.find(body, "flows")
	count := r.knownFlows(flows)
	path := func() string { return body.pathOf(flows, "flows") }
	isSet := func(key string) bool { return r.find(flows, key).set() }
	const noKnownFlow = "finds no OAuth flow that it knows, so it cannot get a token"
	switch {
	case count > 1 && r.parser.oneofs&atMostOne != 0:
		r.fail(fault{kind: severalFlows, at: flows, count: count})
	case r.parser.keptFlows != nil && !slices.ContainsFunc(r.parser.keptFlows, isSet):
		r.lose(path(), noKnownFlow)
	case count > 0 && r.parser.unchecked && !slices.ContainsFunc(flows.children(), isKeptObject):
		r.lose(path(), "finds no OAuth flow that is an object, so it cannot get a token")
	case count > 0:
	case r.parser.oneofs&atLeastOne != 0 && flows != nil:
		r.fail(fault{kind: noFlow, at: flows})
	case r.parser.oneofs&atLeastOne != 0 && !r.parser.requires:
		r.fail(fault{kind: noFlow, at: body, key: "flows"})
	case !isSet("deviceCode"):
		r.lose(path(), noKnownFlow)
	case !r.parser.unchecked || r.refines && r.isRequired(body):
		// A client that checks nothing does hand the flow over, so that is a loss only where a token is needed.
		r.lose(path(), "cannot get a token, because 0.3 has no device code flow")
	}
}

// isRequired reports whether a requirement of the card names the scheme that a node is, or is part of.
func (r *run) isRequired(n *node) bool {
	scheme := n.lineage()[1] // The first step is "securitySchemes".
	return r.required()[scheme.key]
}

// isKeptObject reports whether a member is an object, and no later member has the same key.
func isKeptObject(member node) bool { return member.Kind == model.Object && !member.replaced }

// knownFlows counts the OAuth flows that the parser knows and that are not null.
func (r *run) knownFlows(flows *node) (count int) {
	for _, f := range flowsShape.fields {
		if r.knows(f) && r.find(flows, f.key).set() {
			count++
		}
	}
	return count
}

// checkSchemesKey notices schemes under a key that the client does not read.
func (r *run) checkSchemesKey() {
	written := r.root.findSpelledAnyhow("securitySchemes")
	if len(written.children()) > 0 && r.find(r.root, "securitySchemes") == nil {
		r.lose(written.path(), "does not read "+phrase.Quote(written.key)+", so it sees no security scheme")
	}
}
