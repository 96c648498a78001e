package ui

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestSavingEditsACardWhereItStands(t *testing.T) {
	for name, wrap := range map[string]func(string) string{
		"object": func(card string) string { return "[\n" + ferry + ",\n" + card + "]\n" },
		"string": func(card string) string { return "[\n" + ferry + ",\n" + strconv.Quote(card) + "]\n" },
	} {
		t.Run(name, func(t *testing.T) {
			file := write(t, filepath.Join(t.TempDir(), "fleet.json"), wrap(ferry))
			d := explore(t, file+"#/1").resize(120, 40).keys("4").sees(transportLine)
			d.keys("f").sees(unsavedMark).keys("s").lacks(unsavedMark)
			expectContent(t, file, wrap(fixedFerry()))
			d.keys("u s")
			expectContent(t, file, wrap(ferry))
		})
	}
}

func TestSavingLeavesYAMLAloneAndOffersAnotherFile(t *testing.T) {
	yaml := "# Keep me.\ncard.json: |\n  " + strings.ReplaceAll(strings.TrimSpace(ferry), "\n", "\n  ") + "\n"
	folder := t.TempDir()
	file := write(t, filepath.Join(folder, "map.yaml"), yaml)
	d := explore(t, file).resize(200, 40).menu("source").sees("# Keep me.")
	d.keys("F s").sees("cannot be fixed where it stands").keys("enter").lacks(unsavedMark)
	expectContent(t, filepath.Join(folder, "map-card.json"), fixedFerry())
	d.keys("s ctrl+u " + file + " enter").sees("would lose the rest")
	expectContent(t, file, yaml)
}
