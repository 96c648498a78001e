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
	weight int
	sign   text.Line
	note   string
}

// Add marks a path. Of several marks on a row, the gutter shows the weightiest.
func (m *Marks) Add(path string, weight int, sign text.Line, note string) {
	if m.at == nil {
		m.at, m.below = map[string][]mark{}, map[string]mark{}
	}
	added := mark{weight, sign, note}
	m.at[path] = append(m.at[path], added)
	for ; path != "" && m.below[path].weight < weight; path = path[:strings.LastIndex(path, "/")] {
		m.below[path] = added
	}
}

func (m *Marks) sign(r *row) text.Line {
	var best mark
	if m.at == nil {
		return text.Space(1)
	}
	for _, path := range r.paths() {
		if found := m.below[path]; found.weight > best.weight {
			best = found
		}
	}
	return best.sign.Pad(1)
}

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
