package report

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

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
