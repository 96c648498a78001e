package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestALongPointerLeavesTheFileNameInTheHeader(t *testing.T) {
	key := strings.Repeat("deep", 30)
	content := `{"` + key + `": {"card": ` + fixture.Example(t, "tide") + `}}`
	file := write(t, filepath.Join(t.TempDir(), "registry.json"), content)
	d := explore(t, file+"#/"+key+"/card")
	title, _, _ := strings.Cut(d.View(), "\n")
	for _, want := range []string{"registry.json#/", "/card", "Tide", "0.3 layout"} {
		if !strings.Contains(title, want) {
			t.Errorf("the title lacks %q: %s", want, title)
		}
	}
}

func TestWhereACardWasFoundIsANoteAndNoWarning(t *testing.T) {
	file := cardFile(t, `{"spec": {"card": `+fixture.Example(t, "tide")+`}}`)
	explore(t, file).sees("\n i the card").lacks("\n ! the card")
}
