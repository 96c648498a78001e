package schema

import (
	"cmp"
	"slices"
	"strings"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/a2a-cardscope/cardscope/gen/mark"
)

// A Message is a protobuf message, indexed for reading by number and by name.
type Message struct {
	Name     string
	Role     string   // the name in the newest definition, shared by all its versions
	Fields   []*Field // by number
	JSONOnly []*Field // members of 0.3 JSON that this definition gives no number
	Reserved []int

	byKey map[string]*Field
}

// A Type is what one value of a field holds.
type Type uint8

// The built-in definitions use the first four types.
const (
	String Type = iota
	Bool
	Nested   // a message
	Freeform // google.protobuf.Struct: any JSON object
	Other    // numbers, enums and the like, which the protobuf library reads for us
)

// A Shape is how many values a field holds.
type Shape uint8

// Map keys are always strings; a map with other keys has the type [Other].
const (
	Single Shape = iota
	List
	Map
)

// A Field is one field of a [Message].
type Field struct {
	Parent     *Message
	Number     int // 0 for a field that only JSON has
	Name       string
	JSONName   string
	Shape      Shape
	Type       Type
	Message    *Message // set for the types Nested and Freeform
	Optional   bool     // an explicit default differs from "not set"
	Oneof      bool
	Deprecated bool
	Required   bool // by the proto's own marks
	// RequiredInJSON differs from Required in generation 0.3, whose JSON has a schema of its own.
	RequiredInJSON bool
	Descriptor     protoreflect.FieldDescriptor // nil for a field that only JSON has

	meaning string
}

// ByNumber returns the field with this number, or nil. A nil message has no fields.
func (m *Message) ByNumber(number int) *Field {
	if m == nil {
		return nil
	}
	for _, f := range m.Fields {
		if f.Number == number {
			return f
		}
	}
	return nil
}

// ByKey returns the field that a JSON key names, in camelCase or snake_case, or nil.
func (m *Message) ByKey(key string) *Field {
	if m == nil {
		return nil
	}
	return m.byKey[key]
}

// FullName returns the name with its message's, as in "AgentCard.url".
func (f *Field) FullName() string { return f.Parent.Name + "." + f.Name }

// TypeName returns the type in words, as in "a list of AgentInterface".
func (f *Field) TypeName() string {
	element := "string"
	switch {
	case f.Type == Other:
		element = f.Descriptor.Kind().String()
	case f.Type == Bool:
		element = "bool"
	case f.Message != nil:
		element = f.Message.Name
	}
	switch {
	case f.Shape == List:
		return "a list of " + element
	case f.Shape == Map:
		return "a map of " + element
	case f.Optional:
		return "an optional " + element
	case strings.ContainsAny(element[:1], "AEIOaeio"):
		return "an " + element
	}
	return "a " + element
}

func describe(name string, generation Generation, about string, card protoreflect.MessageType) *Definition {
	d := &Definition{Name: name, Generation: generation, About: about, cardType: card}
	d.Card = d.describeMessage(card.Descriptor(), map[protoreflect.FullName]*Message{})
	if generation == Gen03 {
		applyDialect03(d)
	}
	return d
}

func (d *Definition) describeMessage(descriptor protoreflect.MessageDescriptor, seen map[protoreflect.FullName]*Message) *Message {
	if m := seen[descriptor.FullName()]; m != nil {
		return m
	}
	name := string(descriptor.Name())
	m := &Message{Name: name, Role: role(name), byKey: map[string]*Field{}}
	seen[descriptor.FullName()] = m
	if !wellKnown(descriptor) {
		d.Messages = append(d.Messages, m)
	}
	for i := range descriptor.ReservedRanges().Len() {
		const mostListed = 100 // "reserved 50 to max" is legal
		span := descriptor.ReservedRanges().Get(i)
		for n := span[0]; n < min(span[1], span[0]+mostListed); n++ {
			m.Reserved = append(m.Reserved, int(n))
		}
	}
	for i := range descriptor.Fields().Len() {
		f := d.describeField(descriptor.Fields().Get(i), seen)
		m.add(f)
		m.Fields = append(m.Fields, f)
	}
	slices.SortFunc(m.Fields, func(a, b *Field) int { return cmp.Compare(a.Number, b.Number) })
	return m
}

func (m *Message) add(f *Field) {
	f.Parent, f.meaning = m, meaningOf(m.Role, f.Name)
	m.byKey[f.Name], m.byKey[f.JSONName] = f, f
}

func (d *Definition) describeField(descriptor protoreflect.FieldDescriptor, seen map[protoreflect.FullName]*Message) *Field {
	options := descriptor.Options()
	f := &Field{
		Number:     int(descriptor.Number()),
		Name:       string(descriptor.Name()),
		JSONName:   descriptor.JSONName(),
		Optional:   descriptor.HasOptionalKeyword(),
		Oneof:      descriptor.ContainingOneof() != nil && !descriptor.ContainingOneof().IsSynthetic(),
		Required:   proto.HasExtension(options, mark.E_Required) || hasRequiredBehavior(options),
		Deprecated: options.(interface{ GetDeprecated() bool }).GetDeprecated(),
		Descriptor: descriptor,
	}
	f.RequiredInJSON = f.Required

	element := descriptor
	if descriptor.IsMap() {
		f.Shape, element = Map, descriptor.MapValue()
	} else if descriptor.IsList() {
		f.Shape = List
	}
	f.Type = typeOf(element)
	if descriptor.IsMap() && descriptor.MapKey().Kind() != protoreflect.StringKind {
		f.Type = Other
	}
	if f.Type == Nested || f.Type == Freeform {
		f.Message = d.describeMessage(element.Message(), seen)
	}
	return f
}

func typeOf(field protoreflect.FieldDescriptor) Type {
	switch {
	case field.Kind() == protoreflect.StringKind:
		return String
	case field.Kind() == protoreflect.BoolKind && !field.IsList(): // a list of them may be packed
		return Bool
	case field.Kind() != protoreflect.MessageKind || field.Message().IsPlaceholder():
		return Other
	case field.Message().FullName() == "google.protobuf.Struct":
		return Freeform
	case wellKnown(field.Message()) && !wellKnown(field.Parent()): // each has a JSON form of its own
		return Other
	}
	return Nested
}

func wellKnown(d protoreflect.Descriptor) bool { return d.ParentFile().Package() == "google.protobuf" }
