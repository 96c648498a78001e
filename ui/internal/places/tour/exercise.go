package tour

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// A question has the learner predict something that the program then works out.
type question struct {
	ask     string
	options []option
	// outcome returns what really happens, as the value of one of the options.
	outcome func(facts) string

	// While the question is open, its scene must not show the answer. Either some sides are veiled,
	// or an exhibit takes the scene's place.
	veiled  [2]bool
	exhibit func(facts) exhibit
}

// An option is one answer to a question.
type option struct {
	label string // what the learner reads
	value string // the outcome that makes this option the right one
}

// An exhibit is a page of evidence for a question.
type exhibit struct {
	title string
	lines []text.Line
}

// answer returns the index of the right option, or -1 if the learner has brought about some other outcome.
func (q *question) answer(f facts) int {
	outcome := q.outcome(f)
	return slices.IndexFunc(q.options, func(o option) bool { return o.value == outcome })
}

// letter returns the key of an option.
func letter(index int) string { return string(rune('a' + index)) }

// A task has the learner press a key of the real screen.
type task struct {
	ask  string
	done func(screens.Subject) bool
	// key does the task from any row of the scene's screen. The tour presses it for a learner who goes on.
	key *action.Key
}
