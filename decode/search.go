package decode

import (
	"errors"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/capture"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Found is one card of an input, or the reason why a value that looks like a card cannot be used.
type Found struct {
	Pointer string // "" for a card at the top
	Card    *model.Card
	Err     error
	// Link is the URL that an entry of a catalog gives for a card or for another catalog. Err is set with it.
	Link string
}

// Search returns the cards in an input, in their order. It reads what [Card] reads, and also JSON Lines, YAML and
// protobuf text format. It looks at any depth and in strings that hold JSON, but never inside a card. It takes off
// the layers of a capture. With the
// encoding [JSON], it reads only JSON and JSON Lines.
//
// Where it finds no card in an object, it returns that object, as [Card] would: its [model.Evidence] may still grow
// by a label. Every error is a [*model.Error].
func Search(data []byte, encoding Encoding, preferred ...*schema.Definition) ([]Found, error) {
	return search(data, encoding, nil, preferred)
}

// search looks for cards, or only at a pointer if one is wanted. Where it finds none, the input may be a capture.
func search(data []byte, encoding Encoding, wanted *string, preferred []*schema.Definition) ([]Found, error) {
	found, err := input{data: data, preferred: preferred, wanted: wanted}.search(encoding)
	isTooLarge := isOverLimit(err) || len(data) > model.MaxInput
	if soundness(found) == sound || encoding == JSON || wanted != nil || isTooLarge {
		return found, err
	}
	u := unwrapper{preferred: preferred}
	inside := u.open(capture.Part{Data: data}, nil, false)
	switch {
	case u.limit != nil:
		return nil, unreadable(u.limit, string(data))
	case soundness(inside) > soundness(found) && !isTemplate(string(data)):
		return numbered(inside), nil
	case u.miss != nil && err != nil && encoding == "" && !startsLikeYAML(string(data)):
		return nil, u.miss
	}
	return found, err
}

// search looks for cards in the input as it is.
func (in input) search(encoding Encoding) ([]Found, error) {
	if len(in.data) > model.MaxCollection || encoding != "" && encoding != JSON {
		return alone(anyCard(in.data, encoding, in.preferred))
	}
	in.source = model.DecodeText(in.data)
	doc, err := parseInput(in.source)
	switch {
	case err == nil:
		return in.searchJSON(doc)
	case isOverLimit(err):
		return nil, unreadable(err, in.source.Content)
	case isJSONLines(in.source.Content):
		return in.searchLines()
	case len(in.data) > model.MaxInput:
		err = model.OverLimit("the input is not valid JSON, and is larger than the limit of %d MiB", model.MaxInput>>20)
		fallthrough
	case encoding == JSON:
		return nil, unreadable(err, in.source.Content)
	}
	card, err := binaryInstead(in.data, in.source.Content, err, in.preferred)
	if err == nil || card != nil {
		return alone(card, nil)
	}
	if failure, ok := errors.AsType[*model.Error](err); ok && failure.Position.Line == 0 { // It is about the bytes.
		return nil, err
	}
	return in.searchText(err)
}

// An input is what [Search] was given.
type input struct {
	data      []byte
	source    *model.Text // the same as text
	preferred []*schema.Definition
	wanted    *string // the pointer that [Pick] was given
}

// alone returns a card that is the whole input as the result of a search.
func alone(card *model.Card, err error) ([]Found, error) {
	if err == nil {
		card, err = withinLimits(card)
	}
	if err != nil {
		return nil, err
	}
	return []Found{{Card: card}}, nil
}

// searchJSON returns the cards in a JSON document. If it has none inside it, the document itself is the card.
func (in input) searchJSON(doc *model.Value) ([]Found, error) {
	s := searcher{source: in.source, wanted: in.wanted, format: model.FormatJSON}
	if err := s.search(doc); err != nil {
		return nil, unreadable(err, in.source.Content)
	}
	isWhole := func(h hit) bool {
		return h.value == doc || h.value != nil && h.value == doc.Get("result") && isRPCReply(doc)
	}
	if len(s.hits) > 0 && !slices.ContainsFunc(s.hits, isWhole) {
		return s.results()
	}
	if err := limitSize(doc); err != nil {
		return nil, unreadable(err, in.source.Content)
	}
	card, err := wholeCard(doc, in.source)
	if err != nil && doc.Kind == model.Array {
		message := "this is a list of " + phrase.Count(len(doc.Members), "value") + ", and it holds no Agent Card"
		err = faultAt(in.source, int(doc.Origin.Start), message, model.CardHint)
	}
	if err != nil {
		return nil, unrelated(err)
	}
	return alone(card, nil)
}

// searchText reads text that is neither JSON nor protobuf bytes. If it is in no other format either, notJSON stands.
func (in input) searchText(notJSON error) ([]Found, error) {
	content := in.source.Content
	if startsWithAny(strings.TrimSpace(content), `1: "`, "1 {") {
		const hint = "give the bytes that protoc was given, in any form"
		return nil, notACard("this is the output of protoc --decode_raw, which does not keep the bytes", hint)
	}
	if mayBeProtoText(content) {
		card, err := in.protoTextCard()
		if err == nil || isOverLimit(err) || hasProtoTextBlock(content) && !isSourceCode(content) {
			return alone(card, err)
		}
	}
	if startsLikeYAML(content) || continuesLikeYAML(content) {
		return in.searchYAML(notJSON)
	}
	if isSourceCode(content) && mayHoldCard(content) {
		return nil, sourceCodeError()
	}
	if isPythonDict(content) {
		const message = "this is a Python dict, which has other quotes than JSON"
		return nil, unreadable(notACard(message, pythonDictHint), content)
	}
	return nil, unreadable(notJSON, content)
}
