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
func (s *site) carriedCredentials(g schema.Generation, l lookup) bool {
	request, err := s.request(g, rpc.Plain(g))
	if err != nil || !s.client.HasCredentials() {
		return false
	}
	target := request.Target()
	target.Scheme = cmp.Or(target.Scheme, "grpcs")
	leftHost := func(hop model.Redirect) bool {
		to, err := url.Parse(hop.To)
		return err != nil || !s.client.Trusts(to)
	}
	return s.client.Trusts(target) && !slices.ContainsFunc(l.hops, leftHost)
}

func (s *site) anonymousLookup(g schema.Generation) lookup {
	request, err := s.request(g, rpc.Plain(g))
	if err != nil {
		return lookup{journey: journey{reply: &reply{err: err}}}
	}
	return s.read(s.travel(request.Anonymously(), sdk.Client{}, "a lookup without credentials"))
}

// whyDenied explains a 401 or a 403.
func (v *visit) whyDenied(s *site, g schema.Generation, l lookup) ruling {
	refused := func(rule, message, fix string) ruling {
		r := s.fails(l, rule, message, fix)
		r.outcome = sdk.Refused
		return r
	}
	switch {
	case s.carriedCredentials(g, l):
		message, fix := s.whyCredentialsFail(g, l)
		return refused("credentials-refused", message, fix)
	case s.client.HasCredentials():
		return s.unconfirmed(l, "it wants credentials, and yours go only to the host and port that you typed",
			"serve the card from the agent's own host, and probe it there")
	case v.cardRequiresLogin():
		return s.unconfirmed(l, "it wants the credentials that the card declares, and none were given",
			"pass them with --auth, -H or --client-id to test further")
	case l.Status == http.StatusForbidden:
		return refused(ruleUndeclared, s.name()+" forbids calls, and the card requires no credentials",
			"declare and require a scheme if the agent has a login; otherwise look for a firewall in front of it")
	}
	return refused(ruleUndeclared, s.name()+" demands credentials that the card does not require, so clients send none",
		"declare a scheme in securitySchemes, and require it")
}

func (s *site) whyCredentialsFail(g schema.Generation, l lookup) (message, fix string) {
	challenge := strings.ToLower(l.Header.Get("WWW-Authenticate"))
	words := challenge + " " + strings.ToLower(l.said())
	switch {
	case strings.Contains(words, "insufficient_scope"):
		return "the token lacks a scope that the server needs", "get a token with the scopes that the server's challenge or the card names"
	case strings.Contains(words, "expired"):
		return "the token has expired", "get a new token"
	case strings.Contains(words, "invalid_token"):
		return "the server does not accept the token", "get a new token, and check that its issuer and audience are this agent's"
	}
	without := s.anonymousLookup(g)
	sameReply := without.exchange != nil && l.exchange.Status == without.exchange.Status && bytes.Equal(l.Body, without.Body) &&
		l.Message == without.Message && l.Header.Get("WWW-Authenticate") == without.Header.Get("WWW-Authenticate")
	switch {
	case sameReply:
		return "the server answers alike with and without your credentials: either a proxy drops them, or it answers wrong ones so",
			"make the proxy forward the Authorization header; if it does, check the credentials and the header that they go in"
	case l.exchange.Status == http.StatusForbidden:
		return "the server knows your credentials, and they do not allow this call", "give that identity access to the agent"
	}
	return "the server sees your credentials, and refuses them", "check that they are current, and meant for this agent"
}

// noticeUndeclaredAuthentication finds a login that the user's own credentials hide.
func (v *visit) noticeUndeclaredAuthentication(s *site, g schema.Generation) {
	if v.cardRequiresLogin() || !s.client.HasCredentials() {
		return
	}
	if without := s.anonymousLookup(g); without.shows == denied {
		s.remarks = append(s.remarks, &check.Diagnosis{
			Rule:      ruleUndeclared,
			Severity:  check.Warning,
			Message:   s.name() + " needs your credentials, but the card requires none, so clients that go by the card send none",
			Fix:       "declare a scheme in securitySchemes, and require it",
			Said:      without.said(),
			Interface: &s.at,
		})
	}
}

// tryLoginAddresses sees whether the servers that give tokens are there, if a missing token is all that stops the clients.
// The requests carry nothing, and any reply will do.
func (v *visit) tryLoginAddresses() {
	const most = 2
	waitsForLogin := func(w *walker) bool {
		return w.best().Outcome == sdk.Unconfirmed && w.path.Call != nil && isDenial(w.path.Call.Status)
	}
	if v.client.HasCredentials() || !slices.ContainsFunc(v.walkers, waitsForLogin) {
		return
	}
	addresses := loginAddresses(v.source.Card.Doc.Get("securitySchemes"), nil)
	for _, address := range addresses[:min(len(addresses), most)] {
		target, err := url.Parse(address)
		if err != nil || target.Host == "" || !strings.HasPrefix(target.Scheme, "http") {
			continue
		}
		target.User = nil
		got := v.send(rpc.Get(target, 1<<20).Anonymously(), "whether the login's server is there")
		if got.err != nil && got.Status == 0 && !got.wasWithheld() {
			v.remarks = append(v.remarks, &check.Diagnosis{
				Rule:    "login-unreachable",
				Message: "clients get their token from " + model.RedactedURL(target) + ", which does not answer",
				Fix:     "correct that URL in the card, or start the token server",
				Said:    got.said(),
			})
		}
	}
}

func loginAddresses(v *model.Value, found []string) []string {
	const enough = 16
	for _, m := range v.Entries() {
		address := m.Value.Str()
		if (m.Key == "tokenUrl" || m.Key == "openIdConnectUrl") && !slices.Contains(found, address) && len(found) < enough {
			found = append(found, address)
		}
		found = loginAddresses(m.Value, found)
	}
	return found
}
