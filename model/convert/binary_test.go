package convert_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/gen/v1_0_1"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const wire03 = "testdata/cards/wire/served-by-py0.3.26.binpb"

func binaryCard(t *testing.T, data []byte) *model.Card {
	t.Helper()
	card, err := decode.Card(data, decode.Binary)
	if err != nil {
		t.Fatal(err)
	}
	return card
}

func TestUnknownFieldNumberIsListedAsLost(t *testing.T) {
	data := protowire.AppendString(protowire.AppendTag(fixture.Read(t, wire03), 99, protowire.BytesType), "vendor")
	for _, target := range targets {
		if o := mustConvert(t, binaryCard(t, data), target); !slices.Equal(o.lostPaths(), []string{"/99"}) ||
			o.Edits[0].Step.Name != "read-bytes" {
			t.Errorf("want field 99 lost in the first step\n%s", o)
		}
	}
}

func TestDamagedBytesAreRefused(t *testing.T) {
	data := fixture.Read(t, wire03)
	_, refusal := refusalOf(t, binaryCard(t, data[:len(data)/2]), convert.Options{Target: to10})
	if !strings.Contains(refusal.Message, "damaged") {
		t.Errorf("refused for another reason: %v", refusal)
	}
}

func TestBinaryOutputHoldsTheResultAndListsVendorKeys(t *testing.T) {
	tide := fixture.Card(t, "decode/load/examples/tide.json")
	o := mustConvert(t, parse(t, tide.Doc.With("x-team", str("harbour")).JSON()), to10)
	wire, err := read.Encode(decode.ReadJSON(o.output, schema.Gen10.Definition()))
	if err != nil {
		t.Fatal(err)
	}
	got := &v1_0_1.AgentCard{}
	if err := proto.Unmarshal(wire.Bytes, got); err != nil || !proto.Equal(got, strict10(t, o.Doc.Without("x-team"))) {
		t.Errorf("the bytes hold %v (%v)", got, err)
	}
	if len(wire.Lost) != 1 || wire.Lost[0].Path != "/x-team" {
		t.Errorf("lost %v, want only /x-team", wire.Lost)
	}
}
