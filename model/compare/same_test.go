package compare_test

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

var seed = flag.Uint64("seed", 1, "the seed for reordering cards")

func eachCard(t *testing.T, paths []string, test func(*testing.T, *model.Card)) {
	for _, path := range paths {
		if card, err := decode.Card(fixture.Read(t, path), ""); err == nil && card.Evidence().IsCard() {
			t.Run(filepath.Base(path), func(t *testing.T) { test(t, card) })
		}
	}
}

func TestACardEqualsItsConversions(t *testing.T) { eachCard(t, fixture.Own(t), equalsItsConversions) }
func TestACardEqualsItsBytes(t *testing.T)       { eachCard(t, fixture.Own(t), equalsItsBytes) }
func TestACardEqualsItsReorderings(t *testing.T) { eachCard(t, fixture.Own(t), equalsItsReorderings) }

// spoken returns the generations that a card declares, if --speaks can say the same: each address has them all, and no other.
func spoken(card *model.Card) (speaks []schema.Generation) {
	versions := map[meaning.Address][]schema.Generation{}
	for _, e := range meaning.Listed(convert.Normal(card)) {
		g := schema.Generation(e.Minor())
		if !slices.Contains(schema.Generations(), g) {
			return nil
		}
		if versions[e.Address()] = append(versions[e.Address()], g); !slices.Contains(speaks, g) {
			speaks = append(speaks, g)
		}
	}
	for _, own := range versions {
		if len(own) != len(speaks) {
			return nil
		}
	}
	return speaks
}

// skipIfIncomplete skips a card whose other forms truly differ: conversion fills in a missing binding, and bytes hold no blank url.
func skipIfIncomplete(t *testing.T, card *model.Card) {
	if slices.ContainsFunc(meaning.Listed(convert.Normal(card)), func(e meaning.Endpoint) bool { return e.URL.Empty() || e.Binding.Empty() }) {
		t.Skip("an interface lacks its url or its binding")
	}
}

func equalsItsConversions(t *testing.T, card *model.Card) {
	skipIfIncomplete(t, card)
	speaks := spoken(card)
	for _, target := range convert.Targets(card.Layout) {
		plan, err := convert.Card(card, convert.Options{Target: target, Speaks: speaks})
		if err != nil || plan.Assumed || target == model.Layout03 && len(speaks) > 1 { // that layout holds one version
			continue
		}
		var lost []string
		for _, note := range plan.Notes(convert.Lost) {
			lost = append(lost, note.Path)
		}
		onlyLost(t, string(target), compare.Cards(card, fixture.Parse(t, plan.Doc.JSON())), lost)
	}
}

func equalsItsBytes(t *testing.T, card *model.Card) {
	skipIfIncomplete(t, card)
	if card.Layout != model.Layout03 && card.Layout != model.Layout10 {
		return // no definition holds a dual card
	}
	definition := schema.Generation(card.Layout).Definition()
	reading := decode.ReadJSON(card, definition)
	wire, err := read.Encode(reading)
	if err != nil || reading.Outcome() != "clean" {
		return
	}
	encoded, err := decode.Card(wire.Bytes, decode.Binary, definition)
	if err != nil {
		t.Fatal(err)
	}
	var lost []string
	for _, p := range wire.Lost {
		lost = append(lost, p.Path)
	}
	onlyLost(t, "bytes", compare.Cards(card, encoded), lost)
}

func onlyLost(t *testing.T, form string, differences []compare.Difference, lost []string) {
	t.Helper()
	// A lost flow takes the alternatives with it that needed it.
	flowLost := slices.ContainsFunc(lost, func(path string) bool { return strings.Contains(path, "/flows/") })
	for _, d := range inMeaning(differences) {
		related := func(path string) bool { return model.Under(d.Path, path) || model.Under(path, d.Path) }
		if !slices.ContainsFunc(lost, related) && (!flowLost || !strings.Contains(d.Path, "/security")) {
			t.Errorf("as %s: %s at %s", form, d.Message, d.Path)
		}
	}
}

func TestSDKsServeOneAgent(t *testing.T) {
	for name, files := range map[string][]string{
		"0.3": {
			"served/go0.3.15.json", "served/js0.3.14.json", "served/py0.3.26.json", "served/js1.3.0-compat.rest-v1-card.json",
			"wire/served-by-go0.3.15.binpb", "wire/served-by-js0.3.14.binpb",
		},
		"1.0": {"served/go2.3.1.json", "served/go2.7.0.json", "served/js1.3.0.json", "served/py1.1.0.json", "wire/served-by-js1.3.0.binpb", "wire/served-by-py1.1.0.binpb"},
		"both": {
			"served/go2.7.0-compat.json", "served/go2.7.0-compat-030.json", "served/js1.3.0-compat.json",
			"served/js1.3.0-compat.asked-1.0.json", "served/py1.1.0-compat.json",
		},
	} {
		for _, a := range files {
			for _, b := range files {
				older := fixture.Card(t, "testdata/cards/"+a)
				newer := fixture.Card(t, "testdata/cards/"+b)
				for _, d := range inMeaning(compare.Cards(older, newer)) {
					if name != "0.3" || d.Path != "/iconUrl" { // the v0.3.0 proto has no place for it
						t.Errorf("%s against %s: %s", a, b, d.Message)
					}
				}
			}
		}
	}
}

func TestPython03LosesASkillsRequirementOverGRPC(t *testing.T) {
	differences := compare.Cards(
		fixture.Card(t, "testdata/cards/served/py0.3.26.json"),
		fixture.Card(t, "testdata/cards/wire/served-by-py0.3.26.binpb"),
	)
	if got, want := brief(differences), "breaking /skills/0/security"; !strings.HasPrefix(got, want) {
		t.Errorf("got %q, want %q first", got, want)
	}
}

func equalsItsReorderings(t *testing.T, card *model.Card) {
	random := rand.New(rand.NewPCG(*seed, 0))
	if differences := compare.Cards(card, card); len(differences) > 0 {
		t.Fatalf("it differs from itself: %s", brief(differences))
	}
	for range 10 {
		reordered := shuffle(random, card.Doc).JSON()
		if differences := compare.Cards(card, fixture.Parse(t, reordered)); len(differences) > 0 {
			t.Fatalf("with -seed %d: %s in %s", *seed, differences[0].Message, reordered)
		}
	}
}

// unordered matches the paths of the lists whose order means nothing.
var unordered = regexp.MustCompile(`^(/skills|/signatures|/capabilities/extensions|/default(In|Out)putModes|` +
	`/skills/\d+/(tags|examples|(in|out)putModes)|(/skills/\d+)?/security(Requirements)?(/.*)?)$`)

// shuffle reorders those lists, and the keys of every object that repeats none.
func shuffle(random *rand.Rand, v *model.Value) *model.Value {
	keys := map[string]bool{}
	members := slices.Clone(v.Members)
	for i, m := range members {
		keys[m.Key], members[i].Value = true, shuffle(random, m.Value)
	}
	if v.Kind == model.Object && len(keys) == len(members) || v.Kind == model.Array && unordered.MatchString(v.Path()) {
		random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	}
	return v.WithMembers(members)
}
