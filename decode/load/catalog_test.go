package load_test

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const catalogPath = "/.well-known/ai-catalog.json"

func catalogOf(entries ...string) string {
	return `{"specVersion":"1.0","entries":[` + strings.Join(entries, ",") + `]}`
}

func cardLink(link string) string {
	return fmt.Sprintf(`{"type":"application/a2a-agent-card+json","url":%q}`, link)
}

func catalogLink(link string) string {
	return fmt.Sprintf(`{"type":"application/ai-catalog+json","url":%q}`, link)
}

func inlineCard(card string) string {
	return `{"type":"application/a2a-agent-card+json","data":` + card + `}`
}

// pages serves each text at its path. A text that starts with ">" is a redirect.
func pages(byPath map[string]string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		page, known := byPath[r.URL.Path]
		switch {
		case !known:
			http.NotFound(w, r)
		case strings.HasPrefix(page, ">"):
			http.Redirect(w, r, page[1:], http.StatusFound)
		default:
			fmt.Fprint(w, page)
		}
	}
}

// wantEntries compares each entry with the name of its card, or after "!" with a part of its error.
func wantEntries(t *testing.T, entries []load.Entry, want ...string) {
	t.Helper()
	var got []string
	for _, entry := range entries {
		if failure, ok := errors.AsType[*model.Error](entry.Err); ok {
			got = append(got, "!"+failure.Message+strings.Join(failure.Details, "\n"))
		} else {
			got = append(got, nameIn(entry.Result))
		}
	}
	matches := func(got, want string) bool {
		return got == want || want[0] == '!' && got[0] == '!' && strings.Contains(got, want[1:])
	}
	if !slices.EqualFunc(got, want, matches) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestAHostWithOnlyACatalogGivesItsAgents(t *testing.T) {
	server := mock.Start(t, pages(map[string]string{
		catalogPath: catalogOf(
			cardLink("/one"),
			`{"type":"application/mcp-server-card+json","url":"/mcp"}`,
			`{"type":"application/mcp-server-card+json","data":`+wholeCard(t, "Other kind")+`}`,
			inlineCard(`{"name":"Poor"}`),
			cardLink("/gone"),
			catalogLink("/moved"),
			catalogLink("/tools.json"),
			`{"type":"application/ai-catalog+json","data":`+catalogOf(cardLink("../three"))+`}`,
			cardLink("/one#again"),
			cardLink("file:///card.json"),
			`{"type":"application/a2a-agent-card+json"}`,
		),
		"/moved": ">/team/all.json",
		"/team/all.json": catalogOf(
			`{"mediaType":"Application/A2A-Agent-Card+JSON; charset=utf-8","url":"two.json"}`,
			catalogLink(catalogPath), catalogLink("/moved"),
		),
		"/tools.json":    catalogOf(`{"type":"application/mcp-server-card+json","url":"/mcp"}`),
		"/one":           wholeCard(t, "One"),
		"/team/two.json": wholeCard(t, "Two"),
		"/three":         wholeCard(t, "Three"),
	}))
	for _, source := range []string{server.Host, server.URL + catalogPath} {
		entries := load.Cards(t.Context(), source, load.Options{})
		wantEntries(t, entries, "One", "Poor", "!404", "Two", "Three", "!not an http", "!neither")
		if first := entries[0]; first.Name != server.URL+"/one" || first.Result.Trail.Found.URL != first.Name {
			t.Errorf("the linked card is %+v", first)
		}
		for _, entry := range entries {
			alone := load.Cards(t.Context(), entry.Source, load.Options{})
			if len(alone) != 1 || alone[0].Name != entry.Name || (alone[0].Err == nil) != (entry.Err == nil) {
				t.Errorf("%s gives %+v", entry.Source, alone)
			}
		}
	}
	if slices.ContainsFunc(server.Requests(), func(r mock.Request) bool { return r.URI == "/mcp" }) {
		t.Error("an entry of another kind was fetched")
	}
	failure := loadFailure(t, server.Host, load.Options{})
	if !failure.Several || !strings.Contains(failure.Details[0], `#/entries/0'   # "/one"`) {
		t.Errorf("the choices are %+v", failure)
	}
	if got := nameIn(loadedCard(t, server.Host+"#/entries/0", load.Options{})); got != "One" {
		t.Errorf("the pointer gave %s", got)
	}
}

func TestAHostWithACardIsNotAskedForItsCatalog(t *testing.T) {
	server := mock.Start(t, pages(map[string]string{model.WellKnown: wholeCard(t, "One"), catalogPath: catalogOf()}))
	wantEntries(t, load.Cards(t.Context(), server.Host, load.Options{}), "One")
	if slices.ContainsFunc(server.Requests(), func(r mock.Request) bool { return r.URI == catalogPath }) {
		t.Error("the catalog was asked for")
	}
}

func TestACatalogWithoutAgentsSaysSo(t *testing.T) {
	for _, catalog := range []string{catalogOf(), catalogOf(catalogLink(catalogPath))} {
		server := mock.Start(t, pages(map[string]string{catalogPath: catalog}))
		wantEntries(t, load.Cards(t.Context(), server.Host, load.Options{}), "!lists no A2A agent")
		_ = loadFailure(t, server.Host, load.Options{})
	}
	wantEntries(t, load.Cards(t.Context(), fileWith(t, "a.json", catalogOf()), load.Options{}), "!lists no A2A agent")
}

func TestALocalCatalogContactsNoHost(t *testing.T) {
	server := mock.Start(t, pages(map[string]string{"/one": wholeCard(t, "One")}))
	file := fileWith(t, "ai-catalog.json", catalogOf(cardLink(server.URL+"/one"), inlineCard(wholeCard(t, "Two"))))
	entries := load.Cards(t.Context(), file, load.Options{})
	wantEntries(t, entries, "Two", "!"+server.URL+"/one")
	if failure := loadFailure(t, entries[1].Source, load.Options{}); !failure.Unrelated || len(server.Requests()) > 0 {
		t.Errorf("got %+v after %d requests", failure, len(server.Requests()))
	}
}

func TestLinksTakeCredentialsOnlyToTheTypedHost(t *testing.T) {
	home := map[string]string{"/one": wholeCard(t, "One"), "/back": wholeCard(t, "Back")}
	typed := mock.Start(t, pages(home))
	other := mock.Start(t, pages(map[string]string{
		"/two":  wholeCard(t, "Two"),
		"/more": catalogOf(cardLink("/two"), cardLink(typed.URL+"/back")),
	}))
	home["/away"] = ">" + other.URL + "/two"
	home[catalogPath] = catalogOf(cardLink("/one"), cardLink("/away"), catalogLink("http://a:b@"+other.Host+"/more"))
	for source, network := range map[string]load.Network{
		typed.URL:                             {Auth: "Bearer catalog-token"},
		"http://ann:opensesame@" + typed.Host: {},
	} {
		entries := load.Cards(t.Context(), source, load.Options{Network: network})
		wantEntries(t, entries, "One", "Two", "Two", "Back")
		for _, entry := range entries {
			if _, err := entry.Result.Reload(t.Context()); err != nil || strings.Contains(entry.Name, "opensesame") {
				t.Errorf("%s gave %v", entry.Name, err)
			}
		}
	}
	for _, request := range slices.Concat(typed.Requests(), other.Requests()) {
		want := request.Host == typed.Host && request.URI != "/back"
		if sent := request.Header.Get("Authorization") != ""; sent != want {
			t.Errorf("credentials for %s%s: %t", request.Host, request.URI, sent)
		}
	}
}

// The network of this test is in memory.
func TestAPublicCatalogCannotLinkToAPrivateAddress(t *testing.T) {
	const public, private = "http://" + mock.PublicHost, "http://" + mock.PrivateHost
	network, _ := mock.InMemory(t, load.Network{}, pages(map[string]string{
		catalogPath: catalogOf(catalogLink(public+"/more"), cardLink(private+"/one"), cardLink(public+"/in")),
		"/more":     catalogOf(cardLink(private + "/two")),
		"/in":       ">" + private + "/one",
		"/one":      wholeCard(t, "One"),
		"/two":      wholeCard(t, "Two"),
	}))
	const refused = "!a private address"
	options := load.Options{Network: network}
	wantEntries(t, load.Cards(t.Context(), public, options), refused, refused, refused)
	wantEntries(t, load.Cards(t.Context(), private, options), refused, "One", refused)
	_ = loadFailure(t, public+"#/entries/1", options)
	options.Network.AllowPrivate = true
	wantEntries(t, load.Cards(t.Context(), public, options), "Two", "One", "One")
}

func numberedLinks(count int) string {
	links := make([]string, count)
	for i := range links {
		links[i] = cardLink(fmt.Sprint("/card?n=", i))
	}
	return catalogOf(links...)
}

func TestLinksAreBoundedInNumberAndFetchedAFewAtATime(t *testing.T) {
	var open atomic.Int32
	site := pages(map[string]string{catalogPath: numberedLinks(502), "/card": wholeCard(t, "One")})
	server := mock.Start(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if open.Add(1) > 4 {
			t.Error("more than 4 requests are open")
		}
		time.Sleep(time.Millisecond)
		open.Add(-1)
		site(w, r)
	}))
	want := append(slices.Repeat([]string{"One"}, 500), "!500 links", "!500 links")
	wantEntries(t, load.Cards(t.Context(), server.Host, load.Options{}), want...)
}

