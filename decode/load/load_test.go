package load_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func loadedCard(t *testing.T, source string, options load.Options) *load.Result {
	t.Helper()
	result, err := load.Card(t.Context(), source, options)
	if err != nil {
		t.Fatalf("%#v", err)
	}
	return result
}

func loadFailure(t *testing.T, source string, options load.Options) *model.Error {
	t.Helper()
	_, err := load.Card(t.Context(), source, options)
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		t.Fatalf("want a *model.Error, got %v", err)
	}
	return failure
}

func TestEveryExampleFileIsListedAndLoads(t *testing.T) {
	if listed, files := load.Examples(), fixture.Glob(t, "decode/load/examples/*"); len(listed) != len(files) {
		t.Errorf("%d examples for %d files", len(listed), len(files))
	}
	for _, example := range load.Examples() {
		if result := loadedCard(t, example.Source, load.Options{}); !result.Card.Evidence().IsCard() ||
			result.Trail != nil {
			t.Errorf("%s gives %+v", example.Source, result)
		}
	}
}

func TestAFileAndStandardInputGiveTheSameCard(t *testing.T) {
	path := fixture.Path("decode/load/examples/tide.json")
	file := loadedCard(t, path, load.Options{})
	piped := loadedCard(t, load.Stdin, load.Options{Stdin: strings.NewReader(file.Card.Text.Content)})
	if !file.Card.Doc.Equal(piped.Card.Doc) || file.File != path || piped.File != "" || piped.Name != "stdin" {
		t.Errorf("got %+v and %+v", file, piped)
	}
}

func TestALocalFailureSaysWhyAndWhoseFaultItIs(t *testing.T) {
	for _, test := range []struct {
		source, stdin, want string
		blame               model.Blame
	}{
		{filepath.Join(t.TempDir(), "card.json"), "", "no such file", model.BlameSetup},
		{t.TempDir(), "", "a folder", model.BlameSetup},
		{"example:absent", "", "no such example", model.BlameSetup},
		{"ftp://a.test/card", "", "cannot load a ftp:// URL", model.BlameSetup},
		{"https://", "", "not a valid URL", model.BlameSetup},
		{load.Stdin, "{,}", "not valid JSON", model.BlameInput},
		{load.Stdin, strings.Repeat(" ", model.MaxInput+1), "limit of 16 MiB", model.BlameLimit},
	} {
		got := loadFailure(t, test.source, load.Options{Stdin: strings.NewReader(test.stdin)})
		if !strings.Contains(got.Message, test.want) || got.Blame != test.blame || got.Source == "" {
			t.Errorf("got %+v, want %q", *got, test.want)
		}
	}
}
