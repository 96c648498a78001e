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
		"ferry.json":              ferry,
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

// driveAtOnce runs the jobs side by side, as Bubble Tea does.
func driveAtOnce(t *testing.T, sources ...string) *driver {
	d := driveAt(t, Options{}, 160, 40)
	d.inbox = make(chan tea.Msg)
	d.session.Sources = sources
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
		{"list-by-problem", 120, 30, ": problem enter enter j"},
		{"list-fix", 100, 40, "F"},
	} {
		t.Run(c.name, func(t *testing.T) {
			enterFleet(t)
			d := driveAt(t, Options{Sources: []string{"agents"}}, c.width, c.height)
			fixture.Golden(t, "testdata/screens/"+c.name+".txt", filepath.ToSlash(d.keys(c.keys).View())+"\n")
		})
	}
}

func TestTheListCountsCardsAndSkippedFiles(t *testing.T) {
	d := listFleet(t).sees("9 cards", "1 other file", "registry 1").lacks("package")
	d.at("weather").keys("enter").sees("This card cannot be opened", "comma")
}

func TestTheListFitsAnyTerminal(t *testing.T) {
	d := listFleet(t)
	for _, keys := range []string{"j", ": problem enter l j", ": client enter l j", "F", "esc / zzz enter"} {
		d.keys(keys)
		for _, size := range [][2]int{{1, 1}, {5, 3}, {20, 6}, {40, 12}, {300, 80}} {
			if lines := strings.Count(d.resize(size[0], size[1]).View(), "\n") + 1; lines != size[1] {
				t.Errorf("after %q, %d lines at %v", keys, lines, size)
			}
		}
	}
}

func TestARowShowsWhatTellsItFromItsNeighbours(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{
		"core/agent_cards/critic_security.agent-card.json",
		"core/agent_cards/critic_style.agent-card.json",
		"north/services/ferry/.well-known/agent-card.json",
		"south/services/ferry/.well-known/agent-card.json",
	} {
		putFile(t, path, ferry)
	}
	explore(t, ".").sees("Ferry Agent", "critic_security ", "critic_style ", "north/…/ferry", "south/…/ferry", "The card has url")
	explore(t, "core").sees("│ …security ", "│ …style ")
}

func TestEscReturnsToTheRowWithWhatWasSaved(t *testing.T) {
	d := listFleet(t).menu("by path").keys("j").at("ferry", "preferredTransport")
	d.keys("enter").sees("[1 Fields]").keys("F esc").sees("Drop the unsaved fixes, and close the card?").keys("y")
	d.at("ferry", "preferredTransport")
	d.keys("enter F s").sees("Saved").keys("esc").at("ferry", "✓")
	d.keys("esc esc").sees("back to").keys("enter").sees("· 9 cards")
}

func TestFilters(t *testing.T) {
	d := listFleet(t)
	for typed, want := range map[string][2]string{ // a card that passes, and one that does not
		"FERRY":                {"│ ferry", "│ tide"},
		"layout:dual":          {"registry 0", "│ tide"},
		"-layout:legacy":       {"│ tide", "lighthouse"},
		"rule:not-a":           {"weather", "│ ferry"},
		"client:go-0.3 -ferry": {"│ pilot", "│ ferry"},
	} {
		d.finds(typed).sees(want[0]).lacks(want[1])
	}
	d.finds("zzz").sees("There is no card to show", "0 of 9").keys("enter x esc F esc").sees("· 9 cards")
	d.keys("/ pilot").sees("1 of 9").keys("esc").sees("· 9 cards")
	d.finds("pilot").keys("j enter esc esc").sees("· 9 cards").at("pilot")
}

func TestGroupsOpenACardOnTheirOwnScreen(t *testing.T) {
	d := listFleet(t).finds("ferry.json").menu("by problem").at("1 card", "no preferredTransport")
	d.keys("x").sees("a rule of check").keys("esc l j").at("ferry").keys("enter").sees("[4 Findings]")
	d.keys("esc").at("ferry").keys("h").at("▾").menu("by the client").at("cannot use them")
	d.keys("enter j enter").sees("[5 Clients]")
}

