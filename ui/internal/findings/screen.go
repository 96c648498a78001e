package findings

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Screen is the Findings screen.
type Screen struct {
	screen.Sheet
	report   *check.Report
	unfolded map[*check.Finding]bool // by a group's first
}

// Show sets the report, and keeps the cursor's place.
func (s *Screen) Show(report *check.Report) {
	if report == s.report {
		return
	}
	first := s.report == nil
	s.report, s.unfolded = report, map[*check.Finding]bool{}
	s.Title, s.EnterHint = Tally(report.Count), "go to the field"
	s.build()
	if first && len(report.Findings) > 0 {
		s.Select(len(report.Clients) + 1)
	}
}

func (s *Screen) build() {
	var entries []screen.Entry
	for _, c := range s.report.Clients {
		entries = append(entries, verdictEntry(c))
	}
	entries = append(entries, screen.Heading(nil))
	for _, group := range Groups(s.report.Findings) {
		first, entry := group[0], Entry(group[0], 0)
		if len(group) > 1 {
			fold := func(open bool) func() screen.Request {
				return screen.Local(func() { s.unfolded[first] = open; s.build() })
			}
			entry = Entry(first, len(group))
			entry.Actions = append(entry.Actions, screen.Bind("l right", "list every place", "every place", fold(true)), screen.Bind("h left", "fold the places", "", fold(false)))
		}
		entries = append(entries, entry)
		for i := 1; s.unfolded[first] && i < len(group); i++ {
			entry := Entry(group[i], 0)
			entry.Line, entry.Prose = text.Muted("    and "+place(group[i])), nil
			entries = append(entries, entry)
		}
	}
	if len(s.report.Findings) == 0 {
		entries = append(entries, screen.Heading(text.Good(" Nothing to report.")))
	}
	s.Set(entries)
}

func verdictEntry(c check.Client) screen.Entry {
	entry := screen.Entry{Line: Outcome(c).Pad(16), Prose: particulars(c)}
	detail := []text.Line{text.Join(entry.Line, entry.Prose)}
	if c.Verdict == check.Degraded {
		entry.Prose, detail = text.Plain(c.Why), append(detail, text.Plain("Why: "+c.Why))
	}
	entry.Focus = screen.Focus{Topic: "verdicts", Detail: screen.Details(detail...), Value: text.Join(entry.Line, entry.Prose).String}
	return entry
}

func place(f *check.Finding) string {
	if f.Position.Line == 0 {
		return model.Shorten(f.Path, 200)
	}
	return fmt.Sprintf("line %d %s", f.Position.Line, model.Shorten(f.Path, 200))
}

// Entry returns a finding as a row. Places, unless 0, is how many it stands for.
func Entry(f *check.Finding, places int) screen.Entry {
	label := text.Join(Mark(f.Severity), text.Strong(" "+f.Rule))
	if places > 0 {
		label = text.Join(label, text.Muted(fmt.Sprintf(" ×%d", places)))
	}
	var line text.Line
	if f.Position.Line > 0 {
		line = text.Muted(fmt.Sprintf(" :%d", f.Position.Line))
	}
	entry := screen.Entry{Line: text.Join(label, line, text.Space(1)).Pad(29), Prose: text.Plain(f.Message)}
	entry.Focus = screen.Focus{Path: f.Path, Topic: f.Rule, Detail: func(bool) []text.Line { return detail(f) }, Value: func() string {
		if f.JSON != "" {
			return f.JSON
		}
		return f.Fix
	}}
	if f.Elsewhere {
		entry.Enter = screen.Send(screen.Say(text.Plain("it is in the other generation's card: V opens that")))
	} else if f.Path != "" {
		entry.Enter, entry.Focus.Line = screen.Send(screen.ShowField(f.Path)), f.Position.Line
	}
	if f.Step != "" {
		step := screen.ShowStep{Name: f.Step, Target: f.Target}
		entry.Actions = []screen.Action{screen.Bind("s", "go to the conversion step that is the fix", "the step that fixes it", screen.Send(step))}
	}
	return entry
}

func detail(f *check.Finding) []text.Line {
	lines := []text.Line{
		text.Join(text.In(severities[f.Severity].tone, f.Severity.String()+": "), text.Plain(f.Message)),
		text.Join(text.Accent("fix: "), text.Plain(f.Fix)),
	}
	if f.JSON != "" {
		lines = append(lines, text.Good(f.JSON))
	}
	if at := place(f); at != "" {
		lines = append(lines, text.Muted(at))
	}
	return lines
}
