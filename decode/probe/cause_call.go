package probe

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// fails returns the ruling that calls to an endpoint fail, with the lookup's reply as the evidence.
func (e *endpoint) fails(l lookup, rule, message, fix string) ruling {
	return ruling{
		outcome: sdk.CallFails,
		why:     "calls " + e.at.Shown + l.ending(),
		cause:   &check.Finding{Rule: rule, Message: message, Fix: fix, Said: l.said(), Interface: &e.at},
	}
}

const ruleUnconfirmed = "unconfirmed"

// unconfirmed returns the ruling that a lookup proves neither that the endpoint works nor that it is broken.
func (e *endpoint) unconfirmed(l lookup, reason, fix string) ruling {
	r := e.fails(l, ruleUnconfirmed, e.name()+" cannot be confirmed: "+reason, fix)
	r.outcome = sdk.Unconfirmed
	r.why = "cannot be confirmed: " + reason
	return r
}

// whyLookupFails names the cause of our own lookup's failure.
func (v *visit) whyLookupFails(e *endpoint, g schema.Generation, l lookup) ruling {
	switch l.shows {
	case untried:
		if l.wasWithheld() {
			return withheld(l.response)
		}
		return e.unconfirmed(l, l.err.Error(), "correct the interface in the card")
	case denied:
		return v.whyDenied(e, g, l)
	case noMethod, versionRefused:
		return v.whyNotSpoken(e, g, l)
	case noRoute:
		return v.whyNoRoute(e, g, l)
	case needsExtension:
		return e.demandsExtension(l)
	case redirected:
		return e.redirects(l, l)
	case unreachable:
		return e.whyUnreachable(l)
	case serverFailed:
		if e.isBehindHTTPProxy(l) {
			return e.notPassedAsGRPC(l)
		}
		return e.fails(l, "server-error",
			"calls to "+e.name()+" end in an error of the server",
			"look for the error in the server's log")
	case otherContent:
		if secure := e.overTLS(g, l); secure != "" {
			r := e.fails(
				l,
				"wrong-scheme",
				"the card says http, but that port takes only https",
				"declare "+secure+" in the card",
			)
			r.cause.Answered = secure
			return r
		}
		return e.notAnAgent(l)
	}
	if l.Status == http.StatusTooManyRequests {
		return e.unconfirmed(l,
			"it limits the rate of requests",
			"probe again later, or exempt this machine from the limit")
	}
	return e.unconfirmed(l,
		`when asked for an unknown task, it answers with neither a task nor "not found"`,
		"send it a message, with probe --send")
}

// whyUnreachable explains a lookup that never reached the agent.
func (e *endpoint) whyUnreachable(l lookup) ruling {
	switch {
	case l.distrusted():
		return e.fails(l, "certificate",
			"clients that verify TLS refuse the certificate of "+e.name(),
			l.Certificate.Remedy())
	case errors.Is(l.err, web.ErrNoHTTP2) && l.Certificate != nil, errors.Is(l.err, web.ErrNoALPN):
		return e.fails(l, "grpc-not-passed",
			"what ends TLS for "+e.name()+" does not speak HTTP/2, which gRPC needs",
			"turn HTTP/2 on there, and pass gRPC on (nginx: http2 and grpc_pass)")
	case e.isBehindHTTPProxy(l):
		return e.notPassedAsGRPC(l)
	case l.err == nil:
		return e.fails(l, "endpoint-unreachable",
			"a proxy answers for "+e.name()+", but the server behind it does not",
			"start the server behind the proxy, or correct the proxy's route")
	}
	return e.fails(l, "endpoint-unreachable",
		e.name()+" does not answer",
		"correct the address in the card, or start the server there")
}

