package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

const longestPath = 200

const signAgain = "The card was signed, and the edits void its signatures. Sign it again with cardscope sign."

// Fixed is what fix did, or would do, to one source.
type Fixed struct {
	Source    string
	Written   bool
	SignAgain bool
	ByHand    bool // the fixes cannot be written where the card stands

	before, after *check.Report
	applied       []fix.Fix
	unsafe        []fix.Fix // --unsafe would apply these
	remaining     []fix.Fix // only a person can mend these; a doubt says why a repair was refused
	gained, lost  []string  // the names of clients
}

// NewFixed sorts out the result of fixing a card. If only some rules were asked for, it tells of no others.
func NewFixed(source string, original *model.Card, result *fix.Result, only []string) Fixed {
	f := Fixed{Source: source, before: result.Before, after: result.After, applied: result.Fixed}
	edits := func(applied fix.Fix) bool { return len(applied.Repair.Edits) > 0 }
	f.SignAgain = !original.Doc.Get("signatures").Empty() && slices.ContainsFunc(result.Fixed, edits)
	left := map[[3]string]fix.Fix{}
	key := func(finding check.Finding) [3]string { return [3]string{finding.Rule, finding.Path, finding.Message} }
	for _, unapplied := range result.Left {
		left[key(unapplied.Finding)] = unapplied
	}
	for _, finding := range result.After.Findings {
		switch unapplied, hasRepair := left[key(finding)]; {
		case len(only) > 0 && !slices.Contains(only, finding.Rule):
		case hasRepair && !unapplied.Blocked:
			f.unsafe = append(f.unsafe, unapplied)
		case finding.Severity != check.Note:
			unapplied.Finding = finding
			f.remaining = append(f.remaining, unapplied)
		}
	}
	for _, change := range sdk.Changes(result.Before.SDKs, result.After.SDKs) {
		if change.Worse() {
			f.lost = append(f.lost, change.After.Client.Name)
		} else {
			f.gained = append(f.gained, change.After.Client.Name)
		}
	}
	return f
}

// Changed reports whether any fix was applied.
func (f Fixed) Changed() bool { return len(f.applied) > 0 }

func (f Fixed) isQuiet() bool { return len(f.applied)+len(f.unsafe)+len(f.remaining) == 0 }

// tallies tells of each generation whose count of working clients has changed.
func (f Fixed) tallies() string {
	var changed []string
	for i, after := range f.after.Clients {
		if before := f.before.Clients[i].Tally; before.Through != after.Tally.Through {
			changed = append(changed, fmt.Sprintf("%s: %d of %d → %d of %d",
				after.Generation, before.Through, before.Total, after.Tally.Through, after.Tally.Total))
		}
	}
	return strings.Join(changed, "; ")
}

// An entry is the fixes that say the same about different places.
type entry struct {
	fix.Fix
	paths []string
}

func entriesOf(fixes []fix.Fix) (entries []entry) {
	index := map[[3]string]int{}
	for _, one := range fixes {
		key := [3]string{one.Finding.Rule, one.Finding.Message, one.Doubt}
		at, known := index[key]
		if !known {
			at = len(entries)
			index[key] = at
			entries = append(entries, entry{Fix: one})
		}
		entries[at].paths = append(entries[at].paths, one.Finding.Path)
	}
	return entries
}

// place names the entry's first path, as quote writes it, and counts the others.
func (e entry) place(quote func(string) string) string {
	first := quote(phrase.Shorten(e.paths[0], longestPath))
	if len(e.paths) == 1 {
		return first
	}
	return fmt.Sprintf("%s and %d more", cmp.Or(first, "the card"), len(e.paths)-1)
}

// remedy tells the edits at the entry's first place, or else what a person should do.
func (e entry) remedy() string {
	switch {
	case e.Blocked || e.Repair == nil:
		return e.Finding.Fix
	case len(e.paths) > 1:
		return describe(e.Repair) + "; likewise in the other places"
	}
	return describe(e.Repair)
}

func (e entry) doubtLabel() string {
	if e.Blocked {
		return "not applied"
	}
	return "unsafe"
}

