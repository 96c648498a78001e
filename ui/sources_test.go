package ui

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestTheStartScreenOpensAnExampleOrWhatIsTyped(t *testing.T) {
	explore(t).keys("down enter").sees("example:tide-1.0", "[1 Fields]")
	explore(t).keys("example:legacy enter").sees("Ferry Times")
	if explore(t).keys("a q").quit || !explore(t).keys("q").quit {
		t.Error("q must quit only while nothing is typed")
	}
}

func TestAFailedLoadStaysInside(t *testing.T) {
	explore(t, "missing.json").sees("missing.json: no such file", "hint:", "example:tide")
	explore(t, "example:tide").keys("o missing.json enter").sees("no such file").keys("esc").at("url")
}

func TestAFailedReloadKeepsTheCard(t *testing.T) {
	file := cardFile(t, fixture.Example(t, "tide"))
	d := explore(t, file)
	write(t, file, `{"name": "x",}`)
	d.keys("r").sees("remove the comma").keys("esc").sees("Tide Agent")
}

func TestLoadingCanBeCancelled(t *testing.T) {
	d := explore(t, "example:tide")
	d.holding = true
	d.keys("o example:legacy enter").lacks("loading").waits().sees("loading example:legacy", "esc cancel")
	d.keys("esc").sees("cancelled").releaseAll().sees("Tide Agent").lacks("Ferry")
}

func TestWatchingKeepsThePlaceAndMarksTheChange(t *testing.T) {
	tide := fixture.Example(t, "tide")
	file := cardFile(t, tide)
	d := drive(t, Options{Sources: []string{file}, Watch: true}).keys("/ organization enter").awaits("found")
	write(t, file, tide[:200])
	d.awaits("showing the last good card")
	d.at("Harbour")
	write(t, file, strings.Replace(tide, "Harbour Office", "Pilots", 1))
	d.awaits("Pilots")
	d.at("●", "organization").lacks("last good card")
}

func TestCredentialsGoToAnotherHostOnlyAfterAYes(t *testing.T) {
	cards := map[string]string{"": fixture.Example(t, "tide")}
	first, second := fixture.Serve(t, cards), fixture.Serve(t, cards)
	d := drive(
		t,
		Options{Sources: []string{first.URL}, Load: load.Options{Network: load.Network{Auth: "Bearer sesame"}}},
	)
	d.keys(
		"o " + second.URL + " enter",
	).sees(
		"send your credentials to",
	).keys(
		"n C " + second.URL + " enter enter",
	).sees(
		"[7 Compare]",
	)
	if !strings.Contains(first.Requests(), "sesame") || second.Requests() == "" ||
		strings.Contains(second.Requests(), "sesame") {
		t.Errorf("the first host got:\n%s\nthe second:\n%s", first.Requests(), second.Requests())
	}
	if d.keys("o " + second.URL + " enter y"); !strings.Contains(second.Requests(), "sesame") {
		t.Error("the credentials were withheld after a yes")
	}
}

func TestProbingStartsOnAKeyAndFillsIn(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide-1.0")})
	d := explore(t, agent.URL).keys("5").sees("not probed yet", "1.0 ✓ 5 of 5")
	if requests := agent.Requests(); strings.Count(requests, "\n") > 1 {
		t.Fatalf("opening did more than ask as each generation:\n%s", requests)
	}
	d.holding = true
	d.keys("p").sees("probing…").keys("j").at("GRPC")
	d.releaseAll()
	d.at("false-version").sees("fix: ", "1.0 ✗ 0 of", "Each client's path")
	d.keys("/ js-1.3.0 enter").at("js-1.3.0", "JSONRPC /a2a", "✗ 200")
	d.keys("enter").sees("GetTask", "curl").keys("esc")
	d.keys("0").sees("choose call", "not walked").keys("4").sees("false-version")
	d.keys("d enter enter").sees("false-version").keys("3").sees("1.0 → 0.3", "speaks 0.3")
	d.keys("r").sees("the probe no longer holds")
}

func TestACardThatVariesOffersBoth(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide"), "1.0": fixture.Example(t, "tide-1.0")})
	// Go and .NET send no A2A-Version for the card, so they get the one for 0.3.
	d := explore(t, agent.URL).sees("1.0 layout", "0.3 ✓ ", "1.0 ! 3 of 5", "✗ go dotnet", "V the one for 0.3")
	d.keys("V").sees("0.3 layout", "V the one for 1.0").keys("r").sees("0.3 layout")
	d.keys("5 G =").sees("[7 Compare]", "no longer declares 0.3")
}

func TestTheExtendedCardIsComparedWithThePublicOne(t *testing.T) {
	tide := fixture.Example(t, "tide")
	agent := fixture.Serve(
		t,
		map[string]string{"": tide, "extended": strings.Replace(tide, `"sea"`, `"sea", "members"`, 1)},
	)
	drive(t, Options{Sources: []string{agent.URL}, Load: load.Options{Network: load.Network{Auth: "Bearer sesame"}}}).
		keys("5 p E").sees("[7 Compare]", `the tag "members" was added`, "do not publish it").
		keys("3 s").sees("extended-card-").keys("enter").sees("must not be published").keys("n").
		keys("esc").sees("[7 Compare]").keys("esc").sees("[5 Deployment]", "probed: ").lacks("do not publish")
}

func TestKeysVerifyASignature(t *testing.T) {
	explore(t, "example:signed").keys("6").at("no-key").keys("K "+fixture.Path("testdata/buoy.pub.pem")+" enter").
		at("verified: 1 of 1").sees("accepted by  Go").keys("j").at("✓ valid", "your key")
}

func TestFieldsMarksWhatASignatureLeavesOut(t *testing.T) {
	explore(
		t,
		fixture.Path("testdata/cards/signed/dual.js.es256.json"),
	).at(
		"°",
		"url",
	).keys(
		"z",
	).sees(
		"the signature does not cover it",
	)
}

func TestScreensThatDoNotApplySayWhy(t *testing.T) {
	explore(
		t,
		"example:tide",
	).keys(
		"5",
	).sees(
		"from the network",
	).keys(
		"6",
	).sees(
		"no signatures",
	).keys(
		"7",
	).sees(
		"second card",
	).
		keys(
			"shift+tab shift+tab",
		).sees(
		"[4 Findings]",
	).keys(
		"tab",
	).sees(
		"[0 Clients]",
	)
}

func TestARemovedValueLeadsToNoOtherField(t *testing.T) {
	explore(
		t,
		cardFile(t, string(fixture.WithSkills(t, 1))),
		"example:tide",
	).at(
		"was removed",
	).keys(
		"enter",
	).sees(
		"only in the old card",
		"[7 Compare]",
	)
}

func TestCompareSaysWhenOnlyTheClientsFareWorse(t *testing.T) {
	repaired := strings.NewReplacer(
		`"security":`,
		`"securityRequirements":`,
		`{ "bearer": [] }`,
		`{"schemes": {"bearer": {"list": []}}}`,
	).Replace(
		fixture.Example(t, "looks-open"),
	)
	explore(t, cardFile(t, repaired), "example:looks-open").
		sees("1 breaking, 0 risky", "1.0 ✓ 5 of 5 → ! 1 of 5", "go-2.7.0")
}