// isBehindHTTPProxy reports whether gRPC calls end as they do when a proxy passes them on as HTTP/1.1: with a status
// that is none, with a reset, or never, although the connection was made.
func (e *endpoint) isBehindHTTPProxy(l lookup) bool {
	isGarbled := func(g schema.Generation) bool {
		said := e.plainLookup(g).Message
		return strings.Contains(said, "RST_STREAM") || strings.Contains(said, "received from server: 0 ")
	}
	return e.at.Binding == rpc.GRPC &&
		(l.timedOut() && l.Certificate != nil || slices.ContainsFunc(schema.Generations(), isGarbled))
}

func (e *endpoint) notPassedAsGRPC(l lookup) ruling {
	return e.fails(l, "grpc-not-passed",
		e.name()+" takes the connection and gives no gRPC reply, so most likely a proxy does not pass gRPC on",
		"pass the calls on as gRPC, and not as HTTP/1.1 (nginx: grpc_pass in the place of proxy_pass)")
}

// overTLS returns the endpoint's address with https if a plain request was refused, and the agent answers there.
// Otherwise it returns "".
func (e *endpoint) overTLS(g schema.Generation, l lookup) string {
	rest, isPlain := strings.CutPrefix(e.at.URL, "http://")
	if !isPlain || l.Status != http.StatusBadRequest {
		return ""
	}
	secure := e.elsewhere("https://" + rest)
	if got := secure.control(secure.request(g, rpc.Plain(g))); got.shows != taskUnknown && got.shows != denied &&
		!got.distrusted() {
		return ""
	}
	return "https" + strings.TrimPrefix(e.at.Shown, "http")
}

// demandsExtension explains a server that refuses the lookup because an extension was not activated.
func (e *endpoint) demandsExtension(l lookup) ruling {
	if len(e.extensions) == 0 {
		return e.fails(l, "undeclared-extension",
			"the server demands an extension, but the card does not mark any as required",
			"list the extension in the card as required, or stop requiring it")
	}
	return e.fails(l, "undeclared-extension",
		"the server demands an extension, although the call activated every extension that the card requires",
		"mark each extension that the server needs as required in the card; "+
			"if they all are, make the proxy forward A2A-Extensions")
}

// redirects explains why a client's own lookup ends at a redirect. The plain lookup has followed as far as is safe, so
// it shows whether the redirect is a fault for every client.
func (e *endpoint) redirects(plain, own lookup) ruling {
	hop := own.hops[0]
	how := plain.stop
	fix := "declare the redirect's target in the card; often only a final slash differs"
	switch {
	case how == stopLoop:
		fix = "remove one of the rules that redirect to each other; often one adds a final slash and another removes it"
	case how == "" && own.stop == "":
		how = stopDropsCredentials
	case how == "":
		how = own.stop
	}
	target, _, _ := strings.Cut(hop.To, "/tasks/"+e.taskID)
	message := fmt.Sprintf("%s redirects with %d to %s, %s", e.name(), hop.Status, target, how)
	r := e.fails(own, "endpoint-redirects", message, fix)
	r.cause.Said = own.first.said()
	if how != stopLoop {
		r.cause.Answered = target
	}
	return r
}

// notAnAgent explains a reply that no A2A agent would give.
func (e *endpoint) notAnAgent(l lookup) ruling {
	const fix = "declare the address at which the agent takes A2A calls"
	switch {
	case e.isMCP():
		return e.fails(l, "not-an-agent", e.name()+" is an MCP server, and not an A2A agent", fix)
	case l.IsPage() && len(l.hops) > 0:
		return e.fails(l, "not-an-agent", e.name()+" redirects to a web page, perhaps a login",
			"let calls past the login, and answer 401 where credentials are missing")
	case l.IsPage() && l.Status < http.StatusMultipleChoices:
		return e.fails(l, "not-an-agent", e.name()+" answers with a web page", fix)
	}
	return e.fails(l, "not-an-agent",
		e.name()+" does not answer as an A2A agent does",
		fix+", and check any proxy in front of the agent")
}

