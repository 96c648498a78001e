package model

import (
	"slices"
	"strings"
)

// A Kind is a JSON type.
type Kind uint8

// The JSON types.
const (
	Null Kind = iota
	Bool
	Number
	String
	Array
	Object
)

// String returns the type as a message would name it.
func (k Kind) String() string {
	return [...]string{"null", "true or false", "a number", "a string", "a list", "an object"}[k]
}

// A Value is a JSON value that keeps its key order, repeated keys, number
// spellings and place in the input. Values are never modified: an edit returns
// a copy that shares the rest. The methods that only read accept a nil Value.
type Value struct {
	Text    string   // a string's content, or any other scalar as it was spelled
	Members []Member // of an object or a list; in a list, the keys are empty
	Origin  Origin
	Kind    Kind
	Edited  bool // it differs from the text at its Origin
}

// A Member is one entry of an object or a list.
type Member struct {
	Key   string
	Value *Value
}

// An Origin is where a value stood in the input. It is zero for a value made by an edit.
type Origin struct {
	Parent     *Value
	Index      int32 // in Parent.Members
	KeyStart   int32 // the offset of its key; the same as Start for a value without one
	Start, End int32 // the offsets of its first byte, and of the byte after its last
}

// Is reports whether v exists and has this type.
func (v *Value) Is(kind Kind) bool { return v != nil && v.Kind == kind }

// Set reports whether v exists and is not null.
func (v *Value) Set() bool { return v != nil && v.Kind != Null }

// True reports whether v is the JSON value true.
func (v *Value) True() bool { return v.Is(Bool) && v.Text == "true" }

// Str returns the content of a string, and "" for anything else.
func (v *Value) Str() string {
	if !v.Is(String) {
		return ""
	}
	return v.Text
}

// Entries returns the members of an object, and nil for anything else.
func (v *Value) Entries() []Member {
	if !v.Is(Object) {
		return nil
	}
	return v.Members
}

// Items returns the values of a list, and nil for anything else.
func (v *Value) Items() []*Value {
	if !v.Is(Array) {
		return nil
	}
	items := make([]*Value, len(v.Members))
	for i, m := range v.Members {
		items[i] = m.Value
	}
	return items
}

// Get returns an object's value for the key, or nil. Of repeated keys the last
// counts, as it does in the JSON parsers that clients use.
func (v *Value) Get(key string) *Value {
	if i := v.index(key); i >= 0 {
		return v.Members[i].Value
	}
	return nil
}

// index returns the position in Members of the last member with this key, or -1.
func (v *Value) index(key string) int {
	for i, m := range slices.Backward(v.Entries()) {
		if m.Key == key {
			return i
		}
	}
	return -1
}

// Empty reports whether v is absent, null, "", [] or {}.
func (v *Value) Empty() bool { return !v.Set() || v.Text == "" && len(v.Members) == 0 }

// Equal reports whether two values are the same JSON, whatever the order of their keys.
func (v *Value) Equal(other *Value) bool {
	if v == other || v == nil || other == nil {
		return v == other
	}
	if v.Kind != other.Kind || v.Text != other.Text || len(v.Members) != len(other.Members) {
		return false
	}
	mine := v.Members
	theirs := other.Members
	// Sorting is needed only if the keys are in different orders, which is rare.
	if !slices.EqualFunc(mine, theirs, func(a, b Member) bool { return a.Key == b.Key }) {
		mine = sortedByKey(mine)
		theirs = sortedByKey(theirs)
	}
	return slices.EqualFunc(mine, theirs, func(a, b Member) bool { return a.Key == b.Key && a.Value.Equal(b.Value) })
}

func sortedByKey(members []Member) []Member {
	byKey := func(a, b Member) int { return strings.Compare(a.Key, b.Key) }
	return slices.SortedStableFunc(slices.Values(members), byKey)
}

// FromInput reports whether v, or what it is an edit of, came from the input.
func (v *Value) FromInput() bool { return v != nil && v.Origin.End > 0 }

// InputKey returns the key under which v stood in the input.
func (v *Value) InputKey() string {
	if v == nil || v.Origin.Parent == nil {
		return ""
	}
	return v.Origin.Parent.Members[v.Origin.Index].Key
}
