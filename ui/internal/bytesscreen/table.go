// Package bytesscreen is the Bytes screen: a card's protobuf bytes, and what each definition takes them for.
//
// Read table.go first. Each reading divides the bytes into spans, and a table has a row wherever a span of either
// reading starts. The file meaning.go says what a side takes a row for, and draw.go lays the rows out.
package bytesscreen

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A table cuts the bytes wherever either side starts something, so each byte is in exactly one row.
type table struct {
	readings  analysis.Readings
	data      []byte    // with its secrets blanked
	starts    []int32   // the offset of each row
	origin    text.Line // says where the bytes come from
	headlines [2]text.Line
}

// newTable returns the table of two readings of the same bytes. Encoded says that the input itself was JSON.
func newTable(readings analysis.Readings, encoded bool) *table {
	t := &table{
		readings: readings,
		data:     blankSecrets(readings),
		origin:   text.Plain("the input's bytes"),
	}
	if encoded {
		t.origin = text.Plain("encoded under " + readings[0].Wire.Writer.Name)
	}
	for side, reading := range readings {
		t.headlines[side] = analysis.Headline(reading)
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
	const long = 1 << 10
	original := readings[0].Wire.Bytes
	data := slices.Clone(model.UserCredentials.Blank(original))
	searched := map[[2]int32]bool{} // Both sides usually read a long value, and one search is enough.
	for _, reading := range readings {
		for _, span := range reading.Spans {
			start := max(span.Start, min(span.Body, span.End))
			if span.End-start > long {
				bounds := [2]int32{start, span.End}
				if searched[bounds] {
					continue
				}
				searched[bounds] = true
			}
			blanked := model.AllSecrets.Blank(original[start:span.End])
			for i, b := range blanked {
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
			copy(spelled[cellsPerByte*i:], "**")
		}
	}
	return string(spelled)
}

// bounds returns the offsets between which a row's bytes lie.
func (t *table) bounds(row int) (start, end int) {
	if row+1 < len(t.starts) {
		return int(t.starts[row]), int(t.starts[row+1])
	}
	return int(t.starts[row]), len(t.data)
}

// rowAt returns the row that holds a byte.
func (t *table) rowAt(offset int) int {
	row, exact := slices.BinarySearch(t.starts, int32(offset))
	if !exact {
		row--
	}
	return row
}

// span returns the span of one side in which a row lies. It may have started on an earlier row.
func (t *table) span(row, side int) model.Span {
	return read.SpanAt(t.readings[side], int(t.starts[row]))
}

// startsProblem reports whether a row holds the first byte of something that either side has trouble with.
func (t *table) startsProblem(row int) bool {
	for side := range t.readings {
		span := t.span(row, side)
		troubled := span.Role == model.Broken || isField(span) && span.Node.Problem != nil
		if troubled && span.Start == t.starts[row] {
			return true
		}
	}
	return false
}

func isField(span model.Span) bool { return span.Role == model.Whole || span.Role == model.Header }
