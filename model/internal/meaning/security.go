package meaning

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A RequirementList is what the card, or one skill, has under one generation's key.
type RequirementList struct {
	Generation   schema.Generation
	Key          string
	Value        *model.Value // nil if the key is missing
	Alternatives Alternatives
	Unreadable   *model.Value // the part that cannot be understood, if there is one
}

// Security is both requirement lists of the card, or of one skill: Old is "security", and Current is
// "securityRequirements".
type Security struct{ Old, Current RequirementList }

// SecurityOf reads the requirement lists of the card or of a skill. [Declared] gives the card's schemes.
func SecurityOf(owner *model.Value, declared map[string]*model.Value) Security {
	read := func(generation schema.Generation, key string) RequirementList {
		list := RequirementList{Generation: generation, Key: key, Value: Get(owner, key)}
		list.Alternatives, list.Unreadable = Requirements(list.Value, declared)
		return list
	}
	return Security{Old: read(schema.Gen03, "security"), Current: read(schema.Gen10, "securityRequirements")}
}

// Lists returns the list that a generation reads, and the one that it does not.
func (s Security) Lists(generation schema.Generation) (own, other RequirementList) {
	if generation == schema.Gen03 {
		return s.Old, s.Current
	}
	return s.Current, s.Old
}

// Meant returns the list that counts as the author's word. The 1.0 list wins unless it has no requirement.
func (s Security) Meant() RequirementList {
	if len(s.Current.Alternatives) == 0 && s.Current.Unreadable == nil && s.Old.Value != nil {
		return s.Old
	}
	return s.Current
}

// Unreadable returns the value that keeps anyone from knowing what is required, or nil.
// An unreadable 0.3 list does not do that beside a 1.0 list that asks for credentials.
func (s Security) Unreadable() *model.Value {
	if s.Current.Unreadable == nil && s.Current.Alternatives.Open() {
		return s.Old.Unreadable
	}
	return s.Current.Unreadable
}

// Contradictory reports whether the 1.0 list admits anyone while the 0.3 list asks for credentials.
// Letting the 1.0 list win would then open the agent up.
func (s Security) Contradictory() bool {
	return s.Meant().Alternatives.Open() && !s.Old.Alternatives.Open()
}
