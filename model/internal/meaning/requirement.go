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

// Odd is anything else that still has one meaning.
const (
	Flat       Spelling = iota // {"x": ["read"]}
	Wrapped                    // {"schemes": {"x": {"list": ["read"]}}}
	BareScopes                 // {"schemes": {"x": ["read"]}}
	Odd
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
		if unreadable == nil && item == list && slices.ContainsFunc(r.Needs, func(n Need) bool { return declared[n.Name] == nil }) {
			unreadable = list
		}
		if unreadable != nil {
			return nil, unreadable
		}
		all = append(all, r)
	}
	return all, nil
}

func requirementOf(v *model.Value, declared map[string]*model.Value) (r Requirement, unreadable *model.Value) {
	r.Value = v
	if v.Kind == model.String && v.Text != "" {
		r.Needs, r.Spelling = []Need{{v.Text, model.NewArray(), v}}, Odd
		return r, nil
	}
	if v.Kind != model.Object {
		return r, v
	}
	wrapper := v.Get("schemes")
	wrapped := wrapper.Is(model.Object)
	if wrapped {
		r.Spelling = Wrapped
	}
	for _, m := range v.Members {
		switch {
		case m.Key == "schemes" && m.Value.Kind == model.Object:
			if m.Value != wrapper { // a repeated key: most parsers would miss these schemes
				r.Spelling = Odd
			}
			unreadable = r.addWrapped(m.Value)
		case strings.EqualFold(m.Key, "schemes") && len(m.Value.Entries()) > 0 && declared[m.Key] == nil: // Go ignores case
			r.Spelling = Odd
			unreadable = r.addWrapped(m.Value)
		case m.Key == "schemes" && declared["schemes"] == nil:
			unreadable = r.addNames(m.Value)
		case wrapped && m.Value.Kind != model.Array && declared[m.Key] == nil:
			r.Extras = append(r.Extras, m)
		default:
			if unreadable = r.add(m); wrapped || !IsStringList(m.Value) {
				r.Spelling = Odd
			}
		}
		if unreadable != nil {
			return r, unreadable
		}
	}
	r.mergeRepeats()
	return r, nil
}

func (r *Requirement) addWrapped(schemes *model.Value) (unreadable *model.Value) {
	for _, m := range schemes.Members {
		proper := m.Value.Kind == model.Object && (len(m.Value.Members) == 0 || len(m.Value.Members) == 1 && IsStringList(m.Value.Get("list")))
		switch {
		case IsStringList(m.Value):
			r.Spelling = max(r.Spelling, BareScopes)
		case !proper:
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
		r.Needs = append(r.Needs, Need{name.Text, model.NewArray(), name})
	}
	return nil
}

func (r *Requirement) add(m model.Member) (unreadable *model.Value) {
	scopes := m.Value
	if entries := scopes.Entries(); len(entries) == 1 && (strings.EqualFold(entries[0].Key, "list") || entries[0].Key == "scopes") {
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
	r.Needs = append(r.Needs, Need{m.Key, scopes, m.Value})
	return nil
}

// mergeRepeats gives a scheme that is named twice the scopes of both.
func (r *Requirement) mergeRepeats() {
	if len(r.Needs) < 2 {
		return
	}
	first, copied := map[string]int{}, map[int]bool{}
	var merged []Need
	for _, need := range r.Needs {
		i, repeated := first[need.Name]
		if !repeated {
			first[need.Name], merged = len(merged), append(merged, need)
			continue
		}
		r.Spelling = Odd
		if !copied[i] {
			merged[i].Scopes, copied[i] = model.NewArray(merged[i].Scopes.Items()...), true
		}
		merged[i].Scopes.Members = append(merged[i].Scopes.Members, need.Scopes.Members...) // this list is our own
	}
	r.Needs = merged
}

// IsStringList reports whether v is a list that holds only strings.
func IsStringList(v *model.Value) bool {
	return v.Is(model.Array) && !slices.ContainsFunc(v.Members, func(m model.Member) bool { return m.Value.Kind != model.String })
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
	return phrase.Shorten(strings.Join(words, ", OR "), 400)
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
