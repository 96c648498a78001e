package schema_test

import (
	"testing"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

func TestLookup(t *testing.T) {
	for name, want := range map[string]string{"v0.3.0": "v0.3.0", "0.3-sdk": "v0.3-sdk", "v1.0.0": "v1.0.1", "1.0.0-rc": "v1.0.0-rc", "v2": "", "": ""} {
		got := ""
		if d := schema.Lookup(name); d != nil {
			got = d.Name
		}
		if got != want {
			t.Errorf("Lookup(%q) is %q, want %q", name, got, want)
		}
	}
}

func TestAMessageIsFoundByEitherOfItsNames(t *testing.T) {
	pair := schema.DefaultPair()
	for _, name := range []string{"Security", "SecurityRequirement"} {
		if left, right := pair[0].Message(name).Name, pair[1].Message(name).Name; left != "Security" ||
			right != "SecurityRequirement" {
			t.Errorf("%s finds %s and %s", name, left, right)
		}
	}
}

func TestTypeName(t *testing.T) {
	for key, want := range map[string]string{
		"name":                "a string",
		"icon_url":            "an optional string",
		"provider":            "an AgentProvider",
		"supportedInterfaces": "a list of AgentInterface",
		"securitySchemes":     "a map of SecurityScheme",
	} {
		if got := schema.Lookup("v1.0.1").Card.ByKey(key).TypeName(); got != want {
			t.Errorf("%s is %q, want %q", key, got, want)
		}
	}
}

func TestTheIconHasNoNumberUntilTheSDKGivesItOne(t *testing.T) {
	for name, want := range map[string]int{"v0.3.0": 0, "v0.3-sdk": 18, "v1.0.1": 14} {
		card := schema.Lookup(name).Card
		if got := card.ByKey("iconUrl").Number; got != want || (len(card.JSONOnly) == 1) != (want == 0) {
			t.Errorf("%s: number %d with %d JSON-only fields, want number %d", name, got, len(card.JSONOnly), want)
		}
	}
}
