package convertscreen

import (
	"context"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A diffLine is one line of JSON: removed ('-'), added ('+'), or the same on both sides (' ').
type diffLine struct {
	sign  byte
	depth int
	text  string
}

func (l diffLine) draw() text.Line {
	drawn := string(l.sign) + " " + strings.Repeat("  ", l.depth) + l.text
	switch l.sign {
	case '-':
		return text.Bad(drawn)
	case '+':
		return text.Good(drawn)
	}
	return text.Muted(drawn)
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

// A match is a member on either side or both.
type match struct{ before, after *model.Member }

func (m match) same() bool {
	return m.before != nil && m.after != nil && m.before.Value.Equal(m.after.Value)
}

// align matches members in order: by key, or in a list by where each came from.
func align(before, after *model.Value) (matches []match) {
	type identity struct {
		key   string
		place int32
	}
	identify := func(m model.Member, index int) identity {
		switch {
		case before.Kind == model.Object:
			return identity{key: m.Key}
		case len(before.Members) == len(after.Members):
			return identity{place: int32(index)}
		case m.Value.FromInput():
			return identity{place: m.Value.Origin.Start}
		}
		return identity{key: m.Value.JSON()}
	}
	index := make(map[identity]int, len(before.Members))
	for i, m := range before.Members {
		index[identify(m, i)] = i
	}
	partners, taken, last := make([]int, len(after.Members)), make([]bool, len(before.Members)), -1
	for j, m := range after.Members {
		partners[j] = -1
		if i, found := index[identify(m, j)]; found && i > last {
			partners[j], taken[i], last = i, true, i
		}
	}
	next := 0
	removeUntil := func(end int) {
		for ; next < end && !taken[next]; next++ {
			matches = append(matches, match{before: &before.Members[next]})
		}
	}
	for j, i := range partners {
		removeUntil(len(taken))
		if i < 0 {
			matches = append(matches, match{after: &after.Members[j]})
		} else {
			matches, next = append(matches, match{&before.Members[i], &after.Members[j]}), i+1
		}
	}
	removeUntil(len(taken))
	return matches
}

func (d *differ) members(ctx context.Context, before, after *model.Value, depth int) {
	matches := align(before, after)
	same := make([]bool, len(matches))
	for i, m := range matches {
		same[i] = m.same()
	}
	skipped := 0
	for i, m := range matches {
		if ctx.Err() != nil {
			return
		}
		nearChange := i > 0 && !same[i-1] || i+1 < len(same) && !same[i+1]
		if same[i] && !nearChange {
			skipped++
			continue
		}
		d.skip(&skipped, depth)
		switch {
		case same[i]:
			d.add(' ', depth, label(after, m.after)+inline(m.after.Value, 60)+comma(after, m.after))
		case m.before != nil && m.after != nil && m.before.Value.Kind == m.after.Value.Kind && len(m.before.Value.Members) > 0 && len(m.after.Value.Members) > 0:
			opening, closing := m.after.Value.Brackets()
			d.add(' ', depth, label(after, m.after)+opening)
			d.members(ctx, m.before.Value, m.after.Value, depth+1)
			d.add(' ', depth, closing+comma(after, m.after))
		default:
			d.whole('-', before, m.before, depth)
			d.whole('+', after, m.after, depth)
		}
	}
	d.skip(&skipped, depth)
}

func (d *differ) add(sign byte, depth int, text string) {
	d.lines = append(d.lines, diffLine{sign, depth, text})
}

func (d *differ) skip(count *int, depth int) {
	if *count > 0 {
		d.add(' ', depth, "⋯")
	}
	*count = 0
}

func (d *differ) whole(sign byte, parent *model.Value, m *model.Member, depth int) {
	const short = 36
	if m == nil {
		return
	}
	if line := inline(m.Value, 2000); len(m.Value.Members) == 0 || len(line) <= short {
		d.add(sign, depth, label(parent, m)+line+comma(parent, m))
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
		d.lines[first] = diffLine{sign, depth, opening + " " + strings.Repeat("  ", d.lines[first].depth-depth-1) + d.lines[first].text}
	}
	d.lines[len(d.lines)-1].text += closing + comma(parent, m)
}

func comma(parent *model.Value, m *model.Member) string {
	if m == &parent.Members[len(parent.Members)-1] {
		return ""
	}
	return ","
}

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

// beside pairs the lines up for two columns. -1 is a gap.
func beside(lines []diffLine) (rows [][2]int) {
	waiting := 0 // the first row whose right side is still empty
	for i, line := range lines {
		switch {
		case line.sign == '-':
			rows = append(rows, [2]int{i, -1})
		case line.sign == ' ':
			rows, waiting = append(rows, [2]int{i, i}), len(rows)+1
		case waiting < len(rows):
			rows[waiting][1] = i
			waiting++
		default:
			rows, waiting = append(rows, [2]int{-1, i}), len(rows)+1
		}
	}
	return rows
}
