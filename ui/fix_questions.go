package ui

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/preview"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// askAboutDoubt returns the menu that shows an unsafe fix, and opens on No. Making it is slow.
func (c *openCard) askAboutDoubt(subject screen.Subject, finding check.Finding, result *fix.Result) screen.Request {
	const (
		// The preview must fit the detail pane of a menu in a terminal of 80 by 24.
		width  = 76
		height = 7
	)
	card := subject.Card.Card
	effect := clients.Effect(result.Before.SDKs, result.After.SDKs)
	detail := []text.Line{findings.WithThisFix(effect)}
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
		if err != nil { // ask again, with the complaint as the label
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
		if question := probed.Question; question != nil {
			return question
		}
	}
	return questionOf(subject, *finding)
}

// questionOf returns what the user must answer before a finding can be fixed, or nil.
func questionOf(_ screen.Subject, finding check.Finding) *check.Question {
	return finding.Question
}
