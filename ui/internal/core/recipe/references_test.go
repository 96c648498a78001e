package recipe

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestEveryPlaceIsALineOfItsOwn(t *testing.T) {
	for _, r := range All() {
		names := map[int]string{0: "a place that does not exist"}
		for place := range r.places {
			number, _ := r.Line(place)
			if other, isTaken := names[number]; isTaken {
				t.Errorf("%s:%s is the same line as %s", r.Name, place, other)
			}
			names[number] = place
		}
	}
}

// Packages check and probe cannot import the recipes, so each keeps its references in one file, which this test reads.
func TestFindingsNamePlacesThatExist(t *testing.T) {
	reference := regexp.MustCompile(`\b(` + strings.Join(Names(), "|") + `):([\w-]+)`)
	source := slices.Concat(fixture.Read(t, "model/check/recipes.go"), fixture.Read(t, "decode/probe/recipes.go"))
	references := reference.FindAllStringSubmatch(string(source), -1)
	if len(references) == 0 {
		t.Error("no finding names a place")
	}
	for _, named := range references {
		if r, _ := Lookup(named[1]); r.places[named[2]] == "" {
			t.Errorf("a finding names %s, and the recipe has no place of that name", named[0])
		}
	}
}
