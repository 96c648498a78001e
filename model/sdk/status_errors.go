package sdk

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A status is what some statuses of HTTP, and perhaps one of gRPC, say by themselves.
type status struct {
	names          []string
	ofCall, ofCard []Cause // the second is nil if a request for the card has the same causes
}

var statuses = []status{
	{anyOf("301", "302", "303", "307", "308"), []Cause{
		{"The address redirects, for a slash at its end, for https or to a login. The client does not follow.",
			"Use the final address, in the card too."},
	}, nil},
	{anyOf("400", "406", "415", "422", "INVALID_ARGUMENT"), []Cause{
		{"The server refuses the request, which may be of another generation or binding than it speaks.",
			"Read the reply's body, and make the card say what the address speaks."},
		{"A gateway wants a header, a Content-Type or TLS.", "Read the gateway's log."},
	}, nil},
	{anyOf("401", "UNAUTHENTICATED"), []Cause{
		causeNoCredentials,
		{"The client sent none, because it cannot read the card's schemes, or a proxy dropped them.",
			"Run cardscope check on the card."},
	}, []Cause{causeGuardedCard}},
	{anyOf("403", "PERMISSION_DENIED"), []Cause{
		{"The credentials lack a scope or a role, or are missing.", "Grant the caller the right to call the agent."},
		causeFirewall,
	}, []Cause{causeGuardedCard, causeFirewall}},
	{anyOf("404", "405", "501", "UNIMPLEMENTED"), []Cause{
		{"Nothing takes this call at the address that the client used: its path, prefix or last slash is wrong.",
			"Write in the card the address at which the handler is mounted."},
		{"The server has another binding or generation there. HTTP+JSON has /v1 in its paths only in 0.3.",
			"Make the card say what the address speaks, or turn on the server's 0.3 layer."},
	}, []Cause{
		{"No card is at the path that the client tries. Some clients keep the path of the URL, and others drop it.",
			"Serve the card at /.well-known/agent-card.json, at the origin too, or give the client the card's path."},
		{"One side still uses agent.json, the name before 0.3.", "Serve the card under both names."},
		causeCardAsAddress,
	}},
	{anyOf("408", "504", "524"), []Cause{
		{"A proxy gave up before the agent answered.", flawCause(model.CutOff).Fix}, causeDown,
	}, []Cause{causeDown}},
	{anyOf("413"), []Cause{causeTooLarge}, nil},
	{anyOf("429", "RESOURCE_EXHAUSTED"), []Cause{
		{"The caller, or the agent at its model, has used up a quota.", "Wait and try again, or raise the quota."},
	}, nil},
	{anyOf("500", "424", "INTERNAL"), []Cause{flawCause(model.AgentError)}, []Cause{
		{"The server fails while it builds the card.", "Look for the error in the server's log."},
		causeCardAsAddress,
	}},
	{anyOf("502", "503", "UNAVAILABLE"), []Cause{causeDown, causeInnerAddress}, []Cause{causeDown}},
}

var (
	causeGuardedCard = Cause{
		Why: "The card itself is behind a login, and the client's request for it has no valid credentials.",
		Fix: "Give the credentials to the card's resolver too, or serve the card without a login.",
	}
	causeCardAsAddress = Cause{
		Why: "A call went to the card's own URL, which was given as the agent's address.",
		Fix: "Give the address of the handler, in the card and to the client.",
	}
	causeFirewall = Cause{
		Why: "A firewall or a gateway blocks this caller, host or path.",
		Fix: "Read the gateway's log.",
	}
)

// statusWording matches a status in a squeezed text. One of its groups is the status.
var statusWording = sync.OnceValue(func() *regexp.Regexp {
	const (
		before = `http|http/[\d.]{3}|httperror|status|status_?code|success|returned|failed|card|` +
			`cardfromhttp.{1,200}?:|streamfor[\w/]+:`
		reason = `bad(?:req|gate)|unauth|forbid|notfound|methodnot|unproc|toomany|internalserver|serviceun|gateway|` +
			`clienterror|servererror|temporaryred|movedperm|requestentity|payloadtoo|unsupportedmedia`
		beforeGRPC = `rpcerror:code=|statuscode[.=]|grpcerror|statusruntimeexception:|error:\d\d?`
		grpcName   = `invalid_?argument|unauthenticated|permission_?denied|unimplemented|resource_?exhausted|` +
			`internal|unavailable`
	)
	return regexp.MustCompile(`(?i)(?:` + before + `)[:=(]*([345]\d\d)(?:[^\d/]|$)|([345]\d\d)[:(]?(?:` + reason +
		`)|(?:` + beforeGRPC + `)(` + grpcName + `)`)
})

// statusError explains the last status in a text that a server sent.
func (p Paste) statusError() (KnownError, bool) {
	for _, at := range slices.Backward(statusWording().FindAllStringSubmatchIndex(p.squeezed, -1)) {
		start := max(at[2], at[4], at[6])
		end := max(at[3], at[5], at[7])
		rest := p.squeezed[end:]
		if strings.HasPrefix(rest, ":Networkcomm") || strings.HasPrefix(rest, ":InvalidSSE") {
			continue // Python 0.3 makes these statuses up.
		}
		for _, s := range statuses {
			for _, name := range s.names {
				if phrase.Fold(name) == phrase.Fold(p.squeezed[start:end]) {
					return s.explain(name, p.mentionsCardNear(start)), true
				}
			}
		}
	}
	return KnownError{}, false
}

func (s status) explain(name string, forCard bool) KnownError {
	e := KnownError{Message: "Status " + name, Causes: s.ofCall, Next: bySending, Clue: Status}
	if forCard {
		e.Message += ", for the card"
		e.Next = byProbing
	}
	if forCard && s.ofCard != nil {
		e.Causes = s.ofCard
	}
	return e
}
