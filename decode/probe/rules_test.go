package probe

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

type interceptor = func(http.ResponseWriter, *http.Request) bool

var otherCard = strings.Replace(honest.Card, "Tide", "Ebb", 1)

// cardsAt serves these cards by path, and "" as a 404.
func cardsAt(cards map[string]string) interceptor {
	return func(w http.ResponseWriter, r *http.Request) bool {
		card, listed := cards[r.URL.Path]
		if card != "" {
			mock.ServeCard(w, r, card)
		} else if listed {
			http.NotFound(w, r)
		}
		return listed
	}
}

// cardFrom serves whatever card the function returns, or nothing more if it has answered itself.
func cardFrom(card func(http.ResponseWriter, *http.Request) string) interceptor {
	return func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path != model.WellKnown {
			return false
		}
		if text := card(w, r); text != "" {
			mock.ServeCard(w, r, text)
		}
		return true
	}
}

func byVersion(card10, card03, vary string) interceptor {
	return cardFrom(func(w http.ResponseWriter, r *http.Request) string {
		if w.Header().Set("Vary", vary); r.Header.Get("A2A-Version") == "" {
			return card03
		}
		return card10
	})
}

// withHeader replaces one of the card's headers, or with no values removes it.
func withHeader(name string, values ...string) interceptor {
	return cardFrom(func(w http.ResponseWriter, _ *http.Request) string {
		w.Header()[name] = values
		return honest.Card
	})
}

// numbered adds members to the card, with a new number each time.
func numbered(members string) interceptor {
	var count atomic.Int32
	return cardFrom(func(http.ResponseWriter, *http.Request) string {
		return mock.With(honest.Card, fmt.Sprintf(members, count.Add(1)))
	})
}

func refusingAnonymous(status int) interceptor {
	return cardFrom(func(w http.ResponseWriter, r *http.Request) string {
		if r.Header.Get("Authorization") != "" {
			return honest.Card
		}
		w.Header().Set("WWW-Authenticate", "Bearer")
		w.WriteHeader(status)
		return ""
	})
}

func refusingCalls(status int, code codes.Code) interceptor {
	return onCalls(honest, func(w http.ResponseWriter, r *http.Request) {
		if mock.IsGRPC(r) {
			mock.Fail(w, code, "who are you")
		} else {
			w.WriteHeader(status)
		}
	}).Intercept
}

// hangingUp drops each request for a path that starts so.
func hangingUp(prefix string) interceptor {
	return func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.HasPrefix(r.URL.Path, prefix) {
			panic(http.ErrAbortHandler)
		}
		return false
	}
}

func redirecting(from, to string) interceptor {
	return func(w http.ResponseWriter, r *http.Request) bool {
		if r.URL.Path == from {
			http.Redirect(w, r, to, http.StatusTemporaryRedirect)
		}
		return r.URL.Path == from
	}
}

func webPage(w http.ResponseWriter, _ *http.Request) {
	_, _ = io.WriteString(w, "<!doctype html><p>Welcome")
}

const guarded = `"securitySchemes":{"b":{"httpAuthSecurityScheme":{"scheme":"bearer"}}},"securityRequirements":[{"schemes":{"b":{}}}]`

// A ruleCase is the honest agent with one thing changed. It gives exactly the findings in want.
type ruleCase struct {
	fact, want string
	quiet      string // the rule that it comes close to firing
	says       string // in the first finding

	card, speaks, path string
	intercept          interceptor
	network            load.Network
	certificate        time.Duration // its lifetime; 0 for plain text
}

