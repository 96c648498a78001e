package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
)

// longestPath is the length at which a path from a card is cut.
const longestPath = 200

// Groups gathers the findings that say the same about different places, in the order of their first.
func Groups(findings []check.Finding) (all [][]*check.Finding) {
	type statement struct{ rule, message string }
	index := map[statement]int{}
	for i := range findings {
		f := &findings[i]
		key := statement{rule: f.Rule, message: f.Message}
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

// WithoutIdle sets apart the notes that ask for no change.
func WithoutIdle(findings []check.Finding) (pressing, idle []check.Finding) {
	for _, f := range findings {
		if f.Idle {
			idle = append(idle, f)
		} else {
			pressing = append(pressing, f)
		}
	}
	return pressing, idle
}

// IdleNotes counts the notes that are folded away, and names their rules.
func IdleNotes(idle []check.Finding) string {
	var rules []string
	for _, f := range idle {
		if !slices.Contains(rules, f.Rule) {
			rules = append(rules, f.Rule)
		}
	}
	return phrase.Count(len(idle), "note") + " with nothing to change: " + strings.Join(rules, ", ")
}

// Place returns where in the card a finding is, or "" if it has no place.
func Place(f *check.Finding) string {
	path := phrase.Shorten(f.Path, longestPath)
	if f.Position.Line == 0 {
		return path
	}
	return strings.TrimSpace(fmt.Sprintf("line %d %s", f.Position.Line, path))
}

// Gist returns the first sentence of a rule's description.
func Gist(rule string) string {
	return strings.TrimSpace(strings.SplitAfter(check.Lookup(rule).Doc, ". ")[0])
}

// Fault says what is wrong in a sentence, without the clients that it hurts.
func Fault(f *check.Finding) string { return Sentence(cmp.Or(f.Fault, f.Message)) }

// Preview shows what a fix would do: any doubt about it, its effect on the clients, and its diff.
func Preview(card *model.Card, result *fix.Result) (lines []text.Line) {
	if len(result.Fixed) > 0 && result.Fixed[0].Doubt != "" {
		lines = append(lines, text.Warn("It is risky, because "+result.Fixed[0].Doubt+"."))
	}
	effect := EffectOf("This fix", result.Before.SDKs, result.After.SDKs)
	return slices.Concat(lines, effect, diff.OfFix(card, result).Draw())
}

// Headline returns a finding's severity and message.
func Headline(f *check.Finding) text.Line {
	return text.Join(text.In(severityTones[f.Severity], f.Severity.String()+": "), text.Plain(f.Message))
}

// Advice returns a finding's fix, any corrected JSON, and what a server said.
func Advice(f *check.Finding) []text.Line {
	lines := []text.Line{text.Labelled("fix", f.Fix)}
	if f.JSON != "" {
		lines = append(lines, text.Join(text.Space(len("fix: ")), text.Good(f.JSON)))
	}
	if f.Said != "" {
		lines = append(lines, text.Labelled("the server said", f.Said))
	}
	return lines
}

// mostRepeats is how many places [Findings] lists for the same message.
const mostRepeats = 5

// Findings prints each finding in a line that starts with "FILE:LINE:COLUMN: ", the form in which editors recognise
// a place. Any excerpt and the fix follow that line.
func Findings(source string, findings []check.Finding, excerpts Excerpts) (lines []text.Line) {
	for _, group := range Groups(findings) {
		for _, f := range group[:min(len(group), mostRepeats)] {
			place := text.Strong(text.Place(source, f.Position) + ": ")
			ruleAndPath := " [" + f.Rule + "] " + phrase.Shorten(f.Path, longestPath)
			lines = append(lines, text.Join(place, Headline(f), text.Muted(strings.TrimRight(ruleAndPath, " "))))
			if hasExcerpt(f) {
				lines = append(lines, excerpts[f.Position]...)
			}
		}
		if more := len(group) - mostRepeats; more > 0 {
			lines = append(lines, text.Muted(fmt.Sprintf("    and in %d more places, which -o json lists", more)))
		}
		lines = append(lines, text.Indent(4, Advice(group[0])...)...)
	}
	return lines
}
