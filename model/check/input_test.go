package check_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestIncompleteInputIsAnErrorAndNeverPasses(t *testing.T) {
	card := v10().card(t)
	for want, input := range map[string]check.Input{
		"no Card":        {Read: decode.ReadJSON},
		"no Read":        {Card: card},
		"Survey":         {Card: card, Read: decode.ReadJSON, Survey: &model.Survey{Err: errors.New("not fetched")}},
		"led to no card": {Card: card, Read: decode.ReadJSON, Trail: &model.Trail{}},
	} {
		report := check.Card(input)
		if report.Err == nil || !strings.Contains(report.Err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", report.Err, want)
		}
		if report.Count(check.Error) == 0 {
			t.Errorf("%s: a caller that counts errors would take the card for correct", want)
		}
	}
	if err := check.Card(inputFor(card)).Err; err != nil {
		t.Errorf("complete input gives %v", err)
	}
}

func TestFindingsCanBeComparedAcrossReports(t *testing.T) {
	judge := func() *check.Report {
		return check.Card(check.Input{Card: fixture.Parse(t, fixture.Example(t, "messy")), Read: decode.ReadJSON})
	}
	first := judge()
	second := judge()
	if len(first.Findings) == 0 || !slices.Equal(first.Findings, second.Findings) {
		t.Errorf("one card gives\n%+v\nand\n%+v", first.Findings, second.Findings)
	}
}
