package sdk_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAClientsErrorIsThatOfTheCardAlone(t *testing.T) {
	card := strings.Replace(fixture.Example(t, "tide-dual"), `"streaming": true`, `"streaming": "yes"`, 1)
	wrapped := "\ufeff{\n  \"id\": 1,\n  \"card\": " + strings.ReplaceAll(card, "\n", "\n  ") + "}"
	found, err := decode.Search([]byte(wrapped), "")
	if err != nil {
		t.Fatal(err)
	}
	errorsOf := func(results []sdk.Result) (texts []string) {
		for _, result := range results {
			texts = append(texts, result.Error)
		}
		return texts
	}
	got := errorsOf(sdk.Run(found[0].Card, nil))
	want := errorsOf(sdk.Run(fixture.Parse(t, card), nil))
	if !reflect.DeepEqual(got, want) || !strings.Contains(strings.Join(want, " "), "LineNumber") {
		t.Errorf("got %q\nwant %q", got, want)
	}
}
