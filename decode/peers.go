package decode

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// addPeers finds the cards that are too broken to be known by their shape. If one entry of a list or a map is a
// card, or holds one, then whatever stands in the same place in another entry is meant as a card too.
// The hits from index first on lie in v.
func (s *searcher) addPeers(v *model.Value, at *place, first int) {
	if first == len(s.hits) || s.err != nil || v.Kind == model.Object && !isMapOfObjects(v) {
		return
	}
	taken := map[int]bool{}
	var routes [][]string
	for _, h := range s.hits[first:] {
		entry := entryBelow(at, h.at)
		taken[entry.index] = true
		const mostRoutes = 4
		if len(routes) == mostRoutes || h.err != nil {
			continue
		}
		route, ok := keysBetween(entry, h.at)
		if ok && !slices.ContainsFunc(routes, func(known []string) bool { return slices.Equal(known, route) }) {
			routes = append(routes, route)
		}
	}
	before := len(s.hits)
	for i, m := range v.Members {
		if taken[i] {
			continue
		}
		for _, route := range routes {
			if s.addPeer(m.Value, at.child(v, i), route) {
				break
			}
		}
	}
	if len(s.hits) > before {
		slices.SortStableFunc(s.hits[first:], func(a, b hit) int {
			return cmp.Compare(entryBelow(at, a.at).index, entryBelow(at, b.at).index)
		})
	}
}

// addPeer adds the value that the keys lead to from an entry, and reports whether that passes for a card.
func (s *searcher) addPeer(v *model.Value, at *place, route []string) bool {
	for _, key := range route {
		i := slices.IndexFunc(v.Entries(), func(m model.Member) bool { return m.Key == key })
		if i < 0 {
			return false
		}
		at = at.child(v, i)
		v = v.Members[i].Value
	}
	before := len(s.hits)
	switch {
	case s.err != nil:
	case startsLikeJSON(v.Str()):
		s.visitString(v, at, true)
	default:
		s.addIfPeer(v, at)
	}
	return len(s.hits) > before
}

// addIfPeer adds a value that stands in a card's place, if it is an attempt at a card.
// A place such as "spec" holds other things as well, so the keys must not speak against it.
func (s *searcher) addIfPeer(v *model.Value, at *place) {
	label := model.BesideCards
	if at.label != model.Unlabelled && !at.inList {
		label = model.Chosen
	}
	if v.Kind == model.Object && model.Weigh(v, label).IsCard() {
		s.add(hit{at: at, value: v, label: label})
	}
}

// isMapOfObjects reports whether an object's members are entries of one kind, rather than the fields of a record.
func isMapOfObjects(v *model.Value) bool {
	return !slices.ContainsFunc(v.Members, func(m model.Member) bool {
		return m.Value.Kind != model.Object || model.IsCardField(m.Key) || m.Key == "metadata" || isPlainLabel(m.Key)
	})
}

// isPlainLabel reports whether a key says "the card" and nothing more, as the field of an envelope does.
func isPlainLabel(key string) bool {
	folded := phrase.Fold(key)
	return folded == "card" || folded == "agentcard"
}

// entryBelow returns the member of the container in which a place lies.
func entryBelow(container, inner *place) *place {
	for inner.parent != container {
		inner = inner.parent
	}
	return inner
}

// keysBetween returns the keys that lead from one place down to another, unless a list lies between them.
func keysBetween(outer, inner *place) (keys []string, ok bool) {
	const longestRoute = 8
	for ; inner.parent != outer.parent; inner = inner.parent {
		if inner.inList || len(keys) == longestRoute {
			return nil, false
		}
		keys = append(keys, inner.key)
	}
	slices.Reverse(keys)
	return keys, true
}