func ruleCases() []ruleCase {
	const current, old = model.WellKnown, model.OldWellKnown
	token := load.Network{Auth: "Bearer s3cret"}
	everywhere := cardsAt(map[string]string{"/a": honest.Card, "/a" + current: honest.Card})
	return []ruleCase{
		{fact: "an honest agent", quiet: "false-version"},
		{fact: "a path with no card under it", path: "/a", want: "card-at-origin:warning clients-miss-card:warning"},
		{fact: "a path with its own card", path: "/a", intercept: everywhere, quiet: "card-at-origin"},
		{
			fact:      "only the old name",
			intercept: cardsAt(map[string]string{current: "", old: honest.Card}),
			want:      "old-name-only:error",
		},
		{
			fact:      "the new name redirects to the old",
			intercept: either(redirecting(current, old), cardsAt(map[string]string{old: honest.Card})),
			want:      "card-redirects:warning",
			quiet:     "old-name-only",
		},
		{
			fact:        "a certificate about to expire",
			certificate: time.Hour,
			want:        "certificate:warning",
			says:        "expires on",
		},
		{
			fact:        "a certificate that has expired",
			certificate: -time.Minute,
			network:     load.Network{SkipTLSVerify: true},
			want:        "certificate:warning",
			says:        "refuse",
		},
		{fact: "a good certificate", certificate: mock.Year, quiet: "certificate"},

		{
			fact:      "a card only where Python looks",
			path:      "/a",
			intercept: cardsAt(map[string]string{"/a" + current: otherCard}),
			want:      "clients-miss-card:warning",
			says:      "clients ask for",
		},
		{fact: "the card's own URL", path: current, quiet: "clients-miss-card"},
		{fact: "a card wherever clients look", path: "/a", intercept: everywhere, quiet: "clients-miss-card"},
		{
			fact:      "another card under the old name",
			intercept: cardsAt(map[string]string{old: otherCard}),
			want:      "names-differ:warning",
		},
		{
			fact:      "the same card under the old name",
			intercept: cardsAt(map[string]string{old: honest.Card}),
			quiet:     "names-differ",
		},
		{
			fact:      "a card for each version, unannounced",
			intercept: byVersion(honest.Card, otherCard, "Accept"),
			want:      "missing-vary:warning",
		},
		{
			fact:      "a card for each version, announced",
			intercept: byVersion(honest.Card, otherCard, "Accept, a2a-version"),
			quiet:     "missing-vary",
		},
		{fact: "a card that is new each time", intercept: numbered(`"x":%d`), want: "unstable-card:warning"},
		{
			fact:      "a card that is signed anew each time",
			intercept: numbered(`"signatures":[{"signature":"%d"}]`),
			quiet:     "unstable-card",
		},
		{
			fact: "a card behind a token", intercept: refusingAnonymous(http.StatusUnauthorized), network: token,
			want: "protected-card:warning", says: "WWW-Authenticate: Bearer",
		},
		{fact: "a token that is not needed", network: token, quiet: "protected-card"},
		{
			fact:      "a busy server",
			intercept: refusingAnonymous(http.StatusTooManyRequests),
			network:   token,
			quiet:     "protected-card",
		},
		{
			fact:      "a card as plain text",
			intercept: withHeader("Content-Type", "text/plain"),
			want:      "content-type:warning",
		},
		{
			fact:      "a card as A2A's own type",
			intercept: withHeader("Content-Type", "application/a2a+json; charset=utf-8"),
			quiet:     "content-type",
		},
		{fact: "no ETag", intercept: withHeader("Etag"), want: "no-caching:note", says: "no ETag,"},
		{
			fact:      "no Cache-Control",
			intercept: withHeader("Cache-Control"),
			want:      "no-caching:note",
			says:      "no Cache-Control,",
		},
		{fact: "a card that must not be kept", intercept: withHeader("Cache-Control", "no-store"), quiet: "no-caching"},
		{fact: "no CORS", intercept: withHeader("Access-Control-Allow-Origin"), want: "no-cors:note"},
		{
			fact:  "CORS only for a request with an Origin",
			quiet: "no-cors",
			intercept: cardFrom(func(w http.ResponseWriter, r *http.Request) string {
				w.Header()["Access-Control-Allow-Origin"] = r.Header["Origin"]
				return honest.Card
			}),
		},

		{
			fact:   "a server of the other generation",
			speaks: "0.3",
			want:   "false-version:error",
			says:   "1.0 clients fail",
		},
		{
			fact:      "a web page at a JSON-RPC address",
			card:      mock.Card10(rpc10),
			intercept: onCalls(honest, webPage).Intercept,
			want:      "not-an-agent:error",
			says:      "web page",
		},
		{
			fact:      "a web page at a gRPC address",
			card:      mock.Card03("GRPC", "{host}"),
			intercept: onCalls(honest, webPage).Intercept,
			want:      "not-an-agent:error",
			says:      "web page",
		},
		{
			fact:      "a server that is failing",
			intercept: refusingCalls(http.StatusInternalServerError, codes.Internal),
			want:      "server-error:error",
			quiet:     "false-version",
		},
		{fact: "a server for both generations", speaks: "0.3 1.0", want: "undeclared-version:note"},
		{
			fact:   "a card that says so",
			speaks: "0.3 1.0",
			card:   mock.Card10(rpc10, mock.Interface("JSONRPC", "{url}/rpc", "0.3.0")),
			quiet:  "undeclared-version",
		},
		{fact: "one interface hangs up", intercept: hangingUp("/rpc"), want: "endpoint-unreachable:error"},
		{
			fact:      "the only interface hangs up",
			card:      mock.Card10(rpc10),
			intercept: hangingUp("/rpc"),
			want:      "endpoint-unreachable:error",
		},
		{
			fact:      "it hangs up on the other generation only",
			intercept: hangingUp("/rest/v1/"),
			quiet:     "endpoint-unreachable",
		},
		{
			fact:      "an interface that redirects",
			card:      mock.Card10(mock.Interface("JSONRPC", "{url}/rpc/", "1.0")),
			intercept: redirecting("/rpc/", "/rpc"),
			want:      "endpoint-redirects:warning",
			says:      "/rpc, which not every client follows",
		},
		{
			fact:      "a card that redirects",
			intercept: either(redirecting(current, "/card"), cardsAt(map[string]string{"/card": honest.Card})),
			want:      "card-redirects:warning",
			quiet:     "endpoint-redirects",
		},
		{
			fact:      "401 behind an open card",
			intercept: refusingCalls(http.StatusUnauthorized, codes.Unauthenticated),
			want:      "undeclared-authentication:error",
		},
		{
			fact:      "403 behind an open card",
			intercept: refusingCalls(http.StatusForbidden, codes.PermissionDenied),
			want:      "undeclared-authentication:error undeclared-authentication:warning",
		},
		{
			fact:      "401 behind a card that requires a token",
			card:      mock.With(honest.Card, guarded),
			intercept: refusingCalls(http.StatusUnauthorized, codes.Unauthenticated),
			want:      "unconfirmed:note",
			quiet:     "undeclared-authentication",
		},
	}
}

