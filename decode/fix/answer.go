package fix

import (
	"context"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

// Answered is [One] for fixes whose Repairs came from [check.Question.Answer]. The person means to replace the
// old value, so a breaking change is no doubt. A client that does worse is a doubt, and does not block the fix:
// a card that stops claiming a version that its server never spoke loses that version's clients only on paper.
func Answered(ctx context.Context, card *model.Card, fixes []Fix, options Options) (*Result, error) {
	r, err := start(ctx, card, Options{Trail: options.Trail, Report: options.Report, Apart: options.Apart})
	if err != nil {
		return nil, err
	}
	t := r.try(fixes)
	if t.report == nil || bringsError(r.current.report, t.report) {
		return nil, &model.Error{Message: "the answer is not applied, because " + t.harm, Blame: model.BlameCard}
	}
	t.doubt = t.harm
	r.accept(t)
	return r.result()
}

// bringsError reports whether any rule has more errors in the second report.
func bringsError(before, after *check.Report) bool {
	for _, growth := range growthByRule(before, after, check.Error) {
		if growth > 0 {
			return true
		}
	}
	return false
}
