package decode_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/fixture/fork"
)

func seedFiles(f *testing.F) []string {
	return fixture.Glob(
		f,
		"decode/load/examples/*",
		"testdata/cards/wire/*",
		"testdata/cards/cases/scheme-*",
		"testdata/cards/signed/params-*.spec.*",
	)
}

func FuzzJSON(f *testing.F) {
	for _, file := range seedFiles(f) {
		f.Add([]byte(fixture.Card(f, file).Doc.JSON()))
	}
	for _, test := range syntaxFaults {
		f.Add([]byte(test.input))
	}
	f.Fuzz(func(t *testing.T, data []byte) { exercise(t, data, "") })
}

func FuzzWire(f *testing.F) {
	harbour := fork.Definition(f, fork.Harbour)
	for _, file := range seedFiles(f) {
		for _, writer := range schema.DefaultPair() {
			f.Add(encode(f, fixture.Card(f, file), writer).Bytes)
		}
	}
	f.Add(fixture.Read(f, "decode/load/examples/tide-grpc.binpb"))
	f.Add(encode(f, fixture.Parse(f, harbourCard), harbour).Bytes)
	f.Fuzz(func(t *testing.T, data []byte) {
		wire := &model.Wire{Bytes: data, End: len(data), Writer: harbour}
		if card, err := decode.Card(data, decode.Binary, harbour); err == nil {
			wire = card.Wire
		} else {
			_ = namedCause(t, err)
		}
		for _, reader := range append(schema.All(), harbour) {
			agreeOnWire(t, wire, reader)
		}
	})
}
