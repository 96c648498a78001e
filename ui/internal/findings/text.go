// Package findings shows verdicts and findings, on the Findings screen and as text.
//
// Start with screen.go. A job turns a report into rows (listing.go), after it has tried the safe fixes to learn what
// each row can offer (remedy.go). The detail of a finding, with its diff, is made only when the cursor reaches it
// (pane.go). Other screens borrow a finding's row from entry.go, and commands print findings with [Text].
package findings

import (
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// severities gives each severity the mark and the tone that it has on every screen.
var severities = map[check.Severity]struct {
	mark string
	tone theme.Tone
}{check.Error: {"✗", theme.Bad}, check.Warning: {"!", theme.Warn}, check.Note: {"i", theme.Accent}}

// Mark returns a severity's one character.
func Mark(severity check.Severity) text.Line {
	return text.In(severities[severity].tone, severities[severity].mark)
}

// Tally returns "1 error, 2 warnings, 0 notes".
func Tally(count func(check.Severity) int) (line text.Line) {
	for _, severity := range []check.Severity{check.Error, check.Warning, check.Note} {
		tone := theme.Muted
		if count(severity) > 0 {
			tone = severities[severity].tone
		}
		line = text.Join(line, text.In(tone, phrase.Count(count(severity), severity.String())), text.Muted(", "))
	}
	return line[:len(line)-1] // The last run is a comma.
}

// Groups gathers the findings that say the same about different places, in the order of their first.
func Groups(findings []check.Finding) (all [][]*check.Finding) {
	type statement struct{ rule, message, clients string }
	index := map[statement]int{}
	for i := range findings {
		f := &findings[i]
		key := statement{rule: f.Rule, message: f.Message, clients: strings.Join(f.Clients, " ")}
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

// mostRepeats is how many places [Text] lists for the same message.
const mostRepeats = 5

// Text prints each finding in a line that starts with its place. Any excerpt and the fix follow that line.
func Text(source string, findings []check.Finding, excerpts Excerpts) (lines []text.Line) {
	for _, group := range Groups(findings) {
		for _, f := range group[:min(len(group), mostRepeats)] {
			lines = append(lines, placedHeadline(source, f))
			if hasExcerpt(f) {
				lines = append(lines, excerpts[f.Position]...)
			}
		}
		if more := len(group) - mostRepeats; more > 0 {
			lines = append(lines, text.Muted(fmt.Sprintf("    and in %d more places, which -o json lists", more)))
		}
		lines = append(lines, text.Indent(4, fixLines(group[0])...)...)
	}
	return lines
}

// placedHeadline starts with "FILE:LINE:COLUMN: ", the form in which editors recognise a place.
func placedHeadline(source string, f *check.Finding) text.Line {
	place := text.Strong(text.Place(source, f.Position) + ": ")
	ruleAndPath := " [" + f.Rule + "] " + phrase.Shorten(f.Path, longestPath)
	return text.Join(place, Headline(f), text.Muted(strings.TrimRight(ruleAndPath, " ")))
}

// fixLines returns a finding's fix, what the server said, and the corrected JSON.
func fixLines(f *check.Finding) []text.Line {
	lines := []text.Line{text.Join(text.Accent("fix: "), text.Plain(f.Fix))}
	if f.Said != "" {
		lines = append(lines, Said(f))
	}
	if f.JSON != "" {
		lines = append(lines, text.Join(text.Space(len("fix: ")), text.Good(f.JSON)))
	}
	return lines
}
