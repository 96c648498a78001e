// Package agentcard is where a Go program starts. Its examples show each common job from beginning to end, and it
// holds the two functions that would otherwise take several packages to put together.
//
// Every job takes or returns a [model.Card], which never changes once it is built:
//
//	load a file or a URL      load.Card(ctx, source, load.Options{})
//	load bytes                decode.Card(data, "")
//	read a value              card.Doc.Get("name").Str()
//	read as one release does  decode.ReadJSON(card, schema.Lookup("v1.0.1"))
//	check                     agentcard.Check(card, trail)
//	see what clients do       agentcard.Check(card, trail).SDKs
//	fix                       fix.Card(ctx, card, fix.Options{}), then fix.Bytes(result.Card)
//	convert                   convert.Card(card, convert.Options{Target: model.Layout10})
//	write JSON                decode.Print(card, plan.Doc)
//	write protobuf            agentcard.Protobuf(plan.Doc, schema.Gen10)
//
// An error about a card or its source is a [*model.Error]. Its text starts with the source, the line and the column,
// as far as they are known, and its Hint says what to do.
package agentcard

import (
	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Check returns a card's findings, and what each official client does with the card. It makes no request.
//
// The trail says how the card was fetched, as the result of load.Card has it, and is nil for a local card.
// To demand that certain clients are served, call [check.Report.Demanding] on the result.
func Check(card *model.Card, trail *model.Trail) *check.Report {
	return check.Card(check.Input{Card: card, Trail: trail})
}

// Protobuf encodes a document that is in the generation's layout, under the generation's latest definition.
// The document is a card's Doc, or that of a conversion's plan. Protobuf does not convert: the result's Lost lists
// every value that the bytes do not hold, with its path in the original input.
func Protobuf(doc *model.Value, generation schema.Generation) (*model.Wire, error) {
	if !doc.Is(model.Object) {
		return nil, &model.Error{Message: "there is no card to encode", Hint: "pass the Doc of a card or of a plan"}
	}
	reading := decode.ReadJSON(&model.Card{Doc: doc}, generation.Latest())
	wire, err := read.Encode(reading)
	if err != nil {
		return nil, err
	}
	// Bytes are returned only if they can be opened again. The limits on protobuf are not those on JSON.
	if _, err := decode.Card(wire.Bytes, decode.Binary); err != nil {
		return nil, &model.Error{
			Message: "the result could not be opened again: " + model.MessageOf(err),
			Hint:    "write it as JSON",
			Blame:   model.BlameCard,
		}
	}
	return wire, nil
}
