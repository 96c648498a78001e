package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const (
	rpc   = `{"url":"https://tide.example/rpc","protocolBinding":"JSONRPC","protocolVersion":"1.0"}`
	rpc03 = `{"url":"https://tide.example/rpc","protocolBinding":"JSONRPC","protocolVersion":"0.3"}`
	grpc  = `{"url":"tide.example:1","protocolBinding":"GRPC","protocolVersion":"1.0"}`
	old   = `{"url":"tide.example:1","protocolBinding":"GRPC","protocolVersion":"0.3"}`
	as03  = `"supportedInterfaces":null,"url":"https://tide.example/rpc",`
)

// card returns a small 1.0 card with some top-level members replaced.
func card(t *testing.T, members string) *model.Card {
	t.Helper()
	doc := fixture.Parse(
		t,
		`{"name":"Tide","defaultInputModes":["a/a","b/b"],"skills":[{"id":"s"}],`+listing(rpc)+`}`,
	).Doc
	for _, m := range fixture.Parse(t, "{"+members+"}").Doc.Members {
		doc = doc.With(m.Key, m.Value)
	}
	return fixture.Parse(t, doc.JSON())
}

func listing(entries ...string) string {
	return `"supportedInterfaces":[` + strings.Join(entries, ",") + `]`
}
func tenant(name string) string     { return `{"tenant":"` + name + `",` + rpc[1:] }
func onSkill(members string) string { return `"skills":[{"id":"s",` + members + `}]` }
func extension(members string) string {
	return `"capabilities":{"extensions":[{"uri":"u"` + members + `}]}`
}
func scheme(members string) string { return `"securitySchemes":{"k":{` + members + `}}` }
func scopes(members string) string {
	return scheme(`"type":"oauth2","flows":{"clientCredentials":{"tokenUrl":"t","scopes":{` + members + `}}}`)
}

func brief(differences []compare.Difference) string {
	lines := make([]string, len(differences))
	for i, d := range differences {
		lines[i] = d.Impact.String() + " " + d.Path
	}
	return strings.Join(lines, ", ")
}

