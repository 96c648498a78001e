package convert_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/gen/v1_0_1"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const served = "testdata/cards/served/"

// convertAll holds every card-shaped file to the promises, for each target.
func convertAll(t *testing.T, paths []string) (cards int, refused map[model.Layout]int) {
	refused = map[model.Layout]int{}
	for _, path := range paths {
		card, err := decode.Card(fixture.Read(t, path), "")
		if err != nil || !card.Evidence().IsCard() {
			continue
		}
		cards++
		t.Run(filepath.Base(path), func(t *testing.T) {
			for _, target := range targets {
				options := convert.Options{Target: target}
				if o := attempt(t, card, options); o != nil {
					checkPromises(t, o)
					continue
				}
				refused[target]++
				_, err := convert.Card(card, options)
				t.Log(err)
			}
			compareNormals(t, card)
		})
	}
	return cards, refused
}

func TestOwnCardsConvertToEveryTarget(t *testing.T) {
	if cards, refused := convertAll(t, fixture.Own(t)); cards < 100 || len(refused) > 0 {
		t.Errorf("of %d cards these were refused, by target: %v", cards, refused)
	}
}

func strict10(t *testing.T, doc *model.Value) *v1_0_1.AgentCard {
	t.Helper()
	card := &v1_0_1.AgentCard{}
	if err := protojson.Unmarshal([]byte(doc.JSON()), card); err != nil {
		t.Fatalf("%v in %s", err, doc.JSON())
	}
	return card
}

// Every SDK served the same agent, so every file must come out with the same security.
func TestServedCardsAllComeOutWithTheSameSecurity(t *testing.T) {
	want := strict10(t, fixture.Card(t, served+"go2.7.0.json").Doc)
	for _, path := range fixture.Glob(t, served+"*.json", "testdata/cards/wire/*.binpb") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			got := strict10(t, mustConvert(t, fixture.Card(t, path), to10, schema.Gen10).output.Doc)
			if strings.HasSuffix(path, "py0.3.26.binpb") { // that server leaves a skill's security out of its bytes
				got.Skills[0].SecurityRequirements = want.Skills[0].SecurityRequirements
			}
			security := func(card *v1_0_1.AgentCard) proto.Message {
				return &v1_0_1.AgentCard{
					SecuritySchemes:      card.SecuritySchemes,
					SecurityRequirements: card.SecurityRequirements,
					Skills:               card.Skills,
				}
			}
			if !proto.Equal(security(got), security(want)) {
				t.Errorf("got %v\nwant %v", security(got), security(want))
			}
			if !slices.EqualFunc(got.SupportedInterfaces, want.SupportedInterfaces, func(a, b *v1_0_1.AgentInterface) bool { return proto.Equal(a, b) }) {
				t.Errorf("got %v\nwant %v", got.SupportedInterfaces, want.SupportedInterfaces)
			}
		})
	}
}

func TestOwnLayoutRepairsWhatSDKsServe(t *testing.T) {
	reference := fixture.Card(t, "testdata/cards/cases/dual-complete.json")
	for _, row := range []struct{ name, file, flaw string }{
		{"the $case objects of JS", "js1.3.0.json", "$case"},
		{"the bare scopes of Go", "go2.3.1.json", `"bearer":[]`},
		{"the hybrid of Go", "go2.7.0-compat.json", `"http":{`},
		{"the hybrid of Go with an empty url", "go2.7.0-compat-030.json", `"url":""`},
		{"the ProtoJSON of a 0.3 REST server", "js1.3.0-compat.rest-v1-card.json", `"schemes":{`},
	} {
		t.Run(row.name, func(t *testing.T) {
			card := fixture.Card(t, served+row.file)
			o := mustConvert(t, card, card.Layout)
			if !strings.Contains(card.Doc.JSON(), row.flaw) || strings.Contains(o.Doc.JSON(), row.flaw) ||
				len(o.lostPaths()) > 0 ||
				o.Assumed {
				t.Errorf("want %s mended, with nothing lost or assumed\n%s", row.flaw, o)
			}
			want := mustConvert(t, reference, card.Layout).Doc
			for _, key := range []string{"url", "preferredTransport", "securitySchemes", "security", "securityRequirements", "skills"} {
				if got, want := o.Doc.Get(key), want.Get(key); (got == nil) != (want == nil) ||
					got != nil && canonical(got) != canonical(want) {
					t.Errorf("%s differs from the reference card's\n%s", key, o)
				}
			}
		})
	}
}

func TestCorrectCardNeedsNoStepToItsOwnLayout(t *testing.T) {
	for _, path := range []string{
		"decode/load/examples/tide.json", "decode/load/examples/tide-1.0.json", "decode/load/examples/tide-dual.json",
		"testdata/cards/signed/plain.go.es256.json",
	} {
		card := fixture.Card(t, path)
		if o := mustConvert(t, card, card.Layout); len(o.Edits) > 0 ||
			!bytes.Equal(decode.Print(card, o.Doc), fixture.Read(t, path)) {
			t.Errorf("%s was edited\n%s", path, o)
		}
	}
}

func TestWhatIsMissingStaysMissingAndIsReported(t *testing.T) {
	for _, target := range targets {
		o := mustConvert(t, parse(t, `{"name":"n","url":"u"}`), target)
		for _, g := range schema.Generations() {
			reported := slices.ContainsFunc(
				decode.ReadJSON(o.output, g.Definition()).Problems,
				func(p *model.Problem) bool {
					return p.Kind == model.Missing && p.Path == "/description"
				},
			)
			if !reported || o.Doc.Get("description") != nil {
				t.Errorf("%s does not miss the description\n%s", g, o)
			}
		}
	}
}

func TestFirstTargetIsTheMostUseful(t *testing.T) {
	for from, want := range map[model.Layout]model.Layout{to03: to10, model.LayoutLegacy: to10, model.LayoutUnknown: to10, to10: toDual, toDual: to10} {
		if got := convert.Targets(from); got[0] != want || len(got) != len(targets) {
			t.Errorf("from %s: got %v, want all three with %s first", from, got, want)
		}
	}
}
