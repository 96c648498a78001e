package bytesscreen_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/bytesscreen"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

func TestATableOfMegabytesCutsEachRowAndSaysSo(t *testing.T) {
	card := fixture.Parse(t, `{"name":"`+strings.Repeat("a", 5<<20)+`"}`)
	readings, err := analysis.New(&load.Result{Card: card}, schema.DefaultPair()).Wire(0)
	if err != nil {
		t.Fatal(err)
	}
	lines := slices.Collect(bytesscreen.Table(readings, true, 80))
	if last := lines[len(lines)-1].String(); len(lines) > 10 || !strings.Contains(last, "cut to one line") {
		t.Errorf("got %d lines, which end with %q", len(lines), last)
	}
}
