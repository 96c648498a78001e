package diff

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
)

// A Member is the changes to one member of a document, as an outline of keys and values.
type Member struct {
	Key   string
	Lines Lines
}

// Members compares two documents by structure, so a value that only moved down the page is no change.
// It also lists the start of the members with the given keys if they are unchanged.
func Members(before, after *model.Value, also ...string) (members []Member) {
	const mostUnchanged = 12
	for old, now := range aligned(before, after) {
		member := Member{Key: cmp.Or(old.Key, now.Key)}
		switch {
		case !same(old, now):
			member.Lines.compare(old, now, "")
		case slices.Contains(also, old.Key):
			member.Lines.add(Read, old, "")
			member.Lines = member.Lines.cut(mostUnchanged)
		default:
			continue
		}
		member.Lines = member.Lines.cut(mostLines)
		members = append(members, member)
	}
	return members
}

// aligned yields the members of two containers that belong together. A side that has none has the zero Member.
// The key of an item is its index.
func aligned(before, after *model.Value) iter.Seq2[model.Member, model.Member] {
	return func(yield func(old, now model.Member) bool) {
		for _, match := range model.Align(before, after) {
			if !yield(memberAt(before, match.Before), memberAt(after, match.After)) {
				return
			}
		}
	}
}

func memberAt(container *model.Value, index int) model.Member {
	switch {
	case index == model.Unmatched:
		return model.Member{}
	case container.Kind == model.Array:
		return model.Member{Key: "[" + strconv.Itoa(index) + "]", Value: container.Members[index].Value}
	}
	return container.Members[index]
}

func same(old, now model.Member) bool {
	return old.Value != nil && now.Value != nil && old.Key == now.Key && old.Value.Equal(now.Value)
}

// compare adds the lines that tell two members apart, under those that lead to them.
func (lines *Lines) compare(old, now model.Member, indent string) {
	if old.Value == nil || now.Value == nil || old.Key != now.Key || old.Value.Kind != now.Value.Kind ||
		isFlat(now.Value) {
		lines.add(Removed, old, indent)
		lines.add(Added, now, indent)
		return
	}
	*lines = append(*lines, Line{Sign: Unchanged, Label: indent + old.Key})
	for oldInner, nowInner := range aligned(old.Value, now.Value) {
		if !same(oldInner, nowInner) {
			lines.compare(oldInner, nowInner, indent+" ")
		}
	}
}

// add adds all the lines of a member, if there is one.
func (lines *Lines) add(sign Sign, member model.Member, indent string) {
	value := member.Value
	if value == nil {
		return
	}
	line := Line{Sign: sign, Label: indent + member.Key}
	switch {
	case value.Is(model.String) && value.Text != "":
		line.Content = value.Text
	case isFlat(value):
		line.Content = value.JSON()
	}
	*lines = append(*lines, line)
	if line.Content != "" {
		return
	}
	for i := range value.Members {
		lines.add(sign, memberAt(value, i), indent+" ")
	}
}

// isFlat reports whether a value is shown on one line: it is plain, empty, or a short list of plain values.
func isFlat(v *model.Value) bool {
	const few = 6
	isNested := func(m model.Member) bool { return len(m.Value.Members) > 0 }
	return len(v.Members) == 0 ||
		v.Kind == model.Array && len(v.Members) <= few && !slices.ContainsFunc(v.Members, isNested)
}
