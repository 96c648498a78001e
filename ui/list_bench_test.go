package ui

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// largeFleet returns a folder of 10,000 cards, sound and faulty.
func largeFleet(b *testing.B) string {
	folder := b.TempDir()
	var cards []string
	for _, name := range []string{"tide", "messy", "looks-open", "legacy", "tide-dual", "tide-1.0"} {
		cards = append(cards, fixture.Example(b, name))
	}
	for i := range 10_000 {
		putFile(b, filepath.Join(folder, fmt.Sprintf("team-%d/agent-%d.json", i/100, i)), cards[i%len(cards)])
	}
	return folder
}

// BenchmarkListStart measures the time to the first frame of one card, and of a list of 10,000.
// The list's first frame has no rows yet, so it also measures the time to the first row.
func BenchmarkListStart(b *testing.B) {
	folder := largeFleet(b)
	for _, c := range []struct{ name, source, shows string }{
		{"one-card", filepath.Join(folder, "team-0/agent-0.json"), "[1 Fields]"},
		{"first-frame", folder, "problem"},
		{"first-row", folder, "│>"},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				ctx, quit := context.WithCancel(b.Context())
				explorer := newApp(ctx, Options{Sources: []string{c.source}}, new(theme.Theme))
				explorer.terminal.output = io.Discard
				d := &driver{app: explorer, t: b, inbox: make(chan tea.Msg)}
				d.resize(120, 40).dispatch(d.Init())
				d.awaits(c.shows)
				b.StopTimer()
				quit()
				time.Sleep(50 * time.Millisecond) // the scan that was stopped must not slow the next
				b.StartTimer()
			}
		})
	}
}

var everyListKey = strings.Fields(`j k G g ctrl+d pgdown : path enter : worst enter / m e s backspace enter esc
	: problem enter l G k h : client enter l G g j x esc ? esc esc j enter esc`)

// BenchmarkListKeys presses every key on a list of 10,000 cards, at 120×40. It reports how long a call of Update
// and the View after it take, for the key on which that is longest, and the memory that the list keeps.
// The jobs run between the calls: slowest-job-ms is the longest time from a key to its result.
func BenchmarkListKeys(b *testing.B) {
	d := driveAt(b, Options{Sources: []string{largeFleet(b)}}, 120, 40).sees("10000 cards")
	d.theme = colourful(b)
	frames := make([][]time.Duration, len(everyListKey))
	results := make([][]time.Duration, len(everyListKey))
	for b.Loop() {
		for i, key := range everyListKey {
			var slowest time.Duration
			d.observe = func(took time.Duration) { slowest = max(slowest, took) }
			began := time.Now()
			d.keys(key)
			frames[i] = append(frames[i], slowest)
			results[i] = append(results[i], time.Since(began))
		}
	}
	b.ReportMetric(longestMedian(frames).Seconds()*1000, "slowest-key-ms")
	b.ReportMetric(longestMedian(results).Seconds()*1000, "slowest-job-ms")
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "live-MiB")
	d.sees("10000 cards")
}

func longestMedian(series [][]time.Duration) (longest time.Duration) {
	for _, times := range series {
		slices.Sort(times)
		longest = max(longest, times[len(times)/2])
	}
	return longest
}
