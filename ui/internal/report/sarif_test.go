package report

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestSARIFKeepsTheWorstResultsThatGitHubAccepts(t *testing.T) {
	finding := check.Card(check.Input{Card: fixture.Parse(t, fixture.Example(t, "messy"))}).Findings[0]
	for _, test := range []struct {
		notes, errors int
		notification  string
	}{
		{24_999, 1, ""},
		{25_000, 1, "leaves out 1."},
		{60_000, 10, "leaves out 35010."},
	} {
		var out bytes.Buffer
		printer := NewPrinter(&out, nil, 80)
		writer := printer.CheckSARIF("1")
		write := func(severity check.Severity, count int) {
			finding.Severity = severity
			writer.Card(Checked{Report: &check.Report{Findings: slices.Repeat([]check.Finding{finding}, count)}})
		}
		write(check.Note, test.notes)
		write(check.Error, test.errors)
		writer.End(Totals{})
		if err := printer.Flush(); err != nil {
			t.Fatal(err)
		}
		var log struct {
			Runs [1]struct {
				Results     []sarifResult      `json:"results"`
				Invocations [1]sarifInvocation `json:"invocations"`
			} `json:"runs"`
		}
		if err := json.Unmarshal(out.Bytes(), &log); err != nil {
			t.Fatal(err)
		}
		errors := 0
		hashes := map[string]bool{}
		for _, result := range log.Runs[0].Results {
			hashes[result.Fingerprints.LineHash] = true
			if result.Level == "error" {
				errors++
			}
		}
		if len(log.Runs[0].Results) != maxSARIFResults || len(hashes) != maxSARIFResults || errors != test.errors {
			t.Errorf("%+v gave %d fingerprints and %d errors", test, len(hashes), errors)
		}
		said := ""
		for _, notification := range log.Runs[0].Invocations[0].Notifications {
			said += notification.Message.Text
		}
		if !strings.HasSuffix(said, test.notification) || (said == "") != (test.notification == "") {
			t.Errorf("%+v gave the notification %q", test, said)
		}
	}
}

func TestSARIFHasTheFixesOfOnlyTheWorstFindingsOfACard(t *testing.T) {
	card := fixture.Parse(t, fixture.ShapeNamed("interfaces").Build(300))
	if got := len(ReplacementsFor(card, check.Card(check.Input{Card: card}))); got != 200 {
		t.Errorf("got %d fixes", got)
	}
}
