package decode

import (
	"bytes"
	"errors"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
)

// maxValues bounds the JSON values in an input.
// A rich skill in the dual layout takes about 27 values, and 10,000 of them must fit.
const maxValues = 400_000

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

// tooManyValues counts before anything is built, so that a refusal costs no memory.
func tooManyValues(data []byte) bool {
	if len(data) < 2*maxValues { // a value and its separator take at least two bytes
		return false
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
	for values := 0; values <= maxValues; {
		token, err := decoder.ReadToken()
		if err != nil {
			return false
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		isKey := container == '{' && length%2 == 1
		if !isKey && token.Kind() != '}' && token.Kind() != ']' {
			values++
		}
	}
	return true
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

func valuesOverLimit() error {
	return model.OverLimit("the input holds more than the limit of %d JSON values", maxValues)
}

func objectsOverLimit() error {
	return model.OverLimit("the input holds more than the limit of %d objects", model.MaxObjects)
}

func hiddenOverLimit() error {
	return model.OverLimit("the input holds more than the limit of %d unescaped invisible characters", maxHidden)
}
