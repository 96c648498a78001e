package recipe

import (
	"go/format"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var variants = []Variant{{}, {NoExtendedCard: true}, {Retired: true}, {NoExtendedCard: true, Retired: true}}

func TestASnippetReadsExactlyTheFilesOfItsVariant(t *testing.T) {
	cardFile := regexp.MustCompile(`(card|ext)-\w+\.json`)
	for _, r := range All() {
		for _, variant := range variants {
			var want []string
			for _, file := range r.Files {
				leftOut := file.Extended && variant.NoExtendedCard || file.Dual && variant.Retired
				if !leftOut {
					want = append(want, file.Name)
				}
			}
			slices.Sort(want)
			got := cardFile.FindAllString(r.Snippet(variant), -1)
			slices.Sort(got)
			if got = slices.Compact(got); !slices.Equal(got, want) {
				t.Errorf("%s %+v reads %v, want %v", r.Name, variant, got, want)
			}
		}
	}
}

func TestSnippetsFitANarrowTerminal(t *testing.T) {
	for _, r := range All() {
		for _, variant := range variants {
			for line := range strings.Lines(r.Snippet(variant)) {
				if len(strings.ReplaceAll(line, "\t", "    ")) > 80 {
					t.Errorf("%s has a line that is too long: %s", r.Name, line)
				}
			}
		}
	}
}

func TestTheGoSnippetIsFormatted(t *testing.T) {
	for _, variant := range variants {
		snippet := golang.Snippet(variant)
		formatted, err := format.Source([]byte(snippet))
		if err != nil || string(formatted) != snippet {
			t.Errorf("gofmt changes the variant %+v (error: %v):\n%s", variant, err, snippet)
		}
	}
}
