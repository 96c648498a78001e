package view

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAMendedFaultAndNewerReleasesAreOnlyInTheDetail(t *testing.T) {
	report := check.Card(check.Input{Card: fixture.Card(t, "testdata/faults/empty-scopes.json")})
	var detail string
	for _, result := range report.SDKs {
		if result.Client.Family != "rust" {
			continue
		}
		row := Clients{Report: report}.row([]sdk.Result{result})
		if row.Is.Notable || markOf(result).String() != Works.String() {
			t.Errorf("the row counts against the card: %s", happens(result))
		}
		for _, line := range row.About.Detail {
			detail += line.String() + "\n"
		}
	}
	for _, want := range []string{"The older rust-0.2.4 rejects the card", "newer, and not run: rust-0.4.2"} {
		if !strings.Contains(detail, want) {
			t.Errorf("the detail lacks %q:\n%s", want, detail)
		}
	}
}
