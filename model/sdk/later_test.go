package sdk_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func resultOn(card *model.Card, client string) sdk.Result {
	results := sdk.Run(card, nil)
	return results[slices.IndexFunc(results, func(r sdk.Result) bool { return r.Client.Name == client })]
}

func TestOutcomesOnSchemesWithoutAUsableFlowOrType(t *testing.T) {
	for _, row := range []struct {
		file, client string
		want         sdk.Outcome
		error        string
	}{
		{"java-password-flow.json", "java-1.2.0", sdk.LosesAuth, ""},
		{"java-no-flow.json", "java-1.2.0", sdk.LosesAuth, ""},
		{"scheme-type-object.json", "python-1.1.0", sdk.Rejects, "TypeError: unhashable type: 'dict'"},
	} {
		got := resultOn(fixture.Card(t, "testdata/faults/"+row.file), row.client)
		if got.Outcome != row.want || got.Error != row.error {
			t.Errorf("%s on %s: %+v", row.client, row.file, got.Harm)
		}
	}
}

func TestAMendedFaultIsKeptApartFromTheHarms(t *testing.T) {
	got := resultOn(fixture.Card(t, "testdata/faults/empty-scopes.json"), "rust-0.2.4")
	if !got.Works() || got.Harms != nil || got.Mended == nil || got.Mended.Outcome != sdk.Rejects {
		t.Fatalf("got %+v", got)
	}
	if got.Mended.Known != sdk.Read || !strings.Contains(got.Mended.Error, "invalid wrapped security scopes for b") {
		t.Errorf("the mended fault is %+v", got.Mended)
	}
}

func TestAMendedFaultHidesNoOther(t *testing.T) {
	mended := strings.Repeat(`{"schemes": {"k": {}}},`, 200)
	card := fixture.Parse(t, "{"+requiring(mended+`{"schemes": {"k": {"scopes": []}}}`)+"}")
	if got := resultOn(card, "rust-0.2.4"); got.Outcome != sdk.Rejects {
		t.Errorf("got %+v", got.Harm)
	}
}

func TestTheProfileOfAnOldReleaseNamesTheNewerOne(t *testing.T) {
	want := map[string]string{
		"java-0.3.3": "0.3.4", "java-1.2.0": "1.5", "python-1.1.0": "1.3.0", "rust-0.2.4": "0.4.2",
		"go-2.7.0": "2.9", "go-2.7.0+compat": "2.9", "go-2.3.1": "2.9",
	}
	for _, client := range sdk.Clients() {
		if newer := client.Newer; newer.Version != want[client.Name] || (newer.Known == "") != (newer.Version == "") {
			t.Errorf("%s has the newer release %+v", client.Name, newer)
		}
	}
}
