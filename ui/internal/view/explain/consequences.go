package explain

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// An impact says what a change to a field means in each encoding, and what the card's author should do.
type impact struct{ json, protobuf, advice string }

func (i impact) lines() []text.Line {
	return []text.Line{
		nil,
		labelled("JSON", i.json),
		labelled("Protobuf", i.protobuf),
		labelled("What to do", i.advice),
	}
}

// jsonKey returns a field's name in JSON, in quotes.
func jsonKey(f *schema.Field) string { return `"` + f.JSONName + `"` }

// consequences says who is affected by a change, and what to do.
func (e explainer) consequences(c schema.Change) []text.Line {
	older := e.pair[0].Name
	newer := e.pair[1].Name
	var i impact
	switch c.Kind {
	case schema.Reused:
		i = departure(c, newer)
		i.protobuf = newer + " " + collision(c.From, c.To) + "; " + older + " " + collision(c.To, c.From) + "."
		i.advice += " Never read one definition's bytes with the other definition."
	case schema.Moved, schema.Removed:
		i = departure(c, newer)
		i.protobuf = newer + " drops the field as unknown, without an error."
	case schema.Renamed:
		i.json = fmt.Sprintf("%s ignores %s, and %s ignores %s, both without an error.",
			newer, jsonKey(c.From), older, jsonKey(c.To))
		i.protobuf = "not affected: bytes hold no names."
		i.advice = "rename the key with cardscope convert; --to dual writes both keys."
		if c.From.JSONName == c.To.JSONName {
			i.json = "not affected: the key is the same."
		}
	case schema.Optional:
		i.json = `a value of false or "" now differs from no key at all.`
		i.protobuf = "such a value is now written to the bytes, where it used to be left out."
		i.advice = "do not add or remove an explicit default after signing; see cardscope explain optional."
	case schema.Added:
		i.json = older + " ignores " + jsonKey(c.To) + "."
		i.protobuf = older + " drops the field as unknown."
		i.advice = "set the field if you need it."
		if c.To.Required {
			i.advice = "set the field: " + newer + " requires it."
		}
	default:
		return []text.Line{nil, labelled("Who is affected", "nobody, between "+older+" and "+newer+".")}
	}
	if !e.root.IsCard() {
		i.advice = "build messages with the SDK's own types, and never read stored bytes with the other definition."
	}
	return i.lines()
}

// departure says what it means for JSON, and what to do, when a field has left its number in the newer definition.
func departure(c schema.Change, newer string) impact {
	to := c.MovedTo
	switch {
	case to == nil:
		return impact{
			json:   newer + " ignores " + jsonKey(c.From) + ".",
			advice: "nothing replaces the field, so cardscope convert reports its value as lost.",
		}
	case to.JSONName == c.From.JSONName && to.Parent.Role == c.From.Parent.Role:
		return impact{
			json:   "not affected: the key " + jsonKey(c.From) + " is the same.",
			advice: "encode stored bytes again, with cardscope convert --binary.",
		}
	}
	return impact{
		json: fmt.Sprintf("numbers do not matter there, but names do: %s ignores %s and reads %s in %s.",
			newer, jsonKey(c.From), jsonKey(to), to.Parent.Name),
		advice: "move the value with cardscope convert; --to dual serves both generations.",
	}
}

// unnumbered says who reads a field that has no number under its name in either definition of the pair.
func (e explainer) unnumbered(f *schema.Field) []text.Line {
	reads := func(generation schema.Generation) bool {
		return generation.Definition().Message(f.Parent.Name).ByKey(f.Name) != nil
	}
	json := "neither 0.3 nor 1.0 clients read it."
	advice := "do not rely on it."
	switch {
	case reads(schema.Gen03) && reads(schema.Gen10):
		json = "0.3 and 1.0 clients read it."
		advice = "set it if you need it."
	case reads(schema.Gen10):
		json = "1.0 clients read it, and 0.3 clients ignore it."
		advice = "rely on it only with 1.0 clients."
	case reads(schema.Gen03):
		json = "0.3 clients read it, and 1.0 clients ignore it."
		advice = "rely on it only with 0.3 clients."
	}
	protobuf := "neither " + e.pair[0].Name + " nor " + e.pair[1].Name + " has a number for a field of this name."
	return impact{json: json, protobuf: protobuf, advice: advice}.lines()
}

// collision says what a parser does when a number that it knows as one field was written as another.
func collision(written, read *schema.Field) string {
	switch {
	case (written.Type == schema.Bool) != (read.Type == schema.Bool):
		return "drops " + written.Name + ", whose wire type is wrong, without an error"
	case read.Message != nil:
		return "parses " + written.Name + " as " + read.Message.Name + ", and usually fails on the whole card"
	case written.Message != nil:
		return "takes the raw bytes of " + written.Name + " for " + read.Name + ", or fails if they are not UTF-8"
	}
	return "misreads " + written.Name + " as " + read.Name + ", without an error"
}
