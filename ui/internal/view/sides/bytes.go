package sides

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A dump cuts protobuf bytes wherever either side starts something, so each byte is in exactly one row.
type dump struct {
	card      *analysis.Analysis
	readings  analysis.Readings
	data      []byte  // with its secrets blanked
	starts    []int32 // the offset of each row
	everyByte bool    // a row wraps, so that it shows all its bytes
}

// A run is the bytes of one row.
type run struct {
	*dump
	index int
}

// mostPrinted is the most bytes that a table prints in full, since a line holds only a few.
const mostPrinted = 4 << 20

// Bytes is the table of two readings of the same bytes. It opens on the byte at which a side gives up.
// For printing, each row shows all its bytes.
func Bytes(card *analysis.Analysis, readings analysis.Readings, printing bool) table.Table {
	d := &dump{card: card, readings: readings, data: blankSecrets(readings)}
	d.everyByte = printing && len(d.data) <= mostPrinted
	for _, reading := range readings {
		for _, span := range reading.Spans {
			d.starts = append(d.starts, span.Start)
		}
	}
	slices.Sort(d.starts)
	d.starts = slices.Compact(d.starts)

	origin := text.Plain("the input's bytes")
	if card.Card.Wire == nil {
		origin = text.Plain("as " + readings[0].Wire.Writer.Name + " writes it")
	}
	t := table.Table{
		Columns: []table.Column{
			{Title: origin, Share: 4},
			{Title: Headline(readings[0]), Share: 5},
			{Title: Headline(readings[1]), Share: 5},
		},
		Rows:        make([]table.Row, len(d.starts)),
		Locate:      func(path string) []int { return []int{d.rowOf(path)} },
		Next:        "next problem",
		DetailLines: 3,
	}
	for i := range t.Rows {
		t.Rows[i] = run{d, i}
	}
	if failure := d.failure(); failure != nil {
		t.Start = d.rowAt(failure.Offset)
		t.Legend = text.Muted("( ) never reached")
	}
	if printing && !d.everyByte {
		t.Legend = text.Muted(fmt.Sprintf("past %d MiB each row is cut; -o json has every byte", mostPrinted>>20))
	}
	return t
}

// failure returns the problem at which a side gives up, or nil. If both do, it is the second side's.
func (d *dump) failure() *model.Problem {
	return cmp.Or(d.readings[1].Failure(), d.readings[0].Failure())
}

// rowOf returns the row at which the value at a JSON Pointer starts or, if reading it fails, at which it does that.
// For a value without bytes it returns the row of the nearest ancestor that has some.
func (d *dump) rowOf(path string) int {
	n := d.readings[d.writer()].Root
	for deeper := true; deeper; {
		holds := func(child *model.Node) bool { return child.Form != model.Absent && model.Under(path, child.Path()) }
		i := slices.IndexFunc(n.Children, holds)
		if deeper = i >= 0; deeper {
			n = n.Children[i]
		}
	}
	failure := d.failure()
	if failure != nil && (n.Parent == nil || int(n.Offset) <= failure.Offset && failure.Offset < int(n.End)) {
		return d.rowAt(failure.Offset)
	}
	return d.rowAt(int(n.Offset))
}

// writer returns the side that wrote the bytes. If a third definition did, it returns the first.
func (d *dump) writer() int { return max(0, slices.Index(d.card.Pair[:], d.readings[0].Wire.Writer)) }

// ID is empty, since a row goes by its place.
func (run) ID() string { return "" }

// Children is nil, since the bytes are flat.
func (run) Children() []table.Row { return nil }

// Traits make ] stop at the first byte of anything that either side has trouble with.
func (r run) Traits() table.Traits {
	traits := table.Traits{Wraps: r.everyByte}
	for side := range r.readings {
		span := r.span(side)
		troubled := span.Role == model.Broken || isField(span) && span.Node.Problem != nil
		traits.Notable = traits.Notable || troubled && span.Start == r.starts[r.index]
		traits.Wraps = traits.Wraps || span.Role == model.Broken
	}
	return traits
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
func (d *dump) hex(start, end int) string {
	const cellsPerByte = 3 // two digits and a space
	spelled := fmt.Appendf(nil, "% x", d.data[start:end])
	for i, b := range d.readings[0].Wire.Bytes[start:end] {
		if b != d.data[start+i] {
			copy(spelled[cellsPerByte*i:], "**")
		}
	}
	return string(spelled)
}

// bounds returns the offsets between which the row's bytes lie.
func (r run) bounds() (start, end int) {
	if r.index+1 < len(r.starts) {
		return int(r.starts[r.index]), int(r.starts[r.index+1])
	}
	return int(r.starts[r.index]), len(r.data)
}

// rowAt returns the row that holds a byte.
func (d *dump) rowAt(offset int) int {
	row, exact := slices.BinarySearch(d.starts, int32(offset))
	if !exact {
		row--
	}
	return row
}

// span returns the span of one side in which the row lies. It may have started on an earlier row.
func (r run) span(side int) model.Span { return read.SpanAt(r.readings[side], int(r.starts[r.index])) }

func isField(span model.Span) bool { return span.Role == model.Whole || span.Role == model.Header }
