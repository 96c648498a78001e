package ui

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
)

func TestFindingsSaysEachThingOnce(t *testing.T) {
	untagged := strings.ReplaceAll(string(fixture.WithSkills(t, 30)), `"tags": ["sea", "tides"],`, "")
	d := explore(t, cardFile(t, untagged)).resize(120, 30).keys("4").at(`no "tags"`, "In 30 places")
	if count := strings.Count(d.View(), `has no "tags"`); count != 1 {
		t.Errorf("the finding stands %d times:\n%s", count, d.View())
	}
	d.keys("l j j").at("/skills/1/tags").keys("enter").sees("[1 Fields]").at("tags")
}

func TestNotesThatAskForNoChangeAreFoldedAway(t *testing.T) {
	d := explore(t, "example:messy").resize(120, 40).keys("4 G").at("1 note with nothing to change").lacks("x-pricing")
	d.keys("enter").sees("x-pricing")
}

func TestAFindingLeadsToItsFieldAndItsStep(t *testing.T) {
	d := explore(t, "example:looks-open").keys("4 enter").sees("[1 Fields]").at("security")
	d.keys("4").menu("conversion step").sees("[3 Convert]", "after: written for 1.0").at("Rewrite requirements")
}

func TestClientsWithTheSameResultShareARow(t *testing.T) {
	d := explore(t, "example:tide").keys("5").sees("0.3  all five", "falls back to speaking 0.3").lacks("java-1.2.0")
	d.at("1.0  JS", "✗", "No compatible transport found").keys("G enter").sees("java-1.2.0")
	explore(t, "example:looks-open").keys("5").sees("1.0  JS, Go, .NET, Rust")
}

func TestProbingStartsOnAKeyAndAddsAColumn(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide-1.0")})
	d := explore(t, agent.URL).resize(100, 30).keys("5").says("press p").lacks("card call")
	if requests := agent.Requests(); strings.Count(requests, "\n") > 1 {
		t.Fatalf("opening did more than ask as each generation:\n%s", requests)
	}
	d.keys("1 p").sees("[5 Clients]", "card call", "No SDK can reach the agent", "was not tried")
	d.finds("1.0 JS").at("✓    ✗").keys("enter").sees("GetTask", "curl").keys("esc")
	d.keys("3").says("as probed: JSONRPC speaks 0.3", "after: written for 0.3")
	d.keys("5 r").lacks("card call")
}

func TestConvertPromisesNewClientsOnlyOnceTheServerSpeaksToThem(t *testing.T) {
	const condition = "once the server speaks 1.0"
	d := explore(t, "example:tide").keys("3").says("Every 1.0 SDK can, " + condition)
	d.menu("server speaks").answers("1.0 and 0.3").says("Every SDK can use the result.").lacks("once the")
}

func TestConvertShowsEachStepBesideItsNumbers(t *testing.T) {
	d := explore(t, "example:tide").resize(120, 40).keys("3 g enter down enter j j").at("Gather interfaces")
	d.says("- url https://tide.example.com/a2a ≠ 3 + supportedInterfaces", "- preferredTransport JSONRPC ≠14")
	d.keys("enter").sees("after step 1", "written for 1.0").at("url", "✗ missing")
	d.keys("esc ]").at("Move protocol version")
}

func TestTheFirstTargetSuitsTheCard(t *testing.T) {
	explore(t, "example:tide").keys("3").says("Convert to dual")
	explore(t, "example:tide-dual").keys("3").says("nothing to change")
	explore(t, "example:messy").keys("3").says("It loses 1 value")
}

func TestWhatIsFor10OnlyIsChosenFromAMenu(t *testing.T) {
	d := explore(t, "example:tide").resize(120, 30).keys("3").menu("1.0 only").answers("GRPC").keys("g")
	d.at("with GRPC for 1.0 only").menu("1.0 only").answers("JSONRPC").says("no interface is left for 0.3 clients")
	d.menu("1.0 only").answers("JSONRPC").menu("1.0 only").answers("GRPC").keys("g").lacks("1.0 only")
}

func TestSavingAConversionAsksBeforeItReplaces(t *testing.T) {
	source := cardFile(t, fixture.Example(t, "tide"))
	result := filepath.Join(filepath.Dir(source), "card-dual.json")
	d := explore(t, source).keys("3 s enter").sees("Saved")
	if layout := fixture.Card(t, result).Layout; layout != model.LayoutDual {
		t.Fatalf("saved a card in the %s layout", layout)
	}
	write(t, result, "not a card")
	d.keys("s enter").sees("something else than one card").keys("esc")
	write(t, result, ferry)
	d.keys("s enter").sees("will be replaced").keys("enter")
	expectContent(t, result, ferry)
	if d.keys("s enter y"); !strings.Contains(contentOf(t, result), "supportedInterfaces") {
		t.Fatal("the file was not replaced after a yes")
	}
	write(t, source, ferry)
	d.keys("s").answers(source).sees("changed since it was read").keys("enter")
	expectContent(t, source, ferry)
}

func TestSavingAsProtobufNamesItsOwnLosses(t *testing.T) {
	t.Chdir(t.TempDir())
	priced := cardFile(t, strings.Replace(fixture.Example(t, "tide"), "{", `{"x-price": 3,`, 1))
	d := explore(t, priced).keys("3").menu("what to convert to").answers("1.0")
	d.keys("s").answers("out.binpb").sees("Saved out.binpb", "/x-price")
	if fixture.Parse(t, contentOf(t, "out.binpb")).Wire == nil {
		t.Fatal("out.binpb is not protobuf")
	}
}

