package cli

import (
	"os"
	"runtime/debug"
)

// tuneCollector lets garbage grow while memory is plenty, since little of what a card's analysis makes stays alive.
// Near 1 GiB the collector works harder. The user's own settings win.
func tuneCollector() {
	const growthPercent, softLimit = 600, 800 << 20
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(growthPercent)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(softLimit)
	}
}
