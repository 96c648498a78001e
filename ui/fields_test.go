package ui

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestTheFirstScreenSaysWhoCanUseTheCardAndWhatToPress(t *testing.T) {
	rest := fixture.Path("testdata/cards/cases/rest-only.json")
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide-dual")})
	for source, sentence := range map[string]string{
		"example:tide":       "✓ Every 0.3 SDK can use this card. ✗ No 1.0 SDK can: press 3 to convert it.",
		"example:tide-1.0":   "✓ Every 1.0 SDK can use this card. ✗ No 0.3 SDK can: press 3 to convert it.",
		"example:tide-dual":  "✓ Every SDK can use this card: press 5",
		"example:messy":      "✗ No SDK can use this card: press 4 to see why.",
		"example:legacy":     "! Every 0.3 SDK can use this card, except Go and .NET. ✗ No 1.0 SDK can: press 4",
		"example:looks-open": "! Most 1.0 SDKs miss its authentication. ✗ No 0.3 SDK can use this card: press 4",
		rest:                 "can use this card once HTTP+JSON is turned on.",
		agent.URL:            "✓ Every SDK can use this card: press p",
	} {
		explore(t, source).says(sentence).sees("│ ≠ 3 │", "│ ≠13 │", "│ ≠14 │")
	}
}

func TestALongAddressIsWholeAndPushesNoNumberOutOfSight(t *testing.T) {
	const address = "https://ferry-timetable-7f3a9c1e2b-uc.a.run.app/agents/ferry/a2a/jsonrpc"
	repeats := ferryWith("https://ferry.example.com/a2a", address, `"version"`, `"name": "a", "name": "b", "version"`)
	d := explore(t, cardFile(t, repeats)).sees("│ ≠ 3 │", "│ ≠13 │", "│ ≠14 │")
	var left string
	for line := range strings.Lines(d.View()) {
		if cells := strings.Split(line, "│"); len(cells) > 2 {
			left += strings.TrimSpace(cells[1])
		}
	}
	if !strings.Contains(left, address) {
		t.Errorf("the address is cut:\n%s", d.View())
	}
}

func TestWhatIsTheSameStandsOnceUnderTheSideThatItIsWrittenFor(t *testing.T) {
	explore(t, "example:tide").keys("g").says("name Tide Agent 1 name (the same)")
	explore(t, "example:tide-1.0").keys("g").says("name (the same) 1 name Tide Agent")
}

func TestJSONHasTheKeysThatWereTypedAndProtobufTheProtosNames(t *testing.T) {
	d := explore(t, "example:tide").resize(120, 24).finds("preferredT").at("iconUrl", "https://").lacks("misread as")
	d.menu("as protobuf").sees("fails at byte 40").at("preferred_transport", "icon_url", "misread as JSONRPC")
	explore(t, "example:messy").resize(120, 24).finds("push_").at("push_notifications")
}

func TestNotSetFalseAndNullDiffer(t *testing.T) {
	d := explore(t, cardFile(t, `{"name":"n","url":"u","capabilities":{"streaming":false,"pushNotifications":null}}`))
	d.finds("streaming").at("false").keys("j").at("null").keys("j").at("not set")
}

func TestFolding(t *testing.T) {
	d := explore(t, "example:tide").keys("j").at("provider ▸").lacks(" organization ")
	d.keys("l").sees(" organization ").keys("j j h").at("provider ▾").keys("h").lacks(" organization ")
	d.keys("enter").sees(" organization ").keys("enter").lacks(" organization ")
	d.menu("Unfold").finds("tokenUrl").at("tokenUrl").menu("Fold every").at("securitySchemes ▸").lacks("▾")
}

func TestFindLooksInsideFoldsAndGoesRound(t *testing.T) {
	d := explore(t, "example:tide").finds("HARBOUR").at("organization")
	d.keys("n").at("description").keys("n").at("organization").keys("N").at("description")
	d.finds("kraken").sees(`Nothing matches "kraken"`).at("description")
}

func TestNextChangeVisitsChangesAndProblems(t *testing.T) {
	d := explore(t, "example:tide").keys("]").at("type").keys("]").at("scheme")
	d.keys("[ [").at("url").keys("g [").at("│ →17 │")
}

func TestOnlyDifferences(t *testing.T) {
	explore(t, "example:tide").menu("only the rows").lacks("description").sees("│ →16 │").at("url")
	same := schema.Gen10.Definition()
	d := drive(t, Options{Sources: []string{"example:tide-1.0"}, Pair: schema.Pair{same, same}}).lacks("│ ≠")
	d.menu("only the rows").keys("j enter h x esc ] 2 1").menu("Show every row").sees("supportedInterfaces")
}

func TestOtherDefinitionsMoveTheHighlights(t *testing.T) {
	d := explore(t, "example:tide").menu("two definitions").at("v0.3.0").keys("enter").at("v1.0.1").keys("up enter")
	d.sees("v1.0.0-rc", "│ → 3 │", "│ ≠13 │").lacks("│ ≠14 │")
}

func TestFieldsSaysWhereAValueWent(t *testing.T) {
	d := explore(t, "example:tide").resize(120, 24)
	d.finds("protocolVersion").at("→ supportedInterfaces.protocolVersion")
	d.keys("k k k").says("The old value went to capabilities.extendedAgentCard.")
}

func TestAWideTerminalShowsTheCardsOwnLinesBesideTheRows(t *testing.T) {
	explore(t, "example:tide").resize(200, 50).sees(`││ >  5 │   "url": "https://tide.example.com/a2a",`, "next-tide")
}

func TestBytesFollowsTheFieldAndLeadsBack(t *testing.T) {
	d := explore(t, "example:tide").resize(120, 24)
	d.keys("2").at("40", "74  t", "a tag ends a group").sees("as v0.3.0 writes it")
	d.keys("1 j j 2").at(`version "2.0.0"`).keys("k enter").sees("[1 Fields]").at("organization")
	d.keys("2").menu("Encode").sees("as v1.0.1 writes it")
}

func TestBytesThatFitAnotherDefinitionSaySo(t *testing.T) {
	explore(t, fixture.Path("testdata/cards/wire/served-by-go0.3.15.binpb")).sees("fit v0.3-sdk better than either")
}

func TestCopying(t *testing.T) {
	for keys, want := range map[string]string{
		"y":                            "https://tide.example.com/a2a",
		"/ Harbour enter : path enter": "/provider/organization",
		"/ defaultIn enter y":          "[\n  \"text/plain\"\n]",
		"2 y":                          "74",
		"5 y":                          "Error: No compatible transport found, available transports: JSONRPC,HTTP+JSON",
	} {
		if got := explore(t, "example:tide").clipboard(keys); got != want {
			t.Errorf("%s copied %q, want %q", keys, got, want)
		}
	}
}

func TestExplainingShowsTheTopicAndTheWholeValue(t *testing.T) {
	long := cardFile(t, ferryWith("Tells when", strings.Repeat("long ", 500)+"END"))
	d := explore(t, long).keys("k").lacks("END").keys("x").sees("AgentCard 2")
	d.finds("END").sees("END").keys("esc").at("description")
}
