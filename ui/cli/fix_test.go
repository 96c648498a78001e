//go:build unix

package cli_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// cardToFix returns a card whose one fault is a missing preferredTransport.
func cardToFix(t *testing.T) string {
	lines := slices.Collect(strings.Lines(fixture.Example(t, "tide")))
	hasKey := func(line string) bool { return strings.Contains(line, "preferredTransport") }
	return strings.Join(slices.DeleteFunc(lines, hasKey), "")
}

func TestGitApplyGivesWhatInPlaceWrites(t *testing.T) {
	git, err := exec.LookPath("git")
	if err != nil {
		t.Skip("it needs git")
	}
	card := cardToFix(t)
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(card)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(card)
	files := map[string]string{
		"crlf.json":           strings.ReplaceAll(card, "\n", "\r\n"),
		"no \"newline\".json": strings.TrimSpace(card),
		"with mark.json":      "\ufeff" + card,
		"little.json":         little,
		"big.json":            big,
		"reply.json":          `{"jsonrpc": "2.0", "id": 1, "result": ` + card + "}",
	}
	for _, flags := range []string{"", " --only no-preferred-transport"} {
		patched, written := newReader(t), newReader(t)
		for name, content := range files {
			must(t, os.WriteFile(filepath.Join(patched.folder, name), []byte(content), 0o600))
			must(t, os.WriteFile(filepath.Join(written.folder, name), []byte(content), 0o600))
		}
		if code, output := patched.run(`cardscope fix "$PWD"` + flags + " | " + git + " apply"); code != 0 {
			t.Fatal(output)
		}
		if code, output := written.run("cardscope fix . --in-place" + flags); code != 0 {
			t.Fatal(output)
		}
		for name, content := range files {
			got, _ := os.ReadFile(filepath.Join(patched.folder, name))
			want, _ := os.ReadFile(filepath.Join(written.folder, name))
			if string(got) != string(want) || string(got) == content {
				t.Errorf("%s%s: git gives %q, and --in-place %q", name, flags, got, want)
			}
		}
	}
}

func TestASARIFFixGivesWhatInPlaceWrites(t *testing.T) {
	r := newReader(t)
	file := filepath.Join(r.folder, "card.json")
	card := strings.ReplaceAll(strings.Replace(cardToFix(t), "Tide", "Tide 🌊", 1), "\n", "")
	must(t, os.WriteFile(file, []byte(card), 0o600))
	_, output := r.run("cardscope check card.json -o sarif")
	type change struct {
		Replacements []struct {
			DeletedRegion   struct{ StartColumn, EndColumn int }
			InsertedContent struct{ Text string }
		}
	}
	type result struct {
		Fixes []struct{ ArtifactChanges []change }
	}
	var log struct{ Runs []struct{ Results []result } }
	must(t, json.Unmarshal([]byte(output), &log))
	line := []rune(card)
	for _, one := range slices.Backward(log.Runs[0].Results[0].Fixes[0].ArtifactChanges[0].Replacements) {
		region := one.DeletedRegion
		line = slices.Replace(line, region.StartColumn-1, region.EndColumn-1, []rune(one.InsertedContent.Text)...)
	}
	r.run("cardscope fix card.json --in-place")
	if want, _ := os.ReadFile(file); string(line) != string(want) || string(line) == card {
		t.Errorf("got %s, want %s", string(line), want)
	}
}

func TestOnATerminalCheckShowsTheSourceAndFixShowsText(t *testing.T) {
	if _, raw := launch(t, "", "check", "example:looks-open").ends(); !strings.Contains(raw, `  "security": [`) ||
		!strings.Contains(raw, "^") {
		t.Errorf("check shows no source line: %q", raw)
	}
	file := filepath.Join(t.TempDir(), "card.json")
	card := strings.ReplaceAll(strings.Replace(cardToFix(t), "Tide", "\u009b\u202e", 1), "\n", "")
	must(t, os.WriteFile(file, []byte(card), 0o600))
	code, raw := launch(t, "", "fix", file).ends()
	if code != 1 || strings.ContainsAny(raw, "\u009b\u202e") || !strings.Contains(raw, `\u202e`) {
		t.Errorf("exit code %d, output %q", code, raw)
	}
}
