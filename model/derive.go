package model

import (
	"slices"
	"strconv"
)

// NewString returns a JSON string.
func NewString(text string) *Value { return &Value{Kind: String, Text: text} }

// NewBool returns true or false.
func NewBool(b bool) *Value { return &Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// NewObject returns an object of these members.
func NewObject(members ...Member) *Value { return &Value{Kind: Object, Members: members} }

// NewArray returns a list of these items.
func NewArray(items ...*Value) *Value { return &Value{Kind: Array, Members: asMembers(items)} }

func asMembers(items []*Value) []Member {
	members := make([]Member, len(items))
	for i, item := range items {
		members[i].Value = item
	}
	return members
}

// WithMembers returns v with other members. Like every edit, it returns v itself
// when nothing differs, so comparing pointers tells whether anything changed.
func (v *Value) WithMembers(members []Member) *Value {
	if slices.Equal(v.Members, members) {
		return v
	}
	return &Value{Kind: v.Kind, Members: members, Origin: v.Origin, Edited: true}
}

// WithItems returns the list v with other items.
func (v *Value) WithItems(items []*Value) *Value { return v.WithMembers(asMembers(items)) }

// WithScalar returns a scalar that takes v's place in the input.
func (v *Value) WithScalar(kind Kind, text string) *Value {
	if v.Kind == kind && v.Text == text {
		return v
	}
	return &Value{Kind: kind, Text: text, Origin: v.Origin, Edited: true}
}

// With returns the object v with the key set. A new key follows the first of
// the after keys that v has, or else comes last.
func (v *Value) With(key string, value *Value, after ...string) *Value {
	members := slices.Clone(v.Members)
	if i := v.index(key); i >= 0 {
		members[i].Value = value
		return v.WithMembers(members)
	}
	at := len(members)
	if i := slices.IndexFunc(after, func(k string) bool { return v.index(k) >= 0 }); i >= 0 {
		at = v.index(after[i]) + 1
	}
	return v.WithMembers(slices.Insert(members, at, Member{key, value}))
}

// Without returns the object v without these keys.
func (v *Value) Without(keys ...string) *Value {
	return v.Map(func(key string, value *Value) *Value {
		if slices.Contains(keys, key) {
			return nil
		}
		return value
	})
}

// Map returns v with each member's value passed through edit. A nil result removes the member.
func (v *Value) Map(edit func(key string, value *Value) *Value) *Value {
	var members []Member // stays nil while nothing has changed
	for i, m := range v.Members {
		edited := edit(m.Key, m.Value)
		if members == nil && edited != m.Value {
			members = append(make([]Member, 0, len(v.Members)), v.Members[:i]...)
		}
		if members != nil && edited != nil {
			members = append(members, Member{m.Key, edited})
		}
	}
	if members == nil {
		return v
	}
	return v.WithMembers(members)
}

// Renamed returns the object v with one key changed in place.
func (v *Value) Renamed(from, to string) *Value {
	members := slices.Clone(v.Members)
	if i := v.index(from); i >= 0 {
		members[i].Key = to
	}
	return v.WithMembers(members)
}
