package convertscreen

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// The signs that start the lines of a diff.
const (
	removed   = '-'
	added     = '+'
	unchanged = ' '
)

// A diffLine is one line of JSON in a diff. Its text is in three parts, so that a value can have a colour of its own.
type diffLine struct {
	sign  byte
	depth int

	start string     // any key and opening brackets
	value string     // a whole value, or "" if the line only opens or closes one
	end   string     // any closing brackets and comma
	kind  model.Kind // of the value
}

// String returns the line's JSON, without its sign and indentation.
func (l diffLine) String() string { return l.start + l.value + l.end }

// valueTones colours the values whose tones cannot be taken for those of a removed or an added line.
// A string is left out, because the tone of a string is a green, and so would make its line look added.
var valueTones = map[model.Kind]theme.Tone{
	model.Number: theme.JSONNumber,
	model.Bool:   theme.JSONLiteral,
	model.Null:   theme.JSONLiteral,
}

// draw colours the line by its sign. Outside a removed line, a number, true, false or null has its type's colour.
func (l diffLine) draw() text.Line {
	tone := theme.Muted
	switch l.sign {
	case removed:
		tone = theme.Bad
	case added:
		tone = theme.Good
	}
	margin := string(l.sign) + " " + strings.Repeat("  ", l.depth)
	valueTone, coloured := valueTones[l.kind]
	if !coloured || l.value == "" || l.sign == removed {
		return text.In(tone, margin+l.String())
	}
	return text.Join(text.In(tone, margin+l.start), text.In(valueTone, l.value), text.In(tone, l.end))
}

// widestLines returns the width of the widest line with each sign. It counts characters, and so takes a wide character
// for one cell: that is near enough to choose a layout, and much faster than drawing each line.
func widestLines(lines []diffLine) map[byte]int {
	widest := map[byte]int{}
	for _, line := range lines {
		width := len("+ ") + 2*line.depth + utf8.RuneCountInString(line.String())
		widest[line.sign] = max(widest[line.sign], width)
	}
	return widest
}

// A differ compares documents by structure, so a value that only moved down the page is no change.
type differ struct{ lines []diffLine }

// diff returns the lines that tell two documents apart. They are incomplete if the context has ended.
func diff(ctx context.Context, before, after *model.Value) []diffLine {
	var d differ
	if before != after {
		d.members(ctx, before, after, 0)
	}
	return d.lines
}

// members adds the lines for the members of two objects or two lists.
// Of the members that are the same on both sides, it shows only those next to a change.
func (d *differ) members(ctx context.Context, before, after *model.Value, depth int) {
	const longestContext = 60
	matches := align(before, after)
	same := make([]bool, len(matches))
	for i, m := range matches {
		same[i] = m.same()
	}
	skipping := false
	for i, m := range matches {
		if ctx.Err() != nil {
			return
		}
		followsChange := i > 0 && !same[i-1]
		precedesChange := i+1 < len(same) && !same[i+1]
		if same[i] && !followsChange && !precedesChange {
			if !skipping {
				d.add(unchanged, depth, "⋯")
			}
			skipping = true
			continue
		}
		skipping = false
		switch {
		case same[i]:
			d.addMember(unchanged, depth, after, m.after, inline(m.after.Value, longestContext))
		case m.nested():
			opening, closing := m.after.Value.Brackets()
			d.add(unchanged, depth, label(after, m.after)+opening)
			d.members(ctx, m.before.Value, m.after.Value, depth+1)
			d.add(unchanged, depth, closing+comma(after, m.after))
		default:
			d.whole(removed, before, m.before, depth)
			d.whole(added, after, m.after, depth)
		}
	}
}

// add adds a line that holds no value of its own.
func (d *differ) add(sign byte, depth int, json string) {
	d.lines = append(d.lines, diffLine{sign: sign, depth: depth, start: json})
}

// addMember adds a line that holds a whole member, whose value has been written on one line.
func (d *differ) addMember(sign byte, depth int, parent *model.Value, m *model.Member, value string) {
	d.lines = append(d.lines, diffLine{
		sign:  sign,
		depth: depth,
		start: label(parent, m),
		value: value,
		end:   comma(parent, m),
		kind:  m.Value.Kind,
	})
}

// whole adds all the lines of a member that was removed or added. It adds nothing for a nil member.
func (d *differ) whole(sign byte, parent *model.Value, m *model.Member, depth int) {
	const shortContainer, longestValue = 36, 2000
	if m == nil {
		return
	}
	value := inline(m.Value, longestValue)
	if len(m.Value.Members) == 0 || len(value) <= shortContainer {
		d.addMember(sign, depth, parent, m, value)
		return
	}
	// Brackets get no lines of their own where that can be helped: before and after should fit one screen.
	opening, closing := m.Value.Brackets()
	first := len(d.lines)
	if parent.Kind == model.Object {
		d.add(sign, depth, label(parent, m)+opening)
	}
	for i := range m.Value.Members {
		d.whole(sign, m.Value, &m.Value.Members[i], depth+1)
	}
	if parent.Kind == model.Array {
		line := &d.lines[first] // The opening bracket takes the place of one level of this line's indentation.
		line.start = opening + " " + strings.Repeat("  ", line.depth-depth-1) + line.start
		line.depth = depth
	}
	d.lines[len(d.lines)-1].end += closing + comma(parent, m)
}

// comma returns the comma that follows a member, or "" after the last one.
func comma(parent *model.Value, m *model.Member) string {
	if m == &parent.Members[len(parent.Members)-1] {
		return ""
	}
	return ","
}

// label returns a member's key and colon, or "" for an item of a list.
func label(parent *model.Value, m *model.Member) string {
	if parent.Kind == model.Array {
		return ""
	}
	return string(model.AppendQuoted(nil, phrase.Shorten(m.Key, 200))) + ": "
}

// inline writes a value on one line, and gives up after about this many bytes.
func inline(v *model.Value, most int) string {
	switch v.Kind {
	case model.String:
		return string(model.AppendQuoted(nil, phrase.Shorten(v.Text, max(most, 8))))
	case model.Array, model.Object:
		line, closing := v.Brackets()
		for i := range v.Members {
			if i > 0 {
				line += ", "
			}
			if len(line) > min(most, 80) {
				return line + "…" + closing
			}
			line += label(v, &v.Members[i]) + inline(v.Members[i].Value, most-len(line))
		}
		return line + closing
	}
	return phrase.Shorten(v.Text, most)
}
