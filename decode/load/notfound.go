package load

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

// A statusError is a reply whose status is not a success.
type statusError struct {
	status int
	said   string // the start of the body
}

func (e *statusError) Error() string {
	if text := http.StatusText(e.status); text != "" {
		return text
	}
	return "an unknown status"
}

// notFound returns the error for a search that found no card. It takes the error of each of the trail's exchanges.
func (r *Result) notFound(faults []error) error {
	failure := &model.Error{Message: "no card found", Hint: r.hintFromReplies()}
	var quoted []string
	for i, exchange := range r.Trail.Exchanges {
		line := describe(exchange)
		said := bodyOf(faults[i])
		if !slices.Contains(quoted, said) { // a router gives one page for every path
			quoted = append(quoted, said)
			line += said
		}
		failure.Details = append(failure.Details, line)
	}
	// A 401 on a guessed path is not yet an authentication fault, so it only adds a hint.
	if i := slices.IndexFunc(r.Trail.Exchanges, refused); i >= 0 {
		failure.Refused = true
		failure.Hint = r.credentialsHint(r.Trail.Exchanges[i]) + "; otherwise " + failure.Hint
	}
	if r.at.depth > 0 { // A login would go to the catalog's host, which may not be the one that refused.
		failure.Refused = false
		failure.Hint = "check this link in the catalog; if it needs credentials, give its URL as the source"
	}
	for _, fault := range faults {
		failure.Unrelated = errors.Is(fault, errNoAgents)
		if network, ok := errors.AsType[*web.Failure](fault); ok && network.Hint != "" {
			failure.Hint = network.Hint
		}
		input, isInput := errors.AsType[*model.Error](fault)
		if isInput && input.Blame == model.BlameLimit || errors.Is(fault, web.ErrTooLarge) {
			failure.Blame = model.BlameLimit
		}
	}
	return failure
}

// hintFromReplies says what the replies show about a server that gave no card.
func (r *Result) hintFromReplies() string {
	some := func(test func(*model.Exchange) bool) bool { return slices.ContainsFunc(r.Trail.Exchanges, test) }
	isOfType := func(e *model.Exchange, kind string) bool { return strings.Contains(e.Header["Content-Type"], kind) }
	const notMounted = "a web server answers, but it has no route for a card: " +
		"check in its log that the agent has loaded, and that its A2A routes are mounted"
	switch {
	case some(func(e *model.Exchange) bool { return isOfType(e, "application/grpc") }):
		return "this is a gRPC port, and a card is served over plain HTTP; for the extended card, try grpcs://"
	case some(func(e *model.Exchange) bool { return e.Status >= http.StatusInternalServerError }):
		return "the server, or the agent behind its proxy, is failing: read its log"
	case namesJSON(r.Typed):
		return "give only the host, and cardscope will try the well-known paths"
	case some(func(e *model.Exchange) bool { return e.Status == http.StatusOK && isOfType(e, "html") }):
		return "a web page answers in the card's place: route " + model.WellKnown + " to the agent, before any login"
	case some(func(e *model.Exchange) bool { return e.Status == http.StatusMethodNotAllowed }):
		return "this address takes only calls, so its card is elsewhere: " + platformHint
	case model.LoopbackHost(r.Typed.Hostname()):
		return notMounted
	}
	return notMounted + "; or " + platformHint
}

// refused reports whether the server turned an exchange down for its credentials, or the lack of them.
func refused(a *model.Exchange) bool {
	return a.Status == http.StatusUnauthorized || a.Status == http.StatusForbidden
}

// credentialsHint advises on an exchange that may have failed for want of credentials.
func (r *Result) credentialsHint(exchange *model.Exchange) string {
	if !r.gaveCredentials() {
		return "if the card needs credentials, pass --auth 'Bearer TOKEN' or set CARDSCOPE_AUTH"
	}
	addresses := []string{exchange.URL}
	for _, hop := range exchange.Redirects {
		addresses = append(addresses, hop.To)
	}
	for _, address := range addresses {
		u, err := url.Parse(address)
		if err == nil && u.Host != "" && !r.Client.Trusts(u) {
			return "your credentials were not sent to " + u.Host + ": they go only to the host and port that you typed"
		}
	}
	return "your credentials were sent, so check that they are current and meant for this agent"
}

// gaveCredentials is false for headers that identify nobody, such as X-Tenant.
func (r *Result) gaveCredentials() bool {
	isSecret := func(header web.Header) bool { return header.Origin != web.Plain }
	network := r.Client.Config
	return network.Auth != "" || network.Cert != "" || web.HasQuery(network) ||
		slices.ContainsFunc(r.Client.Headers(r.Typed), isSecret)
}

// describe returns an exchange as one line: its URL, each redirect, and how it ended.
func describe(a *model.Exchange) string {
	line := a.URL
	for _, hop := range a.Redirects {
		line += fmt.Sprintf(" → %d %s", hop.Status, hop.To)
	}
	line += " →"
	if a.Status != 0 {
		line += fmt.Sprintf(" %d", a.Status)
	}
	if a.Miss != "" {
		line += " " + a.Miss
	}
	if challenge := a.Header["Www-Authenticate"]; challenge != "" {
		line += " (WWW-Authenticate: " + challenge + ")"
	}
	return line
}

// bodyOf returns what the server said with an error status, to follow [describe].
func bodyOf(err error) string {
	if status, ok := errors.AsType[*statusError](err); ok && status.said != "" {
		return ": " + status.said
	}
	return ""
}

// namesJSON reports whether a URL is that of a JSON file, and so leaves nothing to search for.
func namesJSON(u *url.URL) bool {
	return strings.HasSuffix(strings.ToLower(strings.TrimRight(u.EscapedPath(), "/")), ".json")
}
