// Package fix applies the repairs of a card's findings to its text, and changes no other byte.
//
// A rule proposes a repair, and says whether it has only one possible meaning. This package does not take its word
// for the rest. It applies the repair, reads the new text as a card and checks that again. It keeps the result only if
// the finding is gone, no new error has come and no current client does worse. A safe fix must also spare the older
// clients, and leave nothing that package compare calls breaking.
package fix

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

// Options say which fixes to apply. The zero value means all the safe ones.
type Options struct {
	Unsafe bool         // also apply those that are likely, but not certain
	Only   []string     // the names of rules; empty for all
	Trail  *model.Trail // how the card was fetched; nil for a local one
	// Apart spares the cost of putting a fixed card back into its container, for a caller who fixes many cards of one
	// input and applies each [Result.Change] itself. The result's positions are then those of the unchanged input.
	Apart bool
}

// A Fix is a finding that has a repair.
type Fix struct {
	Finding check.Finding
	Repair  *check.Repair
	// Doubt says why the fix is not safe, as a clause. It is "" for a safe one.
	Doubt string
	// Blocked is set for a fix that would do harm, so that not even [Options.Unsafe] applies it.
	Blocked bool
}

// A Result is a card after its fixes.
type Result struct {
	// Card is the input itself if nothing was fixed. [Bytes] gives the content for its file.
	Card          *model.Card
	Before, After *check.Report
	// Fixed lists what was applied, in order. A finding's position is in the text as it was at that step.
	Fixed []Fix
	// Left lists the findings of After that have a repair.
	Left []Fix
	// Change is what the fixes do to the text of the whole input, which [model.Card.Source] gives.
	// It is nil if nothing was fixed, or if the card cannot be fixed [InPlace].
	Change *Replacement
}

// Card applies fixes until none is left. An error is a [*model.Error], or that of the context.
func Card(ctx context.Context, card *model.Card, options Options) (*Result, error) {
	r, err := start(ctx, card, options)
	if err != nil {
		return nil, err
	}
	for r.advance() {
	}
	return r.result()
}

// One applies the repair of one of the card's findings, safe or not, and any safe ones that this brings to light.
// It fails if the repair would do harm. Of the options, only Trail counts.
func One(ctx context.Context, card *model.Card, fix Fix, options Options) (*Result, error) {
	if fix.Repair == nil {
		return nil, &model.Error{Message: fix.Finding.Rule + " has no fix", Hint: fix.Finding.Fix}
	}
	r, err := start(ctx, card, Options{Trail: options.Trail})
	if err != nil {
		return nil, err
	}
	t := r.try([]Fix{fix})
	if t.harm != "" && ctx.Err() == nil {
		return nil, &model.Error{Message: "the fix is not applied, because " + t.harm, Blame: model.BlameCard}
	}
	r.accept(t)
	return r.result()
}

// A run is the fixing of one card.
type run struct {
	Options
	stopped  func() error
	first    state
	current  state
	fixed    []Fix
	withheld map[identity]Fix // why trials on the current card failed
	work     int
}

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
	r.first = r.check(card)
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
	needsUnsafe := t.doubt != "" && (len(fixes) > 1 && t.hasSafeFix() || !r.Unsafe)
	switch {
	case t.harm == "" && !needsUnsafe:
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
		if repair := report.Remedy(finding).Repair; repair != nil {
			fixes = append(fixes, Fix{Finding: finding, Repair: repair, Doubt: repair.Doubt})
		}
	}
	return fixes
}

// wanted keeps the fixes that the options ask for.
func (r *run) wanted(fixes []Fix) []Fix {
	return slices.DeleteFunc(fixes, func(fix Fix) bool { return !r.selects(fix.Finding) || fix.Doubt != "" && !r.Unsafe })
}

func (r *run) selects(f check.Finding) bool {
	return len(r.Only) == 0 || slices.Contains(r.Only, f.Rule)
}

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

func (r *run) result() (*Result, error) {
	if err := r.stopped(); err != nil {
		return nil, err
	}
	first := r.first.card
	var change *Replacement
	if r.current.card != first {
		change = r.current.change(first)
	}
	if change != nil && first.Container != nil && !r.Apart {
		r.current = r.check(putBack(r.current.card, first, *change))
	}
	result := &Result{Card: r.current.card, Before: r.first.report, After: r.current.report, Fixed: r.fixed}
	result.Change = change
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
