package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/preview"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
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
	noFix := screen.Say(text.Plain("no fix is under the cursor; Findings marks the rows that have one"))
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
	switch remedy := c.subject.Report().Remedy(finding); {
	case !found:
		return screen.Say(text.Plain("that finding is about the served card, not your edit; u undoes the edit"))
	case remedy.Repair != nil:
		return c.repair(c.subject, fix.Fix{Finding: finding, Repair: remedy.Repair}, false)
	case remedy.Question != nil:
		return c.askForValue(c.subject, finding)
	}
	return nil
}

// sameFinding returns a report's own copy of a finding.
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

// repair applies one repair. If that is not safe, it says why and asks first.
// If it would do harm and a person can give the value instead, it asks for that.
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
			return screen.Send(screen.Say(text.Plain("that changes nothing")))
		case result.Fixed[0].Doubt != "":
			return screen.Send(c.askAboutDoubt(subject, finding, result))
		}
		return screen.Send(c.adopt(card, result, "fixed "+finding.Rule))
	}
	return screen.Work{Doing: fixing, Job: job}
}

// askAboutDoubt returns the menu that shows an unsafe fix, and opens on No. Making it is slow.
func (c *openCard) askAboutDoubt(subject screen.Subject, finding check.Finding, result *fix.Result) screen.Request {
	const width, height = 76, 7 // of a menu's detail pane in the smallest usual terminal
	card := subject.Card.Card
	detail := []text.Line{findings.WithThisFix(clients.Effect(subject.Card.ClientsAround(result)))}
	detail = append(detail, preview.OfFix(card, result).Fit(width, height)...)
	menu := screen.Choose{Title: "The fix for " + finding.Rule + " is not safe. Apply it?"}
	offer := func(label string, prose text.Line, enter func() screen.Request) {
		menu.Entries = append(menu.Entries, screen.Entry{
			Line:  text.Plain(label).Pad(len("Other  ")),
			Prose: prose,
			Enter: enter,
			Focus: screen.Focus{Detail: screen.Details(detail...)},
		})
	}
	offer("No", text.Plain("Leave the card as it is."), screen.Send(nil))
	apply := c.adopt(subject.Card, result, "fixed "+finding.Rule)
	offer("Yes", text.Warn("Apply it, although "+result.Fixed[0].Doubt+"."), screen.Send(apply))
	if question := questionOf(subject, finding); question != nil {
		offer("Other", text.Plain(question.Prompt), func() screen.Request { return c.askForValue(subject, finding) })
	}
	return menu
}

// askForValue offers a question's suggestions, or else takes a line of text.
func (c *openCard) askForValue(subject screen.Subject, finding check.Finding) screen.Request {
	question := questionOf(subject, finding)
	probed := probedQuestion(subject, &finding)
	var answer func(value string) screen.Request
	answer = func(value string) screen.Request {
		repair, err := question.Answer(value)
		if err != nil {
			return screen.Ask{Label: err.Error(), Initial: value, Then: answer}
		}
		return c.repair(subject, fix.Fix{Finding: finding, Repair: repair}, true)
	}
	typed := screen.Ask{Label: strings.TrimRight(question.Prompt, "?:. "), Then: answer}
	menu := screen.Choose{Title: probed.Prompt}
	var offered []string
	for _, value := range slices.Concat(probed.Suggestions, question.Suggestions) {
		if slices.Contains(offered, value) {
			continue
		}
		offered = append(offered, value)
		choose := func() screen.Request { return answer(value) }
		menu.Entries = append(menu.Entries, screen.Entry{Line: text.Plain(value), Enter: choose})
	}
	if menu.Entries == nil {
		return typed
	}
	menu.Entries = append(menu.Entries, screen.Entry{Line: text.Muted("type another value"), Enter: screen.Send(typed)})
	return menu
}

// probedQuestion returns a finding's question as the probe's report has it, so that what a probe saw
// is offered even after an edit. Without such a report, it returns the finding's own.
func probedQuestion(subject screen.Subject, finding *check.Finding) *check.Question {
	if probe := subject.Served().Probe; probe != nil {
		probed, _ := sameFinding(probe.Report, finding)
		if question := probe.Report.Remedy(probed).Question; question != nil {
			return question
		}
	}
	return questionOf(subject, *finding)
}

func questionOf(subject screen.Subject, finding check.Finding) *check.Question {
	return subject.Report().Remedy(finding).Question
}

func (c *openCard) fixAll() screen.Request {
	card := c.subject.Card
	job := func(ctx context.Context) screen.Finish {
		result, err := fix.Card(ctx, card.Card, fix.Options{Trail: card.Trail})
		switch {
		case err != nil:
			return screen.Send(screen.Fail(notFixed, err))
		case len(result.Fixed) > 0:
			return screen.Send(c.adopt(card, result, "fixed "+phrase.Count(len(result.Fixed), "finding")))
		case len(result.Left) > 0:
			return screen.Send(screen.Say(text.Plain("no fix is safe: " + result.Left[0].Doubt)))
		}
		return screen.Send(screen.Say(text.Plain("there is no safe fix to apply")))
	}
	return screen.Work{Doing: fixing, Job: job}
}

// adopt returns the request that makes a fixed card the open one, and says what that gained.
// Making it is slow.
func (c *openCard) adopt(from *analysis.Analysis, result *fix.Result, done string) screen.Request {
	gains := clients.Gains(from.ClientsAround(result))
	return screen.Revise{
		Doing: fixing,
		Change: func(ctx context.Context, subject screen.Subject) (screen.Subject, error) {
			if subject.Card.Card != from.Card {
				return subject, &model.Error{Message: "the card was reloaded in the meantime", Hint: "apply the fix again"}
			}
			return subject.Fixed(ctx, result.Card), nil
		},
		Then: func(screen.Subject) screen.Request {
			return screen.Say(text.Join(text.Good(done), text.Muted("; "), gains))
		},
	}
}

func (c *openCard) undo() screen.Request {
	if !c.subject.Edited() {
		return screen.Say(text.Plain("there is no fix to undo"))
	}
	return screen.Revise{
		Doing: "undoing",
		Change: func(ctx context.Context, subject screen.Subject) (screen.Subject, error) {
			return subject.Undone(ctx), nil
		},
		Then: func(subject screen.Subject) screen.Request {
			if subject.Edited() {
				return screen.Say(text.Plain("undone; u again undoes the fix before it"))
			}
			return screen.Say(text.Plain("undone: this is the card as it was loaded"))
		},
	}
}
