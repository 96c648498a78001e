package findings

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// remedies is what applying all the safe fixes would do to a card.
type remedies struct {
	safe int                // how many fixes it would apply
	gain text.Line          // what it would do for the clients, or nil if it would do nothing
	left map[ruleAt]fix.Fix // the repairs that it would not apply
	// refused is set if the card cannot be fixed at all, as protobuf cannot.
	refused bool
}

type ruleAt struct{ rule, path string }

func remediesOf(ctx context.Context, card *analysis.Analysis, effect Effect) remedies {
	hasRepair := func(f check.Finding) bool { return card.Report().Remedy(f).Repair != nil }
	if !slices.ContainsFunc(card.Report().Findings, hasRepair) { // a trial would check the card again for nothing
		return remedies{}
	}
	result, err := fix.Card(ctx, card.Card, fix.Options{Trail: card.Trail})
	if err != nil {
		return remedies{refused: true}
	}
	all := remedies{safe: len(result.Fixed), left: map[ruleAt]fix.Fix{}}
	if before, after := card.ClientsAround(result); len(sdk.Changes(before, after)) > 0 {
		all.gain = effect(before, after)
	}
	for _, left := range result.Left {
		all.left[ruleAt{left.Finding.Rule, left.Finding.Path}] = left
	}
	return all
}

// markWidth is the width of the column that says what a does on each row.
const markWidth = len("unsafe ")

// mark says whether a finding has a safe fix, an unsafe one, or a question.
func (l listing) mark(f *check.Finding) text.Line {
	remedy := l.report.Remedy(*f)
	left, isLeft := l.remedies.left[ruleAt{f.Rule, f.Path}]
	switch {
	case l.remedies.refused || f.Elsewhere:
		return nil
	case remedy.Repair != nil && remedy.Repair.Doubt == "" && !isLeft:
		return text.Good("fix")
	case remedy.Repair != nil && !left.Blocked:
		return text.Warn("unsafe")
	case remedy.Question != nil:
		return text.Accent("asks")
	}
	return nil
}
