package ui

import (
	"context"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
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
	return []screen.Action{
		screen.Bind("a", "on Findings and Clients, apply the fix under the cursor", "", screen.Send(noFix)),
		screen.Bind("A", "apply all the safe fixes", "", c.fixAll),
		screen.Bind("s", "save the card; on Convert, the conversion", saveHint, c.save),
		screen.Bind("u", "undo the last fix", undoHint, c.undo),
	}
}

// fixFinding applies a finding's repair, or asks for the value that the finding needs.
func (c *openCard) fixFinding(chosen *check.Finding) screen.Request {
	// A repair fits only the card that it was made for, and Deployment lists the findings of the served card.
	finding, found := sameFinding(c.subject.Report(), chosen)
	switch {
	case !found:
		return screen.Say(text.Plain("that finding is about the served card, not your edit; u undoes the edit"))
	case finding.Repair != nil:
		return c.repair(c.subject, finding)
	case finding.Question != nil:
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
func (c *openCard) repair(subject screen.Subject, finding check.Finding) screen.Request {
	card := subject.Card
	job := func(ctx context.Context) screen.Finish {
		result, err := fix.One(ctx, card.Card, finding, fix.Options{Trail: card.Trail})
		if err != nil {
			return screen.Send(screen.Fail(notFixed, err))
		}
		if len(result.Fixed) == 0 {
			return screen.Send(screen.Say(text.Plain("that changes nothing")))
		}
		apply := c.adopt(card.Card, result, "fixed "+finding.Rule)
		doubt := result.Fixed[0].Doubt
		if doubt == "" {
			return screen.Send(apply)
		}
		change := preview.Diff(card.Card.Text.Content, result.Card.Text.Content).Fit(76, 7)
		effect := text.Join(text.Accent("With this fix: "), clients.Shift(result.Before.SDKs, result.After.SDKs))
		focus := screen.Focus{Detail: screen.Details(append([]text.Line{effect}, change...)...)}
		menu := screen.Choose{
			Title: "The fix for " + finding.Rule + " is not safe. Apply it?",
			Entries: []screen.Entry{
				{Line: text.Plain("No     "), Prose: text.Plain("Leave the card as it is."), Enter: screen.Send(nil)},
				{Line: text.Plain("Yes    "), Prose: text.Warn("It is not safe: " + doubt), Enter: screen.Send(apply)},
			},
		}
		if finding.Question != nil {
			ask := func() screen.Request { return c.askForValue(subject, finding) }
			other := screen.Entry{Line: text.Plain("Other  "), Prose: text.Plain(finding.Question.Prompt), Enter: ask}
			menu.Entries = append(menu.Entries, other)
		}
		for i := range menu.Entries {
			menu.Entries[i].Focus = focus
		}
		return screen.Send(menu)
	}
	return screen.Work{Doing: fixing, Job: job}
}

// askForValue offers a question's suggestions, or else takes a line of text.
func (c *openCard) askForValue(subject screen.Subject, finding check.Finding) screen.Request {
	question := finding.Question
	var answer func(value string) screen.Request
	answer = func(value string) screen.Request {
		repair, err := question.Answer(value)
		if err != nil {
			return screen.Ask{Label: err.Error(), Initial: value, Then: answer}
		}
		answered := finding
		answered.Repair = repair
		return c.repair(subject, answered)
	}
	typed := screen.Ask{Label: strings.TrimRight(question.Prompt, "?:. "), Then: answer}
	menu := screen.Choose{Title: question.Prompt}
	for _, value := range suggestions(subject, &finding) {
		choose := func() screen.Request { return answer(value) }
		menu.Entries = append(menu.Entries, screen.Entry{Line: text.Plain(value), Enter: choose})
	}
	if menu.Entries == nil {
		return typed
	}
	menu.Entries = append(menu.Entries, screen.Entry{Line: text.Muted("type another value"), Enter: screen.Send(typed)})
	return menu
}

// suggestions lists the answers to a finding's question. Those of a probe come first, even after an edit.
func suggestions(subject screen.Subject, finding *check.Finding) (values []string) {
	if probe := subject.Served().Probe; probe != nil {
		if probed, found := sameFinding(probe.Report, finding); found && probed.Question != nil {
			values = slices.Clone(probed.Question.Suggestions)
		}
	}
	for _, value := range finding.Question.Suggestions {
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

func (c *openCard) fixAll() screen.Request {
	card := c.subject.Card
	job := func(ctx context.Context) screen.Finish {
		result, err := fix.Card(ctx, card.Card, fix.Options{Trail: card.Trail})
		switch {
		case err != nil:
			return screen.Send(screen.Fail(notFixed, err))
		case len(result.Fixed) > 0:
			return screen.Send(c.adopt(card.Card, result, "fixed "+model.Count(len(result.Fixed), "finding")))
		case len(result.Left) > 0:
			return screen.Send(screen.Say(text.Plain("no fix is safe: " + result.Left[0].Doubt)))
		}
		return screen.Send(screen.Say(text.Plain("there is no safe fix to apply")))
	}
	return screen.Work{Doing: fixing, Job: job}
}

// adopt returns the request that makes a fixed card the open one, and says what that gained.
func (c *openCard) adopt(from *model.Card, result *fix.Result, done string) screen.Request {
	return screen.Revise{
		Doing: fixing,
		Change: func(ctx context.Context, subject screen.Subject) (screen.Subject, error) {
			if subject.Card.Card != from {
				return subject, &model.Error{Message: "the card was reloaded in the meantime", Hint: "apply the fix again"}
			}
			return subject.Fixed(ctx, result.Card), nil
		},
		Then: func(screen.Subject) screen.Request {
			return screen.Say(text.Join(text.Good(done), clients.Gains(result.Before.SDKs, result.After.SDKs)))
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
