package cli

import (
	"os"
	"runtime/debug"
)

// limitMemory makes the collector work harder as the process nears 1 GiB, unless the user has set a limit.
func limitMemory() {
	const softLimit = 800 << 20
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
	}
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
