package findings

import (
	"cmp"
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// verdictEntry returns the row for a generation's verdict. It holds the whole reason, which the header may cut.
func verdictEntry(verdict check.Client) screen.Entry {
	const outcomeWidth = len("0.3 ? unconfirmed ")
	entry := screen.Entry{Line: Outcome(verdict).Pad(outcomeWidth), Prose: Particulars(verdict)}
	detail := []text.Line{text.Join(Outcome(verdict), text.Space(2), entry.Prose)}
	if Word(verdict) == check.Degraded {
		entry.Prose = text.Plain(verdict.Why)
		detail = append(detail, text.Join(text.Accent("why: "), entry.Prose))
	}
	entry.Focus = screen.Focus{
		Topic:  "verdicts",
		Detail: screen.Details(detail...),
		Value:  text.Join(entry.Line, entry.Prose).String,
	}
	return entry
}

// longestPath is the length at which a path from a card is cut.
const longestPath = 200

// Place returns where in the card a finding is, or "" if it has no place.
func Place(f *check.Finding) string {
	if f.Position.Line == 0 {
		return phrase.Shorten(f.Path, longestPath)
	}
	return fmt.Sprintf("line %d %s", f.Position.Line, phrase.Shorten(f.Path, longestPath))
}

// ruleLabel returns a finding's mark and the name of its rule.
func ruleLabel(f *check.Finding) text.Line {
	return text.Join(Mark(f.Severity), text.Strong(" "+f.Rule))
}

// lineLabel returns a finding's line as ":12", or nothing if the finding has no line.
func lineLabel(f *check.Finding) text.Line {
	if f.Position.Line == 0 {
		return nil
	}
	return text.Muted(fmt.Sprintf(":%d", f.Position.Line))
}

// Entry returns a finding as a row, with the keys that lead to its field, its fix and its conversion step.
func Entry(_ *check.Report, remedies Remedies, f *check.Finding) screen.Entry {
	entry := screen.Entry{
		Line:  text.Join(ruleLabel(f), text.Space(2)),
		Prose: text.Plain(f.Message),
		Focus: screen.Focus{
			Path:   f.Path,
			Topic:  f.Rule,
			Detail: func(bool) []text.Line { return append(advice(f), background(f)...) },
			Value:  func() string { return cmp.Or(f.JSON, f.Fix) },
		},
	}
	if f.Elsewhere {
		const elsewhere = "this finding is in the other generation's card: V opens that card"
		entry.Enter = screen.Send(screen.Say(text.Plain(elsewhere)))
	} else if f.Path != "" {
		entry.Enter = screen.Send(screen.ShowField(f.Path))
		entry.Focus.Line = f.Position.Line
	}
	if f.Repair != nil || f.Question != nil {
		hint := "fix"
		if remedies.label(f) == nil {
			hint = "" // The key stays bound, so that pressing it says why the fix cannot be applied.
		}
		apply := screen.Send(screen.Fix{Finding: f})
		const help = "apply the fix, or give the value that it needs"
		entry.Actions = append(entry.Actions, screen.Bind("a", help, hint, apply))
	}
	if f.Step != "" {
		target := screen.Target{Step: f.Step, Layout: f.Target}
		goToStep := screen.Send(screen.Goto{Tab: screen.Convert, Target: target})
		const help = "go to the conversion step that is the fix"
		entry.Actions = append(entry.Actions, screen.Bind("S", help, "step", goToStep))
	}
	return entry
}

// Headline returns a finding's severity and message.
func Headline(f *check.Finding) text.Line {
	return text.Join(text.In(severities[f.Severity].tone, f.Severity.String()+": "), text.Plain(f.Message))
}

// Said returns what the server answered.
func Said(f *check.Finding) text.Line {
	return text.Join(text.Accent("the server said: "), text.Plain(f.Said))
}

// advice says what is wrong, and what to do.
func advice(f *check.Finding) []text.Line {
	lines := []text.Line{
		Headline(f),
		text.Join(text.Accent("fix: "), text.Plain(f.Fix)),
	}
	if f.Said != "" {
		lines = append(lines, Said(f))
	}
	return lines
}

// background says whom a finding hurts, what the corrected JSON is, and where the finding is.
func background(f *check.Finding) (lines []text.Line) {
	if len(f.Clients) > 0 {
		lines = append(lines, text.Join(text.Accent("hurts: "), text.Plain(ClientNames(f.Clients))))
	}
	if f.JSON != "" {
		lines = append(lines, text.Join(text.Accent("corrected: "), text.Good(f.JSON)))
	}
	if at := Place(f); at != "" {
		lines = append(lines, text.Muted(at))
	}
	return lines
}
