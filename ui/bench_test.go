package ui

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// BenchmarkKey measures one key to its frame, with any job that it starts, at 120×40.
func BenchmarkKey(b *testing.B) {
	for _, c := range []struct{ name, setup, keys string }{
		{"Fields", "1 : unfold enter G", "k j"},
		{"Fields-fold", "1 / skills enter l j", "enter enter"},
		{"Bytes", "2", "j k"},
		{"Convert", "3", "] ["},
		{"Findings", "4", "j k"},
		{"Clients", "5", "j k"},
		{"Signatures", "6", "j k"},
		{"Compare", "7", "j k"},
		{"tabs", "2 3 4 1", "2 3 4 1"},
	} {
		for _, skills := range []int{2, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", c.name, skills), func(b *testing.B) {
				d := exploreSkills(b, skills).keys(c.setup).keys(c.keys)
				keys := strings.Fields(c.keys)
				for i := 0; b.Loop(); i++ {
					d.send(keyNamed(keys[i%len(keys)]))
				}
			})
		}
	}
}

// exploreSkills opens a served, signed card with a number of skills, so that it has every screen.
func exploreSkills(b *testing.B, skills int) *driver {
	signed := strings.Replace(string(fixture.WithSkills(b, skills)), "{", unverifiableSignature, 1)
	agent := fixture.Serve(b, map[string]string{"": signed})
	d := driveAt(b, Options{Sources: []string{"example:looks-open", agent.URL}}, 120, 40)
	d.theme = colourful(b)
	return d
}

// everyKey is each key that needs no file, server or other program.
var everyKey = strings.Fields(`j k G g ctrl+d ctrl+u pgdown pgup l h enter esc : unfold enter G ] ] [ x G esc
	: source enter j ] G / sea enter n N ? esc y f esc F u u r tab shift+tab`)

// BenchmarkSlowestUpdate presses every key on every screen of a card with 10,000 skills, and reports the longest
// that one call of Update and the View after it took. The jobs run between the calls, and are not counted.
func BenchmarkSlowestUpdate(b *testing.B) {
	for _, tab := range strings.Fields("1 2 3 4 5 6 7") {
		b.Run(tab, func(b *testing.B) {
			d := exploreSkills(b, 10_000)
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
					if d.atStart() {
						d.keys("enter")
					}
					if d.page == nil && d.prompt == nil {
						d.keys(tab)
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
