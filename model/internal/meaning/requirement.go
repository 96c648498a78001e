package meaning

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Need is one scheme that a requirement names.
type Need struct {
	Name   string
	Scopes *model.Value // always a list of strings
	At     *model.Value // what was written for it
}

// ScopeNames returns the scopes, sorted.
func (n Need) ScopeNames() []string {
	names := make([]string, len(n.Scopes.Members))
	for i, m := range n.Scopes.Members {
		names[i] = m.Value.Text
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A Spelling is how a requirement was written.
type Spelling uint8

// The spellings, from the most to the least regular.
const (
	Flat       Spelling = iota // {"x": ["read"]}
	Wrapped                    // {"schemes": {"x": {"list": ["read"]}}}
	BareScopes                 // {"schemes": {"x": ["read"]}}
	Odd                        // anything else that still has only one meaning
)

// A Requirement is schemes that must all be satisfied. With no needs it admits anyone.
type Requirement struct {
	Needs    []Need
	Extras   []model.Member // vendor keys beside "schemes"
	Spelling Spelling
	Value    *model.Value
}

// Alternatives are requirements of which a caller must meet one.
type Alternatives []Requirement

// Requirements reads "security" or "securityRequirements" in any shape that has
// one meaning. Otherwise it returns the value that cannot be understood.
func Requirements(list *model.Value, declared map[string]*model.Value) (all Alternatives, unreadable *model.Value) {
	items := list.Items()
	switch {
	case list.Empty():
		return nil, nil
	case list.Kind != model.Array:
		items = []*model.Value{list}
	}
	for _, item := range items {
		if !item.Set() {
			continue
		}
		r, unreadable := requirementOf(item, declared)
		// Outside a list, only declared names show that a requirement is meant at all.
		undeclared := func(n Need) bool { return declared[n.Name] == nil }
		if unreadable == nil && item == list && slices.ContainsFunc(r.Needs, undeclared) {
			unreadable = list
		}
		if unreadable != nil {
			return nil, unreadable
		}
		all = append(all, r)
	}
	return all, nil
}

// requirementOf reads one requirement, or returns the part of it that cannot be understood.
func requirementOf(v *model.Value, declared map[string]*model.Value) (r Requirement, unreadable *model.Value) {
	r.Value = v
	if v.Kind == model.String && v.Text != "" { // A bare name stands for that scheme without scopes.
		r.Needs = []Need{needWithoutScopes(v)}
		r.Spelling = Odd
		return r, nil
	}
	if v.Kind != model.Object {
		return r, v
	}
	wrapper := v.Get("schemes")
	if wrapper.Is(model.Object) {
		r.Spelling = Wrapped
	}
	for _, m := range v.Members {
		unreadable = r.addMember(m, wrapper, declared)
		if unreadable != nil {
			return r, unreadable
		}
	}
	r.mergeRepeats()
	return r, nil
}

func needWithoutScopes(name *model.Value) Need {
	return Need{Name: name.Text, Scopes: model.NewArray(), At: name}
}

// addMember reads one member of a requirement, which is a wrapper, a vendor's key or a scheme.
// wrapper is the value that most parsers take for "schemes", or nil.
func (r *Requirement) addMember(m model.Member, wrapper *model.Value, declared map[string]*model.Value) *model.Value {
	wrapped := wrapper.Is(model.Object)
	namesScheme := declared[m.Key] != nil
	switch {
	case m.Key == "schemes" && m.Value.Kind == model.Object:
		if m.Value != wrapper { // The key is repeated, so most parsers would miss these schemes.
			r.Spelling = Odd
		}
		return r.addWrapped(m.Value)
	case strings.EqualFold(m.Key, "schemes") && len(m.Value.Entries()) > 0 && !namesScheme: // Go ignores case.
		r.Spelling = Odd
		return r.addWrapped(m.Value)
	case m.Key == "schemes" && !namesScheme:
		return r.addNames(m.Value)
	case wrapped && m.Value.Kind != model.Array && !namesScheme:
		r.Extras = append(r.Extras, m)
		return nil
	}
	if wrapped || !IsStringList(m.Value) {
		r.Spelling = Odd
	}
	return r.add(m)
}

// isWrappedScopes reports whether scopes are written as 1.0 writes them: {"list": […]}, or {} for none.
func isWrappedScopes(v *model.Value) bool {
	if v.Kind != model.Object {
		return false
	}
	return len(v.Members) == 0 || len(v.Members) == 1 && IsStringList(v.Get("list"))
}

// addWrapped reads the schemes inside a "schemes" wrapper.
func (r *Requirement) addWrapped(schemes *model.Value) (unreadable *model.Value) {
	for _, m := range schemes.Members {
		switch {
		case IsStringList(m.Value):
			r.Spelling = max(r.Spelling, BareScopes)
		case !isWrappedScopes(m.Value):
			r.Spelling = Odd
		}
		if unreadable := r.add(m); unreadable != nil {
			return unreadable
		}
	}
	return nil
}

// addNames reads {"schemes": ["a", "b"]} as needing both, which is never the weaker reading.
func (r *Requirement) addNames(names *model.Value) (unreadable *model.Value) {
	if names.Set() && !IsStringList(names) {
		return names
	}
	r.Spelling = Odd
	for _, name := range names.Items() {
		r.Needs = append(r.Needs, needWithoutScopes(name))
	}
	return nil
}

// add reads one scheme with its scopes. Those may be a list, one string or nothing, bare or under one key.
func (r *Requirement) add(m model.Member) (unreadable *model.Value) {
	scopes := m.Value
	entries := scopes.Entries()
	if len(entries) == 1 && (strings.EqualFold(entries[0].Key, "list") || entries[0].Key == "scopes") {
		scopes = entries[0].Value
	}
	switch {
	case IsStringList(scopes):
	case scopes.Empty():
		scopes = model.NewArray()
	case scopes.Kind == model.String:
		scopes = model.NewArray(scopes)
	default:
		return m.Value
	}
	r.Needs = append(r.Needs, Need{Name: m.Key, Scopes: scopes, At: m.Value})
	return nil
}

// mergeRepeats gives a scheme that is named twice the scopes of both.
func (r *Requirement) mergeRepeats() {
	if len(r.Needs) < 2 {
		return
	}
	first := map[string]int{} // the index in merged of each scheme
	copied := map[int]bool{}  // the scopes at this index are a copy, and no longer the card's own list
	var merged []Need
	for _, need := range r.Needs {
		i, repeated := first[need.Name]
		if !repeated {
			first[need.Name] = len(merged)
			merged = append(merged, need)
			continue
		}
		r.Spelling = Odd
		if !copied[i] {
			merged[i].Scopes = model.NewArray(merged[i].Scopes.Items()...)
			copied[i] = true
		}
		merged[i].Scopes.Members = append(merged[i].Scopes.Members, need.Scopes.Members...)
	}
	r.Needs = merged
}

// IsStringList reports whether v is a list that holds only strings.
func IsStringList(v *model.Value) bool {
	notString := func(m model.Member) bool { return m.Value.Kind != model.String }
	return v.Is(model.Array) && !slices.ContainsFunc(v.Members, notString)
}

// Open reports whether a caller with no credentials gets in.
func (a Alternatives) Open() bool {
	return len(a) == 0 || slices.ContainsFunc(a, func(r Requirement) bool { return len(r.Needs) == 0 })
}

// Key is equal for requirements that mean the same.
func (r Requirement) Key() string {
	needs := make([]string, len(r.Needs))
	for i, need := range r.Needs {
		needs[i] = fmt.Sprintf("%q%q", need.Name, need.ScopeNames())
	}
	slices.Sort(needs)
	return strings.Join(needs, "&")
}

// Same reports whether two lists admit the same callers by the same alternatives.
func (a Alternatives) Same(other Alternatives) bool { return slices.Equal(a.keys(), other.keys()) }

func (a Alternatives) keys() []string {
	keys := make([]string, len(a))
	for i, r := range a {
		keys[i] = r.Key()
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// String returns the requirement in words: "key AND oauth with read".
func (r Requirement) String() string {
	if len(r.Needs) == 0 {
		return "nothing"
	}
	needs := make([]string, len(r.Needs))
	for i, need := range r.Needs {
		needs[i] = need.Name
		if scopes := need.ScopeNames(); len(scopes) > 0 {
			needs[i] += " with " + strings.Join(scopes, " ")
		}
	}
	return strings.Join(needs, " AND ")
}

// String returns the alternatives in words: "bearer, OR key AND oauth with read".
func (a Alternatives) String() string {
	if len(a) == 0 {
		return "none"
	}
	words := make([]string, len(a))
	for i, r := range a {
		words[i] = r.String()
	}
	const longest = 400
	return phrase.Shorten(strings.Join(words, ", OR "), longest)
}

// OmitsList reports whether the requirement writes "no scopes" as {}, which fewer clients read than {"list": []}.
func (r Requirement) OmitsList() bool {
	return r.Spelling == Wrapped && slices.ContainsFunc(r.Needs, func(need Need) bool { return need.At.Empty() })
}

// JSON returns the requirement in the form that most of a generation's clients read: wrapped for 1.0, else flat.
func (r Requirement) JSON(wrapped bool) *model.Value {
	proper := r.Spelling == Flat
	if wrapped {
		proper = r.Spelling == Wrapped && !r.OmitsList() || r.Spelling == Flat && len(r.Needs) == 0
	}
	if r.Value != nil && proper {
		return r.Value
	}
	entries := make([]model.Member, len(r.Needs))
	for i, need := range r.Needs {
		entries[i] = model.Member{Key: need.Name, Value: need.Scopes}
		if wrapped {
			entries[i].Value = model.NewObject(model.Member{Key: "list", Value: need.Scopes})
		}
	}
	members := entries
	if wrapped {
		members = append([]model.Member{{Key: "schemes", Value: model.NewObject(entries...)}}, r.Extras...)
	}
	if r.Value.Is(model.Object) {
		return r.Value.WithMembers(members)
	}
	return model.NewObject(members...)
}