func TestLinksAreBoundedInDepth(t *testing.T) {
	server := mock.Start(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, catalogOf(catalogLink("deeper/all.json")))
	}))
	wantEntries(t, load.Cards(t.Context(), server.URL+"/all.json", load.Options{}), "!nested deeper")
	if got := len(server.Requests()); got != 6 {
		t.Errorf("got %d requests", got)
	}
}

func TestLinksAreBoundedInTime(t *testing.T) {
	server := mock.Start(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/card" {
			<-r.Context().Done()
		}
		fmt.Fprint(w, numberedLinks(100))
	}))
	options := load.Options{Network: load.Network{Timeout: 300 * time.Millisecond}}
	entries := load.Cards(t.Context(), server.URL+catalogPath, options)
	wantEntries(t, []load.Entry{entries[0], entries[99]}, "!timed out", "!ran out")
}

func TestLinksAreBoundedInSize(t *testing.T) {
	server := mock.Start(t, pages(map[string]string{
		catalogPath: numberedLinks(50),
		"/card":     mock.With(mock.Card10(), `"defaultInputModes":[`+strings.Repeat("0,", 10_000)+`0]`),
		"/a.json":   catalogOf(cardLink("/long")),
		"/long":     wholeCard(t, strings.Repeat("a", 1<<20)),
	}))
	entries := load.Cards(t.Context(), server.Host, load.Options{})
	wantEntries(t, []load.Entry{entries[0], entries[49]}, "Tide", "!together")
	wantEntries(t, load.Cards(t.Context(), server.URL+"/a.json", load.Options{}), "!1 MiB")
}

func TestACatalogFileGivesItsInlineCard(t *testing.T) {
	result := loadedCard(t, fixture.Path("testdata/faults/catalog-inline.json"), load.Options{})
	if nameIn(result) != "Ferry" || !strings.HasSuffix(result.Source, "#/entries/0/data") {
		t.Errorf("got %+v", result)
	}
}

func TestALinkThatIsRefusedOffersNoLoginToTheCatalog(t *testing.T) {
	other := siteOf(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) })
	server := mock.Start(t, pages(map[string]string{catalogPath: catalogOf(cardLink(other + "/one"))}))
	failure := loadFailure(t, server.Host, load.Options{})
	if failure.Refused || failure.Source != other+"/one" || !strings.Contains(failure.Hint, "give its URL") {
		t.Errorf("got %+v", failure)
	}
}
