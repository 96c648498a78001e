package compare

import (
	"cmp"
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// pairingBudget bounds the comparisons of grants. Finding which requirement became which means trying each against
// each. Past the budget, the rest count as removed and added, which never understates a change.
const pairingBudget = 1 << 20

// A grant is a scheme, or one scope of it.
type grant struct {
	scheme, scope string
	scoped        bool
}

// An alternative is one way to authenticate.
type alternative struct {
	meaning.Requirement
	key    string
	words  func() string // remembered, since one requirement can stand in many messages
	grants map[grant]bool
}

// alternatives are the distinct requirements of the agent or a skill.
type alternatives struct {
	list             *model.Value
	all              []alternative
	keys             map[string]bool
	open, unreadable bool
}

// alternativesOf reads a list of requirements, and leaves out the repeats.
func alternativesOf(list *model.Value) alternatives {
	requirements, fault := meaning.Requirements(list, nil)
	a := alternatives{list: list, keys: map[string]bool{}, open: requirements.Open(), unreadable: fault != nil}
	if len(requirements) == 0 {
		requirements = meaning.Alternatives{{}} // no list means the same as [{}]
	}
	for _, r := range requirements {
		key := r.Key()
		if a.keys[key] {
			continue
		}
		a.keys[key] = true
		words := sync.OnceValue(func() string { return phrase.Shorten(r.String(), 400) })
		a.all = append(a.all, alternative{Requirement: r, key: key, words: words, grants: grantsOf(r)})
	}
	return a
}

// grantsOf returns every scheme and every scope that a requirement asks for.
func grantsOf(r meaning.Requirement) map[grant]bool {
	grants := map[grant]bool{}
	for _, need := range r.Needs {
		grants[grant{scheme: need.Name}] = true
		for _, scope := range need.Scopes.Members {
			grants[grant{scheme: need.Name, scope: scope.Value.Text, scoped: true}] = true
		}
	}
	return grants
}

func (a alternatives) words() string {
	requirements := make(meaning.Alternatives, len(a.all))
	for i, r := range a.all {
		requirements[i] = r.Requirement
	}
	return requirements.String()
}

// pathOf returns where a requirement stood in the input. It also places one that conversion has made,
// by splitting flows or from the authentication key of 0.1.
func (a alternatives) pathOf(v *model.Value) string {
	return cmp.Or(pathOf(v), pathOf(a.list), "/authentication")
}

// includes reports whether every one of the other alternatives is among these.
func (a alternatives) includes(other alternatives) bool {
	return !slices.ContainsFunc(other.all, func(r alternative) bool { return !a.keys[r.key] })
}

// meets reports whether credentials that satisfy one requirement satisfy another.
func (c *comparison) meets(held, wanted alternative) bool {
	c.budget -= 1 + min(len(held.grants), len(wanted.grants))
	for g := range wanted.grants {
		if !held.grants[g] {
			return false
		}
	}
	return true
}

// find returns the first candidate that matches, as long as the budget lasts.
func (c *comparison) find(candidates []alternative, match func(alternative) bool) (alternative, bool) {
	for _, r := range candidates {
		if c.budget < 0 {
			break
		}
		if match(r) {
			return r, true
		}
	}
	return alternative{}, false
}

// A pairing is the requirements of the agent or one skill, before and after.
type pairing struct {
	*comparison
	subject      string
	older, newer alternatives
}

func (p pairing) add(impact Impact, before, after *model.Value, change string) {
	path := p.older.pathOf(before)
	if after != nil {
		path = p.newer.pathOf(after)
	}
	message := p.subject + change
	p.found = append(p.found, Difference{Impact: impact, Path: path, Old: before, New: after, Message: message})
}

// alternatives compares the requirements of the agent or of one skill, which the subject names.
func (c *comparison) alternatives(subject string, older, newer alternatives) {
	p := pairing{comparison: c, subject: subject, older: older, newer: newer}
	switch {
	case older.unreadable || newer.unreadable:
		c.whole(Risky, "the security of "+subject)(older.list, newer.list)
	case older.open && !newer.open:
		p.add(Breaking, older.list, newer.list, " newly requires "+newer.words())
	case newer.open && !older.open:
		p.add(Breaking, older.list, newer.list, " no longer requires "+older.words())
	default:
		p.match()
	}
}

// match tells what became of each old alternative, and then which are new.
func (p pairing) match() {
	added := slices.DeleteFunc(slices.Clone(p.newer.all), func(r alternative) bool { return p.older.keys[r.key] })
	explained := map[string]bool{}
	// Many old alternatives can give way to one large new one, so its value is given only once.
	successor := func(r alternative) *model.Value {
		if explained[r.key] {
			return nil
		}
		explained[r.key] = true
		return r.Value
	}
	for _, old := range p.older.all {
		if p.newer.keys[old.key] {
			continue
		}
		weaker := func(r alternative) bool { return p.meets(old, r) }
		stronger := func(r alternative) bool { return p.meets(r, old) }
		if r, found := p.find(added, weaker); found {
			p.add(Risky, old.Value, successor(r), " now takes "+r.words()+" where it required "+old.words())
		} else if r, found := p.find(p.newer.all, weaker); found {
			p.add(Compatible, old.Value, nil, " no longer lists "+old.words()+", but still takes "+r.words())
		} else if r, found := p.find(added, stronger); found {
			p.add(Breaking, old.Value, successor(r), " now requires "+r.words()+" where "+old.words()+" was enough")
		} else {
			p.add(Breaking, old.Value, nil, " no longer takes "+old.words())
		}
	}
	for _, r := range added {
		if !explained[r.key] {
			p.add(Compatible, nil, r.Value, " now also takes "+r.words())
		}
	}
}
