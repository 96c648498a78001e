package cli

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
)

// Trying a card's fixes costs several times as much as checking it, so check does that only for a few small cards.
const (
	mostCardsTried           = 10
	mostCardsTriedForSummary = 200
	largestCardTried         = 64 << 10
)

// countMendable counts the shown findings of a source that cardscope fix would clear.
func countMendable(ctx context.Context, source *load.Result, shown *check.Report, mayTry bool) report.Mendable {
	if !source.Card.Editable() {
		return report.Mendable{}
	}
	estimate := estimateMendable(shown)
	if estimate.Safe+estimate.Unsafe == 0 {
		return report.Mendable{}
	}
	if !mayTry || len(source.Card.Text.Content) > largestCardTried {
		return estimate
	}
	return tryMending(ctx, source, shown.Findings)
}

// estimateMendable takes the rules' word for their repairs.
func estimateMendable(shown *check.Report) report.Mendable {
	count := report.Mendable{IsEstimate: true}
	for _, f := range shown.Findings {
		switch repair := f.Repair; {
		case repair == nil:
		case repair.Doubt == "":
			count.Safe++
		default:
			count.Unsafe++
		}
	}
	return count
}

// tryMending applies the fixes in memory, since a repair may turn out to hurt a client or to clear other findings too.
func tryMending(ctx context.Context, source *load.Result, shown []check.Finding) (count report.Mendable) {
	result, err := fix.Card(ctx, source.Card, fix.Options{Trail: source.Trail})
	if err != nil { // fix would fail on this card too
		return count
	}
	count.Safe = cleared(shown, result)
	if !slices.ContainsFunc(result.Left, func(left fix.Fix) bool { return !left.Blocked }) {
		return count
	}
	result, err = fix.Card(ctx, source.Card, fix.Options{Trail: source.Trail, Unsafe: true})
	if err == nil {
		count.Unsafe = max(0, cleared(shown, result)-count.Safe)
	}
	return count
}

// cleared counts the shown findings that are gone. It counts by rule, because a fix may change a finding's path.
func cleared(shown []check.Finding, result *fix.Result) (count int) {
	gone := map[string]int{}
	for _, f := range result.Before.Findings {
		gone[f.Rule]++
	}
	for _, f := range result.After.Findings {
		gone[f.Rule]--
	}
	for _, f := range shown {
		if gone[f.Rule] > 0 {
			gone[f.Rule]--
			count++
		}
	}
	return count
}
