package save_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
)

// The first two have the same length.
const (
	original  = `{"name": "old"}`
	edited    = `{"name": "odd"}`
	converted = `{"name": "converted"}`
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newCard returns the path of a card that is alone in its folder.
func newCard(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "card.json")
	must(t, os.WriteFile(path, []byte(original), 0o600))
	return path
}

// editUnseen changes a file's content, but not its size, time or identity.
func editUnseen(t *testing.T, path string) {
	t.Helper()
	info, err := os.Stat(path)
	must(t, err)
	must(t, os.WriteFile(path, []byte(edited), 0o600))
	must(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
}

func read(t *testing.T, path string) *load.Result {
	t.Helper()
	source, err := load.Card(t.Context(), path+"#", load.Options{})
	must(t, err)
	return source
}

func prepare(t *testing.T, path string, source *load.Result) *save.Plan {
	t.Helper()
	plan, err := save.Prepare(path, source)
	must(t, err)
	return plan
}

// expect checks what a file holds, and that no temporary file is left beside it.
func expect(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	must(t, err)
	if string(got) != want {
		t.Errorf("%s holds %.40q, want %.40q", filepath.Base(path), got, want)
	}
	litter, err := filepath.Glob(filepath.Join(filepath.Dir(path), ".cardscope-*"))
	must(t, err)
	if len(litter) > 0 {
		t.Errorf("left behind: %s", litter)
	}
}

func TestANewFileIsMadeOnlyByWrite(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "new.json")
	plan := prepare(t, path, read(t, newCard(t)))
	if plan.Exists || plan.Changed || plan.Caveats != nil {
		t.Errorf("the plan is %+v", plan)
	}
	if entries, _ := os.ReadDir(folder); len(entries) > 0 {
		t.Errorf("Prepare made %v", entries)
	}
	must(t, plan.Write(t.Context(), []byte(converted)))
	expect(t, path, converted)
}

func TestWriteRefusesTheUsersCredential(t *testing.T) {
	model.AddCredential("Bearer never-saved-7")
	path := newCard(t)
	err := prepare(t, path, nil).Write(t.Context(), []byte(`{"name": "never-saved-7"}`))
	if err == nil || !strings.Contains(err.Error(), "holds a credential") {
		t.Errorf("got %v", err)
	}
	expect(t, path, original)
}

func TestOnlyAnotherContentCountsAsAChange(t *testing.T) {
	path := newCard(t)
	source := read(t, path)
	must(t, os.Remove(path))
	if plan := prepare(t, path, source); !plan.Changed || plan.Exists {
		t.Errorf("after removal the plan is %+v", plan)
	}
	must(t, os.WriteFile(path, []byte(original), 0o600))
	if plan := prepare(t, path, source); plan.Changed || !plan.Exists {
		t.Errorf("with the same content the plan is %+v", plan)
	}
	editUnseen(t, path)
	if !prepare(t, path, source).Changed {
		t.Error("an edit of the same size and time was missed")
	}
	if prepare(t, path, read(t, newCard(t))).Changed {
		t.Error("a file that is not the source counts as changed")
	}
}

func TestWriteRefusesAFileThatChangedAfterPrepare(t *testing.T) {
	existing := newCard(t)
	for _, path := range []string{existing, existing + ".new"} {
		plan := prepare(t, path, nil)
		must(t, os.WriteFile(path, []byte(edited), 0o600))
		if err := plan.Write(t.Context(), []byte(converted)); !errors.Is(err, save.ErrChanged) {
			t.Errorf("got %v", err)
		}
		expect(t, path, edited)
	}
}

func TestACancelledWriteChangesNothing(t *testing.T) {
	path := newCard(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := prepare(t, path, nil).Write(ctx, []byte(converted)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	expect(t, path, original)
}

func TestHardLinksAllGetTheNewContent(t *testing.T) {
	path := newCard(t)
	other := filepath.Join(filepath.Dir(path), "other.json")
	must(t, os.Link(path, other))
	for _, content := range []string{converted, "{}"} {
		plan := prepare(t, path, nil)
		if len(plan.Caveats) != 1 || !strings.Contains(plan.Caveats[0], "2 hard links") {
			t.Errorf("the caveats are %q", plan.Caveats)
		}
		must(t, plan.Write(t.Context(), []byte(content)))
		expect(t, path, content)
		expect(t, other, content)
	}
}

func TestAPathThatCannotBeAFileIsRefused(t *testing.T) {
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "no", "such.json")} {
		if _, err := save.Prepare(path, nil); err == nil ||
			!strings.HasPrefix(err.Error(), path+": cannot write it: ") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
