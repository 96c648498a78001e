package load_test

import (
	"errors"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func wholeCard(t *testing.T, name string) string {
	t.Helper()
	tide := fixture.Parse(t, fixture.Example(t, "tide"))
	return tide.Doc.With("name", &model.Value{Kind: model.String, Text: name}).JSON()
}

func registryOf(t *testing.T, names ...string) string {
	t.Helper()
	var cards []string
	for _, name := range names {
		cards = append(cards, wholeCard(t, name))
	}
	return `{"agents": [` + strings.Join(cards, ",\n") + `], "draft": {"name": "Draft"}}`
}

func fileWith(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	save(t, path, content)
	return path
}

func TestAPointerPicksACard(t *testing.T) {
	registry := registryOf(t, "One", "Two")
	file := fileWith(t, "a#b.json", registry)
	site := siteWith(t, map[string]string{"/agents": registry})
	for _, address := range []string{file, "-", site + "/agents"} {
		options := func() load.Options { return load.Options{Stdin: strings.NewReader(registry)} }
		for pointer, want := range map[string]string{"#/agents/1": "Two", "#/draft": "Draft"} {
			result := loadedCard(t, address+pointer, options())
			if nameIn(result) != want || result.Source != address+pointer || !strings.HasSuffix(result.Name, pointer) {
				t.Errorf("%s gave %s as %s", address+pointer, nameIn(result), result.Name)
			}
		}
		for _, pointer := range []string{"", "#/agents", "#/agents/2", "#/agents/-1"} {
			failure := loadFailure(t, address+pointer, options())
			namesSecond := len(failure.Details) == 2 && strings.Contains(failure.Details[1], address+"#/agents/1")
			if failure.Several != (pointer == "") || !namesSecond {
				t.Errorf("%s gave %+v", address+pointer, failure)
			}
		}
	}
	if got := load.File(file + "#/agents/0"); got != file {
		t.Errorf("the file is %q", got)
	}
}

func TestAFileThatExistsWinsOverTheSplit(t *testing.T) {
	file := fileWith(t, "card", registryOf(t, "One"))
	save(t, file+"#", wholeCard(t, "Own"))
	if got := nameIn(loadedCard(t, file+"#", load.Options{})); got != "Own" {
		t.Errorf("got %s", got)
	}
}

func TestARegistryIsAskedOnceAndLeavesNoTrail(t *testing.T) {
	var requests atomic.Int32
	registry := registryOf(t, "One", "Two")
	site := siteOf(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write([]byte(registry))
	})
	entries := load.Cards(t.Context(), site+"/agents", load.Options{})
	if len(entries) != 2 || requests.Load() != 1 {
		t.Fatalf("%d entries took %d requests", len(entries), requests.Load())
	}
	second := entries[1]
	if second.Name != site+"/agents#/agents/1" || second.Result.Trail != nil {
		t.Errorf("got %+v", second)
	}
	if again, err := second.Result.Reload(t.Context()); err != nil || nameIn(again) != "Two" {
		t.Errorf("the reload failed: %v", err)
	}
}

func TestAContainerIsNoCardWhereClientsFetchIt(t *testing.T) {
	wrapper := registryOf(t, "One")
	site := siteWith(t, map[string]string{model.WellKnown: wrapper})
	for _, source := range []string{fileWith(t, "agent.json", wrapper), site, site + model.WellKnown} {
		failure := loadFailure(t, source, load.Options{})
		if failure.Blame != model.BlameCard || !strings.Contains(failure.Hint, "#/agents/0") {
			t.Errorf("%s gave %+v", source, failure)
		}
		if got := nameIn(loadedCard(t, source+"#/agents/0", load.Options{})); got != "One" {
			t.Errorf("the pointer into %s gave %s", source, got)
		}
	}
	list := "[" + wholeCard(t, "One") + "]"
	site = siteWith(t, map[string]string{model.WellKnown: list})
	for _, source := range []string{fileWith(t, "agent-card.json", list), site} {
		failure := loadFailure(t, source, load.Options{})
		if failure.Blame != model.BlameCard || !strings.Contains(failure.Hint, "#/0") {
			t.Errorf("%s gave %+v", source, failure)
		}
	}
}

func TestDiscoveryPrefersACardToAWrapper(t *testing.T) {
	pages := map[string]string{model.WellKnown: registryOf(t, "One"), model.OldWellKnown: wholeCard(t, "Old")}
	site := siteWith(t, pages)
	if got := nameIn(loadedCard(t, site, load.Options{})); got != "Old" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyWhatIsPlainlyNoCardIsSkipped(t *testing.T) {
	card := wholeCard(t, "One")
	for _, test := range []struct {
		name, content string
		entries       int
	}{
		{"package.json", `{"name": "x", "dependencies": {}}`, 0},
		{"list.json", `[1, 2]`, 0},
		{"agent.json", `{"name": "x", "dependencies": {}}`, 0},
		{"agent-card.json", `{"name": "x", "dependencies": {}}`, 1},
		{"billing-agent-card.json", `[1, 2]`, 1},
		{"broken.json", card[:len(card)-1], 1},
		{"registry.json", registryOf(t, "One", "Two"), 2},
	} {
		entries := load.Cards(t.Context(), fileWith(t, test.name, test.content), load.Options{})
		if failure, ok := errors.AsType[*model.Error](entries[0].Err); ok && failure.Unrelated {
			entries = nil
		}
		if len(entries) != test.entries {
			t.Errorf("%s gave %d entries", test.name, len(entries))
		}
	}
}

func TestAWatchFollowsACardInAContainer(t *testing.T) {
	file := fileWith(t, "registry.json", registryOf(t, "One", "Two"))
	picked := watching(t, loadedCard(t, file+"#/agents/1", load.Options{}))
	save(t, file, registryOf(t, "One", "Three"))
	picked.until("Three")

	save(t, file, registryOf(t, "One"))
	alone := loadedCard(t, file, load.Options{})
	save(t, file, `{"card": `+wholeCard(t, "Moved")+`}`)
	if moved, err := alone.Reload(t.Context()); err != nil || moved.Name != file+"#/card" {
		t.Errorf("the only card was not found again: %v", err)
	}
}
