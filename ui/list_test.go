package ui

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// enterFleet changes to a new folder. Its folder "agents" has nine cards, of which one is broken, and another file.
func enterFleet(t *testing.T) {
	t.Helper()
	example := func(name string) string { return fixture.Example(t, name) }
	files := map[string]string{
		"billing/agent-card.json": example("messy"),
		"ferry.json":              ferryCard,
		"harbour.json":            example("looks-open"),
		"lighthouse.json":         example("legacy"),
		"pilot.json":              example("tide-1.0"),
		"registry.json":           registryOf(example("tide-dual"), example("signed")),
		"tide.json":               example("tide"),
		"weather/agent-card.json": `{"name": "Weather", "skills": [],}`,
		"package.json":            `{"private": true, "dependencies": {}}`,
	}
	t.Chdir(t.TempDir())
	for name, content := range files {
		putFile(t, filepath.Join("agents", name), content)
	}
}

func putFile(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	write(t, path, content)
}

// ferryCard has one safe fix, which gains a client.
const ferryCard = `{
  "protocolVersion": "0.3.0",
  "name": "Ferry",
  "description": "Books crossings.",
  "url": "https://ferry.example.com/a2a",
  "version": "1.0.0",
  "capabilities": {},
  "defaultInputModes": ["text/plain"],
  "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "book", "name": "Book", "description": "Books a crossing.", "tags": ["ferry"]}]
}
`

func registryOf(cards ...string) string { return `{"agents": [` + strings.Join(cards, ",") + "]}" }

func contentOf(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func listFleet(t *testing.T) *driver {
	t.Helper()
	enterFleet(t)
	return driveAt(t, Options{Sources: []string{"agents"}}, 120, 40)
}

// filters types a filter, and ends its prompt.
func (d *driver) filters(typed string) *driver {
	return d.keys("/ ctrl+u").send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(typed)}).keys("enter")
}

// driveAtOnce runs the jobs side by side, as Bubble Tea does.
func driveAtOnce(t *testing.T, sources ...string) *driver {
	d := driveAt(t, Options{}, 160, 40)
	d.inbox = make(chan tea.Msg)
	d.loader.options.Sources = sources
	d.dispatch(d.Init())
	return d
}

func TestTheListLooksAsItDid(t *testing.T) {
	for _, c := range []struct {
		name          string
		width, height int
		keys          string
	}{
		{"list", 80, 24, "j"},
		{"list-wide", 140, 30, ""},
		{"list-by-rule", 100, 30, "b j enter enter j"},
		{"list-by-client", 100, 30, "b G enter"},
		{"list-sort", 80, 24, ","},
		{"list-fix", 100, 40, "A"},
		{"list-help", 100, 30, "?"},
	} {
		t.Run(c.name, func(t *testing.T) {
			enterFleet(t)
			d := driveAt(t, Options{Sources: []string{"agents"}}, c.width, c.height)
			fixture.Golden(t, "testdata/screens/"+c.name+".txt", filepath.ToSlash(d.keys(c.keys).View())+"\n")
		})
	}
}

func TestTheListCountsCardsAndSkippedFiles(t *testing.T) {
	d := listFleet(t).sees("9 cards", "1 other file skipped", "registry.json#/agents/1").lacks("package.json")
	d.at("weather").keys("enter").sees("This card cannot be opened", "comma")
}

func TestTheListFitsAnyTerminal(t *testing.T) {
	d := listFleet(t)
	for _, keys := range []string{"j", "b j enter e j", "b G enter e j", "A", "esc / zzz enter"} {
		d.keys(keys)
		for _, size := range [][2]int{{1, 1}, {5, 3}, {20, 6}, {40, 12}, {300, 80}} {
			if lines := strings.Count(d.resize(size[0], size[1]).View(), "\n") + 1; lines != size[1] {
				t.Errorf("after %q, %d lines at %v", keys, lines, size)
			}
		}
	}
}