func TestARefusalCannotBeSaved(t *testing.T) {
	unclear := cardFile(t, `{"name":"n","url":"https://a.example.com","skills":[],"security":{"level":7}}`)
	explore(t, unclear).keys("3").at("Refused").says("look open").keys("s").sees("There is nothing to save")
}

func tideWithoutExtendedCard(t *testing.T) string {
	const flag = `"supportsAuthenticatedExtendedCard": `
	return cardFile(t, strings.Replace(fixture.Example(t, "tide"), flag+"true", flag+"false", 1))
}

func TestARecipesCodeIsCopiedExactlyAndSuitsTheCard(t *testing.T) {
	golang, _ := recipe.Lookup("go")
	for source, variant := range map[string]recipe.Variant{
		"example:tide":             {},
		tideWithoutExtendedCard(t): {NoExtendedCard: true},
	} {
		d := explore(t, source).keys("3 G enter").sees("Which SDK").answers("Go").sees("Recipe for Go")
		if d.clipboard("y") != golang.Snippet(variant) {
			t.Errorf("%s does not copy the snippet %+v", source, variant)
		}
	}
}

func TestOneKeyWritesARecipesCardsAndAsksBeforeItReplaces(t *testing.T) {
	d := explore(t, tideWithoutExtendedCard(t))
	t.Chdir(t.TempDir())
	d.keys("3 G enter enter s enter").sees("Wrote card-v1.json and card-dual.json")
	write(t, "card-v1.json", "mine")
	d.keys("esc enter enter s enter").sees("other content of card-v1.json").keys("enter")
	expectContent(t, "card-v1.json", "mine")
	if d.keys("s enter y").sees("Wrote"); contentOf(t, "card-v1.json") == "mine" {
		t.Fatal("the file was not replaced after a yes")
	}
}

func TestTheExtendedCardIsWrittenBesideThePublicOne(t *testing.T) {
	tide := fixture.Example(t, "tide")
	extended := strings.Replace(tide, `"sea"`, `"sea", "members"`, 1)
	agent := fixture.Serve(t, map[string]string{"": tide, "extended": extended})
	options := Options{Sources: []string{agent.URL}, Load: load.Options{Network: load.Network{Auth: "Bearer sesame"}}}
	for name, keys := range map[string]string{
		"it is open":             ": extended enter 3 G enter enter s enter",
		"it was fetched earlier": ": extended enter esc 3 G enter enter s enter",
		"it is fetched now":      "3 G enter enter s enter enter",
		"it is in a file":        "3 G enter enter s " + cardFile(t, extended) + " enter enter",
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			drive(t, options).keys(keys).says("and ext-v1.json", "Do not publish ext-v1.json")
			if !strings.Contains(contentOf(t, "ext-v1.json"), "members") ||
				strings.Contains(contentOf(t, "card-dual.json"), "members") {
				t.Error("the two cards were mixed up")
			}
		})
	}
	d := drive(t, options).menu("extended card").sees("[7 Compare]", `"members" was added`, "do not publish it")
	d.keys("3 s").sees("extended-card-").keys("enter").says("must not be published")
}

func TestKeysVerifyASignature(t *testing.T) {
	d := explore(t, "example:signed").keys("6").at("no-key").menu("your keys").answers("missing.pem").sees("no such file")
	d.keys("esc").menu("your keys").answers(fixture.Path("testdata/buoy.pub.pem"))
	d.at("✓ valid", "your key").says("verified: 1 of 1", "good for Go")
	explore(t, fixture.Path("testdata/cards/signed/dual.js.es256.json")).resize(120, 40).says("does not cover it")
}

func TestScreensThatDoNotApplySayWhy(t *testing.T) {
	d := explore(t, "example:tide").keys("6").sees("no signatures").keys("7").sees("no second card")
	d.keys("p").sees("from the network").keys("shift+tab").sees("[5 Clients]").keys("tab").sees("[1 Fields]")
}

func TestCompareNamesTheClientsThatFareDifferently(t *testing.T) {
	d := explore(t, "example:tide-dual", "example:tide-1.0").says("2 breaking", "The new card loses every 0.3 SDK.")
	d.keys("enter").sees("only in the old card", "[7 Compare]").menu("Swap").says("gains every 0.3 SDK")
}

func TestSourceOpensAtTheCursorsLineAndLeadsBack(t *testing.T) {
	d := explore(t, "example:messy").menu("source").at("✗", `"url": "http://0.0.0.0`).sees("fix: ")
	d.keys("] enter").sees("[1 Fields]").at("preferredTransport")
	minified := cardFile(t, strings.ReplaceAll(ferry, "\n", ""))
	explore(t, minified).menu("source").sees("laid out here").at(`"url"`)
	explore(t, "example:tide-grpc").finds("Harbour").menu("source").sees("protobuf has no text").at(`"organization"`)
}

func TestSourceShowsTheYAMLAroundACardAndThenItsFixes(t *testing.T) {
	const yaml = "# an agent\ncard:\n  name: Tide\n  url: http://a.example.com\n  version: \"1\"\n  capabilities: {}\n  skills: []\n"
	d := explore(t, write(t, filepath.Join(t.TempDir(), "agent.yaml"), yaml))
	d.menu("source").sees("# an agent").at("url: http://a.example.com")
	d.keys("F").sees("the fixed card, as JSON").finds("preferredT").at("JSONRPC")
}

func TestSourceMasksASecretThatALinesEndWouldCut(t *testing.T) {
	secret := strings.Repeat("hunter2", 30)
	address := "https://me:" + secret + "@a.example.com/?token=" + secret
	d := explore(t, cardFile(t, ferryWith("https://ferry.example.com/a2a", address))).menu("source").lacks("hunter")
	d.finds("nter2hu").sees("Nothing matches")
}
