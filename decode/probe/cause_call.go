package probe

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// fails returns the ruling that calls to a site fail.
func (s *site) fails(l lookup, rule, message, fix string) ruling {
	return ruling{
		outcome: sdk.CallFails,
		why:     "calls " + s.at.Shown + " and gets " + l.why,
		cause:   &check.Diagnosis{Rule: rule, Message: message, Fix: fix, Said: l.said(), Interface: &s.at},
	}
}

// unconfirmed returns the ruling that a lookup at a site proves nothing.
func (s *site) unconfirmed(l lookup, reason, fix string) ruling {
	r := s.fails(l, "unconfirmed", s.name()+" cannot be confirmed: "+reason, fix)
	r.outcome = sdk.Unconfirmed
	r.why = "cannot be confirmed: " + reason
	return r
}

// whyLookupFails names the cause of our own lookup's failure.
func (v *visit) whyLookupFails(s *site, g schema.Generation, l lookup) ruling {
	switch l.shows {
	case untried:
		if l.wasWithheld() {
			return withheld(l.reply)
		}
		return s.unconfirmed(l, l.err.Error(), "correct the interface in the card")
	case denied:
		return v.whyDenied(s, g, l)
	case noMethod, versionRefused:
		return v.whyNotSpoken(s, g, l)
	case noRoute:
		return v.whyNoRoute(s, g, l)
	case needsExtension:
		return s.demandsExtension(l)
	case redirected:
		return s.redirects(l, l)
	case unreachable:
		return s.silent(l)
	case serverFailed:
		return s.fails(l, "server-error", "calls to "+s.name()+" end in an error of the server", "read the server's log")
	case otherContent:
		return s.notAnAgent(l)
	}
	if l.Status == http.StatusTooManyRequests {
		return s.unconfirmed(l, "it limits the rate of requests", "probe again later, or exempt this machine from the limit")
	}
	return s.unconfirmed(l, "it answers the lookup with neither a task nor \"not found\"", "send a message with a real client")
}

func (s *site) silent(l lookup) ruling {
	switch {
	case l.distrusted():
		return s.fails(l, "certificate", "clients that verify TLS refuse the certificate of "+s.name(), "install a valid certificate, or give clients your CA")
	case l.err == nil:
		return s.fails(l, "endpoint-unreachable", "only a proxy answers for "+s.name(), "start the server behind the proxy, or correct the proxy's route")
	}
	return s.fails(l, "endpoint-unreachable", s.name()+" does not answer", "correct the address in the card, or start the server there")
}

func (s *site) demandsExtension(l lookup) ruling {
	if len(s.extensions) == 0 {
		return s.fails(l, "undeclared-extension", "the server demands an extension, and the card requires none",
			"list the extension in the card as required, or stop requiring it")
	}
	return s.fails(l, "undeclared-extension", "the server demands an extension, although all that the card requires were activated",
		"list every extension that it requires in the card; if they are all there, make the proxy forward A2A-Extensions")
}

// redirects explains a client's lookup that ends at a redirect. Ours has followed as far as is safe.
func (s *site) redirects(plain, own lookup) ruling {
	hop := own.hops[0]
	how := plain.stop
	fix := "declare the address that it redirects to; often only a final slash differs"
	switch {
	case how == stopLoop:
		fix = "remove one of the rules that redirect to each other, often one that adds a final slash and one that removes it"
	case how == "" && own.stop == "":
		how = "on which some clients drop their credentials"
	case how == "":
		how = own.stop
	}
	target, _, _ := strings.Cut(hop.To, "/tasks/"+s.taskID)
	r := s.fails(own, "endpoint-redirects", fmt.Sprintf("%s redirects with %d to %s, %s", s.name(), hop.Status, target, how), fix)
	r.cause.Said = own.first.said()
	if how != stopLoop {
		r.cause.Address = target
	}
	return r
}

