package probe

import (
	"compress/gzip"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// guarding refuses calls without a token. It refuses those with one too, unless the status is 0.
func guarding(agent mock.Agent, status int, challenge string) mock.Agent {
	return behind(agent, func(w http.ResponseWriter, r *http.Request) bool {
		anonymous := r.Header.Get("Authorization") == ""
		switch {
		case !mock.IsCall(r), !anonymous && status == 0:
			return false
		case mock.IsGRPC(r):
			mock.Fail(w, codes.Unauthenticated, "who are you")
		case anonymous:
			w.Header().Set("WWW-Authenticate", "Bearer")
			w.WriteHeader(http.StatusUnauthorized)
		default:
			w.Header().Set("WWW-Authenticate", challenge)
			w.WriteHeader(status)
		}
		return true
	})
}

// loginAt returns the members of a card that requires a token from this URL.
func loginAt(tokenURL string) string {
	flows := `{"clientCredentials":{"tokenUrl":"` + tokenURL + `","scopes":{}}}`
	return `"securitySchemes":{"o":{"oauth2SecurityScheme":{"flows":` + flows + `}}},` +
		`"securityRequirements":[{"schemes":{"o":{}}}]`
}

func requiringAToken(agent mock.Agent) mock.Agent {
	agent.Card = mock.With(agent.Card, guarded)
	return agent
}

func TestEachRefusalOfCredentialsHasItsCause(t *testing.T) { checkDeployments(t, credentialCases()) }

func credentialCases() []deploymentCase {
	rest := requiringAToken(overREST)
	refused := outcomes{restClients: sdk.Refused}
	deadLogin := guarding(overREST, 0, "")
	deadLogin.Card = mock.With(overREST.Card, loginAt("{url}/token"))
	deadLogin.Intercept = either(hangingUp("/token"), deadLogin.Intercept)
	return []deploymentCase{
		{fact: "a token server that hangs up", agent: deadLogin, finding: "login-unreachable:warning", says: "/token"},
		{
			fact:     "a good token",
			agent:    guarding(rest, 0, ""),
			network:  withToken,
			outcomes: outcomes{restClients: sdk.OK},
		},
		{fact: "no token", agent: guarding(rest, 0, ""), finding: "unconfirmed:note", says: "--auth"},
		{
			fact: "a missing scope", network: withToken, outcomes: refused,
			agent:   guarding(rest, http.StatusForbidden, `Bearer error="insufficient_scope", scope="tides:read"`),
			finding: "credentials-refused:error", says: "tides:read",
		},
		{
			fact:     "a revoked token",
			network:  withToken,
			outcomes: refused,
			agent: guarding(
				rest,
				http.StatusUnauthorized,
				`Bearer error="invalid_token", error_description="revoked"`,
			),
			finding: "credentials-refused:error",
			says:    "revoked",
		},
		{
			fact:     "a token that makes no difference",
			network:  withToken,
			outcomes: refused,
			agent:    guarding(rest, http.StatusUnauthorized, "Bearer"),
			finding:  "credentials-refused:error",
			says:     "proxy",
		},
		{
			fact: "a token refused over gRPC", network: withToken, outcomes: outcomes{"go-2.7.0": sdk.Refused},
			agent:   guarding(requiringAToken(overGRPC), http.StatusUnauthorized, ""),
			finding: "credentials-refused:error", says: "who are you",
		},
		{
			fact: "a guard that the card does not declare", agent: guarding(overREST, 0, ""),
			outcomes: refused, finding: "undeclared-authentication:error",
		},
	}
}

func TestAClaimedExtendedCardIsFetchedAndCompared(t *testing.T) {
	checkDeployments(t, extendedCardCases())
}

func extendedCardCases() []deploymentCase {
	claiming := func(extended string) mock.Agent {
		agent := requiringAToken(overREST)
		agent.Card = withCapabilities(agent.Card, `"extendedAgentCard":true`)
		agent.Extended = extended
		return guarding(agent, 0, "")
	}
	public := claiming("").Card
	richer := mock.With(public, `"documentationUrl":"https://example.com/for-members"`)
	return []deploymentCase{
		{fact: "it is there", agent: claiming(richer), network: withToken, outcomes: outcomes{restClients: sdk.OK}},
		{
			fact:    "it is the public card",
			agent:   claiming(public),
			network: withToken,
			finding: "extended-is-public:note",
		},
		{fact: "it is not there", agent: claiming(""), network: withToken, finding: "extended-card-broken:error"},
		{
			fact:    "it is no card",
			agent:   claiming(`{"ok":true}`),
			network: withToken,
			finding: "extended-card-broken:error",
		},
		{
			fact: "it has lost its security", agent: claiming(overREST.Card), network: withToken,
			finding: "extended-security:warning",
		},
	}
}

func TestEachClientFetchesTheCardInItsOwnWay(t *testing.T) { checkDeployments(t, fetchCases()) }

func fetchCases() []deploymentCase {
	const static = "/files/tide.json"
	moved := either(redirecting(model.WellKnown, static), cardsAt(map[string]string{static: dualRPC.Card}))
	unavailableFor03 := cardFrom(func(w http.ResponseWriter, r *http.Request) string {
		if r.Header.Get("A2A-Version") == "" {
			http.Error(w, "no translation", http.StatusServiceUnavailable)
			return ""
		}
		return dualRPC.Card
	})
	cached := cardFrom(func(w http.ResponseWriter, r *http.Request) string {
		if r.URL.RawQuery != "" {
			return dualRPC.Card
		}
		w.Header().Set("Age", "5400")
		return mock.Card03("JSONRPC", "{url}/rpc")
	})
	compressed := cardFrom(func(w http.ResponseWriter, r *http.Request) string {
		w.Header().Set("Content-Type", jsonType)
		w.Header().Set("Content-Encoding", "gzip")
		packer := gzip.NewWriter(w)
		defer packer.Close()
		fmt.Fprint(packer, strings.ReplaceAll(dualRPC.Card, "{url}", "http://"+r.Host))
		return ""
	})
	return []deploymentCase{
		{
			fact: "gzip that was not asked for", agent: behind(dualRPC, compressed), finding: "card-unreadable:warning",
			outcomes: outcomes{"dotnet-0.3.4 dotnet-1.0.0 java-0.3.3": sdk.Rejects, pythons: sdk.OK}, says: "gzip",
		},
		{
			fact: "a 307", agent: behind(dualRPC, moved), finding: "card-redirects:warning",
			outcomes: outcomes{pythons: sdk.NoCard, restClients: sdk.OK},
		},
		{
			fact: "a 503 without A2A-Version", agent: behind(dualRPC, unavailableFor03),
			outcomes: outcomes{clients03 + " go-2.7.0 dotnet-1.0.0": sdk.NoCard, "js-1.3.0 python-1.1.0": sdk.OK},
			finding:  "card-by-version:error", says: "no translation",
		},
		{
			fact: "a cache with the last release's card", agent: behind(dualRPC, cached),
			outcomes: outcomes{clients03: sdk.OK, "js-1.3.0 go-2.7.0": sdk.NoClient},
			finding:  "cached-card:error", says: "5400",
		},
	}
}

// allowing lets pages of one origin make requests with these headers.
func allowing(origin, headers string) mock.Agent {
	return behind(dualRPC, func(w http.ResponseWriter, r *http.Request) bool {
		w.Header().Set("Access-Control-Allow-Origin", origin)
		if r.Method != http.MethodOptions {
			return false
		}
		w.Header().Set("Access-Control-Allow-Methods", "GET, POST")
		w.Header().Set("Access-Control-Allow-Headers", headers)
		w.WriteHeader(http.StatusNoContent)
		return true
	})
}

func TestAnOriginIsJudgedByTheHeadersValueAndThePreflight(t *testing.T) {
	checkDeployments(t, originCases())
}

func originCases() []deploymentCase {
	const page, needed = "https://app.example", "content-type, a2a-version"
	from := Options{Origin: page}
	noPreflight := behind(dualRPC, func(w http.ResponseWriter, r *http.Request) bool {
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if r.Method == http.MethodOptions {
			w.WriteHeader(http.StatusMethodNotAllowed)
		}
		return r.Method == http.MethodOptions
	})
	return []deploymentCase{
		{fact: "that origin", agent: allowing(page, needed), options: from, outcomes: outcomes{everyClient: sdk.OK}},
		{fact: "any origin", agent: allowing("*", "*"), options: from},
		{
			fact: "an origin that starts alike", agent: allowing(page+".org", needed), options: from,
			outcomes: outcomes{everyClient: sdk.OK}, finding: "origin-refused:warning", says: page + ".org",
		},
		{
			fact: "a preflight without A2A-Version", agent: allowing(page, "content-type"), options: from,
			finding: "origin-refused:warning", says: "header a2a-version",
		},
		{fact: "no preflight", agent: noPreflight, options: from, finding: "origin-refused:warning", says: "405"},
	}
}

func TestRefusedCredentialsAreNotAskedForAgain(t *testing.T) {
	agent := guarding(requiringAToken(overREST), http.StatusUnauthorized, "Bearer")
	findings := walkFrom(t, mock.Start(t, agent).URL, load.Network{Auth: "Bearer s3cret"}, Options{}).Report.Findings
	if len(findings) == 0 {
		t.Fatal("there are no findings")
	}
	for _, finding := range findings {
		if strings.Contains(finding.Fix, "pass --auth") {
			t.Errorf("%s advises: %s", finding.Rule, finding.Fix)
		}
	}
}
