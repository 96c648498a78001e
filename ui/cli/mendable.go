package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// mendable counts the findings that fix clears, and those that only fix --unsafe clears.
type mendable struct{ safe, unsafe int }

// countMendable tries the fixes, since a repair may turn out to hurt a client or to clear other findings too.
func countMendable(ctx context.Context, source *load.Result, shown []check.Finding) (count mendable) {
	if !slices.ContainsFunc(shown, func(f check.Finding) bool { return f.Repair != nil }) {
		return count
	}
	result, err := fix.Card(ctx, source.Card, fix.Options{Trail: source.Trail})
	if err != nil { // fix would fail on this card too
		return count
	}
	count.safe = cleared(shown, result)
	if !slices.ContainsFunc(result.Left, func(left fix.Fix) bool { return !left.Blocked }) {
		return count
	}
	if result, err = fix.Card(ctx, source.Card, fix.Options{Trail: source.Trail, Unsafe: true}); err == nil {
		count.unsafe = max(0, cleared(shown, result)-count.safe)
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

// advice returns the line that check ends with, or none.
func (m mendable) advice() []text.Line {
	switch {
	case m.safe > 0 && m.unsafe > 0:
		more := fmt.Sprintf(", and %d more with --unsafe", m.unsafe)
		return []text.Line{canMend("cardscope fix", model.Count(m.safe, "finding")+more)}
	case m.safe > 0:
		return []text.Line{canMend("cardscope fix", model.Count(m.safe, "finding"))}
	case m.unsafe > 0:
		return []text.Line{canMend("cardscope fix --unsafe", model.Count(m.unsafe, "finding"))}
	}
	return nil
}

func canMend(command, what string) text.Line {
	return text.Join(text.Accent(command), text.Plain(" can mend "+what))
}