func TestRatingsInBothDirections(t *testing.T) {
	const signature = `"signatures":[{"protected":"eyJhbGciOiJFUzI1NiIsImtpZCI6ImsifQ","signature":"%s"}]`
	for _, row := range []struct{ name, older, newer, forwards, backwards string }{
		{"an interface removed", listing(rpc, grpc), "", "breaking /supportedInterfaces/1", "compatible /supportedInterfaces/1"},
		{"a 0.3 interface removed", as03 + `"additionalInterfaces":[{"url":"h:1","transport":"GRPC"}]`, as03 + `"name":"Tide"`, "breaking /additionalInterfaces/0", "compatible /additionalInterfaces/0"},
		{"a version removed", listing(rpc, rpc03), "", "breaking /supportedInterfaces/1", "compatible /supportedInterfaces/1"},
		{"a version exchanged across layouts", as03 + `"protocolVersion":"0.3.0"`, "", "breaking /url, compatible /supportedInterfaces/0", "breaking /supportedInterfaces/0, compatible /url"},
		{"a tenant changed", listing(tenant("a")), listing(tenant("b")), "breaking /supportedInterfaces/0", "breaking /supportedInterfaces/0"},
		{"a tenant given", "", listing(tenant("b")), "breaking /supportedInterfaces/0", "breaking /supportedInterfaces/0"},
		{"one of two tenants removed", listing(tenant("a"), tenant("b")), listing(tenant("a")), "breaking /supportedInterfaces/1", "compatible /supportedInterfaces/1"},
		{"another interface preferred", listing(rpc, grpc), listing(grpc, rpc), "risky /supportedInterfaces/0", "risky /supportedInterfaces/0"},
		{"another tenant preferred", listing(tenant("a"), tenant("b")), listing(tenant("b"), tenant("a")), "risky /supportedInterfaces/0", "risky /supportedInterfaces/0"},
		{"another url in a dual card", listing(rpc, rpc03, old) + `,"url":"https://tide.example/rpc","preferredTransport":"JSONRPC"`, listing(rpc, rpc03, old) + `,"url":"tide.example:1","preferredTransport":"GRPC"`, "risky /supportedInterfaces/2", "risky /supportedInterfaces/1"},
		{"a patch number", "", listing(strings.Replace(rpc, "1.0", "1.0.0", 1)), "", ""},

		{"a skill removed", `"skills":[{"id":"t"},{"id":"s"}]`, "", "breaking /skills/0", "compatible /skills/0"},
		{"a skill without an id reworded", `"skills":[{"name":"n","description":"a"}]`, `"skills":[{"name":"n","description":"b"}]`, "compatible /skills/0/description", "compatible /skills/0/description"},
		{"a default mode removed", "", `"defaultInputModes":["a/a"]`, "breaking /defaultInputModes/1", "compatible /defaultInputModes/1"},
		{"an output mode removed", `"defaultOutputModes":["a/a"]`, "", "breaking /defaultOutputModes/0", "compatible /defaultOutputModes/0"},
		{"a skill's mode removed", onSkill(`"outputModes":["a/a","b/b"]`), onSkill(`"outputModes":["a/a"]`), "breaking /skills/0/outputModes/1", "compatible /skills/0/outputModes/1"},
		{"a skill narrows the default modes", "", onSkill(`"inputModes":["a/a"]`), "breaking /defaultInputModes/1", "compatible /defaultInputModes/1"},
		{"a skill repeats the default modes", "", onSkill(`"inputModes":["b/b","a/a"]`), "", ""},

		{"streaming turned off", `"capabilities":{"streaming":true}`, `"capabilities":{"streaming":false}`, "breaking /capabilities/streaming", "compatible /capabilities/streaming"},
		{"push notifications left out", `"capabilities":{"pushNotifications":true}`, "", "breaking /capabilities/pushNotifications", "compatible /capabilities/pushNotifications"},
		{"the old extended flag removed", `"supportsAuthenticatedExtendedCard":true`, "", "breaking /supportsAuthenticatedExtendedCard", "compatible /supportsAuthenticatedExtendedCard"},
		{"false left out", `"capabilities":{"streaming":false}`, "", "", ""},
		{"an extension now required", extension(`,"required":false`), extension(`,"required":true`), "breaking /capabilities/extensions/0", "compatible /capabilities/extensions/0/required"},
		{"a required extension added", "", extension(`,"required":true`), "breaking /capabilities/extensions/0", "risky /capabilities/extensions/0"},
		{"an optional extension added", "", extension(""), "compatible /capabilities/extensions/0", "risky /capabilities/extensions/0"},
		{"a number spelt otherwise", extension(`,"params":{"n":1.0}`), extension(`,"params":{"n":1}`), "", ""},

		{"authentication newly required", "", `"security":[{"k":[]}]`, "breaking /security", "breaking /security"},
		{"a second scheme required", `"security":[{"k":[]}]`, `"security":[{"k":[],"l":[]}]`, "breaking /security/0", "risky /security/0"},
		{"a scope required across dialects", `"security":[{"k":[]}]`, `"securityRequirements":[{"schemes":{"k":{"list":["r"]}}}]`, "breaking /securityRequirements/0", "breaking /security/0"},
		{"two alternatives joined", `"security":[{"k":[]},{"l":[]}]`, `"security":[{"k":[],"l":[]}]`, "breaking /security/0, breaking /security/1", "risky /security/0, compatible /security/1"},
		{"an alternative removed", `"security":[{"k":[]},{"l":[]}]`, `"security":[{"k":[]}]`, "breaking /security/1", "compatible /security/1"},
		{"a needless alternative removed", `"security":[{"k":[]},{"k":["r"]}]`, `"security":[{"k":[]}]`, "compatible /security/1", "compatible /security/1"},
		{"the anonymous alternative removed", `"security":[{},{"k":[]}]`, `"security":[{"k":[]}]`, "breaking /security", "breaking /security"},
		{"two ways to be open", `"security":[{}]`, "", "", ""},
		{"a skill newly requires a scheme", "", onSkill(`"security":[{"k":[]}]`), "breaking /skills/0/security", "breaking /skills/0/security"},
		{"a skill repeats the card's requirement", `"security":[{"k":[]}]`, `"security":[{"k":[]}],` + onSkill(`"security":[{"k":[]}]`), "compatible /skills/0/security", "compatible /skills/0/security"},
		{"a key in another header", scheme(`"type":"apiKey","in":"header","name":"A"`), scheme(`"apiKeySecurityScheme":{"location":"header","name":"B"}`), "risky /securitySchemes/k/apiKeySecurityScheme/name", "breaking /securitySchemes/k/name"},
		{"a scheme of another kind", scheme(`"type":"mutualTLS"`), scheme(`"type":"http","scheme":"basic"`), "risky /securitySchemes/k", "risky /securitySchemes/k"},
		{"a scheme that is no object", `"securitySchemes":{"k":"a"}`, `"securitySchemes":{"k":"b"}`, "risky /securitySchemes/k", "risky /securitySchemes/k"},
		{"a scheme added", "", scheme(`"mtlsSecurityScheme":{}`), "compatible /securitySchemes/k", "risky /securitySchemes/k"},
		{"a scope offered", scopes(""), scopes(`"r":""`), "compatible /securitySchemes/k/flows/clientCredentials/scopes/r", "risky /securitySchemes/k/flows/clientCredentials/scopes/r"},
		{"Bearer in capitals", scheme(`"type":"http","scheme":"bearer"`), scheme(`"type":"http","scheme":"Bearer"`), "", ""},
		{"a signature removed", fmt.Sprintf(signature, "AA"), "", "risky /signatures/0", "compatible /signatures/0"},
		{"signed again", fmt.Sprintf(signature, "AA"), fmt.Sprintf(signature, "AQ"), "", ""},

		{"a new name", "", `"name":"Tides"`, "compatible /name", "compatible /name"},
		{"a tag added", "", onSkill(`"tags":["sea"]`), "compatible /skills/0/tags/0", "compatible /skills/0/tags/0"},
		{"a scheme described", scheme(`"type":"mutualTLS"`), scheme(`"type":"mutualTLS","description":"d"`), "compatible /securitySchemes/k/description", "compatible /securitySchemes/k/description"},
		{"a vendor key twice", `"x":{"a":1,"a":2}`, `"x":{"a":2}`, "", ""},
	} {
		t.Run(row.name, func(t *testing.T) {
			older, newer := card(t, row.older), card(t, row.newer)
			if got := brief(compare.Cards(older, newer)); got != row.forwards {
				t.Errorf("forwards: got %q, want %q", got, row.forwards)
			}
			if got := brief(compare.Cards(newer, older)); got != row.backwards {
				t.Errorf("backwards: got %q, want %q", got, row.backwards)
			}
		})
	}
}

