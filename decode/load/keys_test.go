package load_test

import (
	"crypto/tls"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const jwk = `{"kty":"OKP","crv":"Ed25519","kid":"k","x":"mzC_My0CMaQpkHB3P0eOGMlXpgLffelWn51853ANyTI"}`

// publishing returns an agent whose card is signed once for each jku, and which has keys at /keys.
func publishing(jkus ...string) mock.Agent {
	var entries []string
	for _, jku := range jkus {
		header := base64.RawURLEncoding.EncodeToString(fmt.Appendf(nil, `{"alg":"EdDSA","kid":"k","jku":%q}`, jku))
		entries = append(entries, `{"protected":"`+header+`","signature":"AAAA"}`)
	}
	card := mock.With(mock.Card10(), `"signatures":[`+strings.Join(entries, ",")+`]`)
	return mock.Agent{Card: card, Intercept: func(w http.ResponseWriter, r *http.Request) bool {
		switch r.URL.Path {
		case "/keys":
			_, _ = io.WriteString(w, `{"keys":[`+jwk+`]}`)
		case "/crowd":
			_, _ = io.WriteString(w, `{"keys":[`+strings.Repeat(jwk+",", 100)+jwk+`]}`)
		case "/huge":
			_, _ = io.WriteString(w, strings.Repeat(" ", 1<<20)+jwk)
		case "/moved":
			http.Redirect(w, r, r.URL.RawQuery, http.StatusFound)
		default:
			return false
		}
		return true
	}}
}

func TestAKeyFileIsReadAsWindowsWritesIt(t *testing.T) {
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(text string) string {
			encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text) // ASCII always encodes
			return encoded
		}
	}
	for format, text := range map[string]string{"PEM": string(fixture.Read(t, "testdata/buoy.pub.pem")), "JWK": "\n" + jwk + "\n"} {
		for encoding, encode := range map[string]func(string) string{
			"CRLF": func(s string) string { return s }, "a BOM": func(s string) string { return "\ufeff" + s },
			"UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		} {
			path := filepath.Join(t.TempDir(), "key")
			save(t, path, encode(strings.ReplaceAll(text, "\n", "\r\n")))
			if keys, err := load.Keys(t.Context(), path, load.Network{}); err != nil || len(keys) != 1 ||
				keys[0].NamedByCard {
				t.Errorf("%s with %s gives %v, %v", format, encoding, keys, err)
			}
		}
	}
}

func TestKeysFromAURLAreFetchedWithoutTheCardsCredentials(t *testing.T) {
	certificate := mock.NewCertificate(t, mock.Year)
	server := mock.StartTLS(t, publishing(), certificate.Config(tls.RequestClientCert))
	keys, err := load.Keys(
		t.Context(),
		server.URL+"/keys",
		load.Network{Auth: "Bearer s3cret", CACert: certificate.File, Cert: certificate.File},
	)
	if requests := server.Requests(); err != nil || len(keys) != 1 || requests[0].Header.Get("Authorization") != "" ||
		requests[0].Certificate {
		t.Errorf("got %v, %v after %+v", keys, err, requests)
	}
}

func TestKeysThatCannotBeHadSayWhy(t *testing.T) {
	certificate, plain := mock.NewCertificate(t, mock.Year), mock.Start(t, publishing()).URL
	secure := mock.StartTLS(t, publishing(), certificate.Config(tls.NoClientCert)).URL
	for source, want := range map[string]string{
		plain + "/none":                      "answers 404",
		plain + "/huge":                      "limit of 1 MiB",
		plain + model.WellKnown:              "no RSA, EC or Ed25519 key",
		secure + "/moved?" + plain + "/keys": "redirects away from https",
	} {
		if _, err := load.Keys(t.Context(), source, load.Network{CACert: certificate.File}); err == nil ||
			!strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", source, err)
		}
	}
}

func TestASlipInNamingTheKeysIsNeitherDialledNorRepeated(t *testing.T) {
	network, server := mock.InMemory(t, load.Network{}, publishing())
	for source, want := range map[string]string{
		"signing.pub":                          "no such file",
		`{"kty":"OKP","d":"s3cret"}`:           "a key itself",
		"-----BEGIN PRIVATE KEY-----\ns3cret/": "a key itself",
	} {
		_, err := load.Keys(t.Context(), source, network)
		if told := fmt.Sprintf("%#v", err); !strings.Contains(told, want) || strings.Contains(told, "s3cret") ||
			len(server.Requests()) > 0 {
			t.Errorf("got %s", told)
		}
	}
}

func TestACardsOwnKeys(t *testing.T) {
	const keys = "http://127.0.0.1/keys"
	for _, test := range []struct {
		fact, host string
		jkus       []string
		fetched    int
		fault      string
	}{
		{"are fetched once for each jku", "127.0.0.1", []string{keys, keys, keys + "?2"}, 2, ""},
		{"need a jku", "127.0.0.1", []string{""}, 0, "no signature names a jku"},
		{"need https, away from loopback", mock.PublicHost, []string{"http://" + mock.PublicHost + "/keys"}, 0, "must be an https URL"},
		{"are never read from a file", "127.0.0.1", []string{"file:///keys.json"}, 0, "must be an https URL"},
		{"come from a few places at most", "127.0.0.1", []string{keys, keys + "?2", keys + "?3", keys + "?4", keys + "?5"}, 4, "limit of 4"},
		{"are bounded in number", "127.0.0.1", []string{"http://127.0.0.1/crowd"}, 0, "limit of 100 keys"},
		{"are not fetched from loopback for a public card", mock.PublicHost, []string{keys}, 0, "--allow-private"},
		{"are not fetched from a private name for a public card", mock.PublicHost, []string{"https://" + mock.PrivateHost + "/keys"}, 0, "--allow-private"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			network, server := mock.InMemory(t, load.Network{Auth: "Bearer s3cret"}, publishing(test.jkus...))
			result := loadedCard(t, "http://"+test.host, load.Options{Network: network})
			if len(server.Requests()) != 2 { // once as each generation
				t.Fatalf("opening the card asked %+v", server.Requests())
			}
			got, faults := result.OwnKeys(t.Context())
			if err := errors.Join(
				faults...); len(got) != test.fetched || (err == nil) != (test.fault == "") ||
				!strings.Contains(fmt.Sprint(err), test.fault) {
				t.Errorf("got %v, %v", got, err)
			}
			asked := slices.DeleteFunc(
				server.Requests(),
				func(r mock.Request) bool { return !strings.HasPrefix(r.URI, "/keys") },
			)
			if len(asked) != test.fetched {
				t.Fatalf("it asked %+v", asked)
			}
			for i, key := range got {
				if !key.NamedByCard || asked[i].Header.Get("Authorization") != "" {
					t.Errorf("%v, named by the card: %t, came by %+v", key, key.NamedByCard, asked[i])
				}
			}
		})
	}
}

func TestACardFromAFileHasItsOwnKeysToo(t *testing.T) {
	server, path := mock.Start(t, publishing()), filepath.Join(t.TempDir(), "card.json")
	save(t, path, publishing(server.URL+"/keys").Card)
	keys, faults := loadedCard(t, path, load.Options{Network: load.Network{Auth: "Bearer s3cret"}}).OwnKeys(t.Context())
	if len(keys) != 1 || faults != nil || server.Requests()[0].Header.Get("Authorization") != "" {
		t.Errorf("got %v, %v after %+v", keys, faults, server.Requests())
	}
}
