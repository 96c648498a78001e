package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

var familyNames = map[string]string{
	"js": "JS", "go": "Go", "python": "Python", "java": "Java", "dotnet": ".NET", "rust": "Rust",
}

// families names the SDKs of some clients as their makers do, without their versions.
func families(clients []sdk.Client) (names []string) {
	for _, client := range clients {
		names = append(names, cmp.Or(familyNames[client.Family], client.Family))
	}
	return names
}

// current returns those of one generation's current clients whose results pass a test.
func current(results []sdk.Result, g schema.Generation, passes func(sdk.Result) bool) (passed []sdk.Client) {
	for _, result := range results {
		if result.Client.Current && result.Client.Generation == g && passes(result) {
			passed = append(passed, result.Client)
		}
	}
	return passed
}

func always(sdk.Result) bool { return true }

// Who names the current clients that pass a test, as in "Go and .NET for 0.3". It returns "" if none does.
func Who(results []sdk.Result, passes func(sdk.Result) bool) string {
	var parts []string
	everyone := true
	for _, g := range schema.Generations() {
		passed := current(results, g, passes)
		all := len(passed) == len(current(results, g, always))
		everyone = everyone && all
		switch {
		case len(passed) == 0:
		case all:
			parts = append(parts, "every "+string(g)+" SDK")
		default:
			parts = append(parts, phrase.Enumerate(families(passed))+" for "+string(g))
		}
	}
	if everyone && parts != nil {
		return "every SDK"
	}
	return strings.Join(parts, ", and ")
}

// Effect says what an edit does for the current clients, as in "gains Go and .NET for 0.3".
// Losses come first, since a narrow screen cuts the end. It returns nil if no client fares differently.
func Effect(before, after []sdk.Result) text.Line {
	earlier := func(result sdk.Result) sdk.Result {
		return before[slices.IndexFunc(before, func(r sdk.Result) bool { return r.Client.Name == result.Client.Name })]
	}
	lost := Who(after, func(r sdk.Result) bool {
		return sdk.Change{Before: earlier(r), After: r}.Worse() || earlier(r).Works() && !r.Works()
	})
	gained := Who(after, func(r sdk.Result) bool { return r.Works() && !earlier(r).Works() })
	var parts []text.Line
	if lost != "" {
		parts = append(parts, text.Bad("loses "+lost))
	}
	if gained != "" {
		parts = append(parts, text.Good("gains "+gained))
	}
	return text.JoinWith(text.Plain(", but "), parts...)
}

// EffectOf makes a sentence of the [Effect] of something, such as "This fix". It returns no line if there is none.
func EffectOf(subject string, before, after []sdk.Result) []text.Line {
	effect := Effect(before, after)
	if effect == nil {
		return nil
	}
	return []text.Line{text.Join(text.Plain(subject+" "), effect, text.Plain("."))}
}

// Hurts says what a finding does to the current clients, as in "stops every SDK". It returns "" if it hurts none.
func Hurts(report *check.Report, f *check.Finding) string {
	isHurt := func(r sdk.Result) bool { return slices.Contains(f.Clients, r.Client.Name) }
	isStopped := func(r sdk.Result) bool {
		outcome := r.Best().Outcome
		return isHurt(r) && !outcome.Reaches() && outcome != sdk.Unconfirmed
	}
	hurt := Who(report.SDKs, isHurt)
	switch hurt {
	case "":
		return ""
	case Who(report.SDKs, isStopped):
		return "stops " + hurt
	}
	return "affects " + hurt
}

// ClientNames lists clients with their versions, and marks those that are known only from their source.
func ClientNames(names []string) string {
	marked := slices.Clone(names)
	for _, client := range sdk.Clients() {
		if i := slices.Index(names, client.Name); i >= 0 && !client.Ran {
			marked[i] += " (not run)"
		}
	}
	return strings.Join(marked, ", ")
}
