package sides

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Marks are remarks about JSON Pointers, shown before a value and in the detail pane. Nil has none.
type Marks struct {
	at    map[string][]text.Line
	below map[string]mark // the weightiest at or under each path
}

// A mark is the sign of a remark, and its sentence.
type mark struct {
	weight     check.Severity
	sign, note text.Line
}

// weightOfChange puts a change above every finding.
const weightOfChange = check.Error + 1

// NewMarks gathers a report's warnings and errors, what no signature covers, and what a reload or a fix has changed.
func NewMarks(report *check.Report, uncovered, changed []string) *Marks {
	m := &Marks{at: map[string][]text.Line{}, below: map[string]mark{}}
	for _, f := range report.Findings {
		if !f.Elsewhere && f.Severity > check.Note {
			m.add(f.Path, f.Severity, view.Mark(f.Severity), view.Fault(&f))
		}
	}
	for _, path := range uncovered {
		m.add(path, check.Warning, view.Degraded, "Clients use this, and the signature does not cover it.")
	}
	for _, path := range changed {
		m.add(path, weightOfChange, view.Changed, "This has changed since the card was opened.")
	}
	return m
}

func (m *Marks) add(path string, weight check.Severity, sign text.Line, sentence string) {
	const mostNotes = 8
	added := mark{weight: weight, sign: sign, note: view.Marked(sign, sentence)}
	if len(m.at[path]) < mostNotes {
		m.at[path] = append(m.at[path], added.note)
	}
	// Each ancestor shows the mark too, unless it has a weightier one.
	for path != "" && m.below[path].weight < weight {
		m.below[path] = added
		path = path[:strings.LastIndex(path, "/")]
	}
}

// weightiest returns the mark that a row shows, or the zero mark.
func (m *Marks) weightiest(r *row) (best mark) {
	if m == nil || len(m.below) == 0 {
		return best
	}
	for _, path := range r.paths() {
		if found := m.below[path]; found.weight > best.weight {
			best = found
		}
	}
	return best
}

func (m *Marks) sign(r *row) text.Line { return m.weightiest(r).sign }

// hasError reports whether a finding at or under the row is an error.
func (m *Marks) hasError(r *row) bool { return m.weightiest(r).weight == check.Error }

// notes returns the remarks on a row or, if it has none of its own, the weightiest one under it.
func (m *Marks) notes(r *row) (notes []text.Line) {
	weightiest := m.weightiest(r)
	if weightiest.weight == 0 {
		return nil
	}
	for _, path := range slices.Compact(slices.Sorted(slices.Values(r.paths()))) {
		notes = append(notes, m.at[path]...)
	}
	if notes == nil {
		return []text.Line{weightiest.note}
	}
	return notes
}
