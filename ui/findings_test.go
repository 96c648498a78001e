package ui

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAFindingLeadsToItsFieldAndItsStep(t *testing.T) {
	d := explore(t, "example:looks-open").keys("4").at("requirements-unread")
	d.keys("enter").sees("[1 Fields]").at("✗▸ security ")
	d.keys("4 S").sees("[3 Convert]", "1.0 → 1.0").at("Rewrite requirements")
	d.keys("4 enter").lacks("after step")
}

func TestServingTheOtherGenerationLeadsToADualCard(t *testing.T) {
	explore(t, "example:tide").keys("4").at("generation-unserved").keys("S").sees("0.3 → dual")
}

func TestRepeatedFindingsAreOneRowUntilUnfolded(t *testing.T) {
	card := strings.ReplaceAll(string(fixture.WithSkills(t, 30)), `"tags": ["sea", "tides"],`, "")
	explore(
		t,
		cardFile(t, card),
	).keys(
		"4",
	).at(
		"required-field ×30",
	).sees(
		"generation-unserved",
	).keys(
		"l j",
	).at(
		"/skills/1/tags",
	)
}

func TestTheTabShowsWhetherThereIsAnythingGrave(t *testing.T) {
	explore(t, "example:looks-open").sees("4 Findings ✗")
	explore(t, "example:tide").lacks("Findings ✗").lacks("Findings !")
}

func TestAMessageWrapsOnlyWhileNoFindingIsPushedOutOfSight(t *testing.T) {
	const end = "go-2.7.0+compat)"
	d := explore(t, "example:tide").resize(80, 32).keys("4")
	rows := func() string { return strings.Split(d.View(), "note: ")[0] }
	if !strings.Contains(rows(), end) {
		t.Errorf("with lines to spare, the message is cut:\n%s", d.View())
	}
	if d.resize(80, 11).at("generation-unserved", "…").lacks("↓"); strings.Contains(rows(), end) {
		t.Errorf("with none, it is whole:\n%s", d.View())
	}
}
