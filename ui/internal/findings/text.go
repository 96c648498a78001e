// Package findings shows verdicts and findings, on the Findings screen and as text.
package findings

import (
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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

// Tally returns "1 error, 2 warnings, 0 notes".
func Tally(count func(check.Severity) int) (line text.Line) {
	for _, severity := range []check.Severity{check.Error, check.Warning, check.Note} {
		tone := theme.Muted
		if count(severity) > 0 {
			tone = severities[severity].tone
		}
		line = text.Join(line, text.In(tone, phrase.Count(count(severity), severity.String())), text.Muted(", "))
	}
	return line[:len(line)-1]
}

// Groups gathers the findings that say the same about different places, in the order of their first.
func Groups(findings []check.Finding) (all [][]*check.Finding) {
	index := map[[3]string]int{}
	for i := range findings {
		f := &findings[i]
		key := [3]string{f.Rule, f.Message, strings.Join(f.Clients(), " ")}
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

// Text tells each finding in a line that starts with its place, and below it any excerpt and its fix.
func Text(source string, findings []check.Finding, excerpts Excerpts) (lines []text.Line) {
	for _, group := range Groups(findings) {
		for _, f := range group[:min(len(group), mostRepeats)] {
			lines = append(lines, text.Join(
				text.Strong(text.Place(source, f.Position)+": "), text.In(severities[f.Severity].tone, f.Severity.String()+": "),
				text.Plain(f.Message), text.Muted(strings.TrimRight(" ["+f.Rule+"] "+phrase.Shorten(f.Path, 200), " "))))
			if hasExcerpt(f) {
				lines = append(lines, excerpts[f.Position]...)
			}
		}
		if len(group) > mostRepeats {
			lines = append(lines, text.Muted(fmt.Sprintf("    and in %d more places, which -o json lists", len(group)-mostRepeats)))
		}
		lines = append(lines, text.Join(text.Accent("    fix: "), text.Plain(group[0].Fix)))
		if group[0].Said != "" {
			lines = append(lines, text.Join(text.Space(4), Said(group[0])))
		}
		if json := group[0].JSON; json != "" {
			lines = append(lines, text.Good("         "+json))
		}
	}
	return lines
}
