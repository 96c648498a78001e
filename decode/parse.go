package decode

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
)

// A parser builds ordered documents. [maxInputValues] applies to all that one parser reads, taken together.
type parser struct {
	decoder jsontext.Decoder
	text    string
	base    int32          // the offset in text at which the decoder started
	pending []model.Member // of the containers that are still open
	count   int            // of values
}

// parse builds the ordered document of one card.
func parse(text *model.Text) (*model.Value, error) {
	doc, err := parseInput(text)
	if err != nil {
		return nil, err
	}
	return doc, limitSize(doc)
}

// parseInput builds an ordered document that may hold many cards.
func parseInput(text *model.Text) (*model.Value, error) {
	data := []byte(text.Content)
	if tooManyHidden(data) {
		return nil, hiddenOverLimit()
	}
	doc, err := new(parser).document(data, text.Content, 0)
	if err != nil {
		return nil, brokenJSON{Text: text}.explain(err)
	}
	return doc, nil
}

// A trailingError says that more text follows the JSON value that ends at this offset of the data.
type trailingError int

func (trailingError) Error() string { return "more text follows the JSON" }

// document reads the one JSON value in data, which holds the bytes of text from base on.
// A syntax error comes back raw, since wording it costs more than a search can spend on every string.
func (p *parser) document(data []byte, text string, base int) (*model.Value, error) {
	p.decoder.Reset(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
	p.text = text
	p.base = int32(base)
	p.pending = p.pending[:0]
	doc, err := p.value(1)
	if err != nil {
		return nil, err
	}
	if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, trailingError(int(doc.Origin.End) - base)
	}
	return doc, nil
}

// value reads the next value, with everything in it.
func (p *parser) value(depth int) (*model.Value, error) {
	p.count++
	if p.count > maxInputValues {
		return nil, model.OverLimit("the input holds more than the limit of %d JSON values", maxInputValues)
	}
	v := new(model.Value)
	switch p.decoder.PeekKind() {
	case '{':
		v.Kind = model.Object
		return v, p.container(v, depth)
	case '[':
		v.Kind = model.Array
		return v, p.container(v, depth)
	case '"':
		v.Kind = model.String
	case '0':
		v.Kind = model.Number
	case 't', 'f':
		v.Kind = model.Bool
	}
	var err error
	v.Text, v.Origin.Start, err = p.scalar()
	v.Origin.KeyStart = v.Origin.Start
	v.Origin.End = p.offset()
	return v, err
}

// offset returns how far the decoder has read, as an offset in the text.
func (p *parser) offset() int32 { return p.base + int32(p.decoder.InputOffset()) }

// scalar returns a slice of the input wherever it can, which saves a copy of every string.
func (p *parser) scalar() (text string, start int32, err error) {
	raw, err := p.decoder.ReadValue()
	if err != nil {
		return "", 0, err
	}
	start = p.offset() - int32(len(raw))
	text = p.text[start:p.offset()]
	switch {
	case raw[0] != '"':
		return text, start, nil
	case !strings.Contains(text, `\`):
		return text[1 : len(text)-1], start, nil
	}
	unquoted, err := jsontext.AppendUnquote(nil, raw)
	return string(unquoted), start, err
}

// container reads the members of an object or a list. They gather in pending, so that the container's own slice is
// allocated once, at its final size.
func (p *parser) container(v *model.Value, depth int) error {
	if depth > model.MaxDepth {
		return model.TooDeep()
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	v.Origin.Start = p.offset() - 1
	v.Origin.KeyStart = v.Origin.Start
	first := len(p.pending)
	objects := 0
	for next := p.decoder.PeekKind(); next != '}' && next != ']'; next = p.decoder.PeekKind() {
		member, err := p.member(v, depth)
		if err != nil {
			return err
		}
		if member.Value.Kind == model.Object {
			objects++
		}
		if objects > maxSiblings {
			return model.OverLimit("the input holds more than the limit of %d objects side by side", maxSiblings)
		}
		member.Value.Origin.Parent = v
		member.Value.Origin.Index = int32(len(p.pending) - first)
		p.pending = append(p.pending, member)
	}
	v.Members = slices.Clone(p.pending[first:])
	p.pending = p.pending[:first]
	_, err := p.decoder.ReadToken()
	v.Origin.End = p.offset()
	return err
}

// member reads one key and its value or, in a list, one item.
func (p *parser) member(parent *model.Value, depth int) (member model.Member, err error) {
	var keyStart int32
	if parent.Kind == model.Object {
		if member.Key, keyStart, err = p.scalar(); err != nil {
			return member, err
		}
	}
	member.Value, err = p.value(depth + 1)
	if err == nil && parent.Kind == model.Object {
		member.Value.Origin.KeyStart = keyStart
	}
	return member, err
}
