package tour

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
)

// facts are what the decoder makes of a scene's card. Every answer and figure in a lesson comes from them.
type facts struct {
	*study.Study
	wire     study.Readings
	payloads *signature.Set
}

func factsOf(card *study.Study) (f facts, err error) {
	f.Study = card
	if f.wire, err = card.Wire(card.Writer()); err == nil {
		f.payloads, err = signature.Payloads(card.Card)
	}
	return f, err
}

// The sides.
const (
	older = 0
	newer = 1
)

// field returns what a side makes of a top-level number in the bytes.
func (f facts) field(side int, number int32) *model.Node {
	var last *model.Node // of several, it is the one that counts
	for _, n := range f.wire[side].Root.Children {
		if n.Number == number {
			last = n
		}
	}
	return last
}

var fates = []string{"it reads it", "it drops it", "it misreads it", "it fails"}

// fateOf asks what becomes of one field number on one side.
func fateOf(ask string, side int, number int32) *question {
	return &question{ask: ask, side: side, options: fates, answer: func(f facts) int {
		return map[model.ProblemKind]int{model.Dropped: 1, model.Misread: 2, model.Fails: 3}[f.field(side, number).Worst]
	}}
}

// seesRequirement asks whether a side's JSON reading holds any security requirement.
func seesRequirement(ask string, side int) *question {
	return &question{ask: ask, side: side, options: []string{"it sends a token", "it sends nothing", "it rejects the card"}, answer: func(f facts) int {
		switch reading := f.JSON()[side]; {
		case reading.Failure() != nil:
			return 2
		case reading.Root.Child("security_requirements").Read():
			return 0
		}
		return 1
	}}
}
