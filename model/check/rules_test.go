package check_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model/check"
)

func TestEveryRuleIsComplete(t *testing.T) {
	for _, rule := range check.Rules() {
		if check.Lookup(rule.Name) != rule {
			t.Errorf("two rules have the name %s", rule.Name)
		}
		if rule.Severity == 0 {
			t.Errorf("%s has no Severity", rule.Name)
		}
		if !strings.HasSuffix(rule.Doc, ".") || !unicode.IsUpper(rune(rule.Doc[0])) {
			t.Errorf("the Doc of %s must be whole sentences, and is %q", rule.Name, rule.Doc)
		}
	}
}

// Every rule has a card in faults, so this tries a new repair without a test of its own.
func TestEveryRepairClearsItsFinding(t *testing.T) {
	repairs := 0
	for _, row := range faults {
		in := row.sample.input(t)
		report := check.Card(in)
		for _, f := range report.Findings {
			repair := f.Repair
			if repair == nil {
				continue
			}
			repairs++
			chosen := fix.Fix{Finding: f, Repair: repair}
			result, err := fix.One(t.Context(), in.Card, chosen, fix.Options{Trail: in.Trail})
			if err != nil {
				t.Errorf("%s: the repair of %s is refused: %v", row.name, f.Rule, err)
				continue
			}
			remains := func(after check.Finding) bool { return after.Rule == f.Rule && after.Path == f.Path }
			if slices.ContainsFunc(result.After.Findings, remains) {
				t.Errorf("%s: the repair does not clear %s at %s", row.name, f.Rule, f.Path)
			}
		}
	}
	if repairs == 0 {
		t.Error("no finding had a repair")
	}
}
