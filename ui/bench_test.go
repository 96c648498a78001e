package ui

import (
	"fmt"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// BenchmarkKey measures one key to its frame, at 120×40, on a screen that has been shown before.
func BenchmarkKey(b *testing.B) {
	for _, c := range []struct{ name, setup, keys string }{
		{"Fields", "1 e G k k k k k k k k k k k k", "k j"},
		{"Fields-skills", "1 / skills enter l", "k j"},
		{"Fields-fold", "1 / skills enter l j", "enter enter"},
		{"Fields-switch", "1 w", "w w"},
		{"Bytes", "2", "j k"},
		{"Convert", "3 ] ] ] ] ] [", "] ["},
		{"Findings", "4", "j k"},
		{"Deployment", "5", "j k"},
		{"Signatures", "6", "j k"},
		{"Compare", "7", "j k"},
		{"tabs", "2 3 4 1", "2 3 4 1"},
	} {
		for _, skills := range []int{2, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, skills), func(b *testing.B) {
				card := strings.Replace(string(fixture.WithSkills(b, skills)), "{", `{"signatures": [{"protected": "e30", "signature": "AA"}],`, 1)
				agent := fixture.Serve(b, map[string]string{"": card})
				d := driveAt(b, Options{Sources: []string{"example:looks-open", agent.URL}}, 120, 40).keys(c.setup).keys(c.keys)
				if screen, _, _ := strings.Cut(c.name, "-"); screen != "tabs" {
					d.sees(screen + "]")
				}
				d.theme = colourful(b)
				keys := strings.Fields(c.keys)
				for i := 0; b.Loop(); i++ {
					d.send(keyNamed(keys[i%len(keys)]))
				}
			})
		}
	}
}
