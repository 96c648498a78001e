package convert

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// member is short for a [model.Member] literal.
func member(key string, value *model.Value) model.Member { return model.Member{Key: key, Value: value} }

// place is [model.Value.With], except that an equal value stays as it was written.
func place(object *model.Value, key string, value *model.Value, after ...string) *model.Value {
	if object.Get(key).Equal(value) {
		return object
	}
	return object.With(key, value, after...)
}

// inputOf returns v or, if a step built it, the first value of the input that it holds.
func inputOf(v *model.Value) *model.Value {
	if v == nil || v.FromInput() {
		return v
	}
	for _, m := range v.Members {
		if found := inputOf(m.Value); found != nil {
			return found
		}
	}
	return nil
}

// brief returns a value as JSON that is short enough for a note.
func brief(v *model.Value) string { return phrase.Shorten(v.JSON(), 80) }
