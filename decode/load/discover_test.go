package load_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

const (
	bareCard03 = `{"name":"Tide","url":"u","skills":[]}`
	bareCard10 = `{"name":"Tide","supportedInterfaces":[]}`
)

func siteOf(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// siteWith answers 200 for these paths, exactly as a request spells them, and 404 for the rest.
func siteWith(t *testing.T, pages map[string]string) string {
	t.Helper()
	return siteOf(t, func(w http.ResponseWriter, r *http.Request) {
		page, found := pages[r.RequestURI]
		if !found {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = io.WriteString(w, page)
	})
}

func TestPlacesAreTriedInOrderAndAllListed(t *testing.T) {
	const current, old = model.WellKnown, model.OldWellKnown
	base := siteWith(t, nil)
	for typed, want := range map[string][]string{
		"":             {current, old, catalogPath},
		"/":            {current, old, catalogPath},
		"/a/b":         {"/a/b", "/a/b" + current, "/a/b" + old, current, old},
		"/a%2Fb/?v=1":  {"/a%2Fb/?v=1", "/a%2Fb" + current + "?v=1", "/a%2Fb" + old + "?v=1", current + "?v=1", old + "?v=1"},
		"/a/card.json": {"/a/card.json"},
	} {
		var lines []string
		for _, path := range want {
			lines = append(lines, base+path+" → 404 Not Found")
		}
		failure := loadFailure(t, base+typed, load.Options{})
		if !slices.Equal(failure.Details, lines) {
			t.Errorf("for %q it tried %q", typed, failure.Details)
		}
		if searched := len(want) > 1; strings.Contains(failure.Hint, "routes are mounted") != searched {
			t.Errorf("for %q the hint is %q", typed, failure.Hint)
		}
	}
}

func TestTheFirstCardFoundWins(t *testing.T) {
	const arn = "/runtimes/arn%3Aaws%2Ftide"
	for _, test := range []struct {
		fact, typed, found string
		exchanges          int
		atOrigin           bool
	}{
		{"the URL as given", "/a", "/a", 1, false},
		{"an encoded path stays as typed", arn, arn + model.WellKnown, 2, false},
		{"the old name under the path beats the origin", "/a", "/a" + model.OldWellKnown, 3, false},
		{"the origin's card is marked", "/a", model.WellKnown, 4, true},
		{"but not when no path was typed", "", model.OldWellKnown, 2, false},
	} {
		t.Run(test.fact, func(t *testing.T) {
			base := siteWith(t, map[string]string{test.found: bareCard10, model.OldWellKnown: bareCard03})
			result := loadedCard(t, strings.TrimPrefix(base, "http://")+test.typed, load.Options{})
			if trail := result.Trail; result.Name != base+test.found || len(trail.Exchanges) != test.exchanges+1 ||
				trail.AtOrigin != test.atOrigin ||
				trail.Public {
				t.Errorf("found %s by %+v", result.Name, trail)
			}
		})
	}
}

func TestA200ThatIsNoCardIsAMiss(t *testing.T) {
	for want, page := range map[string]string{
		"an HTML page":       "<!doctype html><p>Welcome",
		"a JSON-RPC error":   `{"jsonrpc":"2.0","error":{"code":-32600,"data":{"name":"x"}}}`,
		"JSON, but not":      `{"status":"ok"}`,
		"the input is empty": "",
		"not JSON":           "OK",
	} {
		result := loadedCard(
			t,
			siteWith(t, map[string]string{"/a": page, "/a" + model.WellKnown: bareCard10})+"/a",
			load.Options{},
		)
		if first := result.Trail.Exchanges[0]; first.Status != http.StatusOK || first.Card != nil ||
			!strings.Contains(first.Miss, want) {
			t.Errorf("got %+v, want %q", first, want)
		}
	}
}

func TestABrokenCardEndsTheSearchWithItsLine(t *testing.T) {
	base := siteWith(
		t,
		map[string]string{"/a" + model.WellKnown: "{\"name\":\"Tide\",\n}", model.WellKnown: bareCard10},
	)
	if got := loadFailure(t, base+"/a", load.Options{}); got.Source != base+"/a"+model.WellKnown || got.Position.Line != 2 ||
		got.Blame != model.BlameInput {
		t.Errorf("got %+v", *got)
	}
}

func TestAHostThatCannotBeReachedIsTriedOnce(t *testing.T) {
	got := loadFailure(t, strings.Replace(siteWith(t, nil), "http", "https", 1)+"/a", load.Options{})
	if len(got.Details) != 1 || got.Hint != "try it with http://" {
		t.Errorf("got %+v", *got)
	}
}

func TestEachGenerationIsJudgedByTheCardThatItGets(t *testing.T) {
	for _, test := range []struct {
		fact, vary, version string
		opened, old         model.Layout
	}{
		{"1.0 is asked for first", "Accept, a2a-version", "", model.Layout10, model.Layout03},
		{"unless the user says otherwise", "A2A-Version", "0.3", model.Layout03, model.Layout03},
		{"a server need not say that it varies", "Accept", "", model.Layout10, model.Layout03},
	} {
		t.Run(test.fact, func(t *testing.T) {
			base := siteOf(t, func(w http.ResponseWriter, r *http.Request) {
				w.Header().Set("Vary", test.vary)
				_, _ = io.WriteString(
					w,
					map[string]string{"": bareCard03, "0.3": bareCard03, "1.0": bareCard10}[r.Header.Get("A2A-Version")],
				)
			})
			result := loadedCard(t, base, load.Options{Network: load.Network{Version: test.version}})
			old, current := result.Trail.For(schema.Gen03).Card.Layout, result.Trail.For(schema.Gen10).Card.Layout
			if len(result.Trail.Exchanges) != 2 || result.Card.Layout != test.opened || old != test.old ||
				current != model.Layout10 {
				t.Errorf(
					"%d exchanges opened %s; 0.3 gets %s and 1.0 gets %s",
					len(result.Trail.Exchanges),
					result.Card.Layout,
					old,
					current,
				)
			}
		})
	}
}

func TestARefusalOfTheOtherGenerationIsKept(t *testing.T) {
	result := loadedCard(t, siteOf(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Vary", "A2A-Version")
		if r.Header.Get("A2A-Version") == "" {
			w.WriteHeader(http.StatusBadRequest)
		}
		_, _ = io.WriteString(w, bareCard10)
	}), load.Options{})
	if old := result.Trail.For(schema.Gen03); old.Status != http.StatusBadRequest || old.Card != nil {
		t.Errorf("0.3 gets %+v", old)
	}
}

func TestA401ShowsItsChallengeAndDoesNotEndTheSearch(t *testing.T) {
	got := loadFailure(t, siteOf(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("WWW-Authenticate", `Bearer realm="tide"`)
		w.WriteHeader(http.StatusUnauthorized)
	}), load.Options{})
	if len(got.Details) != 3 || !strings.Contains(got.Details[0], `Bearer realm="tide"`) ||
		!strings.Contains(got.Hint, "--auth") {
		t.Errorf("got %+v", *got)
	}
}

