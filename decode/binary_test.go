package decode_test

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func framed(length int, message []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte{0}, uint32(length)), message...)
}

func TestTheWriterOfServedBytesIsRecognised(t *testing.T) {
	for server, want := range map[string]string{
		"go0.3.15": "v0.3-sdk", "js0.3.14": "v0.3.0", "py0.3.26": "v0.3.0", "js1.3.0": "v1.0.1", "py1.1.0": "v1.0.1",
	} {
		t.Run(server, func(t *testing.T) {
			card := fixture.Card(t, "testdata/cards/wire/served-by-"+server+".binpb")
			if writer := card.Wire.Writer; writer.Name != want || card.Layout != model.Layout(writer.Generation) ||
				len(card.Wire.Lost) > 0 {
				t.Errorf(
					"written by %s in the %s layout with %d problems, want %s",
					writer.Name,
					card.Layout,
					len(card.Wire.Lost),
					want,
				)
			}
		})
	}
}

func TestTheWriterIsJudgedByFit(t *testing.T) {
	for _, test := range []struct {
		fact   string
		data   []byte
		writer string
		layout model.Layout
	}{
		{"a word at 14 is a transport", text(14, "GRPC"), "v0.3.0", model.Layout03},
		{"an address at 14 is an icon", text(14, "https://a.example/i.png"), "v1.0.1", model.Layout10},
		{"a message at 3 is an interface", nested(3, text(1, "u")), "v1.0.1", model.Layout10},
		{"a message at 19 is the candidate's", nested(19, text(1, "u")), "v1.0.0-rc", model.Layout10},
		{"16 may come first", slices.Concat(text(16, "0.3.0"), text(1, "Tide")), "v0.3.0", model.Layout03},
		{"a name alone fits both generations", text(1, "Tide"), "v0.3.0", model.LayoutUnknown},
	} {
		t.Run(test.fact, func(t *testing.T) {
			if card := fixture.Parse(t, string(test.data)); card.Wire.Writer.Name != test.writer ||
				card.Layout != test.layout {
				t.Errorf("written by %s in the %s layout", card.Wire.Writer.Name, card.Layout)
			}
		})
	}
}

func TestBytesBecomeTheJSONThatTheirGenerationPublishes(t *testing.T) {
	for file, writer := range map[string]string{"tide.json": "v0.3-sdk", "tide-1.0.json": "v1.0.1"} {
		card := fixture.Card(t, "decode/load/examples/"+file)
		again := fixture.Parse(t, string(encode(t, card, schema.Lookup(writer)).Bytes))
		// A 0.3 false and an empty list of scopes leave no trace on the wire.
		want := fixture.Parse(
			t,
			strings.ReplaceAll(card.Text.Content, `{"list": []}`, "{}"),
		).Doc.Without(
			"capabilities",
		)
		if !again.Doc.Without("capabilities").Equal(want) || again.Position(10) != (model.Position{}) {
			t.Errorf("%s comes back as %s", file, again.Text.Content)
		}
	}
}

// The length of the name is the card's second byte, which can look like the start of JSON or HTML.
func TestANameOfAnyLengthIsStillProtobuf(t *testing.T) {
	for length := 1; length < 200; length++ {
		name := strings.Repeat("n", length)
		card := fixture.Parse(t, string(slices.Concat(text(1, name), text(3, "https://a.example"))))
		if card.Wire == nil || card.Doc.Get("name").Str() != name {
			t.Errorf("with a name of %d bytes the card is %s", length, card.Doc.JSON())
		}
	}
}

func TestEveryArmourGivesTheSameBytes(t *testing.T) {
	data := slices.Concat(text(1, "Tide ???>>>"), text(3, "https://a.example"))
	for _, test := range []struct {
		fact     string
		encoding decode.Encoding
		input    string
	}{
		{"plain hex", decode.Hex, hex.EncodeToString(data) + "\n"},
		{"spaced hex in capitals", decode.Hex, fmt.Sprintf("% X", data)},
		{"hex as a list of literals", decode.Hex, strings.ReplaceAll(fmt.Sprintf("% #x", data), " ", ",\r\n")},
		{"hex with a BOM", decode.Hex, "\ufeff" + hex.EncodeToString(data)},
		{"padded base64", decode.Base64, base64.StdEncoding.EncodeToString(data) + "\n"},
		{"base64 for URLs", decode.Base64, base64.RawURLEncoding.EncodeToString(data)},
	} {
		if card, err := decode.Card([]byte(test.input), test.encoding); err != nil ||
			!slices.Equal(card.Wire.Bytes, data) {
			t.Errorf("%s: %v", test.fact, err)
		}
	}
}

func TestAGRPCFrameIsSteppedOverAndNoted(t *testing.T) {
	message := text(1, "Tide")
	for _, test := range []struct {
		fact string
		data []byte
		note string
	}{
		{"exact", framed(6, message), ""},
		{"with a trailer", append(framed(6, message), 0x80, 0), "announces 6 bytes, and 8 follow"},
		{"cut short", framed(50, message), "announces 50 bytes, and 6 follow"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			card := fixture.Parse(t, string(test.data))
			if name := readWire(t, card.Wire, card.Wire.Writer).Root.Child("name"); name.Text != "Tide" ||
				name.Offset != 5 {
				t.Errorf("the name is %q at byte %d", name.Text, name.Offset)
			}
			if len(card.Capture) != 1 || !strings.Contains(strings.Join(card.Notes, ""), test.note) {
				t.Errorf("the notes are %q", card.Notes)
			}
		})
	}
}

func TestBytesThatAreNoCardSayWhy(t *testing.T) {
	for _, test := range []struct {
		encoding    decode.Encoding
		input, want string
	}{
		{"", "\x0a\x7f\x01", "every definition rejects it"},
		{"", string(varint(99, 1)), "no field of a card"},
		{decode.Binary, "", "the input is empty"},
		{decode.Hex, "0a0", "not hex"},
		{decode.Base64, "a*b", "not base64"},
		{decode.JSON, string(text(1, "Tide")), "not JSON"},
	} {
		_, err := decode.Card([]byte(test.input), test.encoding)
		if got := namedCause(t, err).Message; !strings.Contains(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestRejectedBytesKeepWhatWasReadWhenBinaryIsAskedFor(t *testing.T) {
	card, err := decode.Card(append(text(1, "Tide"), 0x0f), decode.Binary)
	if err != nil || card.Doc.JSON() != `{"name":"Tide"}` ||
		readWire(t, card.Wire, card.Wire.Writer).Outcome() != "fails" {
		t.Errorf("got %+v, %v", card, err)
	}
}

func TestAFlowWithoutScopesComesBackWithItsEmptyMap(t *testing.T) {
	card := fixture.Parse(
		t,
		`{"url":"u","securitySchemes":{"o":{"type":"oauth2","flows":{"password":{"tokenUrl":"t","scopes":{}}}}}}`,
	)
	if again := fixture.Parse(t, string(encode(t, card, schema.Lookup("v0.3.0")).Bytes)); !again.Doc.Equal(card.Doc) {
		t.Errorf("got %s", again.Doc.JSON())
	}
}
