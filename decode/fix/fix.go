// Package fix applies the repairs of a card's findings to its text, and changes no other byte.
//
// A rule proposes a repair, and says whether it has only one possible meaning. This package does not take its word
// for the rest. It applies the repair, reads the new text as a card and checks that again. It keeps the result only if
// the finding is gone, no new error has come and no current client does worse. A safe fix must also spare the older
// clients, and leave nothing that package compare calls breaking.
//
// Start with [Card] in fix.go. The loop that chooses fixes is in run.go, and trial.go judges each attempt.
// contained.go and escaped.go write the result back into an input that holds more than the card.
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
	// Report spares checking the card again, for a caller who has the result of agentcard.Check.
	Report *check.Report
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
	Change *model.Splice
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
// It fails if the repair would do harm. Of the options, only Trail and Report count.
func One(ctx context.Context, card *model.Card, fix Fix, options Options) (*Result, error) {
	if fix.Repair == nil {
		return nil, &model.Error{Message: fix.Finding.Rule + " has no fix", Hint: fix.Finding.Fix}
	}
	r, err := start(ctx, card, Options{Trail: options.Trail, Report: options.Report})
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

// A Count is how many fixes a card has.
type Count struct {
	Safe   int // that were applied
	Unsafe int // that are left for [Options.Unsafe]
}

// Count counts the fixes of all but some rules.
func (r *Result) Count(ignored ...string) (count Count) {
	for _, fix := range r.Fixed {
		if !slices.Contains(ignored, fix.Finding.Rule) {
			count.Safe++
		}
	}
	for _, fix := range r.Left {
		if !fix.Blocked && !slices.Contains(ignored, fix.Finding.Rule) {
			count.Unsafe++
		}
	}
	return count
}
