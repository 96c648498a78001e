package meaning

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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

// Security is both requirement lists of the card, or of one skill.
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

// LegacyAuthentication is what the "authentication" key of 0.1 says. No 0.3 or 1.0 client reads that key.
type LegacyAuthentication struct {
	Value *model.Value // nil if the card has no such key
	// HTTP holds the names Bearer and Basic, which say enough to become schemes. Other holds names that do not.
	HTTP, Other []*model.Value
	// None holds what says that no credentials are needed: the names "none" and "public", and "required": false.
	None []*model.Value
	// Open is true if callers need no credentials. A list that has "none" beside a real scheme is not open.
	Open bool
}

// LegacyAuthenticationOf reads a card's "authentication" key.
func LegacyAuthenticationOf(doc *model.Value) LegacyAuthentication {
	value := doc.Get("authentication")
	legacy := LegacyAuthentication{Value: value}
	schemes := value.Get("schemes")
	names := schemes.Items()
	if !schemes.Empty() && schemes.Kind != model.Array {
		names = []*model.Value{schemes}
	}
	for _, name := range names {
		switch folded := phrase.Fold(name.Str()); {
		case namesNoScheme(name):
			legacy.None = append(legacy.None, name)
		case len(folded) == len(name.Str()) && (folded == "bearer" || folded == "basic"):
			legacy.HTTP = append(legacy.HTTP, name)
		default:
			legacy.Other = append(legacy.Other, name)
		}
	}
	for _, label := range []*model.Value{value, value.Get("type")} {
		if namesNoScheme(label) {
			legacy.None = append(legacy.None, label)
		} else if label.Str() != "" && len(legacy.HTTP) == 0 {
			legacy.Other = append(legacy.Other, label)
		}
	}
	saysNone := value.Empty() || schemes.Is(model.Array) || len(legacy.None) > 0
	legacy.Open = saysNone && len(legacy.HTTP)+len(legacy.Other) == 0
	if required := value.Get("required"); required.Is(model.Bool) && !required.True() {
		legacy.None = append(legacy.None, required)
		legacy.Open = true
	}
	return legacy
}

func namesNoScheme(name *model.Value) bool {
	return slices.Contains([]string{"none", "public"}, phrase.Fold(name.Str()))
}
