package convert_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

var refusals = []struct {
	name   string
	to     model.Layout
	speaks []schema.Generation
	card   string
	reason string
}{
	{"an endpoint cannot be invented", to10, nil, `{"name":"n","supportedInterfaces":[]}`, "no endpoint"},
	{"a 0.3 card cannot be true of a 1.0 server", to03, speaks10, only10 + `"name":"n"}`, "speaks only 1.0"},
	{"a dual card cannot be true of a 1.0 server", toDual, speaks10, rooted + `"name":"n"}`, "speaks only 1.0"},
	{
		"the device-code flow is the only way in",
		to03,
		nil,
		rooted + device + `"securityRequirements":[{"schemes":{"d":{},"m":{}}}]}`,
		"would look open",
	},
	{
		"the device-code flow is the only way to a skill",
		to03,
		nil,
		rooted + device + `"skills":[{"security":[{"d":[]}]}]}`,
		"/skills/0/security",
	},
	{
		"the device-code flow is the only way in, under the name schemes",
		to03,
		nil,
		rooted + `"securitySchemes":{"schemes":{"type":"oauth2","flows":` + deviceFlow + `}},"security":[{"schemes":[]}]}`,
		"would look open",
	},
	{
		"an undeclared scheme called schemes would read as no requirement",
		to03,
		nil,
		rooted + `"securityRequirements":[{"schemes":{"schemes":{}}}]}`,
		"not declared",
	},
	{
		"a requirement has no known shape",
		to10,
		nil,
		only10 + `"security":[{"a":true}]}`,
		"/security/0/a is not a security requirement",
	},
	{
		"the 1.0 list is open and the 0.3 list is not",
		to10,
		nil,
		only10 + keyPair + `"security":[{"a":[]}],"securityRequirements":[{}]}`,
		"would look open",
	},
	{"security appears twice", to03, nil, rooted + keyPair + `"security":[{"a":[]}],"security":[]}`, "appears twice"},
	{
		"skills appears twice and the first has security",
		to03,
		nil,
		rooted + `"skills":[{"security":[{"a":[]}]}],"skills":[{}]}`,
		"appears twice",
	},
	{
		"two spellings of securityRequirements differ",
		to10,
		nil,
		only10 + `"security_requirements":[{"a":[]}],"securityRequirements":[]}`,
		"could weaken",
	},
	{"an AND of nine two-flow schemes has too many combinations", to10, nil, twoFlowCard(9, 1), "limit of 256"},
}

// twoFlowCard has this many schemes of two flows, and this many requirements that each need them all.
func twoFlowCard(schemes, requirements int) string {
	return only10 + `"securitySchemes":{` + repeat(
		schemes,
		`"o#":{"type":"oauth2","flows":{`+readFlow+`,`+writeFlow+`}}`,
	) +
		`},"security":[` + repeat(
		requirements,
		`{`+repeat(schemes, `"o#":[]`)+`}`,
	) + `]}`
}

// repeat joins copies of a pattern with commas, each with its number in place of #.
func repeat(count int, pattern string) string {
	parts := make([]string, count)
	for i := range parts {
		parts[i] = strings.ReplaceAll(pattern, "#", fmt.Sprint(i))
	}
	return strings.Join(parts, ",")
}

func refusalOf(t *testing.T, card *model.Card, options convert.Options) (*convert.Plan, *model.Error) {
	t.Helper()
	plan, err := convert.Card(card, options)
	refusal, ok := errors.AsType[*model.Error](err)
	if !ok || refusal.Hint == "" {
		t.Fatalf("got %v and %s, want a refusal with a way out", err, phrase.Shorten(plan.Doc.JSON(), 400))
	}
	return plan, refusal
}

func TestRefusals(t *testing.T) {
	for _, row := range refusals {
		t.Run(row.name, func(t *testing.T) {
			_, refusal := refusalOf(t, parse(t, row.card), convert.Options{Target: row.to, Speaks: row.speaks})
			if !strings.Contains(refusal.Message, row.reason) || refusal.Blame != model.BlameCard {
				t.Errorf("got %+v, want the card blamed for %q", refusal, row.reason)
			}
		})
	}
}

func TestRefusalPointsAtTheCauseAndKeepsTheEarlierSteps(t *testing.T) {
	plan, refusal := refusalOf(t, parse(t, "{\"url\": \"u\",\n  \"security\": true}"), convert.Options{Target: to10})
	if want := (model.Position{Line: 2, Column: 3}); refusal.Position != want {
		t.Errorf("the refusal is at %v, want %v", refusal.Position, want)
	}
	if len(plan.Edits) == 0 || plan.Edits[0].Step.Name != "gather-interfaces" || !plan.Doc.Get("security").True() {
		t.Errorf("the plan has %d steps and ends at %s", len(plan.Edits), plan.Doc.JSON())
	}
}

func TestSplittingCannotBlowASmallCardUp(t *testing.T) {
	_, refusal := refusalOf(t, parse(t, twoFlowCard(8, 500)), convert.Options{Target: to10})
	if !strings.Contains(refusal.Message, "limit of 4 MiB") {
		t.Errorf("refused for another reason: %v", refusal)
	}
}

func TestLegacyIsNoTarget(t *testing.T) {
	if _, refusal := refusalOf(
		t,
		parse(t, `{"url":"u"}`),
		convert.Options{Target: model.LayoutLegacy},
	); refusal.Blame != model.BlameSetup {
		t.Errorf("got %+v, want a usage error", refusal)
	}
}