func TestFixingAllWritesOnlyWhatIsShownAndOnlyAfterThePreview(t *testing.T) {
	d := listFleet(t)
	messy := contentOf(t, "agents/billing/agent-card.json")
	d.finds("ferry.json").keys("F").sees("Fix 1 card?", `"preferredTransport"`)
	d.keys("esc")
	if contentOf(t, "agents/ferry.json") != ferry {
		t.Fatal("the preview wrote the file")
	}
	d.keys("F s").sees("Wrote 1 of 1 file").at("✓").keys("F").sees("No card that is shown has a safe fix")
	if !strings.Contains(contentOf(t, "agents/ferry.json"), "preferredTransport") {
		t.Error("the card was not fixed")
	}
	if contentOf(t, "agents/billing/agent-card.json") != messy {
		t.Error("a card that the filter hides was changed")
	}
}

func TestFixingAllGoesOnAfterAFileThatChanged(t *testing.T) {
	t.Chdir(t.TempDir())
	card := ferry
	edited := strings.Replace(card, "Ferry", "Edited", 1)
	yaml := "# a comment\ncard: " + strings.ReplaceAll(card, "\n", " ")
	for _, name := range []string{"changed.json", "gone.json", "plain.json"} {
		putFile(t, name, card)
	}
	putFile(t, "both.json", registryOf(card, edited))
	putFile(t, "card.yaml", yaml)
	agent := fixture.Serve(t, map[string]string{"": card})
	d := driveAt(t, Options{Sources: []string{".", agent.URL}}, 120, 40).finds("-edited").keys("F")
	d.sees("Fix 4 cards?", "card.yaml#/card", "it cannot be edited", "only a file can be edited")
	putFile(t, "changed.json", edited)
	if err := os.Remove("gone.json"); err != nil {
		t.Fatal(err)
	}
	d.keys("s").sees("Wrote 2 of 4 files", "changed.json: ", "gone.json: ")
	fixed := contentOf(t, "plain.json")
	want := map[string]string{"changed.json": edited, "card.yaml": yaml, "both.json": registryOf(fixed, edited)}
	for name, content := range want {
		if got := contentOf(t, name); got != content || fixed == card {
			t.Errorf("%s holds:\n%s", name, got)
		}
	}
}

func TestCancellingTheWritesTellsWhatIsLeft(t *testing.T) {
	d := listFleet(t).finds("ferry.json").keys("F")
	d.holding = true
	d.keys("s").waits().keys("esc").releaseAll().sees("Wrote 0 of 1 file")
	if contentOf(t, "agents/ferry.json") != ferry {
		t.Error("the file was written")
	}
}

func TestARegistryIsFetchedOnce(t *testing.T) {
	var requests atomic.Int32
	reply := registryOf(ferry, fixture.Example(t, "tide"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Type", "application/json")
		_, _ = w.Write([]byte(reply))
	}))
	defer server.Close()
	d := driveAt(t, Options{}, 120, 40).keys(server.URL+"/agents.json enter").sees("2 cards").at("Ferry", "agents 0")
	d.keys("enter").sees("[1 Fields]").keys("esc")
	if requests.Load() != 1 {
		t.Errorf("%d requests", requests.Load())
	}
	if d.keys("r"); requests.Load() != 2 {
		t.Errorf("%d requests after reloading", requests.Load())
	}
}

func TestPipedCardsSurviveAReload(t *testing.T) {
	piped := strings.NewReader(registryOf(ferry, fixture.Example(t, "tide")))
	d := drive(t, Options{Sources: []string{load.Stdin}, Load: load.Options{Stdin: piped}})
	d.keys("r").sees("2 cards").keys("enter").sees("Ferry", "[1 Fields]")
}

