package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/a2a-cardscope/cardscope/model"
)

// limitMemory makes the collector work harder as the process nears 1 GiB, unless the user has set a limit.
func limitMemory() {
	const softLimit = 800 << 20
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
	}
}

// collectSoonerIfBig collects garbage sooner for a big card. Nearly all of its readings live
// to the end, so the usual doubling of the heap would be memory spent on nothing.
func collectSoonerIfBig(card *model.Card) {
	const (
		bigCard      = 1 << 20
		eagerPercent = 60
		usualPercent = 100
	)
	if len(card.Text.Content) > bigCard {
		debug.SetGCPercent(eagerPercent)
		relaxWhenLarge(usualPercent)
	}
}

// relaxWhenLarge restores a collector's setting once the live heap is so large that
// collecting often would take more time than the work. It looks after each collection.
func relaxWhenLarge(percent int) {
	const large = 128 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if live[0].Value.Uint64() > large {
		debug.SetGCPercent(percent)
		return
	}
	// Nothing refers to this new object, so its cleanup runs after the next collection.
	runtime.AddCleanup(new(*int), relaxWhenLarge, percent)
}

// manyCards is the number of sources from which [collectRarely] pays.
const manyCards = 50

// collectRarely suits a run over many small cards. Little stays alive there, so with the usual
// setting the collector would run every few cards. The soft limit still holds for big ones.
func collectRarely() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(600)
	}
}
