package convertscreen_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/convertscreen"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

func TestAWalkCountsTheClientsOnEveryStepAndOnTheResult(t *testing.T) {
	card := fixture.Parse(t, fixture.Example(t, "tide"))
	options := convert.Options{Target: model.LayoutDual}
	migration := analysis.New(&load.Result{Card: card}, schema.DefaultPair()).Convert(options)
	var counts []string
	for _, line := range convertscreen.Walk(migration, nil) {
		if strings.HasPrefix(line.String(), "Clients: ") {
			counts = append(counts, line.String())
		}
	}
	const whole = "Clients: 0.3 ✓ 5 of 5   1.0 ✗ 0 of 5 → ✓ 5 of 5"
	if len(counts) != len(migration.Edits)+1 || counts[len(counts)-1] != whole {
		t.Errorf("%d steps have these counts: %q", len(migration.Edits), counts)
	}
}

func TestAWalkCountsTheLinesOfADiffPastTheLimit(t *testing.T) {
	card := fixture.Parse(t, fixture.ShapeNamed("many-scopes").Build(100_000))
	migration := analysis.New(
		&load.Result{Card: card},
		schema.DefaultPair(),
	).Convert(
		convert.Options{Target: model.Layout10},
	)
	lines := convertscreen.Walk(migration, nil)
	counted := slices.ContainsFunc(
		lines,
		func(line text.Line) bool { return strings.HasSuffix(line.String(), "more lines") },
	)
	if !counted || len(lines) > 151_000 {
		t.Errorf("got %d lines; the rest are counted: %v", len(lines), counted)
	}
}
