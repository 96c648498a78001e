package probe

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

const ruleUndeclared = "undeclared-authentication"

// cardRequiresLogin reports whether any client sees a requirement in the card that it gets.
func (v *visit) cardRequiresLogin() bool {
	return slices.ContainsFunc(v.cards(), func(card *model.Card) bool {
		return !card.Doc.Get("security").Empty() || !card.Doc.Get("securityRequirements").Empty()
	})
}

// carriedCredentials reports whether the user's credentials went with the last request of a lookup.
func (e *endpoint) carriedCredentials(g schema.Generation, l lookup) bool {
	request, err := e.request(g, rpc.Plain(g))
	if err != nil || !e.client.HasCredentials() {
		return false
	}
	target := request.Target()
	target.Scheme = cmp.Or(target.Scheme, "grpcs")
	leftHost := func(hop model.Redirect) bool {
		to, err := url.Parse(hop.To)
		return err != nil || !e.client.Trusts(to)
	}
	return e.client.Trusts(target) && !slices.ContainsFunc(l.hops, leftHost)
}

// anonymousLookup is the plain lookup without the user's credentials.
func (e *endpoint) anonymousLookup(g schema.Generation) lookup {
	request, err := e.request(g, rpc.Plain(g))
	if err != nil {
		return unsentLookup(err)
	}
	return e.read(e.sendAndFollow(request.Anonymously(), sdk.Client{}, "a lookup without credentials"))
}

// whyDenied explains a 401 or a 403.
func (v *visit) whyDenied(e *endpoint, g schema.Generation, l lookup) ruling {
	refused := func(rule, message, fix string) ruling {
		r := e.fails(l, rule, message, fix)
		r.outcome = sdk.Refused
		return r
	}
	switch {
	case e.carriedCredentials(g, l):
		message, fix := e.whyCredentialsFail(g, l)
		return refused("credentials-refused", message, fix)
	case e.client.HasCredentials():
		return e.unconfirmed(l, "it wants credentials, and yours go only to the host and port that you typed",
			"serve the card from the agent's own host, and probe that URL")
	case v.cardRequiresLogin():
		return e.unconfirmed(l, "it wants the credentials that the card declares, and none were given",
			"pass credentials with --auth, -H or --client-id to test further")
	case l.Status == http.StatusForbidden:
		return refused(ruleUndeclared, e.name()+" forbids calls, and the card requires no credentials",
			"if the agent has a login, declare and require its scheme in the card; otherwise look for a firewall")
	}
	return refused(ruleUndeclared,
		e.name()+" demands credentials that the card does not require, so clients send none",
		"declare a scheme in securitySchemes, and require it")
}

// whyCredentialsFail explains a refusal of the user's credentials. It goes by the server's own words if it can, and
// otherwise by comparing the reply with that to a lookup without credentials.
func (e *endpoint) whyCredentialsFail(g schema.Generation, l lookup) (message, fix string) {
	challenge := strings.ToLower(l.Header.Get("WWW-Authenticate"))
	words := challenge + " " + strings.ToLower(l.said())
	switch {
	case strings.Contains(words, "insufficient_scope"):
		return "the token lacks a scope that the server needs",
			"get a token with the scopes that the server's challenge or the card names"
	case strings.Contains(words, "expired"):
		return "the token has expired", "get a new token"
	case strings.Contains(words, "invalid_token"):
		return "the server does not accept the token",
			"get a new token, and check that its issuer and audience are the ones that this agent expects"
	}
	without := e.anonymousLookup(g)
	switch {
	case sameRefusal(l, without):
		message = "the server answers alike with and without your credentials, so they are wrong or a proxy drops them"
		fix = "make the proxy forward the Authorization header; " +
			"if it already does, check the credentials and which header they belong in"
		return message, fix
	case l.exchange.Status == http.StatusForbidden:
		return "the server knows your credentials, but they do not allow this call",
			"give that identity access to the agent"
	}
	return "the server sees your credentials, and refuses them",
		"check that the credentials are current, and meant for this agent"
}

// sameRefusal reports whether a lookup without credentials got the very same reply as the one with them.
func sameRefusal(with, without lookup) bool {
	return without.exchange != nil &&
		with.exchange.Status == without.exchange.Status &&
		bytes.Equal(with.Body, without.Body) &&
		with.Message == without.Message &&
		with.Header.Get("WWW-Authenticate") == without.Header.Get("WWW-Authenticate")
}

// noticeUndeclaredAuthentication warns of a login that the card does not declare. The probe would otherwise miss it,
// because the user's own credentials get every lookup through.
func (v *visit) noticeUndeclaredAuthentication(e *endpoint, g schema.Generation) {
	if v.cardRequiresLogin() || !e.client.HasCredentials() {
		return
	}
	without := e.anonymousLookup(g)
	if without.shows == denied {
		e.remarks = append(e.remarks, &check.Finding{
			Rule:      ruleUndeclared,
			Severity:  check.Warning,
			Message:   e.name() + " needs your credentials, but the card requires none, so clients will send none",
			Fix:       "declare a scheme in securitySchemes, and require it",
			Said:      without.said(),
			Interface: &e.at,
		})
	}
}

// tryLoginAddresses checks that the card's token servers answer, if a missing token is all that stops the clients. The
// requests carry no credentials, and any reply will do.
func (v *visit) tryLoginAddresses() {
	const mostTried = 2
	const replyLimit = 1 << 20
	waitsForLogin := func(w *walker) bool {
		return w.best().Outcome == sdk.Unconfirmed && w.Called != nil && isDenial(w.Called.Status)
	}
	if v.client.HasCredentials() || !slices.ContainsFunc(v.walkers, waitsForLogin) {
		return
	}
	addresses := loginAddresses(v.source.Card.Doc.Get("securitySchemes"), nil)
	for _, address := range addresses[:min(len(addresses), mostTried)] {
		target, err := url.Parse(address)
		if err != nil || target.Host == "" || !strings.HasPrefix(target.Scheme, "http") {
			continue
		}
		target.User = nil
		got := v.send(rpc.Get(target, replyLimit).Anonymously(), "whether the token server answers")
		if got.err != nil && got.Status == 0 && !got.wasWithheld() {
			v.remarks = append(v.remarks, &check.Finding{
				Rule:    "login-unreachable",
				Message: "clients get their token from " + model.RedactedURL(target) + ", which does not answer",
				Fix:     "correct that URL in the card, or start the token server",
				Said:    got.said(),
			})
		}
	}
}

// loginAddresses appends the token and OpenID URLs that lie anywhere under a value.
func loginAddresses(v *model.Value, found []string) []string {
	const enough = 16
	for _, m := range v.Entries() {
		address := m.Value.Str()
		isLoginURL := m.Key == "tokenUrl" || m.Key == "openIdConnectUrl"
		if isLoginURL && !slices.Contains(found, address) && len(found) < enough {
			found = append(found, address)
		}
		found = loginAddresses(m.Value, found)
	}
	return found
}