func TestCredentialsThatAServerEchoesAppearInNoMessage(t *testing.T) {
	token := strings.Repeat("s3cret", 60) // longer than a message quotes
	for name, handler := range map[string]http.HandlerFunc{
		"in a challenge": func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("WWW-Authenticate", r.Header.Get("Authorization"))
			w.WriteHeader(http.StatusUnauthorized)
		},
		"in a redirect": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/"+token+"?"+r.URL.RawQuery, http.StatusFound)
		},
		"in a JSON-RPC error": func(w http.ResponseWriter, r *http.Request) {
			fmt.Fprintf(w, `{"jsonrpc":"2.0","error":{"message":%q}}`, r.Header.Get("Authorization"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			source := strings.Replace(siteOf(t, handler), "://", "://me:s3cret-word@", 1) + "/a?api_key=s3cret-key"
			got := fmt.Sprintf(
				"%+v",
				*loadFailure(t, source, load.Options{Network: load.Network{Auth: "Bearer " + token}}),
			)
			if strings.Contains(got, "s3cr") || !strings.Contains(got, "REDACTED") {
				t.Error(got)
			}
		})
	}
}

func TestTheHintForNoCardFollowsFromTheReplies(t *testing.T) {
	replying := func(status int, kind string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", kind)
			w.WriteHeader(status)
		}
	}
	greetInHTTP2 := func(w http.ResponseWriter, _ *http.Request) {
		connection, _, _ := http.NewResponseController(w).Hijack()
		_, _ = connection.Write([]byte("\x00\x00\x06\x04\x00\x00\x00\x00\x00\x00\x05\x00\x00\x40\x00"))
		connection.Close()
	}
	for want, handler := range map[string]http.HandlerFunc{
		"routes are mounted": replying(http.StatusNotFound, "application/json"),
		"is failing":         replying(http.StatusBadGateway, "text/html"),
		"a web page":         replying(http.StatusOK, "text/html"),
		"/agentCard/v1.0":    replying(http.StatusMethodNotAllowed, "application/json"),
		"try grpc://":        greetInHTTP2,
	} {
		server := httptest.NewServer(handler)
		_, err := load.Card(t.Context(), server.URL+"/a2a", load.Options{})
		if failure, ok := errors.AsType[*model.Error](err); !ok || !strings.Contains(failure.Hint, want) {
			t.Errorf("got %#v, want a hint with %q", err, want)
		}
		server.Close()
	}
}
