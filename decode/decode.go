package decode

import (
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/capture"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An Encoding says how the input is written. The zero value means JSON, else binary.
type Encoding string

// The encodings.
const (
	JSON   Encoding = "json"
	Binary Encoding = "binary"
	Hex    Encoding = "hex"
	Base64 Encoding = "base64"
)

// Card decodes the input. Binary input is fitted to the preferred definitions
// first, then to the built-in ones. Every error is a [*model.Error].
func Card(data []byte, encoding Encoding, preferred ...*schema.Definition) (*model.Card, error) {
	card, err := anyCard(data, encoding, preferred)
	if err != nil {
		return nil, err
	}
	return withinLimits(card)
}

// anyCard decodes the input in the encoding that was named or, if none was, as JSON and then as protobuf.
func anyCard(data []byte, encoding Encoding, preferred []*schema.Definition) (*model.Card, error) {
	if len(data) > model.MaxInput {
		return nil, model.OverLimit("the input is larger than the limit of %d MiB", model.MaxInput>>20)
	}
	if encoding == Binary {
		return chosen(binaryCard(data, preferred))
	}
	text := model.DecodeText(data)
	if encoding == Hex || encoding == Base64 {
		undo := map[Encoding]func(string) ([]byte, error){Hex: capture.Hex, Base64: capture.Base64}[encoding]
		raw, err := undo(text.Content)
		if err != nil {
			return nil, notACard(fmt.Sprintf("the input is not %s: %v", encoding, err), "")
		}
		card, err := chosen(binaryCard(raw, preferred))
		if err == nil {
			card.Capture = slices.Insert(card.Capture, 0, string(encoding))
		}
		return card, err
	}
	card, err := jsonCard(text)
	if err == nil || encoding == JSON {
		return card, err
	}
	return binaryInstead(data, text.Content, err, preferred)
}

// binaryInstead tries input that is not JSON as protobuf. If that fails too, it returns the error that helps more.
// data is the input as it came, and text is the same as UTF-8. Of bytes that are only cut, it returns the card too.
func binaryInstead(data []byte, text string, jsonErr error, preferred []*schema.Definition) (*model.Card, error) {
	if isOverLimit(jsonErr) {
		return nil, jsonErr
	}
	if strings.TrimLeft(text, whitespace) == "" { // twelve newlines would pass for a name of ten
		return nil, jsonErr
	}
	// A binary card starts with a newline, and may go on with "{", so the first bytes prove nothing.
	meantAsText := !strings.ContainsFunc(text, isBinaryControl) || text[0] == '{' || text[0] == '<'
	card, err := binaryCard(data, preferred)
	if err != nil {
		if meantAsText {
			return nil, jsonErr
		}
		return nil, err
	}
	lost := card.Wire.Lost
	failure := slices.IndexFunc(lost, func(p *model.Problem) bool { return p.Kind == model.Fails })
	parses := failure < 0
	const hint = "pass --input binary to see how far each definition gets"
	switch {
	case parses && len(card.Doc.Members) > 0 && (!meantAsText || len(lost) == 0):
		return card, nil
	case meantAsText:
		return nil, jsonErr
	case parses:
		return nil, unrelated(notACard("the input is not JSON, and as protobuf it holds no field of a card", hint))
	}
	const rejected = "the input is not JSON, and every definition rejects it as protobuf; at best "
	damaged := &model.Error{Message: rejected + lost[failure].Message, Hint: hint, Blame: model.BlameInput}
	damaged.Unrelated = card.Evidence().Weight() == 0
	if card.Cut && card.Doc.Get("name") != nil {
		return card, damaged
	}
	return nil, damaged
}

// isBinaryControl reports whether a character is a control character that text files do not have.
func isBinaryControl(r rune) bool { return r < ' ' && !strings.ContainsRune(whitespace, r) }

func jsonCard(text *model.Text) (*model.Card, error) {
	doc, err := parse(text)
	if err != nil {
		return nil, err
	}
	return wholeCard(doc, text)
}

// wholeCard takes a whole JSON document for the card, as a client does. Of a JSON-RPC reply, it takes the result.
func wholeCard(doc *model.Value, text *model.Text) (*model.Card, error) {
	if traffic := wholeTraffic(doc, text); traffic != nil {
		return traffic, nil
	}
	card := &model.Card{Doc: doc, Text: text}
	if isRPCReply(doc) {
		if err := unwrapReply(card); err != nil {
			return nil, err
		}
	}
	if card.Doc.Kind != model.Object {
		return nil, notAnObject(card.Doc, text)
	}
	card.Layout = model.LayoutOf(card.Doc)
	return card, nil
}

// unwrapReply replaces a card's document, which is a JSON-RPC reply, with the result in it.
func unwrapReply(card *model.Card) error {
	const longestError = 200
	const note = `the card is the "result" of a JSON-RPC reply: paths start there, and only the card is ever written`
	if failure := card.Doc.Get("error"); failure.Set() {
		message := "this is a JSON-RPC error, not a card: " + phrase.Shorten(failure.JSON(), longestError)
		return faultAt(card.Text, int(failure.Origin.KeyStart), message, "")
	}
	if result := card.Doc.Get("result"); result != nil {
		result.Origin.Parent = nil // so that paths start at the card
		card.Doc = result
		card.Notes = append(card.Notes, note)
	}
	return nil
}

// notAnObject returns the error for a JSON value of another type that stands in the card's place.
func notAnObject(v *model.Value, text *model.Text) error {
	start := int(v.Origin.Start)
	switch v.Kind {
	case model.Array:
		message := "this is a list of " + phrase.Count(len(v.Members), "value") + ", and a card is one object"
		return faultAt(text, start, message, "take one card out of it, for example with jq '.[0]'")
	case model.String:
		const hint = "if the card was encoded twice, unwrap it with jq -r ."
		return faultAt(text, start, "this is a JSON string, and a card is an object", hint)
	}
	return faultAt(text, start, "this is "+v.Kind.String()+", and a card is a JSON object", "")
}

// isRPCReply reports whether a document is a JSON-RPC reply, and not a card with a stray "jsonrpc" key.
func isRPCReply(doc *model.Value) bool {
	return doc.Get("jsonrpc") != nil && !model.Weigh(doc, model.Unlabelled).IsCard()
}

// chosen takes bytes for a card because the caller has named their encoding.
func chosen(card *model.Card, err error) (*model.Card, error) {
	if err == nil {
		card.Label = model.Chosen
	}
	return card, err
}

// ReadJSON reads a card by name, as the definition's JSON clients do.
func ReadJSON(card *model.Card, definition *schema.Definition) *model.Reading {
	return read.JSON(card, definition)
}
