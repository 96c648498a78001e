package convert_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A rule is one fact about conversion, shown on the smallest card that has it.
type rule struct {
	name   string
	to     model.Layout
	speaks []schema.Generation
	card   string
	// want holds top-level members of the result, in any order. A null stands for a key that must be absent.
	want    string
	lost    []string // every loss, by path
	says    []string // each is part of some note, written as "kind path: text"
	assumed bool
}

// Openings of cards that need nothing assumed on the way to any target.
const (
	rpc10   = `{"url":"u","protocolBinding":"JSONRPC","protocolVersion":"1.0"}`
	rpc03   = `{"url":"u","protocolBinding":"JSONRPC","protocolVersion":"0.3"}`
	only10  = `{"supportedInterfaces":[` + rpc10 + `],`
	only03  = `{"supportedInterfaces":[` + rpc03 + `],`
	both    = `{"supportedInterfaces":[` + rpc10 + `,` + rpc03 + `],`
	rooted  = `{"url":"u","preferredTransport":"JSONRPC","protocolVersion":"0.3.0",`
	keyPair = `"securitySchemes":{"a":{"mtlsSecurityScheme":{}},"b":{"mtlsSecurityScheme":{}}},`
)

func allRules() []rule {
	return slices.Concat(endpointRules, versionRules, schemeRules, requirementRules, tidyRules, clientRules)
}

func TestRules(t *testing.T) {
	for _, r := range allRules() {
		t.Run(r.name, func(t *testing.T) {
			o := mustConvert(t, parse(t, r.card), r.to, r.speaks...)
			for _, m := range parse(t, r.want).Doc.Members {
				if got := o.output.Doc.Get(m.Key); m.Value.Set() && !got.Equal(m.Value) ||
					!m.Value.Set() && got != nil {
					t.Errorf("want %s: %s", m.Key, m.Value.JSON())
				}
			}
			if !slices.Equal(o.lostPaths(), r.lost) {
				t.Errorf("want these losses: %q", r.lost)
			}
			for _, words := range r.says {
				if !strings.Contains(strings.Join(o.account(), "\n"), words) {
					t.Errorf("want a note with %q", words)
				}
			}
			if o.Assumed != r.assumed {
				t.Errorf("want Assumed = %v", r.assumed)
			}
			if t.Failed() {
				t.Log(o)
			}
			checkPromises(t, o)
		})
	}
}

func TestEveryStepIsExplainedAndHasARule(t *testing.T) {
	// The tables hold JSON and set no limits. binary_test.go and only10_test.go have these steps.
	used := map[string]bool{"read-bytes": true, "limit-interfaces": true}
	for _, r := range allRules() {
		for _, edit := range mustConvert(t, parse(t, r.card), r.to, r.speaks...).Edits {
			used[edit.Step.Name] = true
		}
	}
	for _, step := range convert.Steps() {
		if !used[step.Name] || step.Title == "" || step.Why == "" {
			t.Errorf("%s lacks a rule, a title or a reason", step.Name)
		}
	}
}

