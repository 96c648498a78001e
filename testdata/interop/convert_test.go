package interop_test

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

// What became of one card on its way to one SDK. All but the first are faults
// of the input that no conversion can mend without inventing something.
const (
	built       = "client built"
	refused     = "conversion refused"
	wrongType   = "a value of the wrong type remains"
	unknownKind = "a scheme of no known kind remains"
	noBinding   = "no standard binding"
)

func TestSDKsBuildClientsFromOurOutput(t *testing.T) {
	for name, paths := range map[string][]string{"own": fixture.Own(t), "shared": fixture.Shared(t)} {
		for _, target := range convert.Targets(model.Layout03) {
			for _, g := range schema.Generations() {
				if target.Addresses(g) {
					t.Run(
						fmt.Sprintf("%s cards as %s for %s", name, target, g),
						func(t *testing.T) { checkAll(t, paths, target, g) },
					)
				}
			}
		}
	}
}

func checkAll(t *testing.T, paths []string, target model.Layout, g schema.Generation) {
	counts, cards := map[string]int{}, 0
	for _, path := range paths {
		card, err := decode.Card(fixture.Read(t, path), "")
		if err != nil || !card.Evidence().IsCard() {
			continue
		}
		cards++
		t.Run(filepath.Base(path), func(t *testing.T) {
			result := checkCard(t, card, target, g)
			if counts[result]++; result != built {
				t.Log(result)
			}
		})
	}
	t.Logf("%d cards: %v", cards, counts)
	if counts[built]*10 < cards*9 {
		t.Error("fewer than 90% give a client")
	}
}

func checkCard(t *testing.T, card *model.Card, target model.Layout, g schema.Generation) string {
	plan, err := convert.Card(card, convert.Options{Target: target})
	if err != nil {
		return refused
	}
	output := decode.Print(card, plan.Doc)
	got, err := interop.BuildClient(t.Context(), g, output)
	if errors.Is(err, interop.ErrRejected) {
		return excuse(t, plan, err)
	}
	want := written(plan.Doc, g)
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the SDK sees %+v (%v)\nthe card says %+v", got, err, want)
	}
	if card.Wire == nil {
		checkAgainstInput(t, card, plan, g, got)
	}
	if err != nil {
		return noBinding
	}
	return built
}

// excuse fails the test unless the conversion warned of the very fault that the SDK rejects.
func excuse(t *testing.T, plan *convert.Plan, rejection error) string {
	warned := func(words string) bool {
		return slices.ContainsFunc(
			plan.Notes(convert.Warning),
			func(n convert.Note) bool { return strings.Contains(n.Text, words) },
		)
	}
	switch {
	case strings.Contains(rejection.Error(), "unknown security scheme") && warned("kind cannot be told"):
		return unknownKind
	case strings.Contains(rejection.Error(), "cannot unmarshal") && warned("clients that check types reject the card"):
		return wrongType
	}
	t.Errorf("%v in %s", rejection, plan.Doc.JSON())
	return "rejected"
}

// checkAgainstInput holds the result to what the input's own SDK saw, which involves none of our reading.
func checkAgainstInput(
	t *testing.T,
	card *model.Card,
	plan *convert.Plan,
	reader schema.Generation,
	after interop.View,
) {
	g := schema.Gen03
	if card.Layout.Addresses(schema.Gen10) {
		g = schema.Gen10
	}
	before, err := interop.BuildClient(t.Context(), g, []byte(card.Text.Content))
	if err != nil {
		return
	}
	schemeLost := slices.ContainsFunc(
		plan.Notes(convert.Lost),
		func(n convert.Note) bool { return model.Under(n.Path, "/securitySchemes") },
	)
	// A card may give the other generation an endpoint of its own; otherwise the client goes where it went.
	if (g == reader || plan.Assumed) &&
		(after.Chosen.URL != before.Chosen.URL || after.Chosen.Binding != before.Chosen.Binding) {
		t.Errorf("the client went to %+v and now goes to %+v", before.Chosen, after.Chosen)
	}
	for name, scheme := range before.Schemes {
		if len(scheme.Flows) > 1 || schemeLost {
			return // the requirements change with the schemes; TestSplitFlowsReachBothSDKs covers that
		}
		if !reflect.DeepEqual(after.Schemes[name], scheme) {
			t.Errorf("the scheme %s was %+v and is %+v", name, scheme, after.Schemes[name])
		}
	}
	// Where the SDK saw no scheme required, we may have found what it missed.
	afterAll := append([][]interop.Requirement{after.Requirements}, after.Skills...)
	for i, was := range append([][]interop.Requirement{before.Requirements}, before.Skills...) {
		if slices.ContainsFunc(was, func(r interop.Requirement) bool { return len(r) > 0 }) &&
			!reflect.DeepEqual(afterAll[i], was) {
			t.Errorf("the requirements were %v and are %v", was, afterAll[i])
		}
	}
}

func TestSplitFlowsReachBothSDKs(t *testing.T) {
	card := fixture.Parse(
		t,
		`{"url":"https://tide.invalid","security":[{"o":["read"]}],"skills":[{"security":[{"o":["write"]}]}],
		"securitySchemes":{"o":{"type":"oauth2","flows":{
			"implicit":{"authorizationUrl":"a","scopes":{"read":""}},"clientCredentials":{"tokenUrl":"t","scopes":{"read":"","write":""}}}}}}`,
	)
	plan, err := convert.Card(card, convert.Options{Target: model.LayoutDual})
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range schema.Generations() {
		got, err := interop.BuildClient(t.Context(), g, decode.Print(card, plan.Doc))
		if err != nil || !slices.Equal(slices.Sorted(maps.Keys(got.Schemes)), []string{"o", "o_clientCredentials"}) ||
			!reflect.DeepEqual(
				got.Requirements,
				[]interop.Requirement{{"o": {"read"}}, {"o_clientCredentials": {"read"}}},
			) ||
			!reflect.DeepEqual(got.Skills, [][]interop.Requirement{{{"o_clientCredentials": {"write"}}}}) {
			t.Errorf("%s sees %+v (%v)", g, got, err)
		}
	}
}
