package decode_test

import (
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/reflect/protoreflect"
	"pgregory.net/rapid"

	"github.com/a2a-cardscope/cardscope/model"
)

// Few and short, so that keys collide; the long one needs a length prefix that is not UTF-8.
var texts = rapid.SampledFrom([]string{
	"",
	"a",
	"b",
	"GRPC",
	"https://tide.example.com/a2a",
	"潮汐 🌊",
	"\n\x01a",
	"~/",
	string(slices.Repeat([]byte("long "), 30)),
})

func chance(t *rapid.T, percent int) bool {
	// rapid favours the ends of a range, so the rare outcome sits in the middle.
	roll := rapid.IntRange(0, 99).Draw(t, "roll")
	return roll >= 40 && roll < 40+percent
}

// drawMessage writes a message as any encoder may: in any order, with repeats and stray fields.
func drawMessage(t *rapid.T, message protoreflect.MessageDescriptor, depth int) (data []byte) {
	fields := message.Fields()
	for range rapid.IntRange(0, max(0, min(2*fields.Len(), 14-2*depth))).Draw(t, "fields") {
		if chance(t, 8) {
			data = append(data, drawStray(t)...)
		} else {
			data = append(data, drawField(t, fields.Get(rapid.IntRange(0, fields.Len()-1).Draw(t, "field")), depth)...)
		}
	}
	return data
}

func drawField(t *rapid.T, field protoreflect.FieldDescriptor, depth int) []byte {
	switch field.Kind() {
	case protoreflect.MessageKind:
		return nested(field.Number(), drawMessage(t, field.Message(), depth+1))
	case protoreflect.StringKind, protoreflect.BytesKind:
		return text(field.Number(), texts.Draw(t, "text"))
	case protoreflect.DoubleKind:
		return protowire.AppendFixed64(
			protowire.AppendTag(nil, field.Number(), protowire.Fixed64Type),
			rapid.Uint64().Draw(t, "bits"),
		)
	case protoreflect.Fixed32Kind:
		return protowire.AppendFixed32(
			protowire.AppendTag(nil, field.Number(), protowire.Fixed32Type),
			rapid.Uint32().Draw(t, "bits"),
		)
	}
	return varint(field.Number(), rapid.Uint64().Draw(t, "number"))
}

func drawStray(t *rapid.T) []byte {
	number := protowire.Number(rapid.IntRange(1, 33).Draw(t, "number"))
	return rapid.SampledFrom([][]byte{
		varint(number, 1),
		text(number, "\x08\x01"),
		protowire.AppendFixed32(protowire.AppendTag(nil, number, protowire.Fixed32Type), 7),
		protowire.AppendGroup(protowire.AppendTag(nil, number, protowire.StartGroupType), number, varint(1, 1)),
	}).Draw(t, "stray")
}

func drawMutation(t *rapid.T, data []byte) []byte {
	data = slices.Clone(data)
	for range rapid.IntRange(1, 3).Draw(t, "edits") {
		from := rapid.IntRange(0, len(data)).Draw(t, "from")
		to := min(len(data), from+rapid.IntRange(0, 2).Draw(t, "removed"))
		data = slices.Replace(data, from, to, rapid.SliceOfN(rapid.Byte(), 0, 2).Draw(t, "inserted")...)
	}
	return data
}

// drawObject writes a message as ProtoJSON, now and then with an unknown key, a repeat or a value of any type.
func drawObject(t *rapid.T, message protoreflect.MessageDescriptor) *model.Value {
	if message.FullName() == "google.protobuf.Struct" {
		return model.NewObject(drawMembers(t, func() *model.Value { return drawAnyValue(t, 2) })...)
	}
	var members []model.Member
	for i := range message.Fields().Len() {
		field := message.Fields().Get(i)
		if oneof := field.ContainingOneof(); !chance(t, 60) ||
			oneof != nil && oneof.Fields().Len() > 1 && len(members) > 0 && !chance(t, 20) {
			continue
		}
		key := rapid.SampledFrom([]string{field.JSONName(), string(field.Name())}).Draw(t, "key")
		members = append(members, model.Member{Key: key, Value: drawFieldValue(t, field)})
		if chance(t, 1) {
			members = append(members, model.Member{Key: field.JSONName(), Value: drawFieldValue(t, field)})
		}
	}
	if chance(t, 10) {
		members = append(members, model.Member{Key: texts.Draw(t, "unknown"), Value: drawAnyValue(t, 2)})
	}
	return model.NewObject(members...)
}

func drawFieldValue(t *rapid.T, field protoreflect.FieldDescriptor) *model.Value {
	switch {
	case chance(t, 3):
		return drawAnyValue(t, 1)
	case field.IsMap():
		return model.NewObject(drawMembers(t, func() *model.Value { return drawElement(t, field.MapValue()) })...)
	case field.IsList():
		return drawList(t, func() *model.Value { return drawElement(t, field) })
	}
	return drawElement(t, field)
}

func drawElement(t *rapid.T, field protoreflect.FieldDescriptor) *model.Value {
	switch {
	case chance(t, 1):
		return drawAnyValue(t, 1)
	case field.Message() != nil:
		return drawObject(t, field.Message())
	case field.Kind() == protoreflect.BoolKind:
		return model.NewBool(rapid.Bool().Draw(t, "bool"))
	}
	return model.NewString(texts.Draw(t, "text"))
}

func drawMembers(t *rapid.T, value func() *model.Value) (members []model.Member) {
	for range rapid.IntRange(0, 2).Draw(t, "members") {
		members = append(members, model.Member{Key: texts.Draw(t, "key"), Value: value()})
	}
	return members
}

func drawList(t *rapid.T, item func() *model.Value) *model.Value {
	items := make([]*model.Value, rapid.IntRange(0, 2).Draw(t, "items"))
	for i := range items {
		items[i] = item()
	}
	return model.NewArray(items...)
}

func drawAnyValue(t *rapid.T, depth int) *model.Value {
	inner := func() *model.Value { return drawAnyValue(t, depth-1) }
	switch kind := model.Kind(rapid.IntRange(0, int(model.Object)).Draw(t, "kind")); {
	case kind == model.Object && depth > 0:
		return model.NewObject(drawMembers(t, inner)...)
	case kind == model.Array && depth > 0:
		return drawList(t, inner)
	case kind == model.String:
		return model.NewString(texts.Draw(t, "text"))
	case kind == model.Number:
		return &model.Value{
			Kind: kind,
			Text: rapid.SampledFrom([]string{"0", "-0", "1.10", "1e999", "1e-999", "9007199254740993"}).Draw(
				t,
				"number",
			),
		}
	case kind == model.Bool:
		return model.NewBool(true)
	}
	return &model.Value{Kind: model.Null, Text: "null"}
}
