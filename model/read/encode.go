package read

import (
	"cmp"
	"slices"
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
	if reading.Message != writer.Card {
		wire.Root.Name = reading.Message.Name
	}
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
		if n.Field.Name == "kind" { // The place in the bytes says the same.
			continue
		}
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