func (s *site) notAnAgent(l lookup) ruling {
	const fix = "declare the address at which the agent takes A2A calls"
	switch {
	case s.isMCP():
		return s.fails(l, "not-an-agent", s.name()+" is an MCP server, and not an A2A agent", fix)
	case isPage(l.Reply) && len(l.hops) > 0:
		return s.fails(l, "not-an-agent", s.name()+" redirects to a web page, perhaps a login",
			"let calls past the login, and answer 401 where credentials are missing")
	case isPage(l.Reply) && l.Status < http.StatusMultipleChoices:
		return s.fails(l, "not-an-agent", s.name()+" answers with a web page", fix)
	}
	return s.fails(l, "not-an-agent", s.name()+" does not answer as an A2A agent does", fix+", and check what stands in front of it")
}

// isMCP sends MCP's ping, which has no side effects, and which no A2A server has.
func (s *site) isMCP() bool {
	if s.at.Binding != rpc.JSONRPC {
		return false
	}
	ping, err := rpc.Method(s.at, schema.Gen03, "ping", "")
	if err != nil {
		return false
	}
	got := s.control(ping.With("Accept", "application/json, text/event-stream"), nil)
	compact := bytes.Join(bytes.Fields(got.Body), nil)
	return bytes.Contains(compact, []byte(`"result":{}`)) && bytes.Contains(compact, []byte(`"jsonrpc"`)) ||
		bytes.Contains(bytes.ToLower(got.Body), []byte("mcp-session-id")) || got.Header.Get("Mcp-Session-Id") != ""
}

func (s *site) replicasDiffer(g schema.Generation, bad lookup) ruling {
	message := "equal calls to " + s.name() + " get different answers: some fail, so the replicas behind it differ"
	fix := "take the broken replica out of service"
	if bad.shows == noMethod || bad.shows == versionRefused {
		message = "only some of the replicas behind " + s.name() + " speak " + string(g)
		fix = "finish the rollout before the card declares " + string(g)
	}
	r := s.fails(bad, "replicas-differ", message, fix)
	r.outcome = sdk.Flaky
	r.why = "gets different answers to equal calls"
	return r
}

// refusesReply returns the zero ruling if a client can read a reply that is right in itself.
func (s *site) refusesReply(client sdk.Client, own lookup) ruling {
	if own.Gzipped() && !client.CallManner(client.Generation).Gzip {
		return s.fails(own, "reply-type", "replies of "+s.name()+" are sent with gzip even to requests that do not accept it",
			"compress them only when Accept-Encoding allows that")
	}
	label := own.Header.Get("Content-Type")
	if s.at.Binding != rpc.JSONRPC || client.TakesReplyType(label) {
		return ruling{}
	}
	fix := "set Content-Type: application/json on them"
	if label == "text/plain; charset=utf-8" { // Go sets this on a reply that has no label.
		fix += ", " + labelErrors03
	}
	r := s.fails(own, "reply-type", "JSON-RPC replies are labelled "+phrase.Quote(label), fix)
	r.why = "refuses a reply that is labelled " + phrase.Quote(label)
	r.cause.Said = fmt.Sprintf("%d (Content-Type: %s)", own.Status, phrase.Shorten(label, 100))
	return r
}

// refusesManner finds the habit of a client for which its lookup fares worse than ours.
func (s *site) refusesManner(g schema.Generation, theirs sdk.Manner, plain, own lookup) ruling {
	culprit := firstFatalHabit(rpc.Plain(g), theirs, func(manner sdk.Manner) bool {
		return s.lookUp(g, manner, sdk.Client{}, "a lookup, to compare").shows == plain.shows
	})
	r := s.fails(own, "client-blocked", s.name()+" answers our lookup and not some clients', and no single header accounts for that",
		"compare the requests under --verbose")
	if culprit != nil {
		r.cause = culprit.diagnose(s.name(), theirs)
		r.cause.Said = own.said()
		r.cause.Interface = &s.at
	}
	if own.shows == denied {
		r.outcome = sdk.Refused
	}
	return r
}
