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

// Trying a card's fixes costs several times as much as checking it, so check does that only for a few small cards.
const (
	mostCardsTried   = 10
	largestCardTried = 64 << 10
)

// mendable counts the findings that fix clears, and those that only fix --unsafe clears.
type mendable struct {
	safe, unsafe int
	isEstimate   bool
}

func (m *mendable) add(other mendable) {
	m.safe += other.safe
	m.unsafe += other.unsafe
	m.isEstimate = m.isEstimate || other.isEstimate
}

// countMendable counts among the shown findings of a source, which is one of a number of cards.
func countMendable(ctx context.Context, source *load.Result, shown []check.Finding, cards int) mendable {
	if source.Card.Wire != nil {
		return mendable{}
	}
	estimate := estimateMendable(shown)
	if estimate.safe+estimate.unsafe == 0 {
		return mendable{}
	}
	if cards > mostCardsTried || len(source.Card.Text.Content) > largestCardTried {
		return estimate
	}
	return tryMending(ctx, source, shown)
}

// estimateMendable takes the rules' word for their repairs.
func estimateMendable(shown []check.Finding) mendable {
	count := mendable{isEstimate: true}
	for _, f := range shown {
		switch {
		case f.Repair == nil:
		case f.Repair.Doubt == "":
			count.safe++
		default:
			count.unsafe++
		}
	}
	return count
}

// tryMending applies the fixes in memory, since a repair may turn out to hurt a client or to clear other findings too.
func tryMending(ctx context.Context, source *load.Result, shown []check.Finding) (count mendable) {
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
	command := "cardscope fix"
	var what string
	switch {
	case m.safe > 0 && m.unsafe > 0:
		what = fmt.Sprintf("%s, and %d more with --unsafe", model.Count(m.safe, "finding"), m.unsafe)
	case m.safe > 0:
		what = model.Count(m.safe, "finding")
	case m.unsafe > 0:
		command += " --unsafe"
		what = model.Count(m.unsafe, "finding")
	default:
		return nil
	}
	if m.isEstimate {
		what = "about " + what
	}
	return []text.Line{text.Join(text.Accent(command), text.Plain(" can mend "+what))}
}
