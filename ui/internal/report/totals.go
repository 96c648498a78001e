package report

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// Totals are what check knows once it has seen every source.
type Totals struct {
	*fleet.Summary // of all findings, whether or not a baseline has them
	Mendable       Mendable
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
	line := text.Join(text.Plain(phrase.Count(t.Cards, "card")+": "), findings.Tally(all))
	if t.Skipped > 0 {
		line = text.Join(line, text.Muted("; skipped "+phrase.Count(t.Skipped, "other file")))
	}
	if len(t.Failures) > 0 {
		line = text.Join(line, text.Bad("; "+phrase.Count(len(t.Failures), "source")+" could not be loaded"))
	}
	return line
}

// baselineLines says what is new, and which entries are no longer needed.
func (t Totals) baselineLines() []text.Line {
	if t.Baseline == nil {
		return nil
	}
	known := "the baseline has " + phrase.Count(t.Baseline.Known, "finding") + "; new: "
	lines := []text.Line{text.Join(text.Plain(known), findings.Tally(t.Gated))}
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

// Mendable counts the findings that fix clears, and those that only fix --unsafe clears.
type Mendable struct {
	Safe, Unsafe int
	Cards        int // that have a safe fix
	IsEstimate   bool
}

// Add counts one card's findings in.
func (m *Mendable) Add(card Mendable) {
	m.Safe += card.Safe
	m.Unsafe += card.Unsafe
	m.Cards += min(1, card.Safe)
	m.IsEstimate = m.IsEstimate || card.IsEstimate
}

// advice returns the command that mends findings, and the rest of the sentence. Both are "" if none does.
func (t Totals) advice() (command, rest string) {
	m := t.Mendable
	if m.Safe+m.Unsafe == 0 {
		return "", ""
	}
	rest = " can mend "
	if m.IsEstimate {
		rest += "about "
	}
	if m.Safe == 0 {
		return "cardscope fix --unsafe", rest + phrase.Count(m.Unsafe, "finding")
	}
	rest += phrase.Count(m.Safe, "finding")
	if t.Cards > 1 {
		rest += " in " + phrase.Count(m.Cards, "card")
	}
	if m.Unsafe > 0 {
		rest += fmt.Sprintf(", and %d more with --unsafe", m.Unsafe)
	}
	return "cardscope fix", rest
}

func (t Totals) adviceLines() []text.Line {
	command, rest := t.advice()
	if command == "" {
		return nil
	}
	return []text.Line{text.Join(text.Accent(command), text.Plain(rest))}
}
