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
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

// longestPath is where a report cuts a JSON Pointer, whose keys a card can make as long as it likes.
const longestPath = 200

const signAgain = "The card was signed, and the edits void its signatures. Sign it again with cardscope sign."

// fixed is what fix did, or would do, to one source.
type fixed struct {
	Source    string
	Written   bool
	SignAgain bool
	ByHand    bool // the fixes cannot be written where the card stands

	before, after *check.Report
	applied       []fix.Fix
	unsafe        []fix.Fix // --unsafe would apply these
	remaining     []fix.Fix // only a person can mend these; a doubt says why a repair was refused
	gained, lost  []string  // the names of clients
	lostExplained []string  // the lost clients again, as people read them
}

// newFixed sorts out the result of fixing a card. If only some rules were asked for, it tells of no others.
func newFixed(source string, original *model.Card, result *fix.Result, only []string) fixed {
	f := fixed{Source: source, before: result.Before, after: result.After, applied: result.Fixed}
	edits := func(applied fix.Fix) bool { return len(applied.Repair.Edits) > 0 }
	f.SignAgain = !original.Doc.Get("signatures").Empty() && slices.ContainsFunc(result.Fixed, edits)
	type identity struct{ rule, path, message string }
	key := func(finding check.Finding) identity {
		return identity{rule: finding.Rule, path: finding.Path, message: finding.Message}
	}
	left := map[identity]fix.Fix{}
	for _, unapplied := range result.Left {
		left[key(unapplied.Finding)] = unapplied
	}
	for _, finding := range result.After.Findings {
		unapplied, hasRepair := left[key(finding)]
		switch {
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
			f.lostExplained = append(f.lostExplained, explainLoss(change))
		} else {
			f.gained = append(f.gained, change.After.Client.Name)
		}
	}
	return f
}

// explainLoss names a client that does worse, and says so if it is not current and had lost its authentication before.
func explainLoss(change sdk.Change) string {
	client := change.Before.Client
	if !client.Current && change.Before.Best().Outcome == sdk.LosesAuth {
		return client.Name + " (not a current client, and it already failed to authenticate)"
	}
	return client.Name
}

// Changed reports whether any fix was applied.
func (f fixed) Changed() bool { return len(f.applied) > 0 }

// isQuiet reports whether there is nothing to say about the card.
func (f fixed) isQuiet() bool { return len(f.applied)+len(f.unsafe)+len(f.remaining) == 0 }

// tallies tells of each generation whose count of working clients has changed.
func (f fixed) tallies() string {
	var changed []string
	for i, after := range f.after.Clients {
		before := f.before.Clients[i].Tally
		if before.Through != after.Tally.Through {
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

// entriesOf groups the fixes that say the same, in the order of each group's first.
func entriesOf(fixes []fix.Fix) (entries []entry) {
	type wording struct{ rule, message, doubt string }
	index := map[wording]int{}
	for _, one := range fixes {
		key := wording{rule: one.Finding.Rule, message: one.Finding.Message, doubt: one.Doubt}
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

// doubtLabel is the word before an entry's doubt.
func (e entry) doubtLabel() string {
	if e.Blocked {
		return "not applied"
	}
	return "unsafe"
}

// fixTotals counts over all the sources.
type fixTotals struct {
	cards, changed             int
	applied, unsafe, remaining int
	byHand                     int // fixes that cannot be written where their cards stand
	written                    bool
}

// Add counts one more source.
func (t *fixTotals) Add(f fixed) {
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

// sentence sums up a run, as in "3 cards: 5 findings fixed in 2 of them, 1 left for a person".
func (t fixTotals) sentence(failures []error) string {
	if t.cards == 0 && len(failures) > 0 {
		return phrase.Count(len(failures), "source") + " failed"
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
	return phrase.Count(t.cards, "card") + ": " + strings.Join(parts, ", ") + andFailures(failures)
}

// A fixFormat is one way to print fixes.
type fixFormat interface {
	card(fixed)
	end(totals fixTotals, failures []error)
}

// Fixes returns the writer of the account of some rules' fixes, or of all if none is named.
// The format is "markdown", "json", or else text.
func (p *Printer) Fixes(format string, only []string) EditWriter {
	w := &fixWriter{format: fixText{p}, only: only}
	switch format {
	case "markdown":
		p.markdown("# Fix the Agent Cards", "")
		w.format = fixMarkdown{p}
	case "json":
		w.format = &fixJSON{p.startCards()}
	}
	return w
}

type fixWriter struct {
	format fixFormat
	only   []string
	totals fixTotals
}

func (w *fixWriter) Card(card fleet.EditedCard, written bool) {
	f := newFixed(card.Name, card.Source.Card, card.Fixes, w.only)
	f.Written = written
	f.ByHand = card.Stranded
	w.totals.Add(f)
	w.format.card(f)
}

func (w *fixWriter) End(failures []error) { w.format.end(w.totals, failures) }
