package decode

import (
	"errors"
	"strings"
	"unicode"

	"github.com/a2a-cardscope/cardscope/model"
)

// maxValues bounds the JSON values in a card, and in all of a YAML input.
// A rich skill in the dual layout takes about 27 values, and 10,000 of them must fit.
const maxValues = 400_000

// maxInputValues bounds the JSON values in an input. A card of 3 KB has about 150, and 10,000 of them must fit.
const maxInputValues = 2_000_000

// maxSiblings bounds the objects in one list or map, such as skills, interfaces and requirements.
const maxSiblings = 20_000

// maxHidden bounds the invisible characters that JSON allows unescaped.
// Output escapes each, which takes up to six times its bytes.
const maxHidden = 500_000

// withinLimits returns the card, unless it is past a limit that applies to each card on its own.
func withinLimits(card *model.Card) (*model.Card, error) {
	if err := limitScopes(card); err != nil {
		return nil, err
	}
	if err := limitProblems(card); err != nil {
		return nil, err
	}
	return card, nil
}

// limitSize refuses a value that is too large for one card.
func limitSize(v *model.Value) error {
	var size extent
	size.add(v, 0)
	switch {
	case v.Origin.End-v.Origin.Start > model.MaxInput:
		return model.OverLimit("the card is larger than the limit of %d MiB", model.MaxInput>>20)
	case size.values > maxValues:
		return model.OverLimit("the card holds more than the limit of %d JSON values", maxValues)
	case size.objects > model.MaxObjects:
		return objectsOverLimit()
	case size.bytes > model.MaxPaths:
		return model.PathsTooLong()
	}
	return nil
}

// add counts a value whose path has this many bytes, and everything in it. The bytes are those of the paths.
func (e *extent) add(v *model.Value, path int) {
	e.values++
	e.bytes = min(e.bytes+path, model.MaxPaths+1) // The sum could overflow 32 bits.
	if v.Kind == model.Object {
		e.objects++
	}
	for _, m := range v.Members {
		escapes := strings.Count(m.Key, "/") + strings.Count(m.Key, "~") // Each takes two bytes in a path.
		e.add(m.Value, path+len("/")+len(m.Key)+escapes)
	}
}

func tooManyHidden(data []byte) bool {
	if len(data) <= maxHidden {
		return false
	}
	count := 0
	for _, r := range string(data) {
		if isHidden(r) {
			count++
		}
	}
	return count > maxHidden
}

// isHidden reports whether a character is invisible, and yet allowed in a JSON string without an escape.
func isHidden(r rune) bool {
	const del = 0x7f
	return r >= del && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

func isOverLimit(err error) bool {
	failure, ok := errors.AsType[*model.Error](err)
	return ok && failure.Blame == model.BlameLimit
}

func objectsOverLimit() error {
	return model.OverLimit("the input holds more than the limit of %d objects", model.MaxObjects)
}

func hiddenOverLimit() error {
	return model.OverLimit("the input holds more than the limit of %d unescaped invisible characters", maxHidden)
}
