package decode

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

const (
	// maxProblems bounds what either default definition finds wrong in a card. A problem
	// costs several times what a sound value does, since it is worded, placed and printed.
	maxProblems = 60_000
	// mostRequired is the most required fields that an object below a card's top level can miss.
	mostRequired = 4
	usualFields  = 20
)

// limitProblems refuses a card that has more than [maxProblems].
// It reads the card only if a count that allocates nothing leaves room for doubt.
func limitProblems(card *model.Card) error {
	if problemsAtMost(card.Doc, nil) < maxProblems/2 { // a small card is spared building the definitions
		return nil
	}
	for _, definition := range schema.DefaultPair() {
		if problemsAtMost(card.Doc, definition.Card) <= maxProblems {
			continue
		}
		if len(ReadJSON(card, definition).Problems) > maxProblems {
			const message = "the card has more than the limit of %d missing, unknown, repeated or mistyped values"
			return model.OverLimit(message, maxProblems)
		}
	}
	return nil
}

// problemsAtMost returns a bound on the problems in a value that should be this message.
// Without a message, it takes everything in the value to be wrong.
func problemsAtMost(v *model.Value, message *schema.Message) (count int) {
	if message == nil || v.Kind != model.Object {
		if v.Kind == model.Object {
			count = mostRequired
		}
		for _, m := range v.Members {
			count += problemsAtMost(m.Value, nil)
		}
		return count + 1
	}
	seen := make([]*schema.Field, 0, usualFields)
	for _, m := range v.Members {
		field := message.ByKey(m.Key)
		if field == nil || slices.Contains(seen, field) {
			count += problemsAtMost(m.Value, nil)
			continue
		}
		seen = append(seen, field)
		count += fieldProblemsAtMost(m.Value, field)
	}
	for _, field := range message.Fields {
		if field.RequiredInJSON && !slices.Contains(seen, field) {
			count++
		}
	}
	return count
}

// fieldProblemsAtMost is [problemsAtMost] for the value of a field. It trusts only strings, messages and lists of them.
func fieldProblemsAtMost(v *model.Value, field *schema.Field) (count int) {
	element := func(v *model.Value) int {
		if field.Type == schema.String && v.Kind == model.String {
			return 0
		}
		return problemsAtMost(v, field.Message)
	}
	switch {
	case field.Shape == schema.List && v.Kind == model.Array:
		for _, m := range v.Members {
			count += element(m.Value)
		}
		return count
	case field.Shape == schema.List || field.Shape == schema.Map:
		return problemsAtMost(v, nil)
	}
	return element(v)
}
