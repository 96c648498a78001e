package check_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func FuzzCheck(f *testing.F) {
	for _, row := range faults {
		f.Add([]byte(row.sample.card(f).Text.Content))
	}
	for _, path := range fixture.Glob(f, "decode/load/examples/*", "testdata/cards/served/*", "testdata/cards/wire/*") {
		f.Add(fixture.Read(f, path))
	}
	other := fixture.Card(f, "testdata/cards/cases/dual-complete.json")
	f.Fuzz(func(t *testing.T, data []byte) {
		card, err := decode.Card(data, "")
		if err != nil {
			return
		}
		in := inputFor(card)
		report := check.Card(in).Demanding(schema.Generations(), nil)
		for _, f := range report.Findings {
			if f.Message == "" || f.Fix == "" || !json.Valid([]byte("{"+f.JSON+"}")) {
				t.Errorf("malformed: %+v", f)
			}
		}
		for _, c := range report.Clients {
			if (c.Verdict == check.Works) != (c.Why == "") ||
				c.Verdict == check.Fails && report.Count(check.Error) == 0 {
				t.Errorf("unexplained: %+v", c)
			}
		}
		if differences := compare.Cards(card, card); len(differences) > 0 {
			t.Errorf("it differs from itself: %+v", differences)
		}
		for _, d := range slices.Concat(compare.Cards(card, other), compare.Cards(other, card)) {
			if d.Message == "" || d.Old == nil && d.New == nil {
				t.Errorf("malformed: %+v", d)
			}
		}
	})
}
