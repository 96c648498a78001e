package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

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
				card := strings.Replace(string(fixture.WithSkills(b, skills)), "{", unverifiableSignature, 1)
				agent := fixture.Serve(b, map[string]string{"": card})
				d := driveAt(
					b,
					Options{Sources: []string{"example:looks-open", agent.URL}},
					120,
					40,
				).keys(
					c.setup,
				).keys(
					c.keys,
				)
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

// everyKey is each key that needs no file, server or other program.
var everyKey = strings.Fields(
	`j k G g ctrl+d ctrl+u pgdown pgup l h enter enter e G c ] ] [ right left f f w w t t t p p
	z G esc T j ] G / sea enter esc x esc ? esc y y y p / sea enter n N d enter enter a esc A u u r tab shift+tab m m`,
)

// BenchmarkSlowestUpdate presses every key on every screen of a card with 10,000 skills, and reports the longest
// that one call of Update and the View after it took. The jobs run between the calls, and are not counted.
func BenchmarkSlowestUpdate(b *testing.B) {
	signed := strings.Replace(string(fixture.WithSkills(b, 10_000)), "{", unverifiableSignature, 1)
	agent := fixture.Serve(b, map[string]string{"": signed})
	for _, t := range tabs {
		b.Run(string(t.title), func(b *testing.B) {
			d := driveAt(b, Options{Sources: []string{"example:looks-open", agent.URL}}, 120, 40)
			d.theme = colourful(b)
			var slowest time.Duration
			var culprit string
			for b.Loop() {
				for _, key := range everyKey {
					d.observe = func(took time.Duration) {
						if took > slowest {
							slowest = took
							culprit = key
						}
					}
					if !d.covered() && d.prompt == nil && !d.copying {
						d.keys(t.key)
					}
					d.keys(key)
				}
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
			b.Log("the slowest key is", culprit)
		})
	}
}

// BenchmarkCard opens the file that CARD names, and presses the keys in KEYS.
// .ci/worst-cases measures its CPU time and memory.
func BenchmarkCard(b *testing.B) {
	file := os.Getenv("CARD")
	if file == "" {
		b.Skip("CARD is not set")
	}
	for b.Loop() {
		explore(b, file).keys(os.Getenv("KEYS"))
	}
}

const unverifiableSignature = `{"signatures": [{"protected": "e30", "signature": "AA"}],`
