package fields

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// Marks are remarks about JSON Pointers, shown in the gutter and the detail pane. The zero value has none.
type Marks struct {
	at    map[string][]mark
	below map[string]mark // the weightiest at or under each path
}

type mark struct {
	weight Weight
	sign   text.Line
	note   string
}

// A Weight ranks marks. Of several on a row, the gutter shows the weightiest.
type Weight int

// The weights.
const (
	Note Weight = iota + 1
	Uncovered
	Warning
	Error
	Changed
)

// Add marks a path.
func (m *Marks) Add(path string, weight Weight, sign text.Line, note string) {
	if m.at == nil {
		m.at, m.below = map[string][]mark{}, map[string]mark{}
	}
	added := mark{weight, sign, note}
	m.at[path] = append(m.at[path], added)
	for ; path != "" && m.below[path].weight < weight; path = path[:strings.LastIndex(path, "/")] {
		m.below[path] = added
	}
}

func (m *Marks) weightiest(r *row) (best mark) {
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

func (m *Marks) sign(r *row) text.Line { return m.weightiest(r).sign.Pad(1) }

func (m *Marks) grave(r *row) bool { return m.weightiest(r).weight == Error }

func (m *Marks) notes(r *row) (notes []text.Line) {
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
		for _, mark := range found[:min(len(found), 8)] {
			notes = append(notes, text.Join(mark.sign, text.Plain(" "+mark.note)))
		}
	}
	return notes
}