func either(first, second interceptor) interceptor {
	return func(w http.ResponseWriter, r *http.Request) bool { return first(w, r) || second(w, r) }
}

func TestEachFaultOfADeploymentGivesItsFindingAndNoOther(t *testing.T) {
	for _, test := range ruleCases() {
		t.Run(test.fact, func(t *testing.T) {
			var config *tls.Config
			if test.certificate != 0 {
				certificate := mock.NewCertificate(t, test.certificate)
				config, test.network.CACert = certificate.Config(tls.NoClientCert), certificate.File
			}
			agent := mock.Agent{
				Card:      cmp.Or(test.card, honest.Card),
				Speaks:    cmp.Or(test.speaks, honest.Speaks),
				Intercept: test.intercept,
			}
			o := run(t, mock.StartTLS(t, agent, config).URL+test.path, test.network)
			if o.rules() != test.want || test.says != "" && !strings.Contains(o.findings()[0].Message, test.says) {
				t.Errorf("%s gives %+v", o.speech(), o.findings())
			}
		})
	}
}

// A rule that only a walk gives needs no quiet case of its own: no healthy agent in the walks' tables may set it off.
func TestEveryRuleOnDeploymentsHasACaseThatFiresAndOneThatStaysQuiet(t *testing.T) {
	walks := slices.Concat(noAgentCases(), addressCases(), versionCases(), extensionCases(), oneClientCases(),
		credentialCases(), extendedCardCases(), fetchCases(), originCases(), frontCases())
	for _, c := range messageCases() {
		walks = append(walks, deploymentCase{finding: c.finding})
	}
	for _, rule := range check.Rules() {
		fires := slices.ContainsFunc(
			ruleCases(),
			func(c ruleCase) bool { return strings.Contains(" "+c.want, " "+rule.Name+":") },
		)
		quiet := slices.ContainsFunc(ruleCases(), func(c ruleCase) bool { return c.quiet == rule.Name })
		firesInWalk := slices.ContainsFunc(
			walks,
			func(c deploymentCase) bool { return strings.HasPrefix(c.finding, rule.Name+":") },
		)
		if judgesDeployments(rule) && !firesInWalk && (!fires || !quiet) {
			t.Errorf("%s has a case that fires: %t; one that stays quiet: %t", rule.Name, fires, quiet)
		}
	}
}
