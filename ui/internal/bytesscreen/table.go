// Package bytesscreen is the Bytes screen: a card's protobuf bytes, and what each definition takes them for.
package bytesscreen

import (
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A table cuts the bytes wherever either side starts something, so each byte is in exactly one row.
type table struct {
	readings  analysis.Readings
	data      []byte // with its secrets blanked
	starts    []int32
	origin    text.Line
	headlines [2]text.Line
}

func newTable(readings analysis.Readings, encoded bool) *table {
	wire := readings[0].Wire
	t := &table{readings: readings, data: blankSecrets(readings), origin: text.Plain("the input's bytes")}
	if encoded {
		t.origin = text.Plain("encoded under " + wire.Writer.Name)
	}
	for i, reading := range readings {
		t.headlines[i] = analysis.Headline(reading)
		for _, span := range reading.Spans {
			t.starts = append(t.starts, span.Start)
		}
	}
	slices.Sort(t.starts)
	t.starts = slices.Compact(t.starts)
	return t
}

// blankSecrets returns the bytes without their secrets. URLs are looked for
// in one value at a time, since nothing in the bytes marks where a URL ends.
func blankSecrets(readings analysis.Readings) []byte {
	original := readings[0].Wire.Bytes
	data := slices.Clone(model.UserCredentials.Blank(original))
	const long = 1 << 10
	searched := map[[2]int32]bool{} // the long values, which both sides usually read
	for _, reading := range readings {
		for _, span := range reading.Spans {
			start := max(span.Start, min(span.Body, span.End))
			if bounds := [2]int32{start, span.End}; span.End-start > long {
				if searched[bounds] {
					continue
				}
				searched[bounds] = true
			}
			for i, b := range model.AllSecrets.Blank(original[start:span.End]) {
				if b == '*' {
					data[int(start)+i] = b
				}
			}
		}
	}
	return data
}

// hex spells some of the bytes, with "**" for each byte of a secret.
func (t *table) hex(start, end int) string {
	spelled := fmt.Appendf(nil, "% x", t.data[start:end])
	for i, b := range t.readings[0].Wire.Bytes[start:end] {
		if b != t.data[start+i] {
			copy(spelled[3*i:], "**")
		}
	}
	return string(spelled)
}

func (t *table) bounds(row int) (start, end int) {
	if row+1 < len(t.starts) {
		return int(t.starts[row]), int(t.starts[row+1])
	}
	return int(t.starts[row]), len(t.data)
}

func (t *table) rowAt(offset int) int {
	row, exact := slices.BinarySearch(t.starts, int32(offset))
	if !exact {
		row--
	}
	return row
}

func (t *table) span(row, side int) model.Span {
	return decode.SpanAt(t.readings[side], int(t.starts[row]))
}

// columns are the widths of the offset, the bytes and each side.
type columns struct{ offset, hex, side int }

func (t *table) columnsFor(width int) columns {
	c := columns{offset: max(4, len(strconv.Itoa(len(t.data)))), hex: min(max(width/5, 17), 50)}
	c.side = (width - c.offset - c.hex - 7) / 2
	return c
}

var bar = text.Muted("│")

func (c columns) rule(origin text.Line, titles [2]text.Line, joint string) text.Line {
	return text.Join(text.Rule(origin, c.offset+c.hex+4), text.Muted(joint), analysis.Rule(titles[0], c.side), text.Muted(joint), analysis.Rule(titles[1], c.side+1))
}

// bytes draws a row's offset and as many of its bytes as fit, and returns how many those are.
func (t *table) bytes(row, from int, c columns, whole bool) (line text.Line, shown int) {
	_, end := t.bounds(row)
	indent := min(int(max(t.span(row, 0).Depth, t.span(row, 1).Depth)), c.hex/6)
	shown = min(end-from, max(1, (c.hex-indent)/3))
	hex := text.Plain(t.hex(from, from+shown))
	switch b := t.data[from]; {
	case from+shown < end && !whole:
		hex = text.Join(hex, text.Muted("…"))
	case end-from == 1 && b > ' ' && b < 0x7f:
		hex = text.Join(hex, text.Accent("  "+string(rune(b))))
	}
	return text.Join(text.Muted(strconv.Itoa(from)).Right(c.offset), text.Space(2+indent), hex).Fit(c.offset + c.hex + 3), shown
}

func (t *table) sides(row int, c columns) text.Line {
	return text.Join(bar, t.cell(row, 0).Fit(c.side), bar, t.cell(row, 1).Clip(c.side+1))
}

func (t *table) cell(row, side int) text.Line {
	return text.Join(text.Space(1+min(int(t.span(row, side).Depth), 8)), t.meaning(row, side))
}

// meaning says what a side takes a row's bytes for.
func (t *table) meaning(row, side int) text.Line {
	span := t.span(row, side)
	start, end := t.bounds(row)
	n := span.Node
	var line text.Line
	switch {
	case span.Role == model.Whole && start == int(span.Body) && start > int(span.Start):
		line = text.Plain("  " + scalar(n))
	case start > int(span.Start):
		return text.Muted("  ⋮")
	case span.Role == model.Frame && start == 0:
		return text.Muted("gRPC frame: flag and length")
	case span.Role == model.Frame:
		return text.Muted("after the frame")
	case span.Role == model.Broken:
		return text.Bad("✗ " + n.Text)
	case span.Role == model.Skipped:
		return text.Muted("never read")
	case span.Role == model.StrayTag:
		line = text.Warn("tag: " + decode.DescribeTag(t.data[start:]))
	case span.Role == model.StrayValue:
		line = text.Warn("value " + scalar(n) + ", skipped")
	case span.Role == model.MapKey:
		line = text.Join(text.Muted("key "), text.Plain(phrase.Quote(n.Key)))
	case span.Role == model.Whole && end == int(span.End):
		line = text.Join(label(n), text.Plain(" "+scalar(n)))
	case span.Role == model.Whole:
		line = text.Join(label(n), text.Muted(", "+phrase.Count(int(span.End-span.Body), "byte")))
	default:
		line = label(n)
	}
	if span.Unreached {
		return text.Muted("(" + line.String() + ")")
	}
	return line
}

func label(n *model.Node) text.Line {
	number := strconv.Itoa(int(n.Number))
	if n.Field == nil {
		return text.Warn(number + " dropped")
	}
	name := n.Field.Name
	if n.Parent.Form == model.List {
		name += "[" + strconv.Itoa(int(n.Index)) + "]"
	}
	switch p := n.Problem; {
	case p == nil:
		return text.Join(text.Accent(number+" "), text.Plain(name))
	case p.Kind == model.Dropped:
		return text.Warn(number + " " + name + ", overwritten")
	}
	return text.Bad("≠ " + number + " " + name)
}

func scalar(n *model.Node) string {
	if n.Kind == model.String {
		return `"` + phrase.Shorten(n.Text, 300) + `"`
	}
	return n.Text
}

// dump shows a row's bytes in hex and as text, up to a limit.
func (t *table) dump(row, most int) (lines []text.Line) {
	const perLine = 16
	start, end := t.bounds(row)
	for at := start; at < min(end, start+most); at += perLine {
		chunk := t.data[at:min(end, at+perLine)]
		var letters strings.Builder
		for _, b := range chunk {
			if b < ' ' || b > '~' {
				b = '.'
			}
			letters.WriteByte(b)
		}
		hex := text.Plain("  " + t.hex(at, at+len(chunk))).Pad(3*perLine + 3)
		lines = append(lines, text.Join(text.Muted(strconv.Itoa(at)).Right(6), hex, text.Muted(letters.String())))
	}
	return lines
}

// mostPrinted is the most bytes that [Table] draws in full, since a line holds only a few.
const mostPrinted = 4 << 20

// Table draws every byte, for printing. Encoded says that the input itself was JSON.
// Past [mostPrinted] it gives each row one line, and says so.
func Table(readings analysis.Readings, encoded bool, width int) iter.Seq[text.Line] {
	t := newTable(readings, encoded)
	c := t.columnsFor(max(width, 80))
	whole := len(t.data) <= mostPrinted
	return func(yield func(text.Line) bool) {
		if !yield(c.rule(t.origin, t.headlines, "┬")) {
			return
		}
		for row := range t.starts {
			sides := t.sides(row, c)
			for at, end := t.bounds(row); at < end; {
				line, shown := t.bytes(row, at, c, whole)
				if !yield(text.Join(text.Space(1), line, sides)) {
					return
				}
				if !whole {
					break
				}
				at, sides = at+shown, text.Join(bar, text.Space(c.side), bar)
			}
		}
		if yield(c.rule(nil, [2]text.Line{}, "┴")) && yield(text.Join(text.Space(1), legend())) && !whole {
			yield(text.Muted(fmt.Sprintf(" Past %d MiB, each row is cut to one line. With -o json you get every byte.", mostPrinted>>20)))
		}
	}
}

func legend() text.Line {
	return text.Join(text.Bad("≠"), text.Muted(" misread  "), text.Bad("✗"), text.Muted(" gives up  ( ) would have been read"))
}
