package fields

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// marks are remarks about JSON Pointers, shown in the gutter and the detail pane. The zero value has none.
type marks struct {
	at    map[string][]mark
	below map[string]mark // the weightiest at or under each path
}

// A mark is one remark: its sign in the gutter, and its sentence in the detail pane.
type mark struct {
	weight weight
	sign   text.Line
	note   string
}

// A weight ranks marks. Of several on a row, the gutter shows the weightiest.
type weight int

const (
	weightNote weight = iota + 1
	weightUncovered
	weightWarning
	weightError
	weightChanged
)

var severityWeights = map[check.Severity]weight{
	check.Note:    weightNote,
	check.Warning: weightWarning,
	check.Error:   weightError,
}

// marksOf gathers the findings, what no signature covers, and what the last reload changed.
func marksOf(subject screen.Subject) *marks {
	m := new(marks)
	if subject.Stage != nil {
		m.addFindings(subject.Staged().Report())
		return m
	}
	m.addFindings(subject.Report())
	for _, path := range subject.Signatures.Uncovered() {
		m.add(path, weightUncovered, text.Warn("°"), "clients use this, and the signature does not cover it")
	}
	if subject.Changes != nil {
		for _, path := range *subject.Changes {
			m.add(path, weightChanged, text.Good("●"), "this changed in the last reload")
		}
	}
	return m
}

func (m *marks) addFindings(report *check.Report) {
	for _, f := range report.Findings {
		if !f.Elsewhere && f.Path != "" {
			m.add(f.Path, severityWeights[f.Severity], findings.Mark(f.Severity), f.Message)
		}
	}
}

func (m *marks) add(path string, weight weight, sign text.Line, note string) {
	if m.at == nil {
		m.at = map[string][]mark{}
		m.below = map[string]mark{}
	}
	added := mark{weight: weight, sign: sign, note: note}
	m.at[path] = append(m.at[path], added)
	// Each ancestor shows the mark too, unless it has a weightier one.
	for path != "" && m.below[path].weight < weight {
		m.below[path] = added
		path = path[:strings.LastIndex(path, "/")]
	}
}

// weightiest returns the mark that the gutter shows for a row, or the zero mark.
func (m *marks) weightiest(r *row) (best mark) {
	if m.at == nil {
		return best
	}
	for _, path := range r.paths() {
		if found := m.below[path]; found.weight > best.weight {
			best = found
		}
	}
	return best
}

func (m *marks) sign(r *row) text.Line { return m.weightiest(r).sign.Pad(1) }

// hasError reports whether a finding at or under the row is an error.
func (m *marks) hasError(r *row) bool { return m.weightiest(r).weight == weightError }

// notes returns the remarks on a row or, if it has none of its own, the weightiest one under it.
func (m *marks) notes(r *row) (notes []text.Line) {
	const mostNotes = 8
	seen := map[string]bool{}
	for _, path := range r.paths() {
		if seen[path] {
			continue
		}
		seen[path] = true
		found := m.at[path]
		if below, marked := m.below[path]; marked && found == nil {
			found = []mark{below}
		}
		for _, mark := range found[:min(len(found), mostNotes)] {
			notes = append(notes, text.Join(mark.sign, text.Plain(" "+mark.note)))
		}
	}
	return notes
}
