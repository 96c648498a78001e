package schema

import (
	"cmp"
	"slices"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/a2a-cardscope/cardscope/gen/mark"
)

// describe builds a definition from the descriptors of its AgentCard, and of any file with its other messages.
func describe(
	name string, generation Generation, about string,
	card protoreflect.MessageType, traffic protoreflect.FileDescriptor,
) *Definition {
	d := &Definition{Name: name, Generation: generation, About: about}
	d.Card = d.describeMessage(card.Descriptor(), messageCache{})
	d.Card.Type = card
	if generation == Gen03 {
		applyDialect03(d)
	}
	d.traffic = sync.OnceValue(func() []*Message { return describeTraffic(traffic) })
	d.tagged = sync.OnceValue(func() []*Message { return tag(describeTraffic(traffic)) })
	return d
}

// A messageCache holds the messages that have been described, so that a recursive message is described once.
type messageCache map[protoreflect.FullName]*Message

// describeMessage returns a message, and adds it and all that it reaches to the definition.
func (d *Definition) describeMessage(descriptor protoreflect.MessageDescriptor, seen messageCache) *Message {
	if m := seen[descriptor.FullName()]; m != nil {
		return m
	}
	name := string(descriptor.Name())
	m := &Message{Name: name, Role: role(name), Reserved: reservedNumbers(descriptor), byKey: map[string]*Field{}}
	seen[descriptor.FullName()] = m
	if !wellKnown(descriptor) {
		d.Messages = append(d.Messages, m)
	}
	for i := range descriptor.Fields().Len() {
		f := d.describeField(descriptor.Fields().Get(i), seen)
		m.add(f)
		m.Fields = append(m.Fields, f)
	}
	slices.SortFunc(m.Fields, func(a, b *Field) int { return cmp.Compare(a.Number, b.Number) })
	return m
}

// reservedNumbers lists the numbers that a message reserves. Of a long range, it lists only the start.
func reservedNumbers(descriptor protoreflect.MessageDescriptor) (numbers []int) {
	const mostListed = 100 // "reserved 50 to max" is legal
	for i := range descriptor.ReservedRanges().Len() {
		span := descriptor.ReservedRanges().Get(i)
		end := min(span[1], span[0]+mostListed)
		for number := span[0]; number < end; number++ {
			numbers = append(numbers, int(number))
		}
	}
	return numbers
}

// add makes a field belong to the message, and lets both of its spellings find it.
func (m *Message) add(f *Field) {
	f.Parent = m
	f.meaning = meaningOf(m.Role, f.Name)
	m.byKey[f.Name] = f
	m.byKey[f.JSONName] = f
}

// addJSONOnly adds a member that only JSON has.
func (m *Message) addJSONOnly(f Field) {
	m.add(&f)
	m.JSONOnly = append(m.JSONOnly, &f)
}

func (d *Definition) describeField(descriptor protoreflect.FieldDescriptor, seen messageCache) *Field {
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
		f.Shape = Map
		element = descriptor.MapValue()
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
	if enum := descriptor.Enum(); enum != nil && f.Shape == Single {
		f.Values = valuesOf(enum)
	}
	return f
}

// valuesOf returns the names of an enum's values by their numbers, or nil if those do not count up from 0.
func valuesOf(enum protoreflect.EnumDescriptor) (names []string) {
	for i := range enum.Values().Len() {
		value := enum.Values().Get(i)
		if int(value.Number()) != i {
			return nil
		}
		names = append(names, string(value.Name()))
	}
	return names
}

// typeOf returns the type of a field's values. For a map, it is given the descriptor of the map's values.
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

// wellKnown reports whether a descriptor is one of protobuf's own, such as Struct or Timestamp.
func wellKnown(d protoreflect.Descriptor) bool { return d.ParentFile().Package() == "google.protobuf" }
