package decode_test

import (
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func nested(number protowire.Number, parts ...[]byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(nil, number, protowire.BytesType), slices.Concat(parts...))
}

func text(number protowire.Number, content string) []byte { return nested(number, []byte(content)) }

func varint(number protowire.Number, value uint64) []byte {
	return protowire.AppendVarint(protowire.AppendTag(nil, number, protowire.VarintType), value)
}

func encode(t testing.TB, card *model.Card, writer *schema.Definition) *model.Wire {
	t.Helper()
	wire, err := read.Encode(decode.ReadJSON(card, writer))
	if err != nil {
		t.Fatal(err)
	}
	return wire
}

func readWire(t *testing.T, wire *model.Wire, reader *schema.Definition) *model.Reading {
	t.Helper()
	agreeOnWire(t, wire, reader)
	reading, err := read.Wire(wire, reader)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

func TestAcrossVersionsOnTheWire(t *testing.T) {
	const signatures = `"signatures":[{"protected":"p","signature":"s"}]`
	for _, test := range []struct {
		fact, writer, reader, card string
		want                       []string
		held                       string
	}{
		{"a 0.3 url fails", "v0.3.0", "v1.0.1", `{"url":"https://a.example"}`, []string{"fails /url"}, `{}`},
		{
			"a transport becomes the icon", "v0.3.0", "v1.0.1", `{"preferredTransport":"GRPC"}`,
			[]string{"misread /preferredTransport"}, `{"iconUrl":"GRPC"}`,
		},
		{
			"the extended flag is dropped for its wire type", "v0.3.0", "v1.0.1", `{"supportsAuthenticatedExtendedCard":true}`,
			[]string{"dropped /supportsAuthenticatedExtendedCard"}, `{}`,
		},
		{
			"15, 16 and 17 are dropped", "v0.3.0", "v1.0.1", `{"additionalInterfaces":[{"url":"u"}],"protocolVersion":"0.3.0",` + signatures + `}`,
			[]string{"dropped /additionalInterfaces/0", "dropped /protocolVersion", "dropped /signatures/0"}, `{}`,
		},
		{
			"renamed fields are read", "v0.3.0", "v1.0.1", `{"security":[{"x":["r"]}]}`,
			nil, `{"securityRequirements":[{"schemes":{"x":{"list":["r"]}}}]}`,
		},
		{
			"url holds the bytes of the last interface", "v1.0.1", "v0.3.0", `{"supportedInterfaces":[{"url":"first"},{"url":"last"}]}`,
			[]string{"dropped /supportedInterfaces/0", "misread /supportedInterfaces/1"}, `{"url":"\n\u0004last"}`,
		},
		{
			"an interface with a string of 128 bytes fails", "v1.0.1", "v0.3.0", `{"supportedInterfaces":[{"url":"` + strings.Repeat("u", 128) + `"}]}`,
			[]string{"fails /supportedInterfaces/0"}, `{}`,
		},
		{
			"the icon becomes the transport", "v1.0.1", "v0.3.0", `{"iconUrl":"https://a.example/i.png"}`,
			[]string{"misread /iconUrl"}, `{"preferredTransport":"https://a.example/i.png"}`,
		},
		{
			"signatures and the extended capability are dropped", "v1.0.1", "v0.3.0", `{"capabilities":{"extendedAgentCard":true},` + signatures + `}`,
			[]string{"dropped /capabilities/extendedAgentCard", "dropped /signatures/0"}, `{"capabilities":{}}`,
		},
		{
			"the SDK's history flag becomes the extended capability", "v0.3-sdk", "v1.0.1", `{"capabilities":{"stateTransitionHistory":true}}`,
			[]string{"misread /capabilities/stateTransitionHistory"}, `{"capabilities":{"extendedAgentCard":true}}`,
		},
		{
			"the candidate's interfaces are dropped", "v1.0.0-rc", "v1.0.1", `{"supportedInterfaces":[{"url":"u"}]}`,
			[]string{"dropped /supportedInterfaces/0"}, `{}`,
		},
		{
			"what has no number never reaches the bytes", "v0.3.0", "v0.3.0",
			`{"iconUrl":"i","x":1,"securitySchemes":{"o":{"type":"oauth2","flows":{"implicit":{},"password":{}}}}}`,
			[]string{"dropped /iconUrl", "dropped /x", "dropped /securitySchemes/o/flows/password"},
			`{"securitySchemes":{"o":{"oauth2SecurityScheme":{"flows":{"implicit":{}}}}}}`,
		},
		{
			"a double rounds a long number", "v1.0.1", "v1.0.1", `{"signatures":[{"header":{"a":1.50e2,"b":9007199254740993}}]}`,
			[]string{"dropped /signatures/0/header/b"}, `{"signatures":[{"header":{"a":150,"b":9007199254740992}}]}`,
		},
	} {
		t.Run(test.fact, func(t *testing.T) {
			reading := readWire(
				t,
				encode(t, fixture.Parse(t, test.card), schema.Lookup(test.writer)),
				schema.Lookup(test.reader),
			)
			if got := faults(reading); !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
			if got := heldAt(t, reading, ""); got != test.held {
				t.Errorf("it holds %s, want %s", got, test.held)
			}
		})
	}
}

func TestA03URLFailsAtItsThirdLetterAndTheRestIsUnreached(t *testing.T) {
	pair := schema.DefaultPair()
	wire := encode(t, fixture.Card(t, "decode/load/examples/tide.json"), pair[0])
	reading := readWire(t, wire, pair[1])
	start := strings.Index(string(wire.Bytes), "https://tide")
	if failure := reading.Failure(); failure.Offset != start+2 || failure.Number != 3 ||
		!strings.Contains(failure.Message, "ends a group that was never opened") {
		t.Errorf("the URL starts at %d, and the failure is %+v", start, failure)
	}
	for i, want := range []model.SpanRole{model.StrayTag, model.StrayValue, model.Broken, model.Skipped} {
		if got := read.SpanAt(reading, start+i).Role; got != want {
			t.Errorf("letter %d has the role %d, want %d", i, got, want)
		}
	}
	if got := read.DescribeTag(wire.Bytes[start:]); got != "field 13, a varint" {
		t.Errorf("h is a tag for %s", got)
	}
	if icon := reading.Root.Child("icon_url"); icon.Text != "JSONRPC" || icon.Read() ||
		!strings.Contains(icon.Problem.Message, "would read") {
		t.Errorf("past the failure, icon_url is %+v", icon)
	}
}

func TestMalformedBytesNameTheByte(t *testing.T) {
	for _, test := range []struct {
		input  string
		offset int
		want   string
	}{
		{"\x0a\x00\x80", 2, "a tag never ends"},
		{"\x0a\x00\x02\x00", 2, "field 0, which cannot exist"},
		{"\x80\x80\x80\x80\x10\x00", 0, "field 536870912, which cannot exist"},
		{"\x0f", 0, "wire type 7"},
		{"\x0a", 0, "the length of field 1 is cut short"},
		{"\x0a\x05abc", 1, "claims 5 bytes, with 3 bytes left"},
		{"\x0a\x05\xef\xbf\xbda\xff", 6, "0xff is not UTF-8"},
		{"\x0b\x14", 1, "a group, never ends properly"},
		{"\x42\x03\x0a\x01\xc0", 4, "0xc0 is not UTF-8"},
	} {
		t.Run(test.want, func(t *testing.T) {
			reader := schema.Lookup("v1.0.1")
			failure := readWire(
				t,
				&model.Wire{Bytes: []byte(test.input), End: len(test.input), Writer: reader},
				reader,
			).Failure()
			if failure == nil || failure.Offset != test.offset || !strings.Contains(failure.Message, test.want) {
				t.Errorf("got %+v, want byte %d", failure, test.offset)
			}
		})
	}
}

func TestRequiredFieldsAreCheckedOnTheWire(t *testing.T) {
	definition := schema.Lookup("v1.0.1")
	card := fixture.Card(t, "decode/load/examples/tide-1.0.json")
	if got := problems(readWire(t, encode(t, card, definition), definition)); got != nil {
		t.Errorf("a valid card has %q", got)
	}
	card = fixture.Parse(t, strings.Replace(card.Text.Content, `"next-tide"`, `""`, 1))
	if got := problems(readWire(t, encode(t, card, definition), definition)); !slices.Equal(got, []string{"missing /skills/0/id"}) {
		t.Errorf("with an empty id it has %q", got)
	}
}
