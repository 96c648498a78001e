package decode

import (
	"cmp"
	"slices"
	"sort"
	"strconv"

	"google.golang.org/protobuf/proto"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Encode writes what a definition read from JSON as deterministic protobuf,
// and lists what protobuf cannot hold.
func Encode(reading *model.Reading) (*model.Wire, error) {
	message := messageOf(reading).Interface()
	data, err := proto.MarshalOptions{Deterministic: true, AllowPartial: true}.Marshal(message)
	if err != nil {
		return nil, err
	}
	writer := reading.Definition
	wire := &model.Wire{Bytes: data, End: len(data), Writer: writer, Fits: []*schema.Definition{writer}}
	lose := func(n *model.Node, why string) {
		wire.Lost = append(wire.Lost, &model.Problem{
			Kind:    model.Dropped,
			Cause:   model.NoPlace,
			Path:    n.Path(),
			Offset:  -1,
			Node:    n,
			Message: "not in the bytes: " + why,
		})
	}
	for _, p := range reading.Problems {
		if p.Kind != model.Missing {
			lose(p.Node, p.Message)
		}
	}
	for _, n := range reading.JSONOnly {
		if n.Field.Oneof {
			lose(n, writer.Name+" holds one flow in a scheme, and "+n.Key+" is a second")
		} else {
			lose(n, writer.Name+" has no field number for "+n.Key)
		}
	}
	eachRounded(reading.Root, func(n *model.Node) {
		lose(n, "a double cannot hold every digit of "+phrase.Shorten(n.Text, 40))
	})
	byPlace := func(a, b *model.Problem) int { return cmp.Compare(a.Node.Offset, b.Node.Offset) }
	slices.SortStableFunc(wire.Lost, byPlace)
	return wire, nil
}

// eachRounded visits the numbers in a Struct whose digits do not survive as a double.
func eachRounded(n *model.Node, visit func(*model.Node)) {
	if n.Problem != nil {
		return
	}
	if n.Kind == model.Number && n.Field == nil && losesDigits(n.Text) {
		visit(n)
	}
	for _, child := range n.Children {
		eachRounded(child, visit)
	}
}

// losesDigits reports whether a JSON number has other digits once it has been a double.
func losesDigits(number string) bool {
	rounded := strconv.FormatFloat(double(number), 'e', -1, 64)
	return model.Digits(number) != model.Digits(rounded)
}

// ReadWire reads a card's bytes by number. Its problems carry the paths that
// the writer gave the same bytes, since those are the card's own.
func ReadWire(wire *model.Wire, definition *schema.Definition) (*model.Reading, error) {
	// A JSON card may encode to more fields than binary input may hold. Some bound
	// must remain, since every two letters of a misread string can count as a field.
	const maxFields = 250_000
	reading, err := readWire(wire, definition, wire.Writer, maxFields)
	if err != nil {
		return nil, err
	}
	if definition != wire.Writer && len(reading.Problems) > 0 {
		written, err := readWire(wire, wire.Writer, nil, maxFields)
		if err != nil {
			return nil, err
		}
		for _, p := range reading.Problems {
			if span := SpanAt(written, int(p.Node.Offset)); p.Kind != model.Missing && span.Node != nil {
				p.Path = span.Node.Path()
			}
		}
	}
	// What never reached the bytes is lost to every reader.
	for _, p := range wire.Lost {
		if p.Cause == model.NoPlace {
			reading.Problems = append(reading.Problems, p)
			reading.Root.Worst = max(reading.Root.Worst, p.Kind)
		}
	}
	return reading, nil
}

// SpanAt returns the span of a wire reading that holds the byte, or the zero span.
func SpanAt(reading *model.Reading, offset int) model.Span {
	i := sort.Search(len(reading.Spans), func(i int) bool { return int(reading.Spans[i].End) > offset })
	if i == len(reading.Spans) {
		return model.Span{}
	}
	return reading.Spans[i]
}
