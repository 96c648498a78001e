package schema

import (
	"errors"
	"fmt"
	"slices"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/structpb"
)

// FromDescriptorSet builds a definition from the output of "buf build" or
// "protoc -o". The set must hold one message called AgentCard.
func FromDescriptorSet(name string, data []byte) (*Definition, error) {
	files, err := parseDescriptorSet(data)
	if err != nil {
		return nil, err
	}
	card, err := findCard(files)
	if err != nil {
		return nil, err
	}
	generation := Gen03
	if card.Fields().ByName("supported_interfaces") != nil {
		generation = Gen10
	}
	about := string(card.FullName()) + ", from a descriptor set"
	definition := describe(name, generation, about, dynamicpb.NewMessageType(card), nil)
	if err := requireImports(definition); err != nil {
		return nil, err
	}
	return definition, nil
}

// parseDescriptorSet returns the files of a set. A type that the set lacks becomes a placeholder, since only those
// that the card reaches matter.
func parseDescriptorSet(data []byte) (*protoregistry.Files, error) {
	set := new(descriptorpb.FileDescriptorSet)
	if err := proto.Unmarshal(data, set); err != nil || len(set.GetFile()) == 0 {
		return nil, errors.New("not a protobuf descriptor set")
	}
	// protoc leaves the imports out unless asked, and Struct is the only one that a card needs.
	structFile := structpb.File_google_protobuf_struct_proto
	isStructFile := func(file *descriptorpb.FileDescriptorProto) bool { return file.GetName() == structFile.Path() }
	set.File = slices.DeleteFunc(set.File, isStructFile)
	set.File = append(set.File, protodesc.ToFileDescriptorProto(structFile))

	files, err := protodesc.FileOptions{AllowUnresolvable: true}.NewFiles(set)
	if err != nil {
		return nil, fmt.Errorf("the descriptor set is inconsistent: %w", err)
	}
	return files, nil
}

func findCard(files *protoregistry.Files) (protoreflect.MessageDescriptor, error) {
	var cards []protoreflect.MessageDescriptor
	for file := range files.RangeFiles {
		if card := file.Messages().ByName("AgentCard"); card != nil {
			cards = append(cards, card)
		}
	}
	if len(cards) != 1 {
		return nil, fmt.Errorf("the descriptor set has %d messages called AgentCard, and must have one", len(cards))
	}
	return cards[0], nil
}

// requireImports fails if the card reaches a type that was not in the set.
func requireImports(definition *Definition) error {
	for _, m := range definition.Messages {
		for _, f := range m.Fields {
			if needed := namedType(f.Descriptor); needed != nil && needed.IsPlaceholder() {
				const format = "%s needs %s, which is not in the set: build it with --include_imports"
				return fmt.Errorf(format, f.FullName(), needed.FullName())
			}
		}
	}
	return nil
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
	const (
		fieldBehavior = 1052 // the option's field number
		required      = 2    // its value for REQUIRED
	)
	for rest := options.ProtoReflect().GetUnknown(); len(rest) > 0; {
		number, wireType, tagSize := protowire.ConsumeTag(rest)
		_, _, size := protowire.ConsumeField(rest)
		if size < 0 {
			return false
		}
		behaviors := rest[tagSize:size]
		if wireType == protowire.BytesType { // the list is packed
			behaviors, _ = protowire.ConsumeBytes(behaviors)
		}
		if number == fieldBehavior && slices.Contains(behaviors, required) {
			return true
		}
		rest = rest[size:]
	}
	return false
}