// isMCP sends MCP's ping, which has no side effects, and which no A2A server has.
func (e *endpoint) isMCP() bool {
	if e.at.Binding != rpc.JSONRPC {
		return false
	}
	ping, err := rpc.Method(e.at, schema.Gen03, "ping", "")
	if err != nil {
		return false
	}
	got := e.control(ping.With("Accept", "application/json, text/event-stream"), nil)
	compact := bytes.Join(bytes.Fields(got.Body), nil)
	answersPing := bytes.Contains(compact, []byte(`"result":{}`)) && bytes.Contains(compact, []byte(`"jsonrpc"`))
	wantsSession := bytes.Contains(bytes.ToLower(got.Body), []byte("mcp-session-id"))
	startsSession := got.Header.Get("Mcp-Session-Id") != ""
	return answersPing || wantsSession || startsSession
}

// replicasDiffer explains an endpoint at which the same lookup sometimes works and sometimes fails.
func (e *endpoint) replicasDiffer(g schema.Generation, bad lookup) ruling {
	message := "the same call to " + e.name() + " works only sometimes, so the replicas behind it differ"
	fix := "take the broken replica out of service"
	if bad.shows == noMethod || bad.shows == versionRefused {
		message = "only some of the replicas behind " + e.name() + " speak " + string(g)
		fix = "finish the rollout before the card declares " + string(g)
	}
	r := e.fails(bad, "replicas-differ", message, fix)
	r.outcome = sdk.Flaky
	r.why = "gets different answers to the same call"
	return r
}

// refusesReply explains a correct reply that a client cannot read because of its encoding or its Content-Type. It
// returns the zero ruling if the client can read the reply.
func (e *endpoint) refusesReply(client sdk.Client, own lookup, labels10 bool) ruling {
	if own.Gzipped() && !client.CallManner(client.Generation).Gzip {
		return e.fails(own, "reply-type",
			"replies of "+e.name()+" are sent with gzip even to requests that do not accept it",
			"compress replies only when Accept-Encoding allows that")
	}
	label := own.Header.Get("Content-Type")
	if e.at.Binding != rpc.JSONRPC || client.TakesReplyType(label) {
		return ruling{}
	}
	r := e.fails(
		own, "reply-type", "JSON-RPC replies are labelled "+phrase.Quote(label), sdk.CauseOf(model.NotLabelled).Fix,
	)
	r.why = "refuses a reply that is labelled " + phrase.Quote(label)
	r.cause.Said = fmt.Sprintf("%d (Content-Type: %s)", own.Status, phrase.Shorten(label, 100))
	// Go sets this label on a reply that has none. A Go server that labels its 1.0 errors lacks it only in 0.3 errors.
	if label == "text/plain; charset=utf-8" && labels10 {
		r.cause.Message = fmt.Sprintf("errors in 0.3 are labelled %s, so %s cannot read them",
			phrase.Quote(label), client.Name)
		r.cause.Fix += ", " + labelErrors03
		e.remarks = append(e.remarks, r.cause)
		return ruling{}
	}
	return r
}

// refusesManner finds the trait of a client's request that makes its lookup fare worse than the plain one.
func (e *endpoint) refusesManner(g schema.Generation, theirs sdk.Manner, plain, own lookup) ruling {
	culprit := firstFatalTrait(rpc.Plain(g), theirs, func(manner sdk.Manner) bool {
		return e.lookUp(g, manner, sdk.Client{}, "a lookup, to compare").shows == plain.shows
	})
	r := e.fails(own, "client-blocked",
		e.name()+" answers cardscope's own call but fails for some clients, and no single header explains why",
		"run again with --verbose, and compare the requests")
	if culprit != nil {
		r.cause = culprit.diagnose(e.name(), theirs)
		r.cause.Said = own.said()
		r.cause.Interface = &e.at
	}
	if own.shows == denied {
		r.outcome = sdk.Refused
	}
	return r
}
