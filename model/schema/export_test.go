package schema

import (
	"os"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoregistry"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/a2a-cardscope/cardscope/gen/v1_0_1"
)

// ImagineVariable is set in the environment of a test process that has an imagined v1.9.0 among its releases.
// Other packages remember what they learn from the list, so the release needs a process of its own.
const ImagineVariable = "CARDSCOPE_TEST_IMAGINED_RELEASE"

// The imagined release is v1.0.1 with a string "imagined" on the card.
func init() {
	if os.Getenv(ImagineVariable) == "" {
		return
	}
	source := protodesc.ToFileDescriptorProto(v1_0_1.File_v1_0_1_card_proto)
	card := source.MessageType[0]
	card.Field = append(card.Field, &descriptorpb.FieldDescriptorProto{
		Name:   proto.String("imagined"),
		Number: proto.Int32(99),
		Type:   descriptorpb.FieldDescriptorProto_TYPE_STRING.Enum(),
	})
	file, err := protodesc.NewFile(source, protoregistry.GlobalFiles)
	if err != nil {
		panic(err)
	}
	releases = append(releases, &release{
		name:       "v1.9.0",
		generation: Gen10,
		card:       dynamicpb.NewMessage(file.Messages().ByName("AgentCard")),
	})
}
