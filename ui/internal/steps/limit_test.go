package steps_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/steps"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

func TestAWalkReadsAHugeCardAgainOnlyAfterTheLastStep(t *testing.T) {
	card := fixture.Parse(t, fixture.ShapeNamed("many-steps").Build(50_000))
	migration := study.New(&load.Result{Card: card}, schema.DefaultPair()).Convert(convert.Options{Target: model.LayoutDual})
	readings := 0
	for _, line := range steps.Walk(migration, nil) {
		if strings.HasPrefix(line.String(), "Now ") {
			readings++
		}
	}
	if readings != 1 || len(migration.Edits) < 2 {
		t.Errorf("%d steps have %d readings", len(migration.Edits), readings)
	}
}

func TestAWalkCountsTheLinesOfADiffPastTheLimit(t *testing.T) {
	card := fixture.Parse(t, fixture.ShapeNamed("many-scopes").Build(100_000))
	migration := study.New(&load.Result{Card: card}, schema.DefaultPair()).Convert(convert.Options{Target: model.Layout10})
	lines := steps.Walk(migration, nil)
	counted := slices.ContainsFunc(lines, func(line text.Line) bool { return strings.HasSuffix(line.String(), "more lines") })
	if !counted || len(lines) > 151_000 {
		t.Errorf("got %d lines; the rest are counted: %v", len(lines), counted)
	}
}
