// Package read says what a definition makes of a card: by name from JSON, or by number from protobuf.
//
// The protobuf library stops at the first fault and gives no offsets. So json.go and wire.go are walks of our own,
// driven by the descriptors, and the tests compare both with that library. [Encode] and [ProtoJSON] write what a
// reading holds.
//
// Its names are not promised to other programs, which call decode.ReadJSON.
package read

import (
	"sort"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// JSON reads a card by name, as the definition's JSON clients do.
func JSON(card *model.Card, definition *schema.Definition) *model.Reading {
	r := jsonReader{newTree(definition, card.Root)}
	root := r.reading.Root
	root.Value = card.Doc
	root.Offset = card.Doc.Origin.Start
	root.End = card.Doc.Origin.End
	r.record(root, r.reading.Message)
	return r.finish()
}

// Wire reads a card's bytes by number. Its problems carry the paths that
// the writer gave the same bytes, since those are the card's own.
func Wire(wire *model.Wire, definition *schema.Definition) (*model.Reading, error) {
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

// Unknown reads bytes whose writer is not known, so that the definition which fits them best can be found.
func Unknown(wire *model.Wire, definition *schema.Definition) (*model.Reading, error) {
	return readWire(wire, definition, nil, model.MaxFields)
}
