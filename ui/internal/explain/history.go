package explain

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

func describe(f *schema.Field) text.Line {
	kind := f.TypeName()
	if f.Required {
		kind += ", required"
	}
	if f.Deprecated {
		kind += ", deprecated"
	}
	return text.Join(text.Plain(f.Name), text.Muted(", "+kind))
}

// history has a line for each definition.
func (e explainer) history(in func(*schema.Definition) text.Line) (lines []text.Line) {
	for _, d := range e.all {
		name := text.Muted("  " + d.Name + " ")
		if slices.Contains(e.pair[:], d) {
			name = text.Strong("  " + d.Name + " ")
		}
		lines = append(lines, text.Join(name.Pad(13), in(d)))
	}
	return lines
}

// number follows one field number through the definitions.
func (e explainer) number(message string, number int) []text.Line {
	if number < 1 {
		return nil
	}
	change := e.pair.Change(message, number)
	lines := []text.Line{text.Join(fields.Mark(change.Kind, number), text.Strong(" "+change.Message+" "+strconv.Itoa(number))), text.Plain(change.String()), nil}
	lines = append(lines, e.history(func(d *schema.Definition) text.Line {
		switch m := d.Message(message); {
		case m.ByNumber(number) != nil:
			return describe(m.ByNumber(number))
		case m != nil && slices.Contains(m.Reserved, number):
			return text.Muted("reserved")
		}
		return text.Muted("unused")
	})...)
	return append(append(lines, e.consequences(change)...), remark(change.Message+"."+strconv.Itoa(number))...)
}

// named follows one field's value through the definitions, wherever it went.
func (e explainer) named(f *schema.Field) []text.Line {
	lines := []text.Line{text.Join(text.Strong(f.FullName()), text.Muted(` · "`+f.JSONName+`" in JSON`)), nil}
	lines = append(lines, e.history(func(d *schema.Definition) text.Line {
		switch here := d.Counterpart(f); {
		case here == nil:
			return text.Muted("absent")
		case here.Number == 0:
			return text.Plain("only in JSON, with no field number")
		default:
			return text.Join(text.Accent(fmt.Sprintf("%s %d ", here.Parent.Name, here.Number)), describe(here))
		}
	})...)
	var numbers []int
	for _, d := range e.pair {
		if own := d.Message(f.Parent.Name).ByKey(f.Name); own != nil && own.Number != 0 && !slices.Contains(numbers, own.Number) {
			numbers = append(numbers, own.Number)
			change := e.pair.Change(f.Parent.Name, own.Number)
			lines = append(append(lines, nil, text.Plain(change.String())), e.consequences(change)...)
			lines = append(lines, remark(change.Message+"."+strconv.Itoa(own.Number))...)
		}
	}
	if numbers == nil {
		lines = append(lines, e.unnumbered(f)...)
	}
	return lines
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
	return []text.Line{nil, labelled("JSON", json), labelled("Protobuf", protobuf), labelled("What to do", advice)}
}

// consequences says who is affected by a change, and what to do.
func (e explainer) consequences(c schema.Change) []text.Line {
	left, right := e.pair[0].Name, e.pair[1].Name
	key := func(f *schema.Field) string { return `"` + f.JSONName + `"` }
	var json, protobuf, advice string
	if c.From != nil {
		json, advice = right+" ignores "+key(c.From)+".", "nothing replaces it; converting reports the loss."
		switch to := c.MovedTo; {
		case to != nil && to.JSONName == c.From.JSONName && to.Parent.Role == c.From.Parent.Role:
			json, advice = "not affected: the key "+key(c.From)+" is the same.", "encode stored bytes again: cardscope convert --binary."
		case to != nil:
			json = "numbers do not matter there, but names do: " + right + " ignores " + key(c.From) + " and reads " + key(to) + " in " + to.Parent.Name + "."
			advice = "move the value with cardscope convert; --to dual serves both generations."
		}
	}
	switch c.Kind {
	case schema.Reused:
		protobuf = right + " " + collision(c.From, c.To) + "; " + left + " " + collision(c.To, c.From) + "."
		advice += " Never read one definition's bytes with the other."
	case schema.Renamed:
		json, protobuf = right+" ignores "+key(c.From)+", and "+left+" ignores "+key(c.To)+", both without an error.", "not affected: bytes hold no names."
		advice = "rename the key with cardscope convert; --to dual writes both."
	case schema.Moved, schema.Removed:
		protobuf = right + " drops the field as unknown, without an error."
	case schema.Optional:
		json, protobuf = "a value of false or \"\" now differs from no key at all.", "such a value is now written to the bytes, where it used to be left out."
		advice = "add or remove no explicit default after signing; see cardscope explain optional."
	case schema.Added:
		json, protobuf, advice = left+" ignores "+key(c.To)+".", left+" drops the field as unknown.", "set it if you need it."
		if c.To.Required {
			advice = "set it: " + right + " requires it."
		}
	default:
		return []text.Line{nil, labelled("Who is affected", "nobody, between "+left+" and "+right+".")}
	}
	return []text.Line{nil, labelled("JSON", json), labelled("Protobuf", protobuf), labelled("What to do", advice)}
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

// message lists a message's numbers on both sides.
func (e explainer) message(name string) []text.Line {
	m := e.messageNamed(name)
	if m == nil {
		return nil
	}
	lines := []text.Line{text.Strong(m.Name), nil, text.Join(text.Space(5), text.Muted(e.pair[0].Name).Pad(38), text.Muted(e.pair[1].Name))}
	for _, number := range e.pair.Numbers(m.Name) {
		c := e.pair.Change(m.Name, number)
		lines = append(lines, text.Join(fields.Mark(c.Kind, number), text.Space(1), text.Plain(nameOr(c.From)).Pad(38), text.Plain(nameOr(c.To)+" ").Pad(24), text.Muted(string(c.Kind))))
	}
	return append(lines, nil, text.Muted("For one number: cardscope explain "+m.Name+".1"))
}

func nameOr(f *schema.Field) string {
	if f == nil {
		return "·"
	}
	return f.Name
}
