package recipe

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Trap is a mistake that is easy to make with an SDK.
type Trap struct {
	Mistake string // Mistake says what the server's author did.
	Effect  string // Effect says what goes wrong, and for whom.
	// Errors are the messages that the mistake causes. An ellipsis stands for a part that varies.
	Errors []string
	// Place names the snippet's line that avoids the mistake. [Recipe.Line] finds that line.
	Place string
	// Step is the number of the step that avoids the mistake, counted from 1. It is set only if Place is not,
	// and neither is set if only the client can avoid the mistake.
	Step int

	unless string // unless is a phrase that shows that an error has another cause.
}

// TrapsIn returns the traps whose errors are in a message, a log or a traceback.
func (r Recipe) TrapsIn(pasted sdk.Paste) []Trap {
	var found []Trap
	for _, trap := range r.Traps {
		ruledOut := trap.unless != "" && pasted.Holds(trap.unless)
		if !ruledOut && slices.ContainsFunc(trap.Errors, pasted.Holds) {
			found = append(found, trap)
		}
	}
	return found
}
