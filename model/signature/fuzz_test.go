package signature_test

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// FuzzCanonical holds that any card is refused or has forms that are valid JSON, that the
// RFC 8785 ones are canonical, and that payloads never differ without a reason.
func FuzzCanonical(f *testing.F) {
	for _, path := range fixture.Glob(f, corpus+"*.go.es256.json", "decode/load/examples/*.json") {
		f.Add([]byte(fixture.Card(f, path).Doc.JSON()))
	}
	f.Add(
		[]byte(
			`{"icon_url":"a","url":"u","securitySchemes":{"k":{"type":"apiKey","location":"query"}},` + withParams(
				`{"n":[1e21,-0,{}]}`,
			) + `}`,
		),
	)
	key := ourKey()
	f.Fuzz(func(t *testing.T, data []byte) {
		card, err := decode.Card(data, decode.JSON)
		if err != nil {
			return
		}
		set, err := signature.Payloads(card)
		if failure, ok := errors.AsType[*model.Error](err); ok && failure.Blame == model.BlameCard {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		for _, p := range set.Payloads {
			again := jsontext.Value(slices.Clone(p.Bytes))
			python := p.Form == signature.PrunedPython || p.Form == signature.Python03 || p.Form == signature.RawEscaped
			if err := again.Canonicalize(); err != nil || !python && !bytes.Equal(again, p.Bytes) {
				t.Fatalf("%s is %s (%v)", p.Form, p.Bytes, err)
			}
		}
		if needed, differences := set.Needed(), set.Differences(); len(needed) > 1 && differences == nil {
			t.Fatalf("nothing explains %s against %s", needed[0].Bytes, needed[1].Bytes)
		}
		results, _ := set.Verify([]signature.Key{key}) // too many signatures give no results
		if slices.ContainsFunc(results, func(r signature.Result) bool { return r.Status == signature.Valid }) {
			t.Fatal("it verifies with a key that signed nothing")
		}
	})
}
