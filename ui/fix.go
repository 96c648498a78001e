package ui

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

const (
	fixing   = "fixing"
	notFixed = "Not fixed; the card is unchanged"
)

// fixActions lists the keys that change and save the card. A screen's own a and s come before them.
func (c *openCard) fixActions() []screen.Action {
	undoHint := ""
	if c.subject.Edited() {
		undoHint = "undo"
	}
	saveHint := ""
	if c.subject.Unsaved() && c.tab.title != screen.Convert {
		saveHint = "save"
	}
	noFix := say("no fix is under the cursor; Findings marks the rows that have one")
	return screen.Fixing.Group(
		screen.Bind("a", "apply this row's fix", "", screen.Send(noFix)),
		screen.Bind("A", "apply all the safe fixes", "", c.fixAll),
		screen.Bind("s", "save the card", saveHint, c.save),
		screen.Bind("u", "undo the last fix", undoHint, c.undo),
		screen.Bind("v", "edit this line in $EDITOR", "", c.edit),
	)
}

// fixFinding applies a finding's repair, or asks for the value that the finding needs.
func (c *openCard) fixFinding(chosen *check.Finding) screen.Request {
	// A repair fits only the card that it was made for, and Deployment lists the findings of the served card.
	finding, found := sameFinding(c.subject.Report(), chosen)
	switch {
	case !found:
		return say("that finding is about the served card, not your edit; u undoes the edit")
	case finding.Repair != nil:
		return c.repair(c.subject, fix.Fix{Finding: finding, Repair: finding.Repair}, false)
	case finding.Question != nil:
		return c.askForValue(c.subject, finding)
	}
	return nil
}

// sameFinding returns a report's own copy of a finding. Of several at one place, it prefers the one with the same
// message.
func sameFinding(report *check.Report, f *check.Finding) (same check.Finding, found bool) {
	for _, other := range report.Findings {
		if other.Rule != f.Rule || other.Path != f.Path || other.Elsewhere != f.Elsewhere {
			continue
		}
		if other.Message == f.Message {
			return other, true
		}
		same = other
		found = true
	}
	return same, found
}

// repair applies one repair. If the repair is not safe, it says why and asks first. If the repair would do harm and
// the user can give the value instead, it asks for that value. answered says that the user has just given it.
func (c *openCard) repair(subject screen.Subject, chosen fix.Fix, answered bool) screen.Request {
	finding := chosen.Finding
	card := subject.Card
	try := fix.One
	if answered {
		try = fix.Answered
	}
	job := func(ctx context.Context) screen.Finish {
		result, err := try(ctx, card.Card, chosen, fix.Options{Trail: card.Trail})
		switch {
		case err != nil && questionOf(subject, finding) != nil && !answered:
			return screen.Send(c.askForValue(subject, finding))
		case err != nil:
			return screen.Send(screen.Fail(notFixed, err))
		case len(result.Fixed) == 0:
			return screen.Send(say("this fix changes nothing"))
		case result.Fixed[0].Doubt != "":
			return screen.Send(c.askAboutDoubt(subject, finding, result))
		}
		return screen.Send(c.adopt(card, result, "fixed "+finding.Rule))
	}
	return screen.Work{Doing: fixing, Job: job}
}

// fixAll applies every safe fix, or says why there is none.
func (c *openCard) fixAll() screen.Request {
	card := c.subject.Card
	job := func(context.Context) screen.Finish {
		result, err := card.Fixes()
		switch {
		case err != nil:
			return screen.Send(screen.Fail(notFixed, err))
		case len(result.Fixed) > 0:
			return screen.Send(c.adopt(card, result, "fixed "+phrase.Count(len(result.Fixed), "finding")))
		case len(result.Left) > 0:
			return screen.Send(say("no fix is safe: " + result.Left[0].Doubt))
		}
		return screen.Send(say("there is no safe fix to apply"))
	}
	return screen.Work{Doing: fixing, Job: job}
}

// adopt returns the request that makes a fixed card the open one, and says what that gained.
// Making it is slow.
func (c *openCard) adopt(from *analysis.Analysis, result *fix.Result, done string) screen.Request {
	gains := clients.Gains(result.Before.SDKs, result.After.SDKs)
	return screen.Revise{
		Doing: fixing,
		Change: func(ctx context.Context, subject screen.Subject) (screen.Subject, error) {
			if subject.Card.Card != from.Card {
				return subject, &model.Error{
					Message: "the card was reloaded in the meantime",
					Hint:    "apply the fix again",
				}
			}
			return subject.Fixed(ctx, result.Card), nil
		},
		Then: func(screen.Subject) screen.Request {
			return screen.Say(text.Join(text.Good(done), text.Muted("; "), gains))
		},
	}
}

// undo takes back the last fix, or the last run of all the safe fixes.
func (c *openCard) undo() screen.Request {
	if !c.subject.Edited() {
		return say("there is no fix to undo")
	}
	return screen.Revise{
		Doing: "undoing",
		Change: func(ctx context.Context, subject screen.Subject) (screen.Subject, error) {
			return subject.Undone(ctx), nil
		},
		Then: func(subject screen.Subject) screen.Request {
			if subject.Edited() {
				return say("undone; u again undoes the fix before it")
			}
			return say("undone: this is the card as it was loaded")
		},
	}
}
