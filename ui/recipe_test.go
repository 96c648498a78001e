package ui

import (
	"encoding/base64"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

func tideWithoutExtendedCard(t *testing.T) string {
	const flag = `"supportsAuthenticatedExtendedCard": `
	return cardFile(t, strings.Replace(fixture.Example(t, "tide"), flag+"true", flag+"false", 1))
}

func TestTheResultLeadsToARecipeAndBack(t *testing.T) {
	d := explore(t, "example:tide").keys("3 ]]]]]]]]]").at("Result").sees("enter recipe")
	d.keys(
		"enter",
	).sees(
		"Which SDK",
		"Its 0.3 layer lacks",
	).keys(
		"j enter",
	).sees(
		"Recipe for JavaScript",
		"ext-v1.json",
	)
	d.keys("G").sees("What still fails").keys("1 3").sees("Recipe for JavaScript")
	d.keys("R").at("JavaScript").keys("k enter").sees("Recipe for Python").keys("esc").at("Result")
}

func TestATargetOpensTheResultOrARecipe(t *testing.T) {
	d := explore(t, "example:tide")
	goTo := func(step string) *driver {
		d.handle(d.top().owner(), screen.Goto{Tab: screen.Convert, Target: screen.Target{Step: step}})
		return d.resize(80, 24)
	}
	goTo(screen.RecipeStep("go")).sees("Recipe for Go")
	goTo(screen.ResultStep).at("Result").lacks("Recipe for")
	goTo(screen.RecipeStep("js")).sees("Recipe for JavaScript")
	goTo("gather-interfaces").at("Gather interfaces")
}

func TestTheCodeIsCopiedExactlyAndSuitsTheCard(t *testing.T) {
	golang, _ := recipe.Lookup("go")
	for source, variant := range map[string]recipe.Variant{
		"example:tide":             {},
		tideWithoutExtendedCard(t): {NoExtendedCard: true},
	} {
		var terminal strings.Builder
		d := explore(t, source)
		d.terminal.output = &terminal
		d.keys("3 R j j enter Y").sees("copied the code for " + golang.Source)
		if want := base64.StdEncoding.EncodeToString(
			[]byte(golang.Snippet(variant)),
		); !strings.Contains(
			terminal.String(),
			want,
		) {
			t.Errorf("%s does not copy the snippet %+v", source, variant)
		}
	}
}

func TestOneKeyWritesTheFilesAndAsksBeforeItReplaces(t *testing.T) {
	d := explore(t, tideWithoutExtendedCard(t))
	t.Chdir(t.TempDir())
	d.keys("3 R enter s enter").sees("Wrote card-v1.json and card-dual.json")
	if layout := fixture.Parse(t, contentOf(t, "card-dual.json")).Layout; layout != model.LayoutDual {
		t.Fatalf("card-dual.json has the layout %s", layout)
	}
	write(t, "card-v1.json", "mine")
	d.keys("esc s enter").sees("Replace the other content of card-v1.json").keys("enter")
	if contentOf(t, "card-v1.json") != "mine" {
		t.Fatal("the file was replaced without a yes")
	}
	d.keys("s enter j enter").sees("Wrote")
	if contentOf(t, "card-v1.json") == "mine" {
		t.Fatal("the file was not replaced after a yes")
	}
}

func TestTheExtendedCardIsAskedFor(t *testing.T) {
	extended := cardFile(t, strings.Replace(fixture.Example(t, "tide"), `"sea"`, `"sea", "members"`, 1))
	t.Chdir(t.TempDir())
	d := explore(t, "example:tide").keys("3 R enter s").sees("Where is it?").lacks("Fetch it")
	d.keys("j enter enter").sees("needs the extended card too").keys("esc")
	d.keys("s enter nowhere.json enter").sees("Nothing was written").keys("esc")
	d.keys("s enter "+extended+" enter enter").sees("and ext-v1.json", "Do not publish ext-v1.json")
	if !strings.Contains(contentOf(t, "ext-v1.json"), "members") ||
		strings.Contains(contentOf(t, "card-v1.json"), "members") {
		t.Error("the two cards were mixed up")
	}
}

func TestAnExtendedCardFromTheServerIsWrittenBesideThePublicOne(t *testing.T) {
	tide := fixture.Example(t, "tide")
	agent := fixture.Serve(
		t,
		map[string]string{"": tide, "extended": strings.Replace(tide, `"sea"`, `"sea", "members"`, 1)},
	)
	options := Options{Sources: []string{agent.URL}, Load: load.Options{Network: load.Network{Auth: "Bearer sesame"}}}
	for name, keys := range map[string]string{
		"it is open":             "5 p E 3 R enter s enter",
		"it was fetched earlier": "5 p E esc 3 R enter s enter",
		"it is fetched now":      "3 R enter s enter enter",
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			drive(t, options).keys(keys).sees("and ext-v1.json")
			if !strings.Contains(contentOf(t, "ext-v1.json"), "members") ||
				strings.Contains(contentOf(t, "card-dual.json"), "members") {
				t.Error("the two cards were mixed up")
			}
		})
	}
}

func TestWhatIsFor10OnlyIsChosenFromAMenu(t *testing.T) {
	d := explore(t, "example:tide").resize(120, 30).keys("3 O").sees("[ ] JSONRPC", "[ ] GRPC", "[ ] extended-card")
	d.keys("j enter").sees("1.0 only: GRPC (O)", "Limit interfaces")
	d.keys("O enter").at("Refused").sees("no interface is left for 0.3 clients")
	d.keys("O").at("[x] JSONRPC").keys("enter O j enter").lacks("1.0 only: ").lacks("Limit interfaces")
}

func TestConvertSaysWhatItTookFromTheProbe(t *testing.T) {
	agent := fixture.Serve(t, map[string]string{"": fixture.Example(t, "tide-1.0")})
	d := explore(t, agent.URL).keys("5 p 3").sees("speaks as probed", "probed: JSONRPC speaks 0.3")
	d.keys("p").at("as probed").keys("g enter").lacks("as probed").keys("p G enter").sees("1.0 → 0.3", "as probed")
}
