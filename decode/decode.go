// Package decode turns bytes into a card, reads a card under any definition, by
// name or by number, and turns a card back into bytes.
package decode

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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

// withinLimits returns the card, unless it is past a limit that applies to each card on its own.
func withinLimits(card *model.Card) (*model.Card, error) {
	if err := limitScopes(card); err != nil {
		return nil, err
	}
	if err := limitProblems(card); err != nil {
		return nil, err
	}
	return card, nil
}

func anyCard(data []byte, encoding Encoding, preferred []*schema.Definition) (*model.Card, error) {
	if len(data) > model.MaxInput {
		return nil, overLimit("the input is larger than the limit of %d MiB", model.MaxInput>>20)
	}
	if encoding == Binary {
		return binaryCard(data, preferred)
	}
	text, err := asUTF8(data)
	if err != nil {
		return nil, err
	}
	if encoding == Hex || encoding == Base64 {
		raw, err := unarmor(string(text), encoding)
		if err != nil {
			return nil, notACard(fmt.Sprintf("the input is not %s: %v", encoding, err), "")
		}
		return binaryCard(raw, preferred)
	}
	card, err := jsonCard(text)
	if err == nil {
		recordByteOrder(card, data)
	}
	if err == nil || encoding == JSON {
		return card, err
	}
	return binaryInstead(data, text, err, preferred)
}

// asUTF8 returns the input as UTF-8 without a byte order mark.
func asUTF8(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, notACard("the input is not text: "+err.Error(), "")
	}
	return text, nil
}

func recordByteOrder(card *model.Card, data []byte) {
	card.ByteOrderMark = byteOrderMark(data)
	card.BigEndian = bytes.HasPrefix(data, []byte("\xfe\xff"))
}

func byteOrderMark(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return "UTF-8"
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return "UTF-16"
	}
	return ""
}

// binaryInstead tries input that is not JSON as protobuf, and picks the error that helps.
func binaryInstead(data, text []byte, jsonErr error, preferred []*schema.Definition) (*model.Card, error) {
	if failure, ok := errors.AsType[*model.Error](jsonErr); ok && failure.Blame == model.BlameLimit {
		return nil, jsonErr
	}
	if len(bytes.TrimLeft(text, whitespace)) == 0 { // twelve newlines would pass for a name of ten
		return nil, jsonErr
	}
	// A binary card starts with a newline, and may go on with "{", so the first bytes prove nothing.
	printable := !bytes.ContainsFunc(text, func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\r\n", r) })
	meantAsText := printable || text[0] == '{' || text[0] == '<'
	card, err := binaryCard(data, preferred)
	if err != nil {
		if meantAsText {
			return nil, jsonErr
		}
		return nil, err
	}
	var failure *model.Problem
	for _, p := range card.Wire.Lost {
		if failure == nil && p.Kind == model.Fails {
			failure = p
		}
	}
	switch {
	case failure == nil && len(card.Doc.Members) > 0 && (!meantAsText || len(card.Wire.Lost) == 0):
		return card, nil
	case meantAsText:
		return nil, jsonErr
	case failure == nil:
		return nil, notACard("the input is not JSON, and as protobuf it holds no field of a card", showBytesHint)
	}
	return nil, notACard("the input is not JSON, and every definition rejects it as protobuf; at best "+failure.Message, showBytesHint)
}

const showBytesHint = "pass --input binary to see how far each definition gets"

func unarmor(text string, encoding Encoding) ([]byte, error) {
	if encoding == Hex {
		text = strings.NewReplacer("0x", "", `\x`, "", ":", "", ",", "").Replace(text)
		return hex.DecodeString(strings.Join(strings.Fields(text), ""))
	}
	text = strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text)
	return base64.RawStdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
}

func jsonCard(data []byte) (*model.Card, error) {
	text := model.NewText(string(data))
	doc, err := parse(data, text)
	if err != nil {
		return nil, err
	}
	return wholeCard(doc, text)
}

// wholeCard takes a whole JSON document for the card, as a client does.
func wholeCard(doc *model.Value, text *model.Text) (*model.Card, error) {
	card := &model.Card{Doc: doc, Text: text}
	if isRPCReply(doc) {
		if failure := doc.Get("error"); failure.Set() {
			return nil, faultAt(text, int(failure.Origin.KeyStart), "this is a JSON-RPC error, not a card: "+phrase.Shorten(failure.JSON(), 200), "")
		}
		if result := doc.Get("result"); result != nil {
			result.Origin.Parent = nil
			card.Doc = result
			card.Notes = append(card.Notes, `the card is the "result" of a JSON-RPC reply: paths start there, and only the card is ever written`)
		}
	}
	switch start := int(card.Doc.Origin.Start); card.Doc.Kind {
	case model.Object:
		card.Layout = model.LayoutOf(card.Doc)
		return card, nil
	case model.Array:
		return nil, faultAt(text, start, "this is a list of "+phrase.Count(len(card.Doc.Members), "value")+", and a card is one object",
			"take one card out of it, for example with jq '.[0]'")
	case model.String:
		return nil, faultAt(text, start, "this is a JSON string, and a card is an object", "if the card was encoded twice, unwrap it with jq -r .")
	default:
		return nil, faultAt(text, start, "this is "+card.Doc.Kind.String()+", and a card is a JSON object", "")
	}
}

func isRPCReply(doc *model.Value) bool { return doc.Get("jsonrpc") != nil && !model.ResemblesCard(doc) }

func notACard(message, hint string) error {
	return &model.Error{Message: message, Hint: hint, Blame: model.BlameInput}
}

func overLimit(format string, limit int) error {
	return &model.Error{Message: fmt.Sprintf(format, limit), Blame: model.BlameLimit}
}
