package convert_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func FuzzConvert(f *testing.F) {
	for i, path := range fixture.Glob(f, "decode/load/examples/*", "testdata/cards/served/*.json", "testdata/cards/wire/*.binpb") {
		f.Add(fixture.Read(f, path), uint8(i))
	}
	// The tables' cards are small, so a mutation is likely to hit what matters.
	for _, row := range allRules() {
		f.Add([]byte(row.card), uint8(0))
	}
	for _, row := range refusals {
		f.Add([]byte(row.card), uint8(0))
	}
	f.Fuzz(func(t *testing.T, data []byte, statement uint8) {
		card, err := decode.Card(data, "")
		if err != nil {
			return
		}
		parse(t, convert.Normal(card).JSON())
		for _, target := range targets {
			if o := attempt(t, card, convert.Options{Target: target, Speaks: statements[int(statement)%len(statements)]}); o != nil {
				checkSettled(t, o)
				checkPlan(t, o)
			}
		}
	})
}
