package steps_test

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/steps"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
)

func TestAWalkReadsAHugeCardAgainOnlyAfterTheLastStep(t *testing.T) {
	card := fixture.Parse(t, fixture.ShapeNamed("tags").Build(390_000))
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
