package decode

import (
	"fmt"
	"math"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// ReadJSON reads a card by name, as the definition's JSON clients do.
func ReadJSON(card *model.Card, definition *schema.Definition) *model.Reading {
	r := jsonReader{newTree(definition)}
	root := r.reading.Root
	root.Value, root.Offset, root.End = card.Doc, card.Doc.Origin.Start, card.Doc.Origin.End
	r.record(root, definition.Card)
	return r.finish()
}

type jsonReader struct{ tree }

func (r *jsonReader) member(parent *model.Node, field *schema.Field, m model.Member) *model.Node {
	n := r.add(parent, field)
	n.Key, n.Value, n.Offset, n.End = m.Key, m.Value, m.Value.Origin.KeyStart, m.Value.Origin.End
	return n
}

func (r *jsonReader) record(n *model.Node, message *schema.Message) {
	n.Form = model.Record
	if r.reading.Definition.Generation == schema.Gen03 && r.dialect03(n, message) {
		return
	}
	n.Children = make([]*model.Node, 0, len(n.Value.Members))
	typed := n.Value.Get("type") != nil
	set := make(fieldSet, 0, usualFields)
	for _, m := range n.Value.Members {
		field := message.ByKey(m.Key)
		if field == nil {
			r.unknown(n, message, m, typed)
			continue
		}
		set = set.put(r.field(n, field, m))
	}
	r.keepOneOf(set)
	r.require(n, message, set, func(f *schema.Field) string { return f.JSONName })
}

// A fieldSet holds the node that currently counts for each field of one message.
type fieldSet []*model.Node

// usualFields keeps the set of any built-in message on the stack.
const usualFields = 20

func (s fieldSet) find(field *schema.Field) int {
	for i, n := range s {
		if n.Field == field {
			return i
		}
	}
	return -1
}

func (s fieldSet) put(n *model.Node) fieldSet {
	i := s.find(n.Field)
	if i < 0 {
		return append(s, n)
	}
	flagRepeated(s[i])
	s[i] = n
	return s
}

func flagRepeated(n *model.Node) {
	flag(n, model.Dropped, model.Repeated, phrase.Quote(n.Key)+" is a duplicate key: most clients keep the last one, and strict ProtoJSON rejects the card")
}

func (r *jsonReader) keepOneOf(set fieldSet) {
	for i, n := range set {
		if !n.Field.Oneof || !n.Read() {
			continue
		}
		for _, earlier := range set[:i] {
			if !earlier.Read() || !earlier.Field.Oneof || earlier.Field.Descriptor.ContainingOneof() != n.Field.Descriptor.ContainingOneof() {
				continue
			}
			if inTypedScheme(n) {
				n.JSONOnly = true
			} else {
				flag(n, model.Fails, model.Malformed, fmt.Sprintf("%s holds only one of %s and %s, and rejects both together", r.name(), earlier.Key, n.Key))
			}
			break
		}
	}
}

func (r *jsonReader) require(n *model.Node, message *schema.Message, set fieldSet, keyOf func(*schema.Field) string) {
	for _, field := range message.Fields {
		if !field.RequiredInJSON {
			continue
		}
		switch i := set.find(field); {
		case i < 0:
			r.missing(n, field, keyOf(field))
		case set[i].Value.Is(model.Null):
			flag(set[i], model.Missing, model.Required, r.name()+" requires "+keyOf(field)+", which is null")
		}
	}
}

func (r *jsonReader) field(parent *model.Node, field *schema.Field, m model.Member) *model.Node {
	n := r.member(parent, field, m)
	n.JSONOnly = field.Number == 0
	switch {
	case m.Value.Kind == model.Null:
		r.verbatim(n)
	case field.Type == schema.Other:
		r.verbatim(n)
		if _, err := otherFromJSON(n); err != nil {
			r.wrongType(n, field.TypeName())
		}
	case field.Shape == schema.List:
		r.collection(n, model.Array, model.List)
	case field.Shape == schema.Map:
		r.collection(n, model.Object, model.Table)
	default:
		r.element(n)
	}
	return n
}

func (r *jsonReader) collection(n *model.Node, kind model.Kind, form model.Form) {
	if r.expect(n, kind) {
		r.children(n, form, n.Field, r.element)
	}
}

func (r *jsonReader) children(n *model.Node, form model.Form, field *schema.Field, read func(*model.Node)) {
	n.Form, n.Children = form, make([]*model.Node, 0, len(n.Value.Members))
	byKey := map[string]*model.Node{}
	for _, m := range n.Value.Members {
		child := r.member(n, field, m)
		read(child)
		if form == model.Table {
			if earlier := byKey[m.Key]; earlier != nil {
				flagRepeated(earlier)
			}
			byKey[m.Key] = child
		}
	}
}

// element reads a single value of the node's field.
func (r *jsonReader) element(n *model.Node) {
	kind := model.Object
	switch n.Field.Type {
	case schema.String:
		kind = model.String
	case schema.Bool:
		kind = model.Bool
	}
	switch {
	case !r.expect(n, kind):
	case n.Field.Type == schema.Nested:
		r.record(n, n.Field.Message)
	default:
		r.verbatim(n)
	}
}

// verbatim mirrors a value that no descriptor describes.
func (r *jsonReader) verbatim(n *model.Node) {
	switch v := n.Value; v.Kind {
	case model.Object:
		r.children(n, model.Table, nil, r.verbatim)
	case model.Array:
		r.children(n, model.List, nil, r.verbatim)
	default:
		n.Form, n.Kind, n.Text = model.Scalar, v.Kind, v.Text
		if v.Kind == model.Number && math.IsInf(double(v.Text), 0) {
			flag(n, model.Fails, model.WrongType, phrase.Shorten(v.Text, 40)+" is too large for the double that clients keep a number in")
		}
	}
}

func double(number string) float64 {
	f, _ := strconv.ParseFloat(number, 64) // a JSON number can only be out of range, which gives ±Inf
	return f
}

func (r *jsonReader) expect(n *model.Node, kind model.Kind) bool {
	if n.Value.Kind == kind {
		return true
	}
	r.verbatim(n)
	r.wrongType(n, kind.String())
	return false
}

func (r *jsonReader) wrongType(n *model.Node, want string) {
	subject := phrase.Quote(n.Key)
	if n.Parent.Form == model.List {
		subject = fmt.Sprintf("item %d of %s", n.Index, phrase.Quote(n.Parent.Key))
	}
	p := flag(n, model.Fails, model.WrongType, fmt.Sprintf("%s is %s where %s needs %s", subject, n.Value.Kind, r.name(), want))
	p.Offset = int(n.Value.Origin.Start)
}

// unknown drops a member. typed says that its object has a "type", as a scheme in 0.3 JSON does.
func (r *jsonReader) unknown(parent *model.Node, message *schema.Message, m model.Member, typed bool) {
	n := r.member(parent, nil, m)
	r.verbatim(n)
	flag(n, model.Dropped, model.Unknown, r.name()+" ignores "+phrase.Quote(m.Key)+r.whyUnknown(message, m.Key, typed))
}

func (r *jsonReader) whyUnknown(message *schema.Message, key string, typed bool) string {
	switch {
	case message.Role == "SecurityScheme" && typed && r.reading.Definition.Generation == schema.Gen10:
		return `: it reads a scheme from a wrapper, not from "type" and the keys beside it`
	case message.Role == "SecurityScheme" && message.ByKey(key) != nil:
		return `: it reads this scheme from "type" and the keys beside it`
	case message.Role == "SecurityRequirement":
		return `: it looks for scheme names under "schemes"`
	}
	for _, g := range schema.Generations() {
		if field := g.Definition().Message(message.Name).ByKey(key); field != nil {
			if here := r.reading.Definition.Counterpart(field); here != nil {
				return fmt.Sprintf(", a %s field; it reads %s.%s instead", g, here.Parent.Name, here.JSONName)
			}
			return fmt.Sprintf(", a %s field", g)
		}
	}
	return ""
}
