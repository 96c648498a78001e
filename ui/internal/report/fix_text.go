package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

type fixText struct{ *Printer }

func (w fixText) card(f fixed) {
	if f.isQuiet() {
		return
	}
	w.Lines(text.Strong(f.Source))
	switch {
	case f.ByHand:
		w.byHand(f.applied)
	case f.Written:
		w.list(text.Good("fixed"), f.applied)
	default:
		w.list(text.Good("would fix"), f.applied)
	}
	if len(f.gained) > 0 {
		w.Lines(text.Join(text.Good("  clients gained: "), text.Plain(strings.Join(f.gained, ", "))))
	}
	if len(f.lost) > 0 {
		w.Lines(text.Join(text.Bad("  clients lost: "), text.Plain(strings.Join(f.lostExplained, ", "))))
	}
	if tallies := f.tallies(); tallies != "" {
		w.Lines(text.Join(text.Muted("  clients that get through, "), text.Plain(tallies)))
	}
	if f.SignAgain {
		w.Lines(text.Warn("  ! " + signAgain))
	}
	w.list(text.Warn("--unsafe would also fix"), f.unsafe)
	w.list(text.Bad("left for a person"), f.remaining)
	hasQuestion := func(left fix.Fix) bool { return left.Finding.Question != nil }
	if slices.ContainsFunc(f.remaining, hasQuestion) {
		w.Lines(text.Muted("  the explorer can ask you for the missing values: open the card, and press 4 and then f"))
	}
	w.Lines(nil)
}

func (w fixText) list(heading text.Line, fixes []fix.Fix) {
	if len(fixes) == 0 {
		return
	}
	w.Lines(text.Join(text.Space(2), heading, text.Plain(":")))
	for _, e := range entriesOf(fixes) {
		place := text.Muted(strings.TrimRight(" ["+e.Finding.Rule+"] "+e.place(unquoted), " "))
		w.Lines(text.Join(text.Space(4), view.Mark(e.Finding.Severity), text.Plain(" "+e.Finding.Message), place))
		w.Lines(text.Join(text.Accent("      fix: "), text.Plain(e.remedy())))
		if e.Doubt != "" {
			w.Lines(text.Join(text.Warn("      "+e.doubtLabel()+": "), text.Plain(e.Doubt)))
		}
	}
}

// byHand lists every fix with its line, in the order of the input, since a person has to make each.
func (w fixText) byHand(fixes []fix.Fix) {
	w.Lines(text.Join(text.Space(2), text.Warn("to fix by hand"), text.Plain(":")))
	byLine := func(a, b fix.Fix) int { return a.Finding.Position.Line - b.Finding.Position.Line }
	for _, one := range slices.SortedStableFunc(slices.Values(fixes), byLine) {
		f := one.Finding
		message := text.Plain(fmt.Sprintf(" line %d: %s", f.Position.Line, f.Message))
		w.Lines(text.Join(text.Space(4), view.Mark(f.Severity), message, text.Muted(" ["+f.Rule+"]")))
		w.Lines(text.Join(text.Accent("      fix: "), text.Plain(describe(one.Repair))))
	}
}

func unquoted(path string) string { return path }

func (w fixText) end(totals fixTotals, failures []error) {
	w.Lines(text.Plain(totals.sentence(failures)))
	if totals.applied > 0 && !totals.written {
		w.Lines(text.Muted("Nothing was written. --in-place applies the fixes to files."))
	}
}
