package findings

import (
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Remedies says what applying all the safe fixes would do to a card.
// The zero value has tried nothing, and so takes each repair at its word.
type Remedies struct {
	safe int // how many fixes would be applied
	// before and after are how the clients fare without and with those fixes.
	before, after []sdk.Result
	left          map[ruleAt]fix.Fix // the repairs that would not be applied
	// refused is set if the card cannot be fixed at all, as a protobuf card cannot.
	refused bool
}

// A ruleAt identifies a finding in different reports on the same card.
type ruleAt struct{ rule, path string }

// TryFixes tries all of a card's safe fixes on a copy. It is slow, so it belongs in a job.
func TryFixes(card *analysis.Analysis) Remedies {
	result, err := card.Fixes()
	if err != nil {
		return Remedies{refused: true}
	}
	remedies := Remedies{safe: len(result.Fixed), left: map[ruleAt]fix.Fix{}}
	remedies.before, remedies.after = result.Before.SDKs, result.After.SDKs
	for _, left := range result.Left {
		remedies.left[ruleAt{left.Finding.Rule, left.Finding.Path}] = left
	}
	return remedies
}

// gain says what the safe fixes would do for the clients. It returns nil if no client would fare differently.
func (r Remedies) gain(effect Effect) text.Line {
	if len(sdk.Changes(r.before, r.after)) == 0 {
		return nil
	}
	return effect(r.before, r.after)
}

// label says whether a finding has a safe fix, an unsafe one, or a question. It returns nil if the finding has none
// of them, or only a fix that is blocked because it would do harm.
func (r Remedies) label(f *check.Finding) text.Line {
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
