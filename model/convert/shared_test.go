//go:build shared

package convert_test

import (
	"slices"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestSharedCardsConvertOrAreRefusedForAReason(t *testing.T) {
	for name, paths := range map[string][]string{"all": fixture.Shared(t), "public": fixture.Glob(t, "../shared/cards/public/*.json")} {
		t.Run(name, func(t *testing.T) {
			cards, refused := convertAll(t, paths)
			for _, target := range targets {
				t.Logf(
					"to %s: %d files, %d card-shaped, %d converted, %d refused",
					target,
					len(paths),
					cards,
					cards-refused[target],
					refused[target],
				)
				if refused[target]*20 >= cards {
					t.Errorf("5%% or more are refused for %s", target)
				}
			}
		})
	}
}

func TestSpecificationSampleGetsSecurityRequirements(t *testing.T) {
	card := fixture.Card(t, "../shared/cards/public/specification-v1.0.1-sample.json")
	o := mustConvert(t, card, card.Layout)
	name := card.Doc.Get("security").Items()[0].Members[0]
	requirements := strict10(t, o.output.Doc).SecurityRequirements
	if len(requirements) != 1 || len(requirements[0].Schemes[name.Key].GetList()) != len(name.Value.Members) {
		t.Errorf("the requirement did not survive\n%s", o)
	}
	if !slices.Equal(o.lostPaths(), []string{"/signatures"}) || o.Assumed {
		t.Errorf("want only the signatures lost, and nothing assumed\n%s", o)
	}
}

func TestCardsRecordedWithTheClientsKeepThePromises(t *testing.T) {
	if cards, _ := convertAll(t, fixture.Glob(t, "../shared/clients/cards/*.json")); cards == 0 {
		t.Error("there are no cards")
	}
}
