package read

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Numbers, enums, bytes and the like occur only outside the built-in cards. The protobuf library reads each such field
// on its own, in an otherwise empty message.

// holderOf returns an empty message of the kind that has the field.
func holderOf(field *schema.Field) *dynamicpb.Message {
	return dynamicpb.NewMessage(field.Descriptor.ContainingMessage())
}

// otherFromJSON returns the node's field as wire bytes.
func otherFromJSON(n *model.Node) ([]byte, error) {
	holder := holderOf(n.Field)
	value := n.Value
	if number := slices.Index(n.Field.Values, value.Str()); number >= 0 { // The library knows only its own spelling.
		value = value.WithScalar(model.Number, strconv.Itoa(number))
	}
	alone := model.NewObject(model.Member{Key: n.Field.Name, Value: value})
	options := protojson.UnmarshalOptions{DiscardUnknown: true, AllowPartial: true}
	if err := options.Unmarshal([]byte(alone.JSON()), holder); err != nil {
		return nil, err
	}
	return proto.MarshalOptions{AllowPartial: true}.Marshal(holder)
}

// unmarshalAlone guards against protobuf-go, whose reader for dynamic messages
// panics on a map entry that repeats its key with another wire type.
func unmarshalAlone(field *schema.Field, record []byte) (holder *dynamicpb.Message, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	holder = holderOf(field)
	return holder, proto.UnmarshalOptions{AllowPartial: true}.Unmarshal(record, holder)
}

// otherTakes reports whether a field accepts a record's wire type. If it does not, the library keeps the record as an
// unknown field. A record that is malformed counts as accepted, so that reading it reports the fault.
func otherTakes(field *schema.Field, record []byte) bool {
	holder, err := unmarshalAlone(field, record)
	return err != nil || len(holder.GetUnknown()) == 0
}

// otherFromWire returns the value of one record, for display.
func otherFromWire(field *schema.Field, record []byte) (string, error) {
	holder, err := unmarshalAlone(field, record)
	if err != nil {
		return "", err
	}
	value := holder.Get(field.Descriptor)
	switch held := value.Interface().(type) {
	case protoreflect.EnumNumber:
		if held >= 0 && int(held) < len(field.Values) {
			return field.Values[held], nil
		}
	case protoreflect.Message:
		if data, err := protojson.Marshal(held.Interface()); err == nil {
			return strings.Join(strings.Fields(string(data)), " "), nil
		}
		return phrase.Count(len(record), "byte"), nil
	case protoreflect.List, protoreflect.Map:
		return phrase.Count(len(record), "byte"), nil
	case []byte:
		return fmt.Sprintf("%x", held), nil
	}
	return value.String(), nil
}
