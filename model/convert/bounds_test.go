package convert_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestCopiesAreRefusedByTheirBytesBeforeTheyAreBuilt(t *testing.T) {
	for _, shape := range []string{"split-scope", "long-interface"} {
		t.Run(shape, func(t *testing.T) {
			const size = 3 << 20
			card := parse(t, fixture.ShapeNamed(shape).Build(size))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, refusal := refusalOf(t, card, convert.Options{Target: to10})
			runtime.ReadMemStats(&after)
			if !strings.Contains(refusal.Message, "limit of 4 MiB") {
				t.Errorf("refused for another reason: %s", phrase.Shorten(refusal.Message, 200))
			}
			if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 32*size {
				t.Errorf("the refusal allocated %d MiB", allocated>>20)
			}
		})
	}
}

func TestTheSameSchemesConvertWithAShortScope(t *testing.T) {
	plan, err := convert.Card(parse(t, fixture.ShapeNamed("split-scope").Build(10)), convert.Options{Target: to10})
	if err != nil {
		t.Fatal(err)
	}
	if got := len(plan.Doc.Get("securityRequirements").Items()); got != 256 {
		t.Errorf("got %d alternatives, want one for each of the 256 choices of flows", got)
	}
}
