package probe

import (
	"fmt"
	"html"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"google.golang.org/grpc/codes"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
)

func cardFor(host string) string {
	return strings.NewReplacer("{url}", "http://"+host, "{host}", host+":50051").Replace(honest.Card)
}

func TestWhichAddressesACardMayHaveDialled(t *testing.T) {
	for _, test := range []struct {
		fact, typed, named string
		allowPrivate       bool
		refusal            string
	}{
		{"a public card, itself", mock.PublicHost, mock.PublicHost, false, ""},
		{"a public card, a private name", mock.PublicHost, mock.PrivateHost, false, "--allow-private"},
		{"a public card, loopback", mock.PublicHost, "127.0.0.1", false, "--allow-private"},
		{"a public card, link-local", mock.PublicHost, "[fe80::1]", false, "--allow-private"},
		{"a public card, a private name that the user allows", mock.PublicHost, mock.PrivateHost, true, ""},
		{"a private card, loopback", mock.PrivateHost, "127.0.0.1", false, ""},
		{"any card, a wildcard", mock.PrivateHost, "0.0.0.0", true, "wildcard"},
		{"any card, an IPv6 wildcard", mock.PrivateHost, "[::]", true, "wildcard"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			network, server := mock.InMemory(
				t,
				load.Network{AllowPrivate: test.allowPrivate},
				mock.Agent{Card: cardFor(test.named), Speaks: "1.0"},
			)
			o := run(t, "http://"+test.typed, network)
			if test.refusal == "" {
				if o.speech() != "no/yes no/yes no/yes" {
					t.Errorf("got %+v", o.answers())
				}
				return
			}
			if len(server.Calls()) > 0 || strings.TrimSuffix(o.rules(), "unconfirmed:note") != "" {
				t.Errorf("it asked %+v, and found %s", server.Calls(), o.rules())
			}
			for _, answer := range o.answers() {
				if answer.Speaks != model.Unsure || !strings.HasPrefix(answer.Why, "not tried: ") ||
					!strings.Contains(answer.Why, test.refusal) {
					t.Errorf("%s: %s", answer.Speaks, answer.Why)
				}
			}
		})
	}
}

func TestAPublicInterfaceCannotRedirectAProbeInwards(t *testing.T) {
	agent := mock.Agent{
		Card:      mock.Card10(rpc10),
		Speaks:    "1.0",
		Intercept: redirecting("/rpc", "http://"+mock.PrivateHost+"/admin"),
	}
	network, server := mock.InMemory(t, load.Network{}, agent)
	o := run(t, "http://"+mock.PublicHost, network)
	if o.speech() != "unknown/unknown" ||
		slices.ContainsFunc(server.Requests(), func(r mock.Request) bool { return r.Host != mock.PublicHost }) {
		t.Errorf("%s after %+v", o.speech(), server.Requests())
	}
}

func TestCredentialsGoOnlyToTheTypedHost(t *testing.T) {
	const away = "203.0.113.8"
	entries := append(
		mock.Interfaces("1.0"),
		mock.Interface("JSONRPC", "{url}/leave", "1.0"),
		mock.Interface("JSONRPC", "http://{host}:8080/rpc", "1.0"),
		mock.Interface(
			"JSONRPC",
			"http://"+away+"/rpc",
			"1.0",
		),
		mock.Interface("HTTP+JSON", "http://"+away+"/rest", "1.0"),
		mock.Interface("GRPC", away+":443", "1.0"),
	)
	agent := mock.Agent{
		Card:      mock.Card10(entries...),
		Speaks:    "1.0",
		Intercept: redirecting("/leave", "http://"+away+"/rpc"),
	}
	network, server := mock.InMemory(t, load.Network{Auth: "Bearer s3cret", Headers: []string{"X-Key: k3y-one"}}, agent)
	if o := run(
		t,
		"http://"+mock.PublicHost,
		network,
	); o.speech() != strings.TrimSpace(
		strings.Repeat("no/yes ", len(entries)),
	) {
		t.Fatalf("got %+v", o.answers())
	}
	for _, r := range server.Calls() {
		want := ""
		if r.Host == mock.PublicHost || r.Host == mock.PublicHost+":443" { // the second is its gRPC port
			want = "Bearer s3cretk3y-one"
		}
		if got := r.Header.Get("Authorization") + r.Header.Get("X-Key"); got != want {
			t.Errorf("%s%s got %q", r.Host, r.URI, got)
		}
	}
}

// shown returns all that a screen or a report could print.
func (o outcome) shown() string {
	text := fmt.Sprintf("%+v %+v %s", o.answers(), *o.report, o.survey.Typed)
	for _, attempt := range o.survey.Exchanges {
		text += fmt.Sprintf("%+v", *attempt)
	}
	for _, i := range o.interfaces {
		text += i.Shown
	}
	return text
}

func TestEchoedCredentialsAppearInNoOutput(t *testing.T) {
	const token = `s3cret/a+b&"c"`
	for fact, spell := range map[string]func(string) string{
		"as they are":                func(s string) string { return s },
		"in a URL":                   url.QueryEscape,
		"in a page":                  html.EscapeString,
		"in JSON":                    asError,
		"in PHP's JSON":              func(s string) string { return strings.NewReplacer("/", `\/`, "+", `\u002B`).Replace(asError(s)) },
		"across the cut in a reason": func(s string) string { return asError(strings.Repeat(".", 145) + s) },
		"across the cut in a reply":  func(s string) string { return strings.Repeat(".", 1985) + s },
	} {
		t.Run(fact, func(t *testing.T) {
			server := mock.Start(t, onCalls(honest, func(w http.ResponseWriter, r *http.Request) {
				sent := r.Header.Get("Authorization")
				if mock.IsGRPC(r) {
					mock.Fail(w, codes.Unauthenticated, url.PathEscape(sent))
					return
				}
				w.Header().Set("WWW-Authenticate", sent)
				http.Error(w, spell(sent), http.StatusUnauthorized)
			}))
			shown := run(
				t,
				"http://user:s3cret-word@"+server.Host+"?token=s3cret-query",
				load.Network{Auth: "Bearer " + token},
			).shown()
			if strings.Contains(shown, "s3cret") || !strings.Contains(shown, "Bearer "+model.Hidden) ||
				!strings.Contains(shown, `"$AUTHORIZATION"`) {
				t.Errorf("got %s", shown)
			}
		})
	}
}

func asError(message string) string {
	quoted, _ := json.Marshal(message) // a string always has a JSON form
	return `{"error":{"message":` + string(quoted) + `}}`
}

func TestAHeaderThatSharesAWordWithTheReplyDoesNotChangeTheVerdict(t *testing.T) {
	o := run(t, mock.Start(t, honest).URL, load.Network{Headers: []string{"X-Queue: task", "X-Build: 32001"}})
	if o.speech() != "no/yes no/yes no/yes" {
		t.Errorf("got %+v", o.answers())
	}
}

func TestAHostHeaderNamesTheServerInEveryBinding(t *testing.T) {
	network, server := mock.InMemory(
		t,
		load.Network{Headers: []string{"Host: tide.invalid"}},
		mock.Agent{Card: cardFor(mock.PublicHost), Speaks: "1.0"},
	)
	o := run(t, "http://"+mock.PublicHost, network)
	if o.speech() != "no/yes no/yes no/yes" ||
		slices.ContainsFunc(server.Calls(), func(r mock.Request) bool { return r.Host != "tide.invalid" }) {
		t.Errorf("%s after %+v", o.speech(), server.Calls())
	}
}