func TestTheOpenPromptTakesAFolder(t *testing.T) {
	enterFleet(t)
	d := explore(t, "example:messy").keys("F").menu("Open a file").answers("agents").sees("and open the list?")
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
	d := driveAtOnce(t, slow.URL, "example:messy", "example:tide-dual").awaits("2 cards")
	d.keys("j F").awaits("still loading").at("example:tide-dual")
	d.keys("esc").awaits("Loading was stopped")
	close(answer)
	d.keys("r").awaits("3 cards").at("example:tide-dual").keys("g").awaits("503")
}

func TestWatchingFollowsAFolder(t *testing.T) {
	enterFleet(t)
	d := driveAt(t, Options{Sources: []string{"agents"}, Watch: true}, 120, 40).awaits("watching")
	putFile(t, "agents/new/deep/card.json", ferry)
	d.awaits("10 cards")
	putFile(t, "agents/ferry.json", registryOf(ferry, ferry))
	d.awaits("ferry 1")
	if err := os.RemoveAll("agents/billing"); err != nil {
		t.Fatal(err)
	}
	d.awaits("10 cards").lacks("billing")
}

func TestOneKeyMigratesTheCardsThatAreShownAndAnotherUndoesIt(t *testing.T) {
	d := listFleet(t)
	before := contentOf(t, "agents/tide.json")
	d.keys("u").says("no write to undo").finds("-registry").keys("3").sees("What do the servers of 7 cards speak?")
	d.keys("enter").sees("Press s to write", "Clients gained: ", "Left as they are", "agents/weather/agent-card.json")
	if contentOf(t, "agents/tide.json") != before {
		t.Error("the preview has written")
	}
	registry := contentOf(t, "agents/registry.json")
	d.keys("s").says("Press u to undo")
	if !strings.Contains(contentOf(t, "agents/tide.json"), "supportedInterfaces") {
		t.Error("the card is not converted")
	}
	if contentOf(t, "agents/registry.json") != registry {
		t.Error("a card that is not shown has changed")
	}

	write(t, "agents/pilot.json", ferry)
	d.keys("u").says("Put back", "agents/pilot.json", "has changed in the meantime")
	if contentOf(t, "agents/tide.json") != before || contentOf(t, "agents/pilot.json") != ferry {
		t.Error("undoing must put back the old content, except over a later change")
	}
}

func TestAQuestionThatManyCardsShareIsAnsweredOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	names := []string{"a.json", "b.json", "c.json"}
	for _, name := range names {
		write(t, name, strings.Replace(fixture.Example(t, "tide"), `"protocolVersion": "0.3.0",`, "", 1))
	}
	write(t, "sound.json", fixture.Example(t, "tide-1.0"))
	d := drive(t, Options{Sources: []string{"."}}).keys("f").sees("Which version", "goes into 3 cards")
	d.answers("7").sees("nothing to write", "must be one of").keys("esc f").answers("0.3").sees("Mend 3 cards?").keys("s")
	for _, name := range names {
		if !strings.Contains(contentOf(t, name), `"protocolVersion": "0.3.0"`) {
			t.Errorf("%s lacks the answer", name)
		}
	}
	d.keys("f").says("No card that is shown has a question")
}

func TestTheListLeavesOutWhatIsExcluded(t *testing.T) {
	enterFleet(t)
	drive(t, Options{Sources: []string{"agents"}, Exclude: []string{"weather", "reg*.json"}}).sees("6 cards")
}

func TestAnAddressIsNotSharedByDifferentAgentsAndEachWriteIsUndone(t *testing.T) {
	t.Chdir(t.TempDir())
	at := func(origin string) string {
		return strings.ReplaceAll(fixture.Example(t, "tide"), "https://tide.example.com", origin)
	}
	write(t, "a.json", at("http://localhost:1001"))
	write(t, "b.json", at("http://localhost:1002"))
	d := drive(t, Options{Sources: []string{"."}}).keys("f enter").sees("goes into 1 card")
	d.answers("https://a.example.com").keys("s 3 enter s u u").says("Put back 1 of 1")
	if contentOf(t, "a.json") != at("http://localhost:1001") || contentOf(t, "b.json") != at("http://localhost:1002") {
		t.Error("the files are not put back")
	}
}
