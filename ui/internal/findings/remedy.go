package findings

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// remedies is what applying all the safe fixes would do to a card.
type remedies struct {
	safe int                // how many fixes it would apply
	left map[ruleAt]fix.Fix // the repairs that it would not apply
	// refused is set if the card cannot be fixed at all, as protobuf cannot.
	refused bool
}

type ruleAt struct{ rule, path string }

func remediesOf(ctx context.Context, card *study.Study) remedies {
	result, err := fix.Card(ctx, card.Card, fix.Options{Trail: card.Trail})
	if err != nil {
		return remedies{refused: true}
	}
	all := remedies{safe: len(result.Fixed), left: map[ruleAt]fix.Fix{}}
	for _, left := range result.Left {
		all.left[ruleAt{left.Finding.Rule, left.Finding.Path}] = left
	}
	return all
}

// markWidth is the width of the column that says what a does on each row.
const markWidth = len("unsafe ")

// mark says whether a finding has a safe fix, an unsafe one, or a question.
func (r remedies) mark(f *check.Finding) text.Line {
	left, isLeft := r.left[ruleAt{f.Rule, f.Path}]
	switch {
	case r.refused || f.Elsewhere:
		return nil
	case f.Repair != nil && f.Repair.Doubt == "" && !isLeft:
		return text.Good("fix")
	case f.Repair != nil && !left.Blocked:
		return text.Warn("unsafe")
	case f.Question != nil:
		return text.Accent("asks")
	}
	return nil
}
