package fields_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/fields"
)

// BenchmarkTable measures the rows that the show command prints for a card with 10,000 skills.
func BenchmarkTable(b *testing.B) {
	card, err := decode.Card(fixture.WithSkills(b, 10_000), decode.JSON)
	if err != nil {
		b.Fatal(err)
	}
	readings := analysis.Readings{
		decode.ReadJSON(card, schema.Gen03.Definition()),
		decode.ReadJSON(card, schema.Gen10.Definition()),
	}
	for b.Loop() {
		lines := 0
		for range fields.Table(readings, 160) {
			lines++
		}
		b.ReportMetric(float64(lines), "lines")
	}
}
