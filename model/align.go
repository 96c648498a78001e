package model

import (
	"slices"
	"strconv"
)

// A Match is one member in two versions of an object or a list. Each side is its index there, or [Unmatched].
type Match struct{ Before, After int }

// Unmatched is the index of a member in a version that does not have it.
const Unmatched = -1

// Align matches the members of two versions of an object or a list, in order. Every difference of two documents is
// built on it. A member that has changed its order counts as removed and added, and removals come first.
func Align(before, after *Value) (matches []Match) {
	partners := partnersOf(before, after)
	kept := make([]bool, len(before.Members))
	last := Unmatched
	for index, partner := range partners {
		if partner > last {
			kept[partner] = true
			last = partner
		} else {
			partners[index] = Unmatched
		}
	}
	next := 0 // the first old member that has no match yet
	addRemoved := func() {
		for ; next < len(kept) && !kept[next]; next++ {
			matches = append(matches, Match{next, Unmatched})
		}
	}
	for index, partner := range partners {
		addRemoved()
		matches = append(matches, Match{partner, index})
		next = max(next, partner+1)
	}
	addRemoved()
	return matches
}

// partnersOf returns, for each new member, the index of the old one that it stands for, or [Unmatched].
// That is the member that it was made from, unless another one has taken over its key. Failing that, it is the one
// with the same key or, in a list, with the same place or the same content.
func partnersOf(before, after *Value) []int {
	byOrigin := map[Origin]int{}
	byName := map[string]int{}
	for index, m := range before.Members {
		byOrigin[m.Value.Origin] = index
		byName[nameIn(before, after, index, m)] = index
	}
	keptKeys := map[string]bool{}
	for _, m := range after.Entries() {
		keptKeys[m.Key] = true
	}
	partners := make([]int, len(after.Members))
	for index, m := range after.Members {
		source, hasSource := byOrigin[m.Value.Origin]
		hasSource = hasSource && m.Value.FromInput()
		namesake, hasNamesake := byName[nameIn(before, after, index, m)]
		switch {
		case hasSource && (before.Members[source].Key == m.Key || !keptKeys[before.Members[source].Key]):
			partners[index] = source
		case hasNamesake:
			partners[index] = namesake
		default:
			partners[index] = Unmatched
		}
	}
	return partners
}

// nameIn returns what tells a member from the others in two versions of its container.
func nameIn(before, after *Value, index int, m Member) string {
	switch {
	case before.Kind == Object:
		return m.Key
	case len(before.Members) == len(after.Members): // The items were edited where they stand.
		return strconv.Itoa(index)
	}
	return m.Value.JSON()
}

// ChangedPaths returns the innermost paths at which two parsed documents differ.
func ChangedPaths(before, after *Value) (paths []string) {
	switch {
	case before.Equal(after):
		return nil
	case before.Kind != after.Kind || before.Kind < Array:
		return []string{after.Path()}
	}
	for _, m := range Align(before, after) {
		switch {
		case m.After == Unmatched:
			paths = append(paths, before.Members[m.Before].Value.Path())
		case m.Before == Unmatched:
			paths = append(paths, after.Members[m.After].Value.Path())
		default:
			paths = append(paths, ChangedPaths(before.Members[m.Before].Value, after.Members[m.After].Value)...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
