package report

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// advice returns the command that mends findings, and the rest of the sentence. Both are "" if none does.
func (t Totals) advice() (command, rest string) {
	if t.FixesUntried {
		return "cardscope fix", " shows which of the findings it can mend"
	}
	m := t.Fixes
	if m.Safe+m.Unsafe == 0 {
		return "", ""
	}
	rest = " can mend "
	if m.Safe == 0 {
		return "cardscope fix --unsafe", rest + phrase.Count(m.Unsafe, "finding")
	}
	rest += phrase.Count(m.Safe, "finding")
	if t.Cards > 1 {
		rest += " in " + phrase.Count(t.Fixable, "card")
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
