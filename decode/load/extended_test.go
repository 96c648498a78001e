package load_test

import (
	"bytes"
	"crypto/tls"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"google.golang.org/grpc/codes"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// wireCard holds a version, a field that no definition has, then a name. Any re-encoding would reorder it.
var wireCard = []byte("\x2a\x011\xf8\x07\x01\x0a\x06Secret")

// extending returns an agent whose extended card is named Secret.
func extending(card, speaks string) mock.Agent {
	return mock.Agent{Card: card, Speaks: speaks, Extended: strings.Replace(card, "Tide", "Secret", 1), Wire: wireCard}
}

func nameIn(result *load.Result) string { return result.Card.Doc.Get("name").Str() }

func TestTheExtendedCardIsAskedForOverTheInterfacesOwnBinding(t *testing.T) {
	const call, grpc10 = `POST /rpc {"jsonrpc":"2.0","id":1,"method":`, "POST /lf.a2a.v1.A2AService/GetExtendedAgentCard \x00\x00\x00\x00"
	for _, test := range []struct{ binding, version, tenant, want string }{
		{"JSONRPC", "0.3", "", `[] ` + call + `"agent/getAuthenticatedExtendedCard"}`},
		{"JSONRPC", "1.0", "", `[1.0] ` + call + `"GetExtendedAgentCard","params":{}}`},
		{"JSONRPC", "1.0", "north", `[1.0] ` + call + `"GetExtendedAgentCard","params":{"tenant":"north"}}`},
		{"HTTP+JSON", "0.3", "", "[] GET /rest/v1/card "},
		{"HTTP+JSON", "1.0", "", "[1.0] GET /rest/extendedAgentCard "},
		{"HTTP+JSON", "1.0", "north", "[1.0] GET /rest/north/extendedAgentCard "},
		{"GRPC", "0.3", "", "[] POST /a2a.v1.A2AService/GetAgentCard \x00\x00\x00\x00\x00"},
		{"GRPC", "1.0", "", "[1.0] " + grpc10 + "\x00"},
		{"GRPC", "1.0", "north", "[1.0] " + grpc10 + "\x07\x0a\x05north"},
	} {
		t.Run(test.binding+" "+test.version+" "+test.tenant, func(t *testing.T) {
			address := mock.Addresses()[test.binding]
			card := mock.Card03(test.binding, address)
			if test.version == "1.0" {
				card = mock.Card10(
					mock.With(mock.Interface(test.binding, address, "1.0"), fmt.Sprintf(`"tenant":%q`, test.tenant)),
				)
			}
			server := mock.Start(t, extending(card, test.version))
			result := loadedCard(
				t,
				server.URL,
				load.Options{Extended: true, Network: load.Network{Auth: "Bearer s3cret"}},
			)
			calls := server.Calls()
			r := calls[0]
			if got := fmt.Sprint(r.Header.Values("A2A-Version"), " ", r.Method, " ", r.URI, " ", r.Body); got != test.want || len(calls) > 1 ||
				r.Header.Get("Authorization") == "" {
				t.Errorf("it asked %q in %+v", got, calls)
			}
			if nameIn(result) != "Secret" || nameIn(result.Public) != "Tide" ||
				!strings.HasSuffix(result.Name, " (extended)") {
				t.Errorf("%s is %s", result.Name, result.Card.Doc.JSON())
			}
		})
	}
}

func TestTheNextInterfaceIsTriedAndAReloadStaysExtended(t *testing.T) {
	card := mock.Card10(
		mock.Interface("JSONRPC", "{url}/gone", "1.0"),
		mock.Interface("HTTP+JSON", "{url}/rest", "0.3"),
	)
	extended, err := loadedCard(t, mock.Start(t, extending(card, "0.3")).URL, load.Options{}).Extended(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if again, err := extended.Reload(t.Context()); err != nil || nameIn(again) != "Secret" {
		t.Errorf("got %+v, %v", again, err)
	}
}

func TestWithoutAnExtendedCardEachRefusalIsToldWithoutSecrets(t *testing.T) {
	agent := mock.Agent{
		Card: mock.Card10(mock.Interfaces("1.0")...),
		Intercept: func(w http.ResponseWriter, r *http.Request) bool {
			switch refusal := "bad " + r.Header.Get("Authorization"); {
			case mock.IsGRPC(r):
				mock.Fail(w, codes.Unauthenticated, refusal)
			case r.URL.Path == "/rpc":
				fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32007,"message":%q}}`, refusal)
			case mock.IsCall(r):
				w.Header().Set("WWW-Authenticate", refusal)
				w.WriteHeader(http.StatusUnauthorized)
			}
			return mock.IsCall(r)
		},
	}
	failure := loadFailure(
		t,
		mock.Start(t, agent).URL,
		load.Options{Extended: true, Network: load.Network{Auth: "Bearer s3cret"}},
	)
	for i, want := range []string{"-32007", "401 Unauthorized", "UNAUTHENTICATED"} {
		if len(failure.Details) != 3 || !strings.Contains(failure.Details[i], want) ||
			!strings.Contains(failure.Details[i], "bad Bearer "+model.Hidden) {
			t.Fatalf("got %q", failure.Details)
		}
	}
}

func TestManyInterfacesAreNotAllAskedForTheExtendedCard(t *testing.T) {
	var entries []string
	for i := range 1000 {
		entries = append(entries, mock.Interface("JSONRPC", fmt.Sprintf("{url}/rpc?n=%d", i), "1.0"))
	}
	server := mock.Start(t, mock.Agent{Card: mock.Card10(entries...)})
	if failure := loadFailure(t, server.URL, load.Options{Extended: true}); len(server.Calls()) != 6 {
		t.Errorf("%d calls for %v", len(server.Calls()), failure)
	}
}

func TestOnlyAFetchedCardHasAnExtendedOne(t *testing.T) {
	if failure := loadFailure(t, "example:tide", load.Options{Extended: true}); !strings.Contains(failure.Message, "only a card from the network") {
		t.Errorf("got %v", failure)
	}
}

func TestAPublicCardCannotHaveItsExtendedCardFetchedFromInside(t *testing.T) {
	inside := map[string]string{
		"JSONRPC":   "http://" + mock.PrivateHost + "/rpc",
		"HTTP+JSON": "http://127.0.0.1/rest",
		"GRPC":      mock.PrivateHost + ":50051",
	}
	for binding, address := range inside {
		t.Run(binding, func(t *testing.T) {
			network, server := mock.InMemory(
				t,
				load.Network{},
				extending(mock.Card10(mock.Interface(binding, address, "1.0")), "1.0"),
			)
			failure := loadFailure(t, "http://"+mock.PublicHost, load.Options{Extended: true, Network: network})
			if len(server.Calls()) > 0 || !strings.Contains(failure.Hint, "--allow-private") {
				t.Errorf("%#v after %+v", failure, server.Calls())
			}
			network.AllowPrivate = true
			if name := nameIn(
				loadedCard(t, "http://"+mock.PublicHost, load.Options{Extended: true, Network: network}),
			); name != "Secret" {
				t.Errorf("once allowed, it gives %s", name)
			}
		})
	}
}

func TestACardFromAPublicGRPCPortIsPublicToo(t *testing.T) {
	network, _ := mock.InMemory(t, load.Network{}, extending("", "1.0"))
	for host, public := range map[string]bool{mock.PublicHost: true, mock.PrivateHost: false} {
		if trail := loadedCard(
			t,
			"grpc://"+host+":50051",
			load.Options{Network: network},
		).Trail; trail.Public != public {
			t.Errorf("%s is public: %t", host, trail.Public)
		}
	}
}

func TestAGRPCSourceKeepsItsBytesAndItsGeneration(t *testing.T) {
	certificate, pair := mock.NewCertificate(t, mock.Year), schema.DefaultPair()
	for scheme, config := range map[string]*tls.Config{"grpc": nil, "grpcs": certificate.Config(tls.RequireAnyClientCert)} {
		for _, g := range schema.Generations() {
			t.Run(scheme+" "+string(g), func(t *testing.T) {
				server := mock.StartTLS(t, extending("", string(g)), config)
				options := load.Options{
					Definitions: pair[:],
					Extended:    true,
					Network:     load.Network{CACert: certificate.File, Cert: certificate.File},
				}
				result := loadedCard(t, scheme+"://"+server.Host, options)
				if wire := result.Card.Wire; !bytes.Equal(wire.Bytes, wireCard) || wire.Writer != g.Definition() ||
					(result.Trail.Found.Certificate != nil) != (config != nil) {
					t.Errorf("%s wrote %x, by %+v", wire.Writer.Name, wire.Bytes, result.Trail.Found)
				}
			})
		}
	}
}

func TestAGRPCSourceThatFailsSaysWhatToTry(t *testing.T) {
	certificate, agent := mock.NewCertificate(t, mock.Year), extending("", "1.0")
	plain, mutual := mock.Start(t, agent).Host, mock.StartTLS(
		t,
		agent,
		certificate.Config(tls.RequireAnyClientCert),
	).Host
	huge := mock.Start(t, mock.Agent{Speaks: "1.0", Wire: slices.Repeat([]byte{0}, model.MaxInput+1)}).Host
	for _, test := range []struct {
		fact, source, ca, hint string
		blame                  model.Blame
	}{
		{"TLS to a plain port", "grpcs://" + plain, "", "grpc://", model.BlameSetup},
		{"plain text to a TLS port", "grpc://" + mutual, "", "grpcs://", model.BlameSetup},
		{"a private CA", "grpcs://" + mutual, "", "--ca-cert", model.BlameSetup},
		{"no client certificate", "grpcs://" + mutual, certificate.File, "--cert ", model.BlameSetup},
		{"no extended card", "grpc://" + mock.Start(t, mock.Agent{}).Host, "", "--auth", model.BlameSetup},
		{"a card past the limit", "grpc://" + huge, "", "", model.BlameLimit},
	} {
		t.Run(test.fact, func(t *testing.T) {
			failure := loadFailure(t, test.source, load.Options{Network: load.Network{CACert: test.ca}})
			if !strings.Contains(failure.Hint, test.hint) || failure.Blame != test.blame {
				t.Errorf("got %#v", failure)
			}
		})
	}
}

func TestTheOtherGenerationsCardStaysChosenOnReload(t *testing.T) {
	site := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Vary", "A2A-Version")
		_, _ = fmt.Fprint(w, map[bool]string{true: bareCard10, false: bareCard03}[r.Header.Get("A2A-Version") == "1.0"])
	})
	first := loadedCard(t, site, load.Options{})
	again, err := first.With(first.Trail.Other).Reload(t.Context())
	if err != nil || again.Card.Layout != model.Layout03 || first.Trail.Found.Card.Layout != model.Layout10 {
		t.Errorf("got %+v, %v", again, err)
	}
}

func TestTheExtendedCardIsAskedForWithRequiredExtensions(t *testing.T) {
	const extensions = `"capabilities":{"extensions":[{"uri":"urn:a","required":true},{"uri":"urn:b"}]}`
	card := `{"name":"Tide",` + extensions + `,"supportedInterfaces":[` + mock.Interface(
		"JSONRPC",
		"{url}/rpc",
		"1.0",
	) + `]}`
	server := mock.Start(t, extending(card, "1.0"))
	loadedCard(t, server.URL, load.Options{Extended: true})
	if got := server.Calls()[0].Header.Get("A2A-Extensions"); got != "urn:a" {
		t.Errorf("it activated %q", got)
	}
}
