package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestFieldsFollowsTheStep(t *testing.T) {
	d := explore(t, "example:tide").keys("3 t j enter").sees("step 0 of 6").keys("1").lacks("after step")
	d.keys("3 right").at("Gather interfaces").sees(`- "url"`, `+ "supportedInterfaces"`, "AgentCard 3, 14, 15")
	d.keys("1").sees("the card after step 1 of 6", "JSON in the 1.0 layout").at("url", "✗ missing")
	d.keys("2").sees("encoded under v1.0.1").keys("esc").lacks("after step").sees("encoded under v0.3.0")
}

func TestTheFirstTargetSuitsTheCard(t *testing.T) {
	explore(t, "example:tide").keys("3").sees("0.3 → dual").lacks("Worse for").
		keys(
			"t",
		).at("dual", "both 0.3 and 1.0").keys("j enter").sees("0.3 → 1.0", "0.3 ✓ 5 of 5 → ✗ 0 of 5", "Worse for: js-0.3.14").
		keys("t j enter").sees("0.3 → 0.3", "nothing to change")
	explore(t, "example:tide-dual").keys("3").sees("dual → dual", "nothing to change")
	explore(t, "example:tide-1.0").keys("3").sees("1.0 → dual")
	explore(t, "example:looks-open").keys("3").sees("1.0 → 1.0").keys("t k enter").sees("1.0 → dual")
}

func TestSayingWhatTheServerSpeaksEndsTheAssumption(t *testing.T) {
	d := explore(t, "example:tide").keys("3 t j enter ]]]]]]]").sees("speaks (not stated)", "Warnings (1)")
	d.keys(
		"p",
	).at(
		"not stated",
	).keys(
		"j enter",
	).sees(
		"speaks 1.0 (p)",
	).lacks(
		"Warnings",
	).at(
		"Result",
	).keys(
		"p j enter",
	).sees(
		"speaks 1.0 and 0.3",
	)
}

func TestSavingAsksBeforeItReplaces(t *testing.T) {
	source := cardFile(t, fixture.Example(t, "tide"))
	result := filepath.Join(filepath.Dir(source), "card-1.0.json")
	d := explore(t, source).keys("3 t j enter s enter").sees("saved")
	if card := fixture.Card(t, result); card.Layout != model.Layout10 {
		t.Fatalf("saved a card in the %s layout", card.Layout)
	}
	write(t, result, "not a card")
	d.keys("s enter").sees("something else than one card").keys("esc")
	mine := fixture.Example(t, "legacy")
	write(t, result, mine)
	if d.keys("s enter").sees("replace card-1.0.json?").keys("enter"); string(fixture.Read(t, result)) != mine {
		t.Fatal("the file was replaced without a yes")
	}
	if d.keys("s enter y"); !strings.Contains(string(fixture.Read(t, result)), "supportedInterfaces") {
		t.Fatal("the file was not replaced after a yes")
	}
}

func TestSavingAsProtobufNamesItsOwnLosses(t *testing.T) {
	t.Chdir(t.TempDir())
	explore(
		t,
		cardFile(t, strings.Replace(fixture.Example(t, "tide"), "{", `{"x-price": 3,`, 1)),
	).keys(
		"3 t j enter s ctrl+u out.binpb enter",
	).sees(
		"Saved out.binpb",
		"/x-price",
	)
	if data, err := os.ReadFile("out.binpb"); err != nil || fixture.Parse(t, string(data)).Wire == nil {
		t.Fatalf("out.binpb is not protobuf (%v)", err)
	}
}

func TestAFailedSaveSaysWhy(t *testing.T) {
	t.Chdir(t.TempDir())
	explore(t, "example:tide").keys("3 s ctrl+u no/such.json enter").sees("Not saved", "nothing was changed")
}

func TestARefusalCannotBeSaved(t *testing.T) {
	explore(t, cardFile(t, `{"name":"n","url":"https://a.example.com","skills":[],"security":{"level":7}}`)).
		keys("3").at("Refused").sees("look open").keys("s").sees("Nothing to save").keys("esc 1").lacks("after step")
}

func TestSavingNoticesAnEditFromOutside(t *testing.T) {
	tide := fixture.Example(t, "tide")
	source := cardFile(t, tide)
	d := explore(t, source).keys("3")
	edited := strings.Replace(tide, "Harbour Office", "Pilots", 1)
	write(t, source, edited)

	d.keys("s ctrl+u " + source + " enter").sees("changed since it was read").keys("enter")
	if string(fixture.Read(t, source)) != edited {
		t.Fatal("the edit was overwritten by default")
	}
	d.keys("s ctrl+u " + source + " enter y").sees("saved")
	if fixture.Card(t, source).Layout != model.LayoutDual {
		t.Fatal("the file was not replaced after a yes")
	}
}
