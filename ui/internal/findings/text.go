// Package findings shows verdicts and findings, on the Findings screen and as text.
package findings

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

var severities = map[check.Severity]struct {
	mark string
	tone theme.Tone
}{check.Error: {"✗", theme.Bad}, check.Warning: {"!", theme.Warn}, check.Note: {"i", theme.Accent}}

// Mark returns a severity's one character.
func Mark(severity check.Severity) text.Line {
	return text.In(severities[severity].tone, severities[severity].mark)
}

// Outcome returns "0.3 ✓ works".
func Outcome(c check.Client) text.Line {
	verdict := text.Good("✓ " + string(c.Verdict))
	switch c.Verdict {
	case check.Degraded:
		verdict = text.Warn("! " + string(c.Verdict))
	case check.Fails:
		verdict = text.Bad("✗ " + string(c.Verdict))
	}
	return text.Join(text.Strong(string(c.Generation)+" "), verdict)
}

// particulars says where a generation's clients connect and how they authenticate, or why they cannot.
func particulars(c check.Client) text.Line {
	if c.Verdict == check.Fails {
		return text.Muted(c.Why)
	}
	return text.Join(text.Plain(c.Binding+" "+c.URL), text.Muted(" · auth: "), text.Plain(c.Authentication))
}

// Briefly is the particulars in a given width. The endpoint gives way before the authentication does.
func Briefly(c check.Client, width int) text.Line {
	if c.Verdict == check.Fails || particulars(c).Width() <= width {
		return particulars(c).Clip(width)
	}
	_, address, _ := strings.Cut(c.URL, "://")
	auth := text.Join(text.Muted(" · auth: "), text.Plain(c.Authentication)).Clip(width * 3 / 5)
	return text.Join(text.Plain(cmp.Or(address, c.URL)).Clip(width-auth.Width()), auth)
}

// Verdicts returns a line for each generation.
func Verdicts(report *check.Report) (lines []text.Line) {
	for _, c := range report.Clients {
		lines = append(lines, text.Join(Outcome(c).Pad(16), particulars(c)))
	}
	return lines
}

// Tally returns "1 error, 2 warnings, 0 notes".
func Tally(count func(check.Severity) int) (line text.Line) {
	for _, severity := range []check.Severity{check.Error, check.Warning, check.Note} {
		tone := theme.Muted
		if count(severity) > 0 {
			tone = severities[severity].tone
		}
		line = text.Join(line, text.In(tone, model.Count(count(severity), severity.String())), text.Muted(", "))
	}
	return line[:len(line)-1]
}

// Groups gathers the findings that say the same about different places, in the order of their first.
func Groups(findings []check.Finding) (all [][]*check.Finding) {
	index := map[[2]string]int{}
	for i := range findings {
		f := &findings[i]
		key := [2]string{f.Rule, f.Message}
		at, known := index[key]
		if !known {
			at = len(all)
			index[key] = at
			all = append(all, nil)
		}
		all[at] = append(all[at], f)
	}
	return all
}

// Text tells each finding in a line that starts with its place, and its fix below.
func Text(source string, findings []check.Finding) (lines []text.Line) {
	const mostRepeats = 5
	for _, group := range Groups(findings) {
		for _, f := range group[:min(len(group), mostRepeats)] {
			lines = append(lines, text.Join(
				text.Strong(text.Place(source, f.Position)+": "), text.In(severities[f.Severity].tone, f.Severity.String()+": "),
				text.Plain(f.Message), text.Muted(strings.TrimRight(" ["+f.Rule+"] "+model.Shorten(f.Path, 200), " "))))
		}
		if len(group) > mostRepeats {
			lines = append(lines, text.Muted(fmt.Sprintf("    and in %d more places, which -o json lists", len(group)-mostRepeats)))
		}
		lines = append(lines, text.Join(text.Accent("    fix: "), text.Plain(group[0].Fix)))
		if json := group[0].JSON; json != "" {
			lines = append(lines, text.Good("         "+json))
		}
	}
	return lines
}