func TestMessagesRepeatNoCredential(t *testing.T) {
	for _, address := range []string{"https://u:hunter2@tide.example/", "https://tide.example/?token=hunter2", "u:hunter2@tide.example:1", "https://u:a/hunter2@tide.example"} {
		older := card(t, listing(strings.Replace(rpc, "https://tide.example/rpc", address, 1)))
		differences := compare.Cards(older, card(t, ""))
		if len(differences) != 2 ||
			slices.ContainsFunc(
				differences,
				func(d compare.Difference) bool { return strings.Contains(d.Message, "hunter2") },
			) {
			t.Errorf("got %+v", differences)
		}
	}
}

func TestPathsPointIntoTheInput(t *testing.T) {
	var cards []*model.Card
	for _, path := range fixture.Glob(t, "decode/load/examples/*", "testdata/cards/cases/*.json", "testdata/cards/served/*", "testdata/cards/wire/*") {
		cards = append(cards, fixture.Card(t, path))
	}
	for _, older := range cards {
		for _, newer := range cards {
			for _, d := range inMeaning(compare.Cards(older, newer)) {
				holds := func(c *model.Card) bool { return c.Doc.Nearest(d.Path).Path() == d.Path }
				if d.Path == "" || (d.New == nil || !holds(newer)) && (d.Old == nil || !holds(older)) {
					t.Fatalf("%q is in neither card: %s", d.Path, d.Message)
				}
			}
		}
	}
}

func BenchmarkSkills(b *testing.B) {
	for _, count := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			content := string(fixture.WithSkills(b, count))
			older, newer := fixture.Parse(b, content), fixture.Parse(
				b,
				strings.ReplaceAll(content, `["read"]`, `["write"]`),
			)
			b.ReportAllocs()
			for b.Loop() {
				compare.Cards(older, newer)
			}
		})
	}
}