// FixTotals counts over all the sources.
type FixTotals struct {
	cards, changed             int
	applied, unsafe, remaining int
	byHand                     int // fixes that cannot be written where their cards stand
	written                    bool
}

// Add counts one more source.
func (t *FixTotals) Add(f Fixed) {
	t.cards++
	if f.ByHand {
		t.byHand += len(f.applied)
	} else if f.Changed() {
		t.changed++
		t.applied += len(f.applied)
	}
	t.unsafe += len(f.unsafe)
	t.remaining += len(f.remaining)
	t.written = t.written || f.Written
}

// Changed reports whether a fix was applied to any source.
func (t FixTotals) Changed() bool { return t.changed > 0 }

func (t FixTotals) sentence(failures int) string {
	if t.cards == 0 && failures > 0 {
		return phrase.Count(failures, "source") + " failed"
	}
	outcome := phrase.Count(t.applied, "finding") + " can be fixed"
	switch {
	case t.applied+t.byHand+t.unsafe+t.remaining == 0:
		outcome = "nothing to fix"
	case t.applied == 0 && t.byHand > 0:
		outcome = "no fix can be written"
	case t.applied == 0:
		outcome = "no fix applies"
	case t.written:
		outcome = phrase.Count(t.applied, "finding") + " fixed"
	}
	if t.applied > 0 && t.cards > 1 {
		outcome += fmt.Sprintf(" in %d of them", t.changed)
	}
	parts := []string{outcome}
	if t.byHand > 0 {
		parts = append(parts, fmt.Sprintf("%d to make by hand", t.byHand))
	}
	if t.unsafe > 0 {
		parts = append(parts, fmt.Sprintf("%d left for --unsafe", t.unsafe))
	}
	if t.remaining > 0 {
		parts = append(parts, fmt.Sprintf("%d left for a person", t.remaining))
	}
	sentence := phrase.Count(t.cards, "card") + ": " + strings.Join(parts, ", ")
	if failures > 0 {
		sentence += "; " + phrase.Count(failures, "source") + " failed"
	}
	return sentence
}

// A FixWriter prints each result as it comes.
type FixWriter interface {
	Card(Fixed)
	// End finishes the output. Failures are the sources that could not be loaded, fixed or written.
	End(totals FixTotals, failures []error)
}

// FixText returns the writer for people.
func (p *Printer) FixText() FixWriter { return fixText{p} }

type fixText struct{ *Printer }

func (w fixText) Card(f Fixed) {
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
		w.Lines(text.Join(text.Bad("  clients lost: "), text.Plain(strings.Join(f.lost, ", "))))
	}
	if tallies := f.tallies(); tallies != "" {
		w.Lines(text.Join(text.Muted("  clients that get through, "), text.Plain(tallies)))
	}
	if f.SignAgain {
		w.Lines(text.Warn("  ! " + signAgain))
	}
	w.list(text.Warn("--unsafe would also fix"), f.unsafe)
	w.list(text.Bad("left for a person"), f.remaining)
	w.Lines(nil)
}

func (w fixText) list(heading text.Line, fixes []fix.Fix) {
	if len(fixes) == 0 {
		return
	}
	w.Lines(text.Join(text.Space(2), heading, text.Plain(":")))
	for _, e := range entriesOf(fixes) {
		place := text.Muted(strings.TrimRight(" ["+e.Finding.Rule+"] "+e.place(unquoted), " "))
		w.Lines(text.Join(text.Space(4), findings.Mark(e.Finding.Severity), text.Plain(" "+e.Finding.Message), place))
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
		w.Lines(text.Join(text.Space(4), findings.Mark(f.Severity), message, text.Muted(" ["+f.Rule+"]")))
		w.Lines(text.Join(text.Accent("      fix: "), text.Plain(describe(one.Repair))))
	}
}

func unquoted(path string) string { return path }

func (w fixText) End(totals FixTotals, failures []error) {
	w.Lines(text.Plain(totals.sentence(len(failures))))
	if totals.applied > 0 && !totals.written {
		w.Lines(text.Muted("Nothing was written. --in-place applies the fixes to files."))
	}
}
