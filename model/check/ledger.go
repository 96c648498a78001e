package check

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// A ledger collects findings, and folds those that differ only in their place:
// forty skills without tags are one mistake.
type ledger struct {
	entries []entry
	index   map[Finding]int // by the finding without its place
}

type entry struct {
	Finding
	others []string // the paths of its repeats
}

func (l *ledger) add(f Finding) {
	key := f
	key.Path, key.Position = "", model.Position{}
	i, repeated := l.index[key]
	switch {
	case !repeated:
		if l.index == nil {
			l.index = map[Finding]int{}
		}
		l.index[key], l.entries = len(l.entries), append(l.entries, entry{Finding: f})
	case l.entries[i].Path != f.Path:
		l.entries[i].others = append(l.entries[i].others, f.Path)
	}
}

func (l *ledger) has(match func(Finding) bool) bool {
	return slices.ContainsFunc(l.entries, func(e entry) bool { return match(e.Finding) })
}

func (l *ledger) hasRule(name string) bool {
	return l.has(func(f Finding) bool { return f.Rule == name })
}

// finding returns the entry with its other places named.
func (e entry) finding() Finding {
	const named = 2
	places := make([]string, min(len(e.others), named))
	for i := range places {
		places[i] = model.Shorten(e.others[i], 120)
	}
	switch rest := len(e.others) - named; {
	case rest > 0:
		e.Message += " (also at " + strings.Join(places, ", ") + " and " + model.Count(rest, "more place") + ")"
	case len(places) > 0:
		e.Message += " (also at " + model.Enumerate(places) + ")"
	}
	return e.Finding
}
