package schema

import (
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/structpb"
)

// FromDescriptorSet builds a definition from the output of "buf build" or
// "protoc -o". The set must hold one message called AgentCard.
func FromDescriptorSet(name string, data []byte) (*Definition, error) {
	set := new(descriptorpb.FileDescriptorSet)
	if err := proto.Unmarshal(data, set); err != nil || len(set.GetFile()) == 0 {
		return nil, errors.New("not a protobuf descriptor set")
	}
	// protoc leaves the imports out unless asked, and Struct is the only one that a card needs.
	structFile := structpb.File_google_protobuf_struct_proto
	set.File = slices.DeleteFunc(set.File, func(f *descriptorpb.FileDescriptorProto) bool { return f.GetName() == structFile.Path() })
	set.File = append(set.File, protodesc.ToFileDescriptorProto(structFile))

	files, err := protodesc.FileOptions{AllowUnresolvable: true}.NewFiles(set)
	if err != nil {
		return nil, fmt.Errorf("the descriptor set is inconsistent: %w", err)
	}
	var cards []protoreflect.MessageDescriptor
	for file := range files.RangeFiles {
		if card := file.Messages().ByName("AgentCard"); card != nil {
			cards = append(cards, card)
		}
	}
	if len(cards) != 1 {
		return nil, fmt.Errorf("the descriptor set has %d messages called AgentCard, and must have one", len(cards))
	}
	generation := Gen03
	if cards[0].Fields().ByName("supported_interfaces") != nil {
		generation = Gen10
	}
	d := describe(name, generation, string(cards[0].FullName())+", from a descriptor set", dynamicpb.NewMessageType(cards[0]))
	for _, m := range d.Messages {
		for _, f := range m.Fields {
			if needed := namedType(f.Descriptor); needed != nil && needed.IsPlaceholder() {
				return nil, fmt.Errorf("%s needs %s, which is not in the set: build it with --include_imports", f.FullName(), needed.FullName())
			}
		}
	}
	return d, nil
}

// namedType returns the message or enum that a field's values are, or nil.
func namedType(field protoreflect.FieldDescriptor) protoreflect.Descriptor {
	if field.IsMap() {
		field = field.MapValue()
	}
	if message := field.Message(); message != nil {
		return message
	}
	return field.Enum()
}

// hasRequiredBehavior finds (google.api.field_behavior) = REQUIRED, which is how
// the protocol's own file marks a field. That option is not linked in, so it arrives unparsed.
func hasRequiredBehavior(options proto.Message) bool {
	const fieldBehavior, required = 1052, 2
	for rest := options.ProtoReflect().GetUnknown(); len(rest) > 0; {
		number, wireType, tagSize := protowire.ConsumeTag(rest)
		_, _, size := protowire.ConsumeField(rest)
		if size < 0 {
			return false
		}
		behaviors := rest[tagSize:size]
		if wireType == protowire.BytesType {
			behaviors, _ = protowire.ConsumeBytes(behaviors)
		}
		if number == fieldBehavior && slices.Contains(behaviors, required) {
			return true
		}
		rest = rest[size:]
	}
	return false
}
