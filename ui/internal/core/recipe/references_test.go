package recipe

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// referredLines gives, for each constant that ends a finding's fix, a part of every line that it names.
var referredLines = map[string][]string{
	"avoidInternalSpelling": {"/.well-known/"},
	"avoidShortWrappers":    {"/.well-known/"},
	"avoidEmptySchemes":     {"AgentCard.fromJSON(", "return Parse("},
	"avoidBlendedCard":      {"/.well-known/", "/.well-known/"},
	"avoidCardByVersion":    {"/.well-known/", "/.well-known/", "/.well-known/", "/.well-known/"},
	"turnOnLayer":           {"enable_v0_3_compat", "legacyCompat", "byVersion(rpc, oldRPC)", "MapA2AWithV03Compat"},
	"loadWithSDK":           {"AgentCard.fromJSON("},
	"configureExtendedCard": {"extended_agent_card=", "ext-v1.json", "WithExtendedAgentCard", "override Task"},
	"answerExtendedCard03":  {"= answerExtendedCard("},
	"labelErrors03":         {"no Content-Type"},
	"identifyCaller":        {"  userBuilder,"},
}

// Packages check and probe cannot import the recipes, so each keeps its references in one file, which this test reads.
func TestFindingsNameTheRightLines(t *testing.T) {
	constant := regexp.MustCompile(`(?m)^\t(\w+) += (.*(?:\n\t\t.*)*)`)
	reference := regexp.MustCompile(`\b(` + strings.Join(Names(), "|") + `):(\d+)`)
	source := slices.Concat(fixture.Read(t, "model/check/recipes.go"), fixture.Read(t, "decode/probe/recipes.go"))

	checked := 0
	for _, declaration := range constant.FindAllStringSubmatch(string(source), -1) {
		name := declaration[1]
		references := reference.FindAllStringSubmatch(declaration[2], -1)
		if len(references) != len(referredLines[name]) {
			t.Fatalf("%s names %d lines, and referredLines has %d", name, len(references), len(referredLines[name]))
		}
		for index, named := range references {
			r, _ := Lookup(named[1])
			if number, _ := r.Line(referredLines[name][index]); strconv.Itoa(number) != named[2] {
				t.Errorf("%s names %s, but that line is now %s:%d", name, named[0], r.Name, number)
			}
		}
		checked += min(1, len(references))
	}
	if checked != len(referredLines) {
		t.Errorf("only %d of the %d constants were found", checked, len(referredLines))
	}
}
