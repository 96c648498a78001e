package decode_test

import (
	"flag"
	"os"
	"testing"

	"pgregory.net/rapid"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/fork"
)

// TestMain makes every run draw the same cases. -rapid.seed and -rapid.checks still override it.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "400", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func TestWireReaderAgreesWithUnmarshal(t *testing.T) {
	definitions := append(schema.All(), fork.Definition(t, fork.Harbour))
	for name, damage := range map[string]func(*rapid.T, []byte) []byte{
		"whole":     func(_ *rapid.T, data []byte) []byte { return data },
		"truncated": func(t *rapid.T, data []byte) []byte { return data[:rapid.IntRange(0, len(data)).Draw(t, "cut")] },
		"mutated":   drawMutation,
		"noise":     func(t *rapid.T, _ []byte) []byte { return rapid.SliceOf(rapid.Byte()).Draw(t, "noise") },
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			writer := definitions[rapid.IntRange(0, len(definitions)-1).Draw(t, "writer")]
			data := damage(t, drawMessage(t, writer.Card.Type.New().Descriptor(), 0))
			for _, reader := range definitions {
				agreeOnWire(t, &model.Wire{Bytes: data, End: len(data), Writer: writer}, reader)
			}
		}))
	}
}

func TestEveryPrefixOfAServedCardAgreesWithUnmarshal(t *testing.T) {
	for _, file := range fixture.Glob(t, "testdata/cards/wire/*.binpb") {
		whole := fixture.Card(t, file).Wire
		for end := range whole.End {
			for _, reader := range schema.DefaultPair() {
				agreeOnWire(t, &model.Wire{Bytes: whole.Bytes[:end], End: end, Writer: whole.Writer}, reader)
			}
		}
	}
}

func TestJSONReaderAgreesWithProtojson(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		writer := schema.Lookup(rapid.SampledFrom([]string{"v1.0.1", "v1.0.0-rc", "v0.3.0"}).Draw(t, "writer"))
		exercise(t, decode.Indented(drawObject(t, writer.Card.Type.New().Descriptor())), decode.JSON)
	})
}

func TestOwnCardsAgreeWithTheLibraries(t *testing.T) {
	for _, file := range fixture.Own(t) {
		fixture.Card(t, file)
		exercise(t, fixture.Read(t, file), "")
	}
}
