package report

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Totals are what check knows once it has seen every source.
type Totals struct {
	*fleet.Summary              // of all findings, whether or not a baseline has them
	FixesUntried   bool         // some card has fixes that were not counted
	InFolders      bool         // some of the sources are folders
	Failures       []error      // the sources that could not be loaded
	Baseline       *BaselineUse // nil without one
}

// A BaselineUse is what a baseline did in one run.
type BaselineUse struct {
	Known    int
	New      map[check.Severity]int
	Unneeded []baseline.Entry
}

// Gated returns the number of findings of a severity that count for the exit code.
func (t Totals) Gated(severity check.Severity) int {
	if t.Baseline != nil {
		return t.Baseline.New[severity]
	}
	return t.Findings[severity]
}

// headline counts the cards and their findings.
func (t Totals) headline() text.Line {
	all := func(severity check.Severity) int { return t.Findings[severity] }
	line := text.Join(text.Plain(phrase.Count(t.Cards, "card")+": "), view.Tally(all))
	if t.Skipped > 0 {
		line = text.Join(line, text.Muted("; skipped "+phrase.Count(t.Skipped, "other file")))
	}
	if len(t.Failures) > 0 {
		line = text.Join(line, text.Bad("; "+phrase.Count(len(t.Failures), "source")+" could not be loaded"))
	}
	return line
}

// blindSpots says, in whole sentences, what a search for cards has not seen. Quote marks the name of a file.
func (t Totals) blindSpots(most int, quote func(string) string) (sentences []string) {
	names := slices.Clone(t.Unread)
	for _, failure := range errorsOf(t.Failures) {
		if fleet.MayHoldCards(failure.Source) {
			names = append(names, failure.Source)
		}
	}
	var unread []string
	for _, name := range names[:min(most, len(names))] {
		unread = append(unread, quote(name))
	}
	if more := len(names) - most; more > 0 {
		unread = append(unread, fmt.Sprintf("%d more", more))
	}
	if unread != nil {
		sentences = append(sentences, phrase.Enumerate(unread)+" may hold a card, but could not be read.")
	}
	if t.InFolders {
		sentences = append(sentences, "A card that is built in code is seen only through its running server.")
	}
	return sentences
}

// baselineLines says what is new, and which entries are no longer needed.
func (t Totals) baselineLines() []text.Line {
	if t.Baseline == nil {
		return nil
	}
	known := "the baseline has " + phrase.Count(t.Baseline.Known, "finding") + "; new: "
	lines := []text.Line{text.Join(text.Plain(known), view.Tally(t.Gated))}
	if len(t.Baseline.Unneeded) == 0 {
		return lines
	}
	lines = append(lines, text.Good(unneededSentence(len(t.Baseline.Unneeded))))
	shown, more := firstOf(t.Baseline.Unneeded, mostListed)
	for _, entry := range shown {
		lines = append(lines, text.Join(text.Plain("  "+cardOf(entry)), text.Muted(" ["+entry.Rule+"] "+entry.At)))
	}
	if more > 0 {
		lines = append(lines, text.Muted(fmt.Sprintf("  and %d more, which -o json lists", more)))
	}
	return lines
}

// mostListed bounds the lists of single findings and entries in an overview.
const mostListed = 20

// firstOf returns at most so many items, and the number of those that it leaves out.
func firstOf[T fleet.Row | *fleet.RuleTotal | baseline.Entry](all []T, most int) (shown []T, more int) {
	shown = all[:min(most, len(all))]
	return shown, len(all) - len(shown)
}

func unneededSentence(count int) string {
	if count == 1 {
		return "1 entry of the baseline is no longer needed; --write-baseline removes it:"
	}
	return fmt.Sprintf("%d entries of the baseline are no longer needed; --write-baseline removes them:", count)
}

func cardOf(entry baseline.Entry) string {
	if entry.Agent == "" {
		return entry.Source
	}
	return entry.Source + " (" + entry.Agent + ")"
}
