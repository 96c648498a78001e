// Package model is cardscope's vocabulary: the ordered document, the card, what
// a definition reads from it, and how it was fetched. It does no I/O.
package model

import (
	"slices"
	"strconv"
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
	Members []Member // of an object, or with empty keys of a list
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
	KeyStart   int32 // Start, outside an object
	Start, End int32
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
	mine, theirs := v.Members, other.Members
	if !slices.EqualFunc(mine, theirs, func(a, b Member) bool { return a.Key == b.Key }) {
		byKey := func(a, b Member) int { return strings.Compare(a.Key, b.Key) }
		mine, theirs = slices.SortedStableFunc(slices.Values(mine), byKey), slices.SortedStableFunc(slices.Values(theirs), byKey)
	}
	return slices.EqualFunc(mine, theirs, func(a, b Member) bool { return a.Key == b.Key && a.Value.Equal(b.Value) })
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

// Path returns the JSON Pointer at which v stood in the input.
func (v *Value) Path() string { return string(v.appendPath(make([]byte, 0, usualPath))) }

// usualPath is room enough to build most paths on the stack.
const usualPath = 128

func (v *Value) appendPath(path []byte) []byte {
	if v == nil || v.Origin.Parent == nil {
		return path
	}
	path = append(v.Origin.Parent.appendPath(path), '/')
	if v.Origin.Parent.Kind == Array {
		return strconv.AppendInt(path, int64(v.Origin.Index), 10)
	}
	return append(path, pathToken(v.InputKey())...)
}

// Nearest returns the value at a JSON Pointer or, if there is none, its closest ancestor.
func (v *Value) Nearest(path string) *Value {
	for _, token := range strings.Split(path, "/")[1:] {
		next := v.Get(strings.ReplaceAll(strings.ReplaceAll(token, "~1", "/"), "~0", "~"))
		if i, err := strconv.Atoi(token); err == nil && v.Is(Array) && i >= 0 && i < len(v.Members) {
			next = v.Members[i].Value
		}
		if next == nil {
			break
		}
		v = next
	}
	return v
}

// JoinPath adds one key to a JSON Pointer.
func JoinPath(path, key string) string { return path + "/" + pathToken(key) }

func pathToken(key string) string {
	return strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
}

// Under reports whether the JSON Pointer path is ancestor or lies below it.
func Under(path, ancestor string) bool {
	rest, ok := strings.CutPrefix(path, ancestor)
	return ok && (rest == "" || rest[0] == '/')
}
