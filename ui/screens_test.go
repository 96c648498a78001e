package ui

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAClickOnAStepTurnsToIt(t *testing.T) {
	d := explore(t, "example:tide").keys("3")
	d.clicks("Rewrite schemes").at("Rewrite schemes").sees("step 4 of 7", "httpAuthSecurityScheme")
	d.keys("right").at("Rewrite requirements")
	d.clicks("Result").sees("Lost: nothing").clicks("Result").sees("Which SDK")
}

func TestAClickOnASettingOfConvertOpensItsMenu(t *testing.T) {
	explore(t, "example:tide").keys("3").clicks("the server speaks").sees("What does the server speak?")
}

func TestALossThatTheDetailCannotHoldStandsBelowAShortDiff(t *testing.T) {
	explore(t, "example:messy").resize(80, 24).keys("3 right").sees("lost: /version").lacks("z more")
}

func TestADiffHasTwoColumnsOnlyIfTheyCutNoChange(t *testing.T) {
	const address = "https://ferry.example.com/a/path/that/is/long/enough/to/need/room"
	card := strings.Replace(ferry, "https://ferry.example.com/a2a", address, 1)
	d := explore(t, cardFile(t, card)).resize(160, 40).keys("3 right")
	d.sees("│ before", `{ "url": "`+address+`",`)
	d.resize(120, 40).sees(`{ "url": "` + address + `",`).lacks("│ before")
}

func TestAClickOnAFoldListsAFindingsPlaces(t *testing.T) {
	card := strings.ReplaceAll(string(fixture.WithSkills(t, 30)), `"tags": ["sea", "tides"],`, "")
	d := explore(t, cardFile(t, card)).keys("4").lacks("/skills/1/tags")
	d.clicks("▸").sees("/skills/1/tags").clicks("▾").lacks("/skills/1/tags")
}

func TestClientsBelowASmallTableAreNamedWithTheirMarks(t *testing.T) {
	d := explore(t, "example:messy").resize(80, 24).keys("0").sees("✗ go-2.3.1  ✗ java-1.2.0")
	d.clicks("go-2.3.1").at("go-2.3.1")
}

func TestABlockedFixHasNoHint(t *testing.T) {
	// Renaming the key would give "skills" an item that no client can read.
	card, _, _ := strings.Cut(ferry, `"skills"`)
	d := explore(t, cardFile(t, card+`"skill": [7]}`)).keys("4").at("required-field")
	d.sees("the fix is not applied").lacks("a fix")
	d.keys("0 j").at("python-0.3.26").lacks("a fix")
}
