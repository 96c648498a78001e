package read

import (
	"math"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protopath"
	"google.golang.org/protobuf/reflect/protorange"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// ProtoJSON returns what a client holds after the reading, as ProtoJSON. The spacing varies from build to build.
func ProtoJSON(reading *model.Reading) ([]byte, error) {
	message := messageOf(reading)
	options := protojson.MarshalOptions{AllowPartial: true}
	if data, err := options.Marshal(message.Interface()); err == nil {
		return data, nil
	}
	if err := protorange.Range(message, nullUnprintable); err != nil {
		return nil, err
	}
	return options.Marshal(message.Interface())
}

// nullUnprintable replaces the Struct values that bytes can hold and JSON cannot: NaN, infinity, and none at all.
func nullUnprintable(path protopath.Values) error {
	value, ok := path.Index(-1).Value.Interface().(protoreflect.Message)
	if !ok || value.Descriptor().FullName() != "google.protobuf.Value" {
		return nil
	}
	fields := value.Descriptor().Fields()
	number := value.Get(fields.ByName("number_value")).Float()
	isUnset := value.WhichOneof(value.Descriptor().Oneofs().Get(0)) == nil
	if isUnset || math.IsNaN(number) || math.IsInf(number, 0) {
		value.Set(fields.ByName("null_value"), protoreflect.ValueOfEnum(0))
	}
	return nil
}

// messageOf returns the protobuf message that a client holds after the reading.
func messageOf(reading *model.Reading) protoreflect.Message {
	message := reading.Message.Type.New()
	messageBuilder{wire: reading.Wire}.fill(message, reading.Root)
	return message
}

// A messageBuilder makes a protobuf message from a reading. Its wire is nil for a reading of JSON.
type messageBuilder struct{ wire *model.Wire }

// held reports whether a node's value ends up in the protobuf message.
func held(n *model.Node) bool { return n.Field != nil && n.Read() && !n.JSONOnly }

// fill sets a message's fields from the children of a record.
func (b messageBuilder) fill(message protoreflect.Message, record *model.Node) {
	for _, n := range record.Children {
		if !held(n) {
			continue
		}
		switch field := n.Field.Descriptor; {
		case n.Field.Type == schema.Other:
			merge(message, b.otherBytes(n))
		case field.IsList():
			list := message.Mutable(field).List()
			for _, item := range n.Children {
				if held(item) {
					list.Append(b.value(item, list.NewElement))
				}
			}
		case field.IsMap():
			entries := message.Mutable(field).Map()
			for _, entry := range n.Children {
				if held(entry) {
					key := protoreflect.ValueOfString(entry.Key).MapKey()
					entries.Set(key, b.value(entry, entries.NewValue))
				}
			}
		default:
			message.Set(field, b.value(n, func() protoreflect.Value { return message.NewField(field) }))
		}
	}
}

// value returns one value of a field. The function empty makes a message for it, if it needs one.
func (b messageBuilder) value(n *model.Node, empty func() protoreflect.Value) protoreflect.Value {
	switch n.Field.Type {
	case schema.String:
		return protoreflect.ValueOfString(n.Text)
	case schema.Bool:
		return protoreflect.ValueOfBool(n.Text == "true")
	}
	value := empty()
	if n.Field.Type == schema.Freeform && b.wire == nil {
		data, _ := proto.Marshal(structValue(n).GetStructValue()) // the parser has checked its strings
		merge(value.Message(), data)
	} else {
		b.fill(value.Message(), n)
	}
	return value
}

// otherBytes returns a field of the type [schema.Other] as it is on the wire.
func (b messageBuilder) otherBytes(n *model.Node) []byte {
	if b.wire != nil {
		return b.wire.Bytes[n.Offset:n.End]
	}
	data, _ := otherFromJSON(n) // it was read once already
	return data
}

// merge adds bytes that are known to parse. Going through bytes suits generated and dynamic messages alike.
func merge(message protoreflect.Message, data []byte) {
	_ = proto.UnmarshalOptions{Merge: true, AllowPartial: true}.Unmarshal(data, message.Interface())
}

// structValue turns free-form JSON into a google.protobuf.Value, without the members that have a problem.
func structValue(n *model.Node) *structpb.Value {
	switch {
	case n.Form == model.Table:
		fields := map[string]*structpb.Value{}
		for _, child := range n.Children {
			if child.Problem == nil {
				fields[child.Key] = structValue(child)
			}
		}
		return structpb.NewStructValue(&structpb.Struct{Fields: fields})
	case n.Form == model.List:
		list := &structpb.ListValue{}
		for _, child := range n.Children {
			if child.Problem == nil {
				list.Values = append(list.Values, structValue(child))
			}
		}
		return structpb.NewListValue(list)
	case n.Kind == model.String:
		return structpb.NewStringValue(n.Text)
	case n.Kind == model.Number:
		return structpb.NewNumberValue(double(n.Text))
	case n.Kind == model.Bool:
		return structpb.NewBoolValue(n.Text == "true")
	}
	return structpb.NewNullValue()
}
