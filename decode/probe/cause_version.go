package probe

import (
	"bytes"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

func otherGeneration(g schema.Generation) schema.Generation {
	if g == schema.Gen03 {
		return schema.Gen10
	}
	return schema.Gen03
}

// whyNotSpoken explains a server that does not know the lookup's method, or refuses its version.
func (v *visit) whyNotSpoken(e *endpoint, g schema.Generation, l lookup) ruling {
	withPatchNumber := regexp.MustCompile(regexp.QuoteMeta(string(g)) + `\.\d+`).Find(l.Body)
	if l.shows == versionRefused && withPatchNumber != nil {
		return e.fails(l, "version-refused",
			"the server is set up for version "+phrase.Quote(string(withPatchNumber))+", so it refuses "+string(g),
			"write "+string(g)+", without the patch number, in the interfaces that the server is set up with")
	}
	speaksOther := e.plainLookup(otherGeneration(g)).shows == taskUnknown
	switch {
	case g == schema.Gen10 && (speaksOther || l.shows == versionRefused):
		return v.whyNot10(e, l)
	case speaksOther || l.shows == versionRefused:
		return e.falseVersion(g, l)
	case e.isMCP():
		return e.notAnAgent(l)
	case e.at.Binding == rpc.GRPC:
		return e.fails(l, "not-an-agent",
			e.name()+" has no GetTask method of 0.3 or 1.0, so it is most likely another gRPC service",
			"declare the port of the agent's gRPC server")
	}
	return e.unconfirmed(l,
		"it has no method to look a task up, "+
			"so it is either an agent that only answers messages or another JSON-RPC service",
		"send it a message, with probe --send")
}

// falseVersion returns the ruling that the card declares a version which the endpoint does not speak.
func (e *endpoint) falseVersion(g schema.Generation, l lookup) ruling {
	const correctCard = "make the card say what the server speaks"
	fix := "upgrade the server, or " + correctCard
	switch {
	case g == schema.Gen03 && l.shows == versionRefused: // The JS SDK refuses a version that its own card lacks.
		fix = giveSDK03 + ", and " + turnOnLayer + "; or " + correctCard
	case g == schema.Gen03:
		fix = turnOnLayer + ", or " + correctCard
	}
	return e.fails(l, "false-version", "the card declares "+string(g)+", and "+e.name()+" does not speak it", fix)
}

// saysAskedFor03 matches the error of a 1.0 server that got no A2A-Version, and so assumed 0.3.
var saysAskedFor03 = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`version:? \\?['"]?0\.3\\?['"]? is not supported`)
})

// whyNot10 tells whether the server has no 1.0 code, or a proxy drops A2A-Version on the way to it.
func (v *visit) whyNot10(e *endpoint, l lookup) ruling {
	const dropped = "the server treats 1.0 calls as 0.3, so something in front of it drops A2A-Version"
	const forward = "make the proxy or gateway forward the A2A-Version header"
	routes := v.restRoutesFor10(e)
	trail := v.trail
	neverVaries := trail.Found.VariesByVersion() && trail.Other != nil && trail.Other.Card != nil &&
		trail.Other.Card.Doc.Equal(trail.Found.Card.Doc)
	switch {
	case saysAskedFor03().Match(l.Body) || saysAskedFor03().MatchString(l.Message):
		return e.fails(l, "version-header-dropped", dropped, forward)
	case l.shows == versionRefused || routes == noRoute || e.at.Binding != rpc.JSONRPC:
		return e.falseVersion(schema.Gen10, l)
	case routes == taskUnknown:
		return e.fails(l, "version-header-dropped",
			dropped+" (its 1.0 routes answer, whatever version is sent)",
			forward)
	case neverVaries:
		return e.fails(l, "version-header-dropped",
			dropped+" (the card is served with Vary: A2A-Version, yet is the same for both versions)",
			forward+"; if it already does, the server does not support 1.0")
	}
	r := e.falseVersion(schema.Gen10, l)
	r.cause.Message += ", unless a proxy drops A2A-Version; the two look the same from outside"
	r.cause.Fix = "if the server supports 1.0, make the proxy forward A2A-Version; otherwise " + r.cause.Fix
	return r
}

