package card

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

const notFixed = "Not fixed; the card is unchanged"

// fixActions lists the keys that change and save the card. A screen's own come before them.
func (c *Card) fixActions() []action.Action {
	save := action.Save.Does("Save the card", action.Call(c.save))
	if c.subject.Unsaved() {
		save.Hint = "save"
	}
	undo := action.Undo.Does("", action.Tell("There is no fix to undo."))
	if c.subject.Edited() {
		undo = action.Undo.Does("Undo the last fix", undoing).Hinted("undo")
	}
	return []action.Action{
		action.Fix.Does("", action.Tell("This row has no fix. Findings says which have one.")),
		action.FixAll.Does("Apply all the safe fixes", fixAll(c.subject.Card)),
		save,
		undo,
	}
}

var undoing = screens.Revise{
	Doing:  "undoing",
	Change: func(subject screens.Subject) (screens.Subject, error) { return subject.Undone(), nil },
	Then:   func(screens.Subject) action.Request { return action.Tell("Undone.") },
}

// fixFinding applies a finding's repair, or asks for the value that the finding needs.
func (c *Card) fixFinding(finding *check.Finding) action.Request {
	if finding.Repair == nil {
		return askForValue(c.subject.Card, finding)
	}
	return repair(c.subject.Card, finding)
}

// repair applies a finding's own repair. If that would do harm and the user can give the value instead, it asks.
func repair(card *analysis.Analysis, finding *check.Finding) action.Request {
	return action.Asking("fixing", func(ctx context.Context) action.Request {
		chosen := fix.Fix{Finding: *finding, Repair: finding.Repair}
		result, err := fix.One(ctx, card.Card, chosen, fix.Options{Trail: card.Trail})
		if err != nil && finding.Question != nil {
			return askForValue(card, finding)
		}
		return offer(card, finding, result, err)
	})
}

// askForValue offers a question's suggestions, and takes any other answer.
func askForValue(card *analysis.Analysis, finding *check.Finding) action.Request {
	prompt := action.Prompt{Question: finding.Question.Prompt}
	prompt.Typed = func(value string) action.Request {
		repair, err := finding.Question.Answer(value)
		if err != nil {
			again := prompt
			again.Text = value
			again.Detail = []text.Line{text.Bad(view.Sentence(err.Error()))}
			return again
		}
		return action.Slow("fixing", func(ctx context.Context) action.Request {
			answered := fix.Fix{Finding: *finding, Repair: repair}
			result, err := fix.Answered(ctx, card.Card, []fix.Fix{answered}, fix.Options{Trail: card.Trail})
			return offer(card, finding, result, err)
		})
	}
	for _, value := range finding.Question.Suggestions {
		answer := action.Call(func() action.Request { return prompt.Typed(value) })
		prompt.Choices = append(prompt.Choices, action.Choice{Label: value, Then: answer})
	}
	return prompt
}

// offer takes the result of trying one fix. If the fix is risky, it shows why and asks first. It is slow.
func offer(card *analysis.Analysis, finding *check.Finding, result *fix.Result, err error) action.Request {
	switch {
	case err != nil:
		return action.Fail(notFixed, err)
	case len(result.Fixed) == 0:
		return action.Tell("This fix changes nothing.")
	case result.Fixed[0].Doubt == "":
		return adopt(card, result)
	}
	prompt := action.Confirm("Apply this fix?", adopt(card, result), view.Preview(card.Card, result)...)
	if finding.Question != nil {
		prompt.Choices = append(
			prompt.Choices,
			action.Option("other", "Give another value.", askForValue(card, finding)),
		)
	}
	return prompt
}

// fixAll applies every safe fix, or says why there is none.
func fixAll(card *analysis.Analysis) action.Request {
	return action.Slow("fixing", func(context.Context) action.Request {
		result, err := card.Fixes()
		switch {
		case err != nil:
			return action.Fail(notFixed, err)
		case len(result.Fixed) > 0:
			return adopt(card, result)
		case len(result.Left) > 0:
			return action.Tell("No fix is safe: " + result.Left[0].Doubt + ".")
		}
		return action.Tell("There is no safe fix to apply.")
	})
}

// adopt returns the request that makes a fixed card the open one, and says what that gained.
func adopt(from *analysis.Analysis, result *fix.Result) action.Request {
	said := []text.Line{text.Good("Fixed " + phrase.Count(len(result.Fixed), "finding") + ".")}
	said = append(said, view.EffectOf("That", result.Before.SDKs, result.After.SDKs)...)
	return screens.Revise{
		Doing: "fixing",
		Change: func(subject screens.Subject) (screens.Subject, error) {
			if subject.Card.Card != from.Card {
				return subject, &model.Error{
					Message: "the card was reloaded in the meantime",
					Hint:    "apply the fix again",
				}
			}
			return subject.Fixed(result.Card), nil
		},
		Then: func(screens.Subject) action.Request { return action.Say(text.JoinWith(text.Space(1), said...)) },
	}
}
