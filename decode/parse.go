package decode

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
)

// maxValues is the limit in force, below the ceiling of [model.MaxValues].
// A rich skill in the dual layout takes about 27 values, and 10,000 of them must fit.
const maxValues = 400_000

// maxSiblings bounds the objects in one list or map, such as skills, interfaces and requirements.
const maxSiblings = 20_000

// maxPaths is the limit in force, below the ceiling of [model.MaxPaths].
const maxPaths = 24 << 20

// A parser builds ordered documents. The limits apply to all that one parser reads, taken together.
type parser struct {
	decoder jsontext.Decoder
	text    string
	base    int32          // the offset in text at which the decoder started
	pending []model.Member // of the containers that are still open
	values  slab[model.Value]
	count   int // of values
	objects int
	paths   int // the bytes in the paths of the values so far
}

func newDecoder(data []byte) *jsontext.Decoder {
	return jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
}

// parse builds the ordered document. data and text hold the same bytes.
func parse(data []byte, text *model.Text) (*model.Value, error) {
	if tooManyValues(data) {
		return nil, valuesOverLimit()
	}
	if tooManyHidden(data) {
		return nil, hiddenOverLimit()
	}
	doc, err := new(parser).document(data, text.Content, 0)
	if err != nil {
		return nil, explain(text, err)
	}
	return doc, nil
}

// A trailingError says that more text follows the JSON value that ends at this offset of the data.
type trailingError int

func (trailingError) Error() string { return "more text follows the JSON" }

// document reads the one JSON value in data, which holds the bytes of text from base on.
// A syntax error comes back raw, since [explain] costs more than a search can spend on every string.
func (p *parser) document(data []byte, text string, base int) (*model.Value, error) {
	p.decoder.Reset(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
	p.text = text
	p.base = int32(base)
	p.pending = p.pending[:0]
	doc, err := p.value(level{depth: 1})
	if err != nil {
		return nil, err
	}
	if _, err := p.decoder.ReadToken(); !errors.Is(err, io.EOF) {
		return nil, trailingError(int(doc.Origin.End) - base)
	}
	return doc, nil
}

// explain words the error that [parser.document] gave for the bytes of this text.
func explain(text *model.Text, err error) error {
	if _, known := errors.AsType[*model.Error](err); known {
		return err
	}
	if end, trailing := errors.AsType[trailingError](err); trailing {
		return diagnoseTrailing(text, int(end))
	}
	return diagnose(text, err)
}

// tooManyValues counts before anything is built, so that a refusal costs no memory.
func tooManyValues(data []byte) bool {
	if len(data) < 2*maxValues {
		return false
	}
	decoder := newDecoder(data)
	for values := 0; values <= maxValues; {
		token, err := decoder.ReadToken()
		if err != nil {
			return false
		}
		container, length := decoder.StackIndex(decoder.StackDepth())
		isKey := container == '{' && length%2 == 1
		if !isKey && token.Kind() != '}' && token.Kind() != ']' {
			values++
		}
	}
	return true
}

// maxHidden bounds the invisible characters that JSON allows unescaped.
// Output escapes each, which takes up to six times its bytes.
const maxHidden = 500_000

func tooManyHidden(data []byte) bool {
	if len(data) <= maxHidden {
		return false
	}
	count := 0
	for _, r := range string(data) {
		if isHidden(r) {
			count++
		}
	}
	return count > maxHidden
}

func isHidden(r rune) bool {
	const del = 0x7f
	return r >= del && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// A level is how far down a value lies.
type level struct{ depth, pathSize int }

func (p *parser) value(at level) (*model.Value, error) {
	if p.paths += at.pathSize; p.paths > maxPaths {
		return nil, pathsTooLong()
	}
	if p.count++; p.count > maxValues {
		return nil, valuesOverLimit()
	}
	v := p.values.next()
	switch p.decoder.PeekKind() {
	case '{':
		if p.objects++; p.objects > model.MaxObjects {
			return nil, objectsOverLimit()
		}
		v.Kind = model.Object
		return v, p.container(v, at)
	case '[':
		v.Kind = model.Array
		return v, p.container(v, at)
	case '"':
		v.Kind = model.String
	case '0':
		v.Kind = model.Number
	case 't', 'f':
		v.Kind = model.Bool
	}
	var err error
	v.Text, v.Origin.Start, err = p.scalar()
	v.Origin.KeyStart, v.Origin.End = v.Origin.Start, p.offset()
	return v, err
}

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

func (p *parser) container(v *model.Value, at level) error {
	if at.depth > model.MaxDepth {
		return tooDeep()
	}
	if _, err := p.decoder.ReadToken(); err != nil {
		return err
	}
	v.Origin.Start = p.offset() - 1
	v.Origin.KeyStart = v.Origin.Start
	first := len(p.pending)
	objects := 0
	for next := p.decoder.PeekKind(); next != '}' && next != ']'; next = p.decoder.PeekKind() {
		member, err := p.member(v, at)
		if err != nil {
			return err
		}
		if member.Value.Kind == model.Object {
			objects++
		}
		if objects > maxSiblings {
			return overLimit("the input holds more than the limit of %d objects side by side", maxSiblings)
		}
		member.Value.Origin.Parent, member.Value.Origin.Index = v, int32(len(p.pending)-first)
		p.pending = append(p.pending, member)
	}
	v.Members, p.pending = slices.Clone(p.pending[first:]), p.pending[:first]
	_, err := p.decoder.ReadToken()
	v.Origin.End = p.offset()
	return err
}

func (p *parser) member(parent *model.Value, at level) (member model.Member, err error) {
	var keyStart int32
	if parent.Kind == model.Object {
		if member.Key, keyStart, err = p.scalar(); err != nil {
			return member, err
		}
	}
	escapes := strings.Count(member.Key, "/") + strings.Count(member.Key, "~") // each takes two bytes in a path
	below := level{at.depth + 1, at.pathSize + len("/") + len(member.Key) + escapes}
	if member.Value, err = p.value(below); err == nil && parent.Kind == model.Object {
		member.Value.Origin.KeyStart = keyStart
	}
	return member, err
}

func valuesOverLimit() error {
	return overLimit("the input holds more than the limit of %d JSON values", maxValues)
}

func objectsOverLimit() error {
	return overLimit("the input holds more than the limit of %d objects", model.MaxObjects)
}

func hiddenOverLimit() error {
	return overLimit("the input holds more than the limit of %d unescaped invisible characters", maxHidden)
}

func tooDeep() error {
	return overLimit("the input is nested deeper than the limit of %d levels", model.MaxDepth)
}

func pathsTooLong() error {
	return overLimit("the paths to the input's values add up to more than the limit of %d MiB", maxPaths>>20)
}

// A slab hands out zeroed values from shared blocks, since a tree lives and dies as a whole.
type slab[T model.Value | model.Node] struct{ free []T }

func (s *slab[T]) next() *T {
	if len(s.free) == 0 {
		s.free = make([]T, 64)
	}
	item := &s.free[0]
	s.free = s.free[1:]
	return item
}
