package meaning

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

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
		legacy.addName(name)
	}
	// Some cards have a single word in the place of the object, or under "type".
	for _, label := range []*model.Value{value, value.Get("type")} {
		if namesNoScheme(label) {
			legacy.None = append(legacy.None, label)
		} else if label.Str() != "" && len(legacy.HTTP) == 0 {
			legacy.Other = append(legacy.Other, label)
		}
	}
	saysNone := value.Empty() || schemes.Is(model.Array) || len(legacy.None) > 0
	legacy.Open = saysNone && len(legacy.HTTP)+len(legacy.Other) == 0
	required := value.Get("required")
	if required.Is(model.Bool) && !required.True() {
		legacy.None = append(legacy.None, required)
		legacy.Open = true
	}
	return legacy
}

// addName puts one entry of "schemes" in the list where it belongs.
func (l *LegacyAuthentication) addName(name *model.Value) {
	folded := phrase.Fold(name.Str())
	isPlainWord := len(folded) == len(name.Str())
	switch {
	case namesNoScheme(name):
		l.None = append(l.None, name)
	case isPlainWord && (folded == "bearer" || folded == "basic"):
		l.HTTP = append(l.HTTP, name)
	default:
		l.Other = append(l.Other, name)
	}
}

func namesNoScheme(name *model.Value) bool {
	return slices.Contains([]string{"none", "public"}, phrase.Fold(name.Str()))
}
