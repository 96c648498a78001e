package signature

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Difference is one value that the forms do not all treat alike.
type Difference struct {
	Path   string
	Forms  []Form // those that leave it out, or spell it in their own way
	Reason string
	Used   bool // clients use it, and those forms do not cover it

	offset int32
}

// Differences lists, in the order of the card, why the payloads are not all the same.
func (s *Set) Differences() (all []Difference) {
	index := map[[2]string]int{}
	add := func(v *model.Value, form Form, reason string, used bool) {
		key := [2]string{v.Path(), reason}
		i, known := index[key]
		if !known {
			i, index[key] = len(all), len(all)
			all = append(all, Difference{Path: key[0], Reason: reason, Used: used, offset: v.Origin.Start})
		}
		all[i].Forms = append(all[i].Forms, form)
	}
	for _, p := range s.Payloads {
		if p.Form == Python03 && s.pythonForm() != Python03 || p.Form == PrunedNoSchemes && !s.LosesSchemesInResolver() {
			continue // no current SDK checks this card so
		}
		omitted := map[int32]bool{}
		for _, o := range p.Omitted {
			omitted[o.Value.Origin.Start] = true
			add(o.Value, p.Form, "left out: "+o.Reason, o.Used)
		}
		for _, m := range p.renamed {
			add(m.Value, p.Form, "written under the key "+phrase.Quote(m.Key), false)
		}
		if p.Form == s.pythonForm() {
			respelled(s.card.Doc.Without("signatures"), p.Form, omitted, add)
		}
	}
	slices.SortStableFunc(all, func(a, b Difference) int { return cmp.Compare(a.offset, b.offset) })
	return all
}

// respelled finds the values that Python writes otherwise than RFC 8785 does.
func respelled(parent *model.Value, form Form, omitted map[int32]bool, add func(*model.Value, Form, string, bool)) {
	for _, m := range parent.Members {
		v := m.Value
		if omitted[v.Origin.Start] {
			continue
		}
		if strings.ContainsFunc(m.Key+v.Str(), func(r rune) bool { return r > '~' }) {
			add(v, form, `non-ASCII, escaped as \uXXXX`, false)
		}
		if v.Kind == model.Number {
			if python, standard := appendPython(nil, v, form == PrunedPython), canonical(v); string(python) != string(standard) {
				add(v, form, "written "+string(python)+", not "+string(standard), false)
			}
		}
		respelled(v, form, omitted, add)
	}
}
