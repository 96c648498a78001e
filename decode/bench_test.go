package decode_test

import (
	"testing"

	"google.golang.org/protobuf/encoding/protojson"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// BenchmarkBothReadings sets decoding and two readings of a 3 KB card beside two protojson.Unmarshal calls.
func BenchmarkBothReadings(b *testing.B) {
	pair := schema.DefaultPair()
	for name, data := range map[string][]byte{
		"0.3":  fixture.WithSkills(b, 8),
		"dual": fixture.Read(b, "testdata/cards/served/go2.7.0-compat.json"),
	} {
		b.Run(name+"/cardscope", func(b *testing.B) {
			for b.Loop() {
				card, err := decode.Card(data, "")
				if err != nil {
					b.Fatal(err)
				}
				for _, definition := range pair {
					decode.ReadJSON(card, definition)
				}
			}
		})
		b.Run(name+"/protojson", func(b *testing.B) {
			for b.Loop() {
				for _, definition := range pair {
					if err := (protojson.UnmarshalOptions{DiscardUnknown: true}).Unmarshal(data, definition.Card.Type.New().Interface()); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
