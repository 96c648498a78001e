package read

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A jsonReader walks a document beside a definition's messages. Unlike protojson, it goes on after a fault.
type jsonReader struct{ tree }

// member adds the node for one member of an object or a list. The field is nil if the definition knows none.
func (r *jsonReader) member(parent *model.Node, field *schema.Field, m model.Member) *model.Node {
	n := r.add(parent, field)
	n.Key = m.Key
	n.Value = m.Value
	n.Offset = m.Value.Origin.KeyStart
	n.End = m.Value.Origin.End
	return n
}

// record reads an object as a message.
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

// put adds a node. It takes the place of an earlier node of the same field, which is flagged as a duplicate.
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
	const consequence = " is a duplicate key: most clients keep the last one, and strict ProtoJSON rejects the card"
	flag(n, model.Dropped, model.Repeated, phrase.Quote(n.Key)+consequence)
}

// keepOneOf fails each further member of a oneof. Only a scheme in 0.3 JSON may have several, as its flows.
func (r *jsonReader) keepOneOf(set fieldSet) {
	for i, n := range set {
		earlier := set[:i].rivalOf(n)
		switch {
		case earlier == nil:
		case inTypedScheme(n):
			n.JSONOnly = true
		default:
			const format = "%s holds only one of %s and %s, and rejects both together"
			flag(n, model.Fails, model.Malformed, fmt.Sprintf(format, r.name(), earlier.Key, n.Key))
		}
	}
}

// rivalOf returns the first node of the set that holds a value of the same oneof as n does, or nil.
func (s fieldSet) rivalOf(n *model.Node) *model.Node {
	if !n.Field.Oneof || !n.Read() {
		return nil
	}
	oneof := n.Field.Descriptor.ContainingOneof()
	for _, other := range s {
		if other.Read() && other.Field.Oneof && other.Field.Descriptor.ContainingOneof() == oneof {
			return other
		}
	}
	return nil
}

// require flags the required fields that are absent or null. keyOf says how a field's key is spelled here.
func (r *jsonReader) require(n *model.Node, message *schema.Message, set fieldSet, keyOf func(*schema.Field) string) {
	fields := message.Fields
	if message.Tagged {
		fields = slices.Concat(message.JSONOnly, fields)
	}
	for _, field := range fields {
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

// field reads one member as a field of any shape.
func (r *jsonReader) field(parent *model.Node, field *schema.Field, m model.Member) *model.Node {
	n := r.member(parent, field, m)
	n.JSONOnly = field.Number == 0
	switch {
	case m.Value.Kind == model.Null:
		r.verbatim(n)
	case field.Type == schema.Other:
		r.other(n)
	case field.Shape == schema.List:
		r.collection(n, model.Array, model.List)
	case field.Shape == schema.Map:
		r.collection(n, model.Object, model.Table)
	default:
		r.element(n)
	}
	return n
}

// other reads a number, an enum or the like.
func (r *jsonReader) other(n *model.Node) {
	r.verbatim(n)
	field := n.Field
	_, err := otherFromJSON(n)
	switch {
	case field.Values != nil && n.Kind == model.String && !slices.Contains(field.Values, n.Text):
		message := fmt.Sprintf("%s has no %s called %s", r.name(), n.Key, phrase.Quote(n.Text))
		flag(n, model.Fails, model.Unknown, message)
	case err != nil && n.Kind == model.String:
		message := fmt.Sprintf("%s cannot read %s as %s", r.name(), phrase.Quote(n.Text), field.TypeName())
		flag(n, model.Fails, model.WrongType, message).Want = field.TypeName()
	case err != nil:
		r.wrongType(n, field.TypeName())
	}
}

// collection reads a repeated field or a map, if the value has the JSON type for that.
func (r *jsonReader) collection(n *model.Node, kind model.Kind, form model.Form) {
	if r.expect(n, kind) {
		r.children(n, form, n.Field, r.element)
	}
}

// children adds a node for each member, and reads it with the given function.
func (r *jsonReader) children(n *model.Node, form model.Form, field *schema.Field, read func(*model.Node)) {
	n.Form = form
	n.Children = make([]*model.Node, 0, len(n.Value.Members))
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
	if !r.expect(n, kind) {
		return
	}
	if n.Field.Type == schema.Nested {
		r.record(n, n.Field.Message)
	} else {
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
		n.Form = model.Scalar
		n.Kind = v.Kind
		n.Text = v.Text
		if v.Kind == model.Number && math.IsInf(double(v.Text), 0) {
			message := phrase.Shorten(v.Text, 40) + " is too large for the double that clients keep a number in"
			flag(n, model.Fails, model.WrongType, message)
		}
	}
}

// double returns a JSON number as the float64 that clients keep it in.
func double(number string) float64 {
	f, _ := strconv.ParseFloat(number, 64) // a JSON number can only be out of range, which gives ±Inf
	return f
}

// expect reports whether a node's value has this JSON type, and fails the node if it does not.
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
	message := fmt.Sprintf("%s is %s where %s needs %s", subject, n.Value.Kind, r.name(), want)
	p := flag(n, model.Fails, model.WrongType, message)
	p.Want = want
	p.Offset = int(n.Value.Origin.Start)
}

// unknown drops a member. typed says that its object has a "type", as a scheme in 0.3 JSON does.
func (r *jsonReader) unknown(parent *model.Node, message *schema.Message, m model.Member, typed bool) {
	n := r.member(parent, nil, m)
	r.verbatim(n)
	why := r.whyUnknown(message, m.Key, typed)
	flag(n, model.Dropped, model.Unknown, r.name()+" ignores "+phrase.Quote(m.Key)+why)
}

// whyUnknown ends the message about an ignored key: what the definition reads instead, if that is known.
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
		other := g.Definition().Message(message.Name)
		if g == schema.Gen03 && r.reading.Definition.Generation != g && other.ByKey(key) == nil && !r.readsCard() {
			other = g.Definition().Root(schema.Root{Name: message.Name, Tagged: true})
		}
		if field := other.ByKey(key); field != nil {
			if here := r.reading.Definition.Counterpart(field); here != nil {
				return ", a " + string(g) + " field; it reads " + here.Parent.Name + "." + here.JSONName + " instead"
			}
			return ", a " + string(g) + " field"
		}
	}
	return ""
}
