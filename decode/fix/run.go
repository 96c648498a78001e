package fix

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

// A run is the fixing of one card.
type run struct {
	Options
	stopped  func() error // the context's error
	first    state        // the card as it was given
	current  state        // the card with every fix that has been accepted
	fixed    []Fix
	withheld map[identity]Fix // why trials on the current card failed
	work     int              // spent so far; see maxWork
}

// start checks that a card can be fixed, and makes its first report.
func start(ctx context.Context, card *model.Card, options Options) (*run, error) {
	if card == nil || card.Doc == nil {
		return nil, &model.Error{Message: "there is no card to fix", Hint: "get one from decode.Card or load.Card"}
	}
	if card.Wire != nil {
		return nil, &model.Error{
			Message: "this card is protobuf, and fixes are edits to JSON text",
			Hint:    "write it as JSON with cardscope convert, and fix that",
			Blame:   model.BlameInput,
		}
	}
	r := &run{Options: options, stopped: ctx.Err, withheld: map[identity]Fix{}}
	r.first = state{card: card, report: options.Report}
	if options.Report == nil {
		r.first = r.check(card)
	}
	r.current = r.first
	return r, nil
}

// advance applies as many fixes together as it can, and reports whether it applied any. When a set of fixes
// fails its trial, each half gets a trial of its own, so that one bad fix does not hold the others back.
func (r *run) advance() bool {
	return r.advanceWith(r.wanted(fixesIn(r.current.report)))
}

func (r *run) advanceWith(fixes []Fix) bool {
	if len(fixes) == 0 || r.work > maxWork || r.stopped() != nil {
		return false
	}
	t := r.try(fixes)
	// Even with Unsafe, a doubtful set is split if it has a safe fix, so that the doubt falls on the right fix.
	mayBlameSafeFix := len(fixes) > 1 && t.hasSafeFix()
	tooDoubtful := t.doubt != "" && (mayBlameSafeFix || !r.Unsafe)
	switch {
	case t.harm == "" && !tooDoubtful:
		r.accept(t)
		return true
	case len(fixes) > 1:
		half := len(fixes) / 2
		return r.advanceWith(fixes[:half]) || r.advanceWith(fixes[half:])
	case t.harm != "":
		r.withheld[identify(fixes[0].Finding)] = Fix{Doubt: t.harm, Blocked: true}
	default:
		r.withheld[identify(fixes[0].Finding)] = Fix{Doubt: t.doubt}
	}
	return false
}

// fixesIn lists a report's findings that have a repair.
func fixesIn(report *check.Report) (fixes []Fix) {
	for _, finding := range report.Findings {
		if repair := finding.Repair; repair != nil {
			fixes = append(fixes, Fix{Finding: finding, Repair: repair, Doubt: repair.Doubt})
		}
	}
	return fixes
}

// wanted keeps the fixes that the options ask for.
func (r *run) wanted(fixes []Fix) []Fix {
	return slices.DeleteFunc(fixes, func(fix Fix) bool {
		return !r.selects(fix.Finding) || fix.Doubt != "" && !r.Unsafe
	})
}

func (r *run) selects(f check.Finding) bool {
	return len(r.Only) == 0 || slices.Contains(r.Only, f.Rule)
}

// accept makes a trial's card the current one. Fixes that failed on the old card may work on this one.
func (r *run) accept(t trial) {
	for _, fix := range t.fixes {
		if fix.Doubt == "" {
			fix.Doubt = t.doubt
		}
		r.fixed = append(r.fixed, fix)
	}
	r.current = t.state
	clear(r.withheld)
}

// result ends the run. It puts the card back into its container, and says why each remaining fix was left.
func (r *run) result() (*Result, error) {
	if err := r.stopped(); err != nil {
		return nil, err
	}
	first := r.first.card
	var change *model.Splice
	if r.current.card != first {
		change = r.current.change(first)
	}
	if change != nil && first.Container != nil && !r.Apart {
		r.current = r.check(putBack(r.current.card, first, *change))
	}
	result := &Result{
		Card:   r.current.card,
		Before: r.first.report,
		After:  r.current.report,
		Fixed:  r.fixed,
		Change: change,
	}
	for _, left := range fixesIn(result.After) {
		if tried, wasTried := r.withheld[identify(left.Finding)]; wasTried {
			left.Doubt = tried.Doubt
			left.Blocked = tried.Blocked
		}
		if left.Doubt == "" && r.selects(left.Finding) && r.work > maxWork {
			left.Doubt = "the card has too many fixes to try in one run"
		}
		result.Left = append(result.Left, left)
	}
	return result, nil
}
