package findings

import (
	"cmp"
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

func verdictEntry(c check.Client) screen.Entry {
	entry := screen.Entry{Line: text.Join(Outcome(c), text.Space(1)).Pad(16), Prose: Particulars(c)}
	detail := []text.Line{text.Join(entry.Line, entry.Prose)}
	if Word(c) == check.Degraded {
		entry.Prose = text.Plain(c.Why)
		detail = append(detail, text.Plain("Why: "+c.Why))
	}
	entry.Focus = screen.Focus{
		Topic:  "verdicts",
		Detail: screen.Details(detail...),
		Value:  text.Join(entry.Line, entry.Prose).String,
	}
	return entry
}

// Place returns where in the card a finding is, or "" if it has no place.
func Place(f *check.Finding) string {
	if f.Position.Line == 0 {
		return phrase.Shorten(f.Path, 200)
	}
	return fmt.Sprintf("line %d %s", f.Position.Line, phrase.Shorten(f.Path, 200))
}

// Entry returns a finding as a row. Places, unless 0, is how many it stands for.
func Entry(report *check.Report, f *check.Finding, places int) screen.Entry {
	label := text.Join(Mark(f.Severity), text.Strong(" "+f.Rule))
	if places > 0 {
		label = text.Join(label, text.Muted(fmt.Sprintf(" ×%d", places)))
	}
	var line text.Line
	if f.Position.Line > 0 {
		line = text.Muted(fmt.Sprintf(" :%d", f.Position.Line))
	}
	entry := screen.Entry{Line: text.Join(label, line, text.Space(1)).Pad(29), Prose: text.Plain(f.Message)}
	entry.Focus = screen.Focus{
		Path:   f.Path,
		Topic:  f.Rule,
		Detail: func(bool) []text.Line { return detail(f) },
		Value:  func() string { return cmp.Or(f.JSON, f.Fix) },
	}
	if f.Elsewhere {
		entry.Enter = screen.Send(screen.Say(text.Plain("it is in the other generation's card: V opens that")))
	} else if f.Path != "" {
		entry.Enter = screen.Send(screen.ShowField(f.Path))
		entry.Focus.Line = f.Position.Line
	}
	if report.Remedy(*f) != (check.Remedy{}) {
		apply := screen.Bind("a", "apply the fix, or give the value that it needs", "fix", screen.Send(screen.Fix{Finding: f}))
		entry.Actions = append(entry.Actions, apply)
	}
	if f.Step != "" {
		step := screen.Send(screen.Goto{Tab: screen.Convert, Target: screen.Target{Step: f.Step, Layout: f.Target}})
		entry.Actions = append(entry.Actions, screen.Bind("S", "go to the conversion step that is the fix", "step", step))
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

func detail(f *check.Finding) []text.Line { return append(advice(f), particulars(f)...) }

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

// particulars says whom a finding hurts, what the corrected JSON is, and where the finding is.
func particulars(f *check.Finding) (lines []text.Line) {
	if len(f.Clients()) > 0 {
		lines = append(lines, text.Join(text.Accent("hurts: "), text.Plain(ClientNames(f.Clients()))))
	}
	if f.JSON != "" {
		lines = append(lines, text.Good(f.JSON))
	}
	if at := Place(f); at != "" {
		lines = append(lines, text.Muted(at))
	}
	return lines
}
