package patch

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestGitAndPatchTakeTheDiff(t *testing.T) {
	const before, after = "{\n\t\"a\": 1,\n\t\"ü\": 2\n}\n", "{\n\t\"a\": 1,\n\t\"c\": 3,\n\t\"ü\": 2\n}\n"
	crlf := strings.NewReplacer("\n", "\r\n").Replace
	utf16 := func(s string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
		return encoded
	}
	cases := []struct{ name, before, after string }{
		{"sub/plain.json", before, after},
		{"crlf.json", crlf(before), crlf(after)},
		{"no-final-newline.json", strings.TrimSpace(before), strings.TrimSpace(after)},
		{"one-line.json", `{"a":1}`, `{"a":2}`},
		{"mark-removed.json", "\ufeff" + before, after},
		{"utf-16-kept.json", utf16(crlf(before)), utf16(crlf(after))},
		{"utf-16-removed.json", utf16(before), after},
		{"my card.json", before, after},
		{"it's größer.json", before, after},
		{"a \"quoted\"\\\tname.json", before, after},
	}
	for _, tool := range [][]string{{"git", "apply"}, {"patch", "-p1"}} {
		for _, c := range cases {
			t.Run(tool[0]+"/"+c.name, func(t *testing.T) {
				if _, err := exec.LookPath(tool[0]); err != nil || runtime.GOOS == "windows" {
					t.Skip("it needs the tool, and Unix's file names")
				}
				if tool[0] == "patch" && runtime.GOOS != "linux" {
					t.Skip("only GNU patch reads quoted names and NUL bytes")
				}
				command := exec.Command(tool[0], tool[1:]...)
				command.Dir = t.TempDir()
				command.Stdin = bytes.NewReader(Unified(c.name, []byte(c.before), []byte(c.after)))
				file := filepath.Join(command.Dir, c.name)
				must(t, os.MkdirAll(filepath.Dir(file), 0o700))
				must(t, os.WriteFile(file, []byte(c.before), 0o600))
				if output, err := command.CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, output)
				}
				if got, _ := os.ReadFile(file); string(got) != c.after {
					t.Errorf("got %q, want %q", got, c.after)
				}
			})
		}
	}
}

func TestNamesStartAtAFolderThatHoldsAllTheFiles(t *testing.T) {
	top := t.TempDir()
	here := filepath.Join(top, "here")
	must(t, os.Mkdir(here, 0o700))
	t.Chdir(here)
	must(t, os.WriteFile("card.json", nil, 0o600))
	must(t, os.WriteFile("../outside.json", nil, 0o600))
	files := []string{"./card.json", "../here/card.json", filepath.Join(here, "card.json")}
	if os.Symlink("card.json", "link.json") == nil {
		files = append(files, "link.json")
	}
	want := func(given []string, isWorking bool, names ...string) {
		t.Helper()
		folder, err := FolderFor(append(given, "-", "https://example.com"))
		if folder.IsWorking != isWorking || err != nil {
			t.Errorf("%v: got %v, %v", given, folder, err)
		}
		for i, file := range given {
			if name, err := folder.Name(file); name != names[i] || err != nil {
				t.Errorf("%s: got %q, %v", file, name, err)
			}
		}
	}
	for _, file := range files {
		want([]string{file}, true, "card.json")
	}
	want([]string{"../outside.json"}, false, "outside.json")
	want([]string{"card.json", "../outside.json"}, false, "here/card.json", "outside.json")
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
