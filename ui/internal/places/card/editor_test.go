package card

import (
	"slices"
	"testing"
)

func TestEditorsAreRunAsGitRunsThem(t *testing.T) {
	for _, c := range []struct {
		system, editor string
		want           []string
	}{
		{"linux", "vim", []string{"sh", "-c", `vim "$@"`, "vim", "+5", "/c.json"}},
		{"linux", `"/my tools/hx" -v`, []string{"sh", "-c", `"/my tools/hx" -v "$@"`, `"/my tools/hx" -v`, "/c.json:5"}},
		{"windows", `"C:\My Apps\Code.exe" --wait`, []string{`C:\My Apps\Code.exe`, "--wait", "--goto", "/c.json:5"}},
		{"windows", "notepad", []string{"notepad", "/c.json"}},
	} {
		if got := editorCommand(c.system, c.editor, "/c.json", 5).Args; !slices.Equal(got, c.want) {
			t.Errorf("%s on %s: got %q, want %q", c.editor, c.system, got, c.want)
		}
	}
}

func TestEachSystemHasItsUsualEditor(t *testing.T) {
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", " ")
	for system, want := range map[string]string{"windows": "notepad", "darwin": "vi"} {
		if got := chosenEditor(system); got != want {
			t.Errorf("%s: got %q, want %q", system, got, want)
		}
	}
}
