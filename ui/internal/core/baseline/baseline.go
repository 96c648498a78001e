// Package baseline tells a card's new findings from those that a team has accepted for now.
//
// A baseline is a list of entries, each a rule at a place in a card. An entry has no line, no index and no message,
// so it outlives reformatting, reordering and a change of wording. Each entry excuses one fault, so a second fault
// of the same rule is new. file.go has the format.
package baseline

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

// A Card names a card in a way that does not depend on its position in its source.
type Card struct {
	Source string // a path, or the name of a source that is no file
	IsFile bool
	Agent  string // the card's name, if it lies inside something else
	Picked bool   // the user pointed at it, so the other cards of its source were not checked
}

// An Entry is one accepted fault.
type Entry struct {
	Source   string `json:"source"` // a file's path is relative to the baseline
	Agent    string `json:"agent,omitempty"`
	Rule     string `json:"rule"`
	At       string `json:"at"`
	Severity string `json:"severity"`
}

// A Baseline is the entries of one file. It is not safe for concurrent use.
type Baseline struct {
	folder  string        // of the file
	unused  map[Entry]int // how many more faults each entry can excuse
	checked map[Card]bool // the sources, and the single cards of a source, that were seen
	// Known counts the findings that were recorded or excused.
	Known int
}

// New returns an empty baseline for a file.
func New(path string) *Baseline {
	return &Baseline{folder: resolved(filepath.Dir(path)), unused: map[Entry]int{}, checked: map[Card]bool{}}
}

// resolved returns a folder's absolute path without symbolic links, as far as that can be known.
func resolved(folder string) string {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return folder
	}
	target, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(target, absolute)
}

// sourceOf returns a card's source as entries name it.
func (b *Baseline) sourceOf(card Card) string {
	source := card.Source
	if card.IsFile {
		path := filepath.Join(resolved(filepath.Dir(source)), filepath.Base(source))
		relative, _ := filepath.Rel(b.folder, path) // there is none to another drive
		source = filepath.ToSlash(cmp.Or(relative, path))
	}
	return asStored(source)
}

// asStored returns text as it comes back from the file: masked, and valid UTF-8.
func asStored(text string) string { return string([]rune(model.AllSecrets.Mask(text))) }

// entriesFor returns the entries that each finding of a report needs.
func (b *Baseline) entriesFor(card Card, report *check.Report) [][]Entry {
	entry := Entry{Source: b.sourceOf(card), Agent: asStored(card.Agent)}
	all := make([][]Entry, len(report.Findings))
	for i, places := range report.Places() {
		entry.Rule = report.Findings[i].Rule
		entry.Severity = report.Findings[i].Severity.String()
		for _, place := range places {
			entry.At = asStored(place)
			all[i] = append(all[i], entry)
		}
	}
	return all
}

// Record adds a card's findings.
func (b *Baseline) Record(card Card, report *check.Report) {
	b.Saw(card)
	for _, entry := range slices.Concat(b.entriesFor(card, report)...) {
		b.unused[entry]++
	}
	b.Known += len(report.Findings)
}

// Saw notes that a source was checked, even if it holds no card any more.
func (b *Baseline) Saw(card Card) {
	seen := Card{Source: b.sourceOf(card)}
	if card.Picked {
		seen.Agent = asStored(card.Agent)
	}
	b.checked[seen] = true
}

// Excuse returns the indexes of a report's new findings. A finding that stands for several faults is new if any is.
func (b *Baseline) Excuse(card Card, report *check.Report) (fresh []int) {
	b.Saw(card)
	for i, entries := range b.entriesFor(card, report) {
		isKnown := true
		for _, entry := range entries {
			isKnown = b.use(entry, report.Findings[i].Severity) && isKnown
		}
		if isKnown {
			b.Known++
		} else {
			fresh = append(fresh, i)
		}
	}
	return fresh
}

// use spends an entry on a fault. A fault that has become milder is still known, and one that has become worse is new.
func (b *Baseline) use(entry Entry, least check.Severity) bool {
	for severity := least; severity <= check.Error; severity++ {
		entry.Severity = severity.String()
		if b.unused[entry] > 0 {
			b.unused[entry]--
			return true
		}
	}
	return false
}

// Unneeded returns the entries that excused nothing, of the sources that were checked and the files that are gone.
// It leaves out those of some ignored rules.
func (b *Baseline) Unneeded(ignored []string) []Entry {
	return slices.DeleteFunc(b.entries(), func(entry Entry) bool {
		return slices.Contains(ignored, entry.Rule) || b.knowsNothingOf(entry)
	})
}

// knowsNothingOf reports whether an entry is about a card that may still exist, and was not checked.
func (b *Baseline) knowsNothingOf(entry Entry) bool {
	checked := b.checked[Card{Source: entry.Source}] || b.checked[Card{Source: entry.Source, Agent: entry.Agent}]
	return !checked && !b.isGone(entry.Source)
}

// isGone reports whether an entry's source is a file that no longer exists.
func (b *Baseline) isGone(source string) bool {
	if source == load.Name(load.Stdin) || strings.Contains(source, ":") { // a URL or an example
		return false
	}
	_, err := os.Stat(filepath.Join(b.folder, filepath.FromSlash(source)))
	return errors.Is(err, fs.ErrNotExist)
}

// entries lists the unused entries in order, each as often as it counts.
func (b *Baseline) entries() (all []Entry) {
	for _, entry := range slices.SortedFunc(maps.Keys(b.unused), compare) {
		all = append(all, slices.Repeat([]Entry{entry}, b.unused[entry])...)
	}
	return all
}

func compare(a, b Entry) int {
	return cmp.Or(
		cmp.Compare(a.Source, b.Source),
		cmp.Compare(a.Agent, b.Agent),
		cmp.Compare(a.Rule, b.Rule),
		cmp.Compare(a.At, b.At),
		cmp.Compare(a.Severity, b.Severity),
	)
}