var tidyRules = []rule{
	{
		name: "the extended flag moves into capabilities", to: to10,
		card: only10 + `"capabilities":{"streaming":true},"supportsAuthenticatedExtendedCard":true}`,
		want: `{"capabilities":{"streaming":true,"extendedAgentCard":true},"supportsAuthenticatedExtendedCard":null}`,
	},
	{
		name: "the draft's extended flag moves too, and an explicit false stays", to: to10,
		card: only10 + `"supportsExtendedAgentCard":false}`,
		want: `{"capabilities":{"extendedAgentCard":false},"supportsExtendedAgentCard":null}`,
	},
	{
		name: "the 1.0 extended flag wins a disagreement", to: to10,
		card: only10 + `"capabilities":{"extendedAgentCard":false},"supportsAuthenticatedExtendedCard":true}`,
		want: `{"capabilities":{"extendedAgentCard":false}}`, lost: []string{"/supportsAuthenticatedExtendedCard"},
	},
	{
		name: "a draft flag that agrees in quotes is no loss", to: to10,
		card: only10 + `"capabilities":{"extendedAgentCard":true},"supportsExtendedAgentCard":"true"}`,
		want: `{"supportsExtendedAgentCard":null}`,
	},
	{
		name: "0.3 has the extended flag at the top", to: to03,
		card: only03 + `"capabilities":{"extendedAgentCard":true}}`,
		want: `{"capabilities":{},"supportsAuthenticatedExtendedCard":true}`,
	},
	{
		name: "a dual card has both extended flags", to: toDual,
		card: both + `"capabilities":{"extendedAgentCard":true}}`,
		want: `{"capabilities":{"extendedAgentCard":true},"supportsAuthenticatedExtendedCard":true}`,
	},
	{
		name: "the extended flag stays when capabilities is a list",
		to:   to10,
		card: only10 + `"capabilities":["chat"],"supportsAuthenticatedExtendedCard":true}`,
		want: `{"capabilities":["chat"],"supportsAuthenticatedExtendedCard":true}`,
		says: []string{"warning /supportsAuthenticatedExtendedCard"},
	},
	{
		name: "snake_case becomes camelCase and nulls go", to: to10,
		card: only10 + `"icon_url":"i","provider":null,"skills":[{"input_modes":["a/b",null],"examples":null}]}`,
		want: `{"iconUrl":"i","icon_url":null,"provider":null,"skills":[{"inputModes":["a/b"]}]}`,
	},
	{
		name: "params, header, scheme names and scopes keep their keys and nulls",
		to:   to10,
		card: only10 + `"capabilities":{"extensions":[{"params":{"icon_url":null}}]},"signatures":[{"header":{"icon_url":null}}],
			"securitySchemes":{"icon_url":{"oauth2SecurityScheme":{"flows":{"implicit":{"scopes":{"token_url":null}}}}}}}`,
		want: `{"capabilities":{"extensions":[{"params":{"icon_url":null}}]},"signatures":[{"header":{"icon_url":null}}],
			"securitySchemes":{"icon_url":{"oauth2SecurityScheme":{"flows":{"implicit":{"scopes":{"token_url":null}}}}}}}`,
	},
	{
		name: "camelCase wins over snake_case", to: to10,
		card: only10 + `"iconUrl":"new","icon_url":"old"}`, want: `{"iconUrl":"new"}`, lost: []string{"/icon_url"},
	},
	{
		name: "the last of two equal keys stays", to: to10,
		card: only10 + `"name":"first","name":"last"}`, want: `{"name":"last"}`, lost: []string{"/name"},
	},
	{
		name: "a wrong type with one meaning is mended",
		to:   to10,
		card: only10 + `"version":1.10,"capabilities":{"streaming":"True"},"defaultInputModes":"a/b","securitySchemes":[]}`,
		want: `{"version":"1.10","capabilities":{"streaming":true},"defaultInputModes":["a/b"],"securitySchemes":{}}`,
	},
	{
		name: "a wrong type with no one meaning stays, with a warning", to: to10,
		card: only10 + `"provider":"Harbour","skills":["tides"]}`, want: `{"provider":"Harbour","skills":["tides"]}`,
		says: []string{"warning /provider: it is a string where an object belongs", "warning /skills/0"},
	},
	{
		name: "a true stateTransitionHistory is a loss", to: to10,
		card: only10 + `"capabilities":{"stateTransitionHistory":true}}`,
		want: `{"capabilities":{}}`, lost: []string{"/capabilities/stateTransitionHistory"},
	},
	{
		name: "a false stateTransitionHistory is no loss", to: to10,
		card: only10 + `"capabilities":{"stateTransitionHistory":false}}`, want: `{"capabilities":{}}`,
	},
	{
		name: "a dual card keeps stateTransitionHistory for 0.3 clients",
		to:   toDual,
		card: both + `"capabilities":{"stateTransitionHistory":true}}`,
		want: `{"capabilities":{"stateTransitionHistory":true}}`,
	},
	{
		name: "signatures are lost when anything changes", to: to10,
		card: only10 + `"icon_url":"i","signatures":[{"protected":"p","signature":"s"}]}`,
		want: `{"signatures":null}`, lost: []string{"/signatures"},
	},
	{
		name: "signatures stay when nothing changes",
		to:   to03,
		card: rooted + `"signatures":[{"protected":"p","signature":"s"}]}`,
		want: `{"signatures":[{"protected":"p","signature":"s"}]}`,
	},
	{
		name: "vendor keys stay as they are", to: to03,
		card: only03 + `"x_team":{"icon_url":null,"url":1},"skills":[{"x_cost":2}]}`,
		want: `{"x_team":{"icon_url":null,"url":1},"skills":[{"x_cost":2}]}`,
	},
}
