package schema

import (
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/a2a-cardscope/cardscope/gen/v0_2_6"
	"github.com/a2a-cardscope/cardscope/gen/v0_3_0"
	"github.com/a2a-cardscope/cardscope/gen/v0_3_sdk"
	"github.com/a2a-cardscope/cardscope/gen/v1_0_0_rc"
	"github.com/a2a-cardscope/cardscope/gen/v1_0_1"
)

// releases lists the built-in definitions, oldest first.
var releases = []*release{
	{
		name:       "v0.2.6",
		generation: Gen03,
		about:      "before signatures, mTLS and skill security",
		card:       (*v0_2_6.AgentCard)(nil),
	},
	{
		name:       "v0.3.0",
		generation: Gen03,
		about:      "the 0.3 release, July 2025",
		card:       (*v0_3_0.AgentCard)(nil),
		traffic:    v0_3_0.File_v0_3_0_traffic_proto,
	},
	{
		name:       "v0.3-sdk",
		generation: Gen03,
		about:      "what a2a-go 0.3.15 ships: v0.3.0 and two more fields",
		card:       (*v0_3_sdk.AgentCard)(nil),
	},
	{
		name:       "v1.0.0-rc",
		generation: Gen10,
		about:      "the release candidate, which reserved most old numbers, and reused only 13",
		card:       (*v1_0_0_rc.AgentCard)(nil),
	},
	{
		name:       "v1.0.1",
		aliases:    []string{"v1.0.0"},
		generation: Gen10,
		about:      "the 1.0 release, renumbered; v1.0.0 is the same",
		card:       (*v1_0_1.AgentCard)(nil),
		traffic:    v1_0_1.File_v1_0_1_traffic_proto,
	},
}

// A release is what a built-in [Definition] is made from.
type release struct {
	name       string   // one with a hyphen is a draft or an SDK's variant, and not a release of the protocol
	aliases    []string // other releases whose card is the same
	generation Generation
	about      string
	card       proto.Message               // a nil AgentCard, which supplies the descriptors
	traffic    protoreflect.FileDescriptor // nil if only the card is known

	once  sync.Once
	built *Definition
}

// definition builds the definition on first use, so that a release that nobody asks for costs nothing at start-up.
func (r *release) definition() *Definition {
	r.once.Do(func() {
		r.built = describe(r.name, r.generation, r.about, r.card.ProtoReflect().Type(), r.traffic)
	})
	return r.built
}

// All returns the built-in definitions, oldest first.
func All() []*Definition {
	all := make([]*Definition, len(releases))
	for i, r := range releases {
		all[i] = r.definition()
	}
	return all
}

// Lookup returns the built-in definition of this name, with or without its "v", or nil.
func Lookup(name string) *Definition {
	name = "v" + strings.TrimPrefix(name, "v")
	for _, r := range releases {
		if r.name == name || slices.Contains(r.aliases, name) {
			return r.definition()
		}
	}
	return nil
}

// Definition returns the definition that stands for the generation: the one that its official clients ship.
func (g Generation) Definition() *Definition {
	if g == Gen03 {
		return Lookup("v0.3.0")
	}
	return Lookup("v1.0.1")
}

// Latest returns the newest release of the protocol in the generation, which has every field that a card may use.
// It differs from [Generation.Definition] while the official clients have not caught up with the protocol.
func (g Generation) Latest() *Definition {
	for _, r := range slices.Backward(releases) {
		if r.generation == g && !strings.Contains(r.name, "-") {
			return r.definition()
		}
	}
	return g.Definition()
}