func TestEscReturnsToTheRowWithWhatWasSaved(t *testing.T) {
	d := listFleet(t).keys(", j j enter j").at("ferry.json", "preferredTransport")
	d.keys("enter").sees("[1 Fields]").keys("A esc").sees("drop the unsaved fixes and close the card?").keys("y")
	d.at("ferry.json", "preferredTransport")
	d.keys("enter A s").sees("saved").keys("esc").at("ferry.json", "✓ 5/5")
	d.keys("esc").sees("back to").keys("enter").at("ferry.json")
}

func TestFilters(t *testing.T) {
	d := listFleet(t)
	for typed, want := range map[string][2]string{ // a card that passes, and one that does not
		"FERRY":                 {"ferry.json", "tide.json"},
		"dual":                  {"#/agents/0", "tide.json"},
		"-legacy":               {"tide.json", "lighthouse.json"},
		"rule:not-a":            {"weather", "ferry.json"},
		"go 0.3":                {"ferry.json", "tide.json"},
		"client:go-0.3 -ferry":  {"pilot.json", "ferry.json"},
		"no preferredTransport": {"ferry.json", "pilot.json"},
	} {
		d.filters(typed).sees(want[0]).lacks(want[1])
	}
	d.filters("zzz").sees("No card passes the filter", "0 of 9").keys("enter x z A esc").sees("9 cards")
	d.keys("/ pilot").sees("1 of 9").keys("esc").sees("9 cards")
	d.filters("pilot").keys("enter esc esc").sees("9 cards").at("pilot.json")
}

func TestGroupsOpenACardOnTheirOwnScreen(t *testing.T) {
	d := listFleet(t).filters("ferry.json").keys("b j enter").at("no-preferred-transport", "1 card")
	d.keys("x").sees("a rule of check").keys("esc l j").at("ferry.json").keys("enter").sees("[4 Findings]")
	d.keys("esc").at("ferry.json").keys("h").at("▸", "no-preferred-transport")
	d.keys("b G enter").sees("can use every card").at("cannot use 1 of 1").keys("enter j enter").sees("[0 Clients]")
}

func TestFixingAllWritesOnlyWhatIsShownAndOnlyAfterThePreview(t *testing.T) {
	d := listFleet(t)
	messy := contentOf(t, "agents/billing/agent-card.json")
	d.filters("ferry.json").keys("A").sees("Fix 1 finding in 1 card?", "go-0.3.15 +1", `"preferredTransport"`)
	d.keys("esc")
	if contentOf(t, "agents/ferry.json") != ferryCard {
		t.Fatal("the preview wrote the file")
	}
	d.keys("A s").sees("fixed 1 finding in 1 card").at("✓ 5/5").keys("A").sees("no card that is shown has a safe fix")
	if !strings.Contains(contentOf(t, "agents/ferry.json"), "preferredTransport") {
		t.Error("the card was not fixed")
	}
	if contentOf(t, "agents/billing/agent-card.json") != messy {
		t.Error("a card that the filter hides was changed")
	}
}

func TestFixingAllGoesOnAfterAFileThatChanged(t *testing.T) {
	t.Chdir(t.TempDir())
	card := ferryCard
	edited := strings.Replace(card, "Ferry", "Edited", 1)
	yaml := "# a comment\ncard: " + strings.ReplaceAll(card, "\n", " ")
	for _, name := range []string{"changed.json", "gone.json", "plain.json"} {
		putFile(t, name, card)
	}
	putFile(t, "both.json", registryOf(card, edited))
	putFile(t, "card.yaml", yaml)
	agent := fixture.Serve(t, map[string]string{"": card})
	d := driveAt(t, Options{Sources: []string{".", agent.URL}}, 120, 40).filters("-edited").keys("A")
	d.sees("in 4 cards?", "Not fixed: 2 cards", "YAML cannot be edited in place", "only a file can be edited")
	putFile(t, "changed.json", edited)
	if err := os.Remove("gone.json"); err != nil {
		t.Fatal(err)
	}
	d.keys("s").sees("Not written: 2 of 4 files", "changed.json: the file has changed", "gone.json: no such file")
	fixed := contentOf(t, "plain.json")
	want := map[string]string{"changed.json": edited, "card.yaml": yaml, "both.json": registryOf(fixed, edited)}
	for name, content := range want {
		if got := contentOf(t, name); got != content || fixed == card {
			t.Errorf("%s holds:\n%s", name, got)
		}
	}
}

