package decode_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/fork"
)

const harbourCard = `{"name":"Harbour","labels":{"a":"b"},"version":"1","berths":12,"tier":"TIER_PAID","depths":["-3","4"],` +
	`"fees":{"night":2.5},"piers":{"1":"north"},"open":{"monday":true},"seal":"AQI=","extras":{"a":[1,null]},"channel":16}`

func TestAForksOwnFieldsSurviveJSONAndBytes(t *testing.T) {
	harbour, card := fork.Definition(t, fork.Harbour), fixture.Parse(t, harbourCard)
	agreeOnJSON(t, card, harbour)
	binary, err := decode.Card(encode(t, card, harbour).Bytes, "", harbour)
	if err != nil {
		t.Fatal(err)
	}
	if binary.Wire.Writer != harbour || !binary.Doc.Equal(card.Doc) {
		t.Errorf("%s reads %s", binary.Wire.Writer.Name, binary.Doc.JSON())
	}
	if got := problems(readWire(t, binary.Wire, harbour)); got != nil {
		t.Errorf("its own bytes have %q", got)
	}
}

func TestAForkChecksTheTypesOfItsOwnFields(t *testing.T) {
	reading := decode.ReadJSON(
		fixture.Parse(t, `{"berths":"many","fees":[],"radio":"r","channel":1}`),
		fork.Definition(t, fork.Harbour),
	)
	if got, want := faults(reading), []string{
		"fails /berths",
		"fails /fees",
		"fails /channel",
	}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAStringMisreadAsAMapOfStringsFails(t *testing.T) {
	wire := encode(t, fixture.Parse(t, `{"version":"2.0.0"}`), schema.Lookup("v1.0.1"))
	if failure := readWire(t, wire, fork.Definition(t, fork.Harbour)).Failure(); failure == nil ||
		!strings.Contains(failure.Message, "field 5 as a map of string") {
		t.Errorf("got %+v", failure)
	}
}

func TestAForkThatReshapedSecurityIsNotReadAs03JSON(t *testing.T) {
	reshaped := fork.Definition(t, `
		message AgentCard { map<string, SecurityScheme> security_schemes = 8; repeated Security security = 9; }
		message SecurityScheme { repeated HTTPAuthSecurityScheme http_auth_security_scheme = 2; }
		message HTTPAuthSecurityScheme { string scheme = 2; }
		message Security { map<string, StringList> schemes = 1; }
		message StringList { bool list = 1; }`)
	card := fixture.Parse(t, `{"securitySchemes":{"a":{"type":"http","scheme":"bearer"}},"security":[{"a":["read"]}]}`)
	got := faults(readWire(t, encode(t, card, reshaped), reshaped))
	if want := []string{"dropped /securitySchemes/a/type", "dropped /security/0/a"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAForksOwnValueMessageCountsTowardsTheDepth(t *testing.T) {
	recursive := fork.Definition(t, `message AgentCard { Value value = 1; } message Value { Value inner = 1; }`)
	var data []byte
	for range model.MaxDepth + 1 {
		data = nested(1, data)
	}
	_, err := read.Wire(&model.Wire{Bytes: data, End: len(data), Writer: recursive}, recursive)
	wantLimit(t, err, "100 levels")
}

func TestAMapKeyRepeatedWithAnotherWireTypeFailsWithoutAPanic(t *testing.T) {
	harbour := fork.Definition(t, fork.Harbour)
	data := nested(26, varint(1, 7), text(1, "x"), text(2, "north"))
	card, err := decode.Card(data, decode.Binary, harbour)
	if err != nil || readWire(t, card.Wire, harbour).Failure() == nil {
		t.Errorf("got %+v, %v", card, err)
	}
}