// restRoutesFor10 gets a second opinion from a 1.0 HTTP+JSON interface on the same host, and returns untried if there
// is none. It returns taskUnknown only if those routes also accept a version that does not exist, which shows that
// A2A-Version does not reach them.
func (v *visit) restRoutesFor10(beside *endpoint) evidence {
	// The padding gives even a malformed URL the three parts of "scheme://host".
	host := func(e *endpoint) string {
		parts := strings.SplitN(e.at.URL+"///", "/", 4)
		return strings.Join(parts[:3], "/")
	}
	i := slices.IndexFunc(v.endpoints, func(e *endpoint) bool {
		return e.at.Binding == rpc.REST && e.at.Claims(schema.Gen10) && host(e) == host(beside)
	})
	if i < 0 {
		return untried
	}
	rest := v.endpoints[i]
	if shows := rest.plainLookup(schema.Gen10).shows; shows != taskUnknown {
		return shows
	}
	nonsense := rpc.Plain(schema.Gen10)
	nonsense.Version = "9.9"
	if rest.control(rest.request(schema.Gen10, nonsense)).shows == taskUnknown {
		return taskUnknown
	}
	return noRoute // the header arrives, so the JSON-RPC handler itself lacks 1.0
}

// findHiddenFaults tests a lookup that succeeded for the faults that can hide behind that.
func (v *visit) findHiddenFaults(e *endpoint, g schema.Generation, l lookup, thorough bool) ruling {
	switch {
	case g == schema.Gen03 && e.at.Binding == rpc.JSONRPC && thorough && e.hasMethodsOf01():
		r := e.fails(l, "server-too-old",
			e.name()+" has the methods of A2A 0.1: it looks tasks up, but has no message/send",
			"upgrade the server to 0.3 or 1.0")
		return r.withoutReply("sends message/send, which a server for 0.1 does not have")
	case g == schema.Gen03 && e.at.Binding == rpc.REST && isErrorOf10(l) && e.takesV1ForTenant():
		r := e.falseVersion(g, l)
		r.cause.Message += ": its 1.0 routes answer, and mistake the \"v1\" of 0.3 paths for a tenant"
		r.why = "reaches the 1.0 routes, whose replies it cannot read"
		return r
	}
	if thorough {
		v.noticeUndeclaredAuthentication(e, g)
		v.testClaims(e, g)
	}
	return ruling{}
}

// withoutReply returns a ruling whose evidence is not the lookup's own reply.
func (r ruling) withoutReply(why string) ruling {
	r.why = why
	r.cause.Said = ""
	return r
}

// hasMethodsOf01 reports whether the server has the methods of A2A 0.1. It asks for the push configuration of the
// unknown task, because that method was renamed after 0.1.
func (e *endpoint) hasMethodsOf01() bool {
	current := e.control(rpc.Method(e.at, schema.Gen03, "tasks/pushNotificationConfig/get", e.taskID))
	if current.shows != noMethod {
		return false
	}
	old := e.control(rpc.Method(e.at, schema.Gen03, "tasks/pushNotification/get", e.taskID))
	return old.shows != noMethod && old.err == nil && bytes.Contains(old.Body, []byte(`"jsonrpc"`))
}

// isErrorOf10 reports whether a reply has the error details that only 1.0 servers send.
func isErrorOf10(l lookup) bool { return bytes.Contains(l.Body, []byte("google.rpc.ErrorInfo")) }

// hasNoRoute reports whether a router, and not the agent, answers a path under an HTTP+JSON address.
func (e *endpoint) hasNoRoute(g schema.Generation, path string) bool {
	got := e.control(rpc.Route(e.at, g, path))
	code, _ := rpc.ErrorIn(got.Body)
	return got.Status == http.StatusNotFound && !isJSONRPCCode(code) && !isErrorOf10(got) && got.shows == noRoute
}

// takesV1ForTenant reports whether a 0.3 lookup only seems to work. The 1.0 route /{tenant}/tasks/{id} also matches the
// 0.3 path /v1/tasks/{id}, but then any other first segment works too, and /v1/card does not.
func (e *endpoint) takesV1ForTenant() bool {
	anyTenant := e.control(rpc.Route(e.at, schema.Gen03, "/"+e.taskID[:8]+"/tasks/"+e.taskID))
	return anyTenant.shows == taskUnknown && e.hasNoRoute(schema.Gen03, "/v1/card")
}
