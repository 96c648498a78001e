package explain

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// describe gives a field's name and type, and says whether the field is required or deprecated.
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

// history returns a line for each definition. The two that are being compared stand out.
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
	title := text.Join(view.Number(change.Kind, number), text.Strong(" "+change.Message+" "+strconv.Itoa(number)))
	lines := []text.Line{title, text.Plain(change.String()), nil}
	lines = append(lines, e.history(func(d *schema.Definition) text.Line {
		m := d.Message(message)
		switch {
		case m.ByNumber(number) != nil:
			return describe(m.ByNumber(number))
		case m != nil && slices.Contains(m.Reserved, number):
			return text.Muted("reserved")
		}
		return text.Muted("unused")
	})...)
	return slices.Concat(lines, e.consequences(change), remark(change.Message, number))
}

// named follows one field's value through the definitions, wherever it went.
func (e explainer) named(f *schema.Field) []text.Line {
	lines := []text.Line{heading(f.FullName(), jsonKey(f)+" in JSON"), nil}
	lines = append(lines, e.history(func(d *schema.Definition) text.Line {
		here := d.Counterpart(f)
		switch {
		case here == nil:
			return text.Muted("absent")
		case here.Number == 0:
			return text.Plain("only in JSON, with no field number")
		default:
			return text.Join(text.Accent(fmt.Sprintf("%s %d ", here.Parent.Name, here.Number)), describe(here))
		}
	})...)
	var numbers []int // those that the field has in the pair; each gets a paragraph
	for _, d := range e.pair {
		own := d.Message(f.Parent.Name).ByKey(f.Name)
		if own == nil || own.Number == 0 || slices.Contains(numbers, own.Number) {
			continue
		}
		numbers = append(numbers, own.Number)
		change := e.pair.Change(f.Parent.Name, own.Number)
		lines = append(lines, nil, text.Plain(change.String()))
		lines = slices.Concat(lines, e.consequences(change), remark(change.Message, own.Number))
	}
	if numbers == nil {
		lines = append(lines, e.unnumbered(f)...)
	}
	return lines
}

// message lists a message's numbers on both sides.
func (e explainer) message(name string) []text.Line {
	m := e.messageNamed(name)
	if m == nil {
		return nil
	}
	const markWidth = 5
	var changes []schema.Change
	olderWidth := len(e.pair[0].Name)
	newerWidth := len(e.pair[1].Name)
	for _, number := range e.pair.Numbers(m.Name) {
		c := e.pair.Change(m.Name, number)
		changes = append(changes, c)
		olderWidth = max(olderWidth, len(nameOrDot(c.From)))
		newerWidth = max(newerWidth, len(nameOrDot(c.To)))
	}
	row := func(mark, older, newer, kind text.Line) text.Line {
		return text.Join(mark.Pad(markWidth), older.Pad(olderWidth+2), newer.Pad(newerWidth+2), kind)
	}
	titles := row(nil, text.Muted(e.pair[0].Name), text.Muted(e.pair[1].Name), nil)
	lines := []text.Line{text.Strong(m.Name), nil, titles}
	for _, c := range changes {
		older := text.Plain(nameOrDot(c.From))
		newer := text.Plain(nameOrDot(c.To))
		lines = append(lines, row(view.Number(c.Kind, c.Number), older, newer, text.Muted(string(c.Kind))))
	}
	return append(lines, nil, text.Muted("For one number: cardscope explain "+m.Name+".1"))
}

// nameOrDot returns a field's name, or a dot where a definition has no such field.
func nameOrDot(f *schema.Field) string {
	if f == nil {
		return "·"
	}
	return f.Name
}