func TestCancellingTheWritesTellsWhatIsLeft(t *testing.T) {
	d := listFleet(t).filters("ferry.json").keys("A")
	d.holding = true
	d.keys("s").waits().keys("esc").releaseAll().sees("no file was written; stopped before 1 file")
	if contentOf(t, "agents/ferry.json") != ferryCard {
		t.Error("the file was written")
	}
}

func TestARegistryIsFetchedOnce(t *testing.T) {
	var requests atomic.Int32
	reply := registryOf(ferryCard, fixture.Example(t, "tide"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(reply))
	}))
	defer server.Close()
	d := driveAt(t, Options{}, 120, 40).keys(server.URL + "/agents.json enter").sees("2 cards").at("#/agents/0 Ferry")
	d.keys("enter").sees("[1 Fields]").keys("esc")
	if requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
	if d.keys("r"); requests.Load() != 2 {
		t.Errorf("%d requests after reloading", requests.Load())
	}
}

func TestPipedCardsSurviveAReload(t *testing.T) {
	piped := strings.NewReader(registryOf(ferryCard, fixture.Example(t, "tide")))
	d := drive(t, Options{Sources: []string{load.Stdin}, Load: load.Options{Stdin: piped}})
	d.keys("r").sees("2 cards").keys("enter").sees("Ferry", "[1 Fields]")
}

func TestTheOpenPromptTakesAFolder(t *testing.T) {
	enterFleet(t)
	d := explore(t, "example:messy").keys("A o agents enter").sees("drop the unsaved fixes and open the list?")
	d.keys("y").sees("9 cards")
}

func TestCredentialsGoToOneHostOfAList(t *testing.T) {
	card := fixture.Example(t, "tide")
	serve := func(authorized *atomic.Bool) string {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			authorized.CompareAndSwap(false, r.Header.Get("Authorization") != "")
			_, _ = w.Write([]byte(card))
		}))
		t.Cleanup(server.Close)
		return server.URL
	}
	var first, second atomic.Bool
	options := Options{Sources: []string{"example:tide", serve(&first), serve(&second)}}
	options.Load.Network.Auth = "Bearer only-for-the-first-host"
	if drive(t, options).sees("3 cards"); !first.Load() || second.Load() {
		t.Errorf("the first host got credentials: %v; the second: %v", first.Load(), second.Load())
	}
}

func TestRowsArriveWithoutMovingTheCursorAndLoadingCanBeStopped(t *testing.T) {
	answer := make(chan struct{})
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-answer:
			http.Error(w, "down", http.StatusServiceUnavailable)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(slow.Close)
	d := driveAtOnce(t, slow.URL, "example:messy", "example:tide-dual").awaits("loading 2 of 3")
	d.keys("j").at("example:tide-dual").keys("A").sees("still loading")
	d.keys("enter").awaits("[1 Fields]").keys("esc").awaits("loading 2 of 3")
	d.keys("esc").awaits("stopped at 2 of 3").lacks("not loaded")
	close(answer)
	d.keys("r").awaits("1 not loaded").sees("503").at("example:tide-dual")
}

func TestWatchingFollowsAFolder(t *testing.T) {
	enterFleet(t)
	d := driveAt(t, Options{Sources: []string{"agents"}, Watch: true}, 120, 40).awaits("watching")
	putFile(t, "agents/new/deep/card.json", ferryCard)
	d.awaits("10 cards")
	putFile(t, "agents/ferry.json", registryOf(ferryCard, ferryCard))
	d.awaits("ferry.json#/agents/1")
	if err := os.RemoveAll("agents/billing"); err != nil {
		t.Fatal(err)
	}
	d.awaits("10 cards").lacks("billing")
}
