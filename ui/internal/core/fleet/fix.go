package fleet

import (
	"context"
	"errors"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

// Fixing returns the editor that applies a card's fixes. It sets the options' Trail itself.
func Fixing(options fix.Options) Editor {
	options.Apart = true
	return func(ctx context.Context, card *analysis.Analysis) (Edit, error) {
		return editOf(card.Fix(ctx, options))
	}
}

func editOf(result *fix.Result, err error) (Edit, error) {
	if err != nil {
		return Edit{}, err
	}
	// An input may have thousands of cards, whose readings take the most room.
	result.Before.Readings = nil
	result.After.Readings = nil
	return Edit{
		Change:      result.Change,
		Stranded:    len(result.Fixed) > 0 && result.Change == nil,
		Fixes:       result,
		encodedLike: result.Card.Source(),
	}, nil
}

// A Question is one that many cards may share. One that is answered in free text, as with an address, is shared only
// by cards that have the very same fault.
type Question struct{ Prompt, Fault string }

// QuestionOf returns what a finding asks, or the zero question.
func QuestionOf(f check.Finding) Question {
	switch {
	case f.Question == nil:
		return Question{}
	case f.Question.IsChoice:
		return Question{Prompt: f.Question.Prompt}
	}
	return Question{Prompt: f.Question.Prompt, Fault: f.Fault}
}

// Answering returns the editor that gives one answer to a question, wherever a card asks it for one reason.
func Answering(question Question, answer string) Editor {
	return func(ctx context.Context, card *analysis.Analysis) (Edit, error) {
		var fixes []fix.Fix
		for _, finding := range card.Report().Findings {
			hasOtherReason := fixes != nil && fixes[0].Finding.Rule != finding.Rule
			if QuestionOf(finding) != question || hasOtherReason {
				continue
			}
			repair, err := finding.Question.Answer(answer)
			if err != nil {
				return Edit{}, err
			}
			if repair.Doubt != "" {
				return Edit{}, errors.New(repair.Doubt)
			}
			fixes = append(fixes, fix.Fix{Finding: finding, Repair: repair})
		}
		return editOf(fix.Answered(ctx, card.Card, fixes, fix.Options{Report: card.Report(), Apart: true}))
	}
}
