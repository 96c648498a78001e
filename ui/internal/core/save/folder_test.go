package save_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
)

func cardsNamed(names ...string) (cards []save.Card) {
	for _, name := range names {
		cards = append(cards, save.Card{Name: name, Data: []byte(converted)})
	}
	return cards
}

func TestAFailureOfTheLastFileUndoesTheOthers(t *testing.T) {
	path := t.TempDir()
	replaced := filepath.Join(path, "replaced.json")
	last := filepath.Join(path, "last.json")
	must(t, os.WriteFile(replaced, []byte(original), 0o600))
	folder, err := save.PrepareFolder(t.Context(), path, cardsNamed("new.json", "replaced.json", "last.json"))
	must(t, err)
	if !slices.Equal(folder.Replaced, []string{"replaced.json"}) {
		t.Errorf("it would replace %v", folder.Replaced)
	}
	must(t, os.WriteFile(last, []byte(edited), 0o600))
	if err := folder.Write(t.Context()); !errors.Is(err, save.ErrChanged) {
		t.Fatalf("writing gave %v", err)
	}
	for file, want := range map[string]string{replaced: original, last: edited} {
		if got, _ := os.ReadFile(file); string(got) != want {
			t.Errorf("%s holds %q, want %q", file, got, want)
		}
	}
	if entries, _ := os.ReadDir(path); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAMissingFolderIsMadeOnlyByAWriteThatSucceeds(t *testing.T) {
	parent := t.TempDir()
	path := filepath.Join(parent, "a", "b")
	folder, err := save.PrepareFolder(t.Context(), path, cardsNamed("card.json"))
	must(t, err)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := folder.Write(cancelled); err == nil {
		t.Fatal("a cancelled write succeeded")
	}
	if entries, _ := os.ReadDir(parent); len(entries) > 0 {
		t.Fatalf("it left %v", entries)
	}
	must(t, folder.Write(t.Context()))
	expect(t, filepath.Join(path, "card.json"), converted)
}

func TestAFolderTellsOfASourceThatHasChanged(t *testing.T) {
	path := newCard(t)
	source := read(t, path)
	editUnseen(t, path)
	folder, err := save.PrepareFolder(t.Context(), filepath.Dir(path), cardsNamed(filepath.Base(path)), source)
	must(t, err)
	if !slices.Equal(folder.Changed, []string{filepath.Base(path)}) {
		t.Errorf("the changed files are %v", folder.Changed)
	}
}
