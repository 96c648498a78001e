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
	type identity struct{ path, reason string }
	indexes := map[identity]int{}
	add := func(v *model.Value, form Form, reason string, used bool) {
		key := identity{path: v.Path(), reason: reason}
		i, known := indexes[key]
		if !known {
			i = len(all)
			indexes[key] = i
			all = append(all, Difference{Path: key.path, Reason: reason, Used: used, offset: v.Origin.Start})
		}
		all[i].Forms = append(all[i].Forms, form)
	}
	for _, p := range s.Payloads {
		if !s.isInUse(p.Form) {
			continue
		}
		omitted := map[int32]bool{} // by offset in the input
		for _, o := range p.Omitted {
			omitted[o.Value.Origin.Start] = true
			add(o.Value, p.Form, "left out: "+o.Reason, o.Used)
		}
		for _, m := range p.renamed {
			add(m.Value, p.Form, "written under the key "+phrase.Quote(m.Key), false)
		}
		if p.Form == s.pythonForm() {
			report := func(v *model.Value, reason string) { add(v, p.Form, reason, false) }
			findRespelled(s.card.Doc.Without("signatures"), p.Form, omitted, report)
		}
	}
	slices.SortStableFunc(all, func(a, b Difference) int { return cmp.Compare(a.offset, b.offset) })
	return all
}

// isInUse is false for a form under which no current SDK would check this card.
func (s *Set) isInUse(form Form) bool {
	switch form {
	case Python03:
		return s.pythonForm() == Python03
	case PrunedNoSchemes:
		return s.LosesSchemesInResolver()
	}
	return true
}

// findRespelled reports each value that Python writes differently from RFC 8785.
func findRespelled(parent *model.Value, form Form, omitted map[int32]bool, report func(*model.Value, string)) {
	for _, m := range parent.Members {
		v := m.Value
		if omitted[v.Origin.Start] {
			continue
		}
		if strings.ContainsFunc(m.Key+v.Str(), func(r rune) bool { return r > '~' }) {
			report(v, `non-ASCII, escaped as \uXXXX`)
		}
		if v.Kind == model.Number {
			python := string(appendPython(nil, v, form == PrunedPython))
			standard := string(canonical(v))
			if python != standard {
				report(v, "written "+python+", not "+standard)
			}
		}
		findRespelled(v, form, omitted, report)
	}
}
