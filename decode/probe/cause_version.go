package probe

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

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
func (v *visit) whyNotSpoken(s *site, g schema.Generation, l lookup) ruling {
	if withPatch := regexp.MustCompile(regexp.QuoteMeta(string(g)) + `\.\d+`).Find(l.Body); l.shows == versionRefused && withPatch != nil {
		return s.fails(l, "version-refused",
			"the server has the version "+phrase.Quote(string(withPatch))+", and does not take "+string(g)+" for that",
			"write "+string(g)+", without the patch number, in the interfaces that the server is set up with")
	}
	speaksOther := s.plainLookup(otherGeneration(g)).shows == taskUnknown
	switch {
	case g == schema.Gen10 && (speaksOther || l.shows == versionRefused):
		return v.whyNot10(s, l)
	case speaksOther || l.shows == versionRefused:
		return s.falseVersion(g, l)
	case s.isMCP():
		return s.notAnAgent(l)
	case s.at.Binding == rpc.GRPC:
		return s.fails(l, "not-an-agent", s.name()+" has neither generation's lookup, so it is most likely another gRPC service",
			"declare the port of the agent's gRPC server")
	}
	return s.unconfirmed(l, "it has no method to look a task up, as with an agent that only answers messages, or another JSON-RPC service",
		"send a message with a real client; no request without side effects can tell")
}

func (s *site) falseVersion(g schema.Generation, l lookup) ruling {
	fix := "upgrade the server, or make the card true"
	switch {
	case g == schema.Gen03 && l.shows == versionRefused: // The JS SDK refuses a version that its own card lacks.
		fix = giveSDK03 + ", and " + turnOnLayer + "; or make the card true"
	case g == schema.Gen03:
		fix = turnOnLayer + ", or make the card true"
	}
	r := s.fails(l, "false-version", "the card declares "+string(g)+", and "+s.name()+" does not speak it", fix)
	r.cause.Redeclare = true
	return r
}

var saysAskedFor03 = regexp.MustCompile(`version:? \\?['"]?0\.3\\?['"]? is not supported`)

// whyNot10 sets a server that has no 1.0 code apart from a proxy that drops A2A-Version.
func (v *visit) whyNot10(s *site, l lookup) ruling {
	const dropped = "the server takes 1.0 calls for 0.3, so something in front of it drops A2A-Version"
	const forward = "make the proxy or gateway forward the A2A-Version header"
	routes := v.restRoutesFor10(s)
	trail := v.survey.Trail
	neverVaries := trail.Found.VariesByVersion() && trail.Other != nil && trail.Other.Card != nil &&
		trail.Other.Card.Doc.Equal(trail.Found.Card.Doc)
	switch {
	case saysAskedFor03.Match(l.Body) || saysAskedFor03.MatchString(l.Message):
		return s.fails(l, "version-header-dropped", dropped, forward)
	case l.shows == versionRefused || routes == noRoute || s.at.Binding != rpc.JSONRPC:
		return s.falseVersion(schema.Gen10, l)
	case routes == taskUnknown:
		return s.fails(l, "version-header-dropped", dropped+": its 1.0 routes answer, whatever version is sent", forward)
	case neverVaries:
		return s.fails(l, "version-header-dropped", dropped+": the card says Vary: A2A-Version, and never varies",
			forward+"; if it does, the server has no 1.0 code")
	}
	r := s.falseVersion(schema.Gen10, l)
	r.cause.Message += ", unless a proxy drops A2A-Version; no request can tell those apart"
	r.cause.Fix = "if the server has 1.0, make the proxy forward the header; otherwise " + r.cause.Fix
	return r
}

// restRoutesFor10 says what the 1.0 routes of an HTTP+JSON interface on the same host show. It is taskUnknown only if they
// also answer to a version that does not exist, since the header then does not reach them. It is untried without evidence.
func (v *visit) restRoutesFor10(beside *site) evidence {
	host := func(s *site) string { return strings.Join(strings.SplitN(s.at.URL+"///", "/", 4)[:3], "/") }
	i := slices.IndexFunc(v.sites, func(s *site) bool {
		return s.at.Binding == rpc.REST && s.at.Claims(schema.Gen10) && host(s) == host(beside)
	})
	if i < 0 {
		return untried
	}
	rest := v.sites[i]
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

// lookCloser tests a lookup that succeeded for the faults that can hide behind that.
func (v *visit) lookCloser(s *site, g schema.Generation, l lookup, thorough bool) ruling {
	switch {
	case g == schema.Gen03 && s.at.Binding == rpc.JSONRPC && thorough && s.speaks01():
		return s.fails(l, "server-too-old", s.name()+" has the methods of A2A 0.1: it looks tasks up, but has no message/send",
			"upgrade the server to 0.3 or 1.0").withoutReply("sends message/send, which a server for 0.1 does not have")
	case g == schema.Gen03 && s.at.Binding == rpc.REST && isErrorOf10(l) && s.takesV1ForTenant():
		r := s.falseVersion(g, l)
		r.cause.Message += ": its 1.0 routes answer, and take \"v1\" for a tenant"
		r.why = "reaches the 1.0 routes, whose replies it cannot read"
		return r
	}
	if thorough {
		v.noticeUndeclaredAuthentication(s, g)
	}
	return ruling{}
}

// withoutReply returns a ruling whose evidence is not the lookup's own reply.
func (r ruling) withoutReply(why string) ruling {
	r.why = why
	r.cause.Said = ""
	return r
}

// speaks01 asks for the push configuration of the unknown task, whose method was renamed after 0.1.
func (s *site) speaks01() bool {
	has := func(method string) bool {
		got := s.control(rpc.Method(s.at, schema.Gen03, method, s.taskID))
		return got.shows != noMethod
	}
	if has("tasks/pushNotificationConfig/get") {
		return false
	}
	old := s.control(rpc.Method(s.at, schema.Gen03, "tasks/pushNotification/get", s.taskID))
	return old.shows != noMethod && old.err == nil && bytes.Contains(old.Body, []byte(`"jsonrpc"`))
}

func isErrorOf10(l lookup) bool { return bytes.Contains(l.Body, []byte("google.rpc.ErrorInfo")) }

// hasNoRoute reports whether a router, and not the agent, answers a path under an HTTP+JSON address.
func (s *site) hasNoRoute(g schema.Generation, path string) bool {
	got := s.control(rpc.Route(s.at, g, path))
	code, _ := errorIn(got.Body)
	return got.Status == 404 && !strings.HasPrefix(code, "-") && !isErrorOf10(got) && got.shows == noRoute
}

func (s *site) takesV1ForTenant() bool {
	anyTenant := s.control(rpc.Route(s.at, schema.Gen03, "/"+s.taskID[:8]+"/tasks/"+s.taskID))
	return anyTenant.shows == taskUnknown && s.hasNoRoute(schema.Gen03, "/v1/card")
}
