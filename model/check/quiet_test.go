package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/check"
)

// A lookalike is a correct card that comes close to breaking a rule.
type lookalike struct {
	rule, name string
	sample     sample
}

var lookalikes = []lookalike{
	{"not-a-card", "a card with tools", v03(`"tools":[]`)},
	{"damaged-bytes", "sound protobuf", raw(wire)},
	{"other-version-bytes", "the same card as JSON", v03("")},
	{"no-endpoint", "a null url beside interfaces", v10(`"url":null`)},
	{"wildcard-address", "an address that ends in zeros", at03("https://100.0.0.0/")},
	{"invalid-address", "gRPC as host:port", grpcAt("tide.example:443")},
	{"invalid-address", "gRPC by the dns resolver", grpcAt("dns:///tide.example:443")},
	{"operation-address", "a path that only resembles one", at03(home + "/message/sender")},
	{"operation-address", "an agent that serves its card on GET", at03(home).fetched(home)},
	{"private-address", "the address after a private range", at03("https://172.32.0.1/")},
	{"plain-http", "http on loopback", at10("http://127.0.0.1:8080")},
	{"other-origin", "the default port written out", at03("https://TIDE.example:443/").fetched(origin)},
	{"other-origin", "gRPC on a port of its own", grpcAt("tide.example:50051").fetched(origin)},
	{"other-origin", "a file", at03("https://buoy.example/")},
	{"grpc-url", "host:port", grpcAt("tide.example:443")},
	{"generation-unserved", "a dual card", dual()},
	{"mislabelled-version", "an agent whose own version is 1.0", v03(`"version":"1.0"`)},
	{
		"dual-mismatch",
		"0.3 at an address of its own",
		dual(`"url":"`+home+`/old"`, listing(rpc10, entry(home+"/old", "JSONRPC", "0.3"))),
	},
	{"no-1.0-interface", "0.3 beside 1.0", v10(listing(rpc10, rpc03))},
	{"no-preferred-transport", "a 1.0 card", v10()},
	{"no-protocol-version", "a version without its patch", v03(`"protocolVersion":"0.3"`)},
	{
		"interface-version",
		"an entry of additionalInterfaces",
		v03(`"additionalInterfaces":[{"url":"tide.example:1","transport":"GRPC"}]`),
	},
	{
		"interface-keys",
		"both keys",
		v10(
			listing(`{"url":"` + home + `","protocolBinding":"JSONRPC","transport":"JSONRPC","protocolVersion":"1.0"}`),
		),
	},
	{"unknown-version", "a later patch", v03(`"protocolVersion":"0.3.15"`)},
	{"old-protocol", "0.3.0", v03()},
	{"version-patch", "0.3.0 on the card", dual()},
	{
		"interface-order",
		"each binding's 1.0 before its 0.3",
		dual(listing(rpc10, rpc03, entry("tide.example:1", "GRPC", "1.0"))),
	},
	{"repeated-interface", "another tenant", v10(listing(rpc10, `{"tenant":"t",`+rpc10[1:]))},
	{"binding-spelling", "a custom binding", v10(listing(rpc10, entry("wss://tide.example", "websocket", "1.0")))},
	{"custom-binding", "HTTP+JSON", v03(`"preferredTransport":"HTTP+JSON"`)},
	{"no-jsonrpc", "JSONRPC second", v10(listing(entry(home, "HTTP+JSON", "1.0"), rpc10))},
	{"requirements-unread", "an empty security in 1.0", v10(`"security":[]`)},
	{
		"requirement-shape",
		"a requirement that admits anyone",
		v10(scheme(bearer10), `"securityRequirements":[{},{"schemes":{"s":{"list":[]}}}]`),
	},
	{
		"requirement-shape",
		"a 0.3 scheme called schemes",
		v03(`"securitySchemes":{"schemes":{`+bearer03+`}}`, `"security":[{"schemes":[]}]`),
	},
	{
		"requirements-disagree",
		"another order",
		dual(
			scheme(bearer03+","+bearer10),
			`"security":[{"s":["a","b"]}],"securityRequirements":[{"schemes":{"s":{"list":["b","a"]}}}]`,
		),
	},
	{
		"serializer-spelling",
		"a short wrapper that 0.3 skips",
		v03(scheme(bearer03+`,"http":{"scheme":"bearer"}`), need03),
	},
	{
		"scheme-kind",
		"a scheme named after a wrapper",
		v03(`"securitySchemes":{"apiKeySecurityScheme":{`+bearer03+`}}`, `"security":[{"apiKeySecurityScheme":[]}]`),
	},
	{"scheme-dialect", "both dialects", dual(scheme(bearer03+","+bearer10), need03, need10)},
	{
		"scheme-halves",
		"in beside location",
		dual(
			scheme(`"type":"apiKey","in":"header","name":"K","apiKeySecurityScheme":{"location":"header","name":"K"}`),
			need03,
			need10,
		),
	},
	{"scheme-unusable", "a key in a cookie", v03(scheme(`"type":"apiKey","in":"cookie","name":"K"`), need03)},
	{"several-flows", "a second flow that is null", v03(oauth03(token+`,"implicit":null`), need03)},
	{"deprecated-flow", "the authorization code flow", v10(oauth10(code), need10)},
	{"undeclared-scheme", "a declared one on a skill", v10(scheme(bearer10), onSkill(need10))},
	{"unoffered-scope", "a role on a bearer token", v03(scheme(bearer03), `"security":[{"s":["admin"]}]`)},
	{"no-requirement", "a requirement on a skill alone", v03(scheme(bearer03), onSkill(need03))},
	{
		"legacy-authentication",
		"beside a requirement",
		v03(scheme(bearer03), need03, `"authentication":{"schemes":["Bearer"]}`),
	},
	{"unused-scheme", "one that only a skill names", v03(scheme(bearer03), onSkill(need03))},
	{
		"all-of",
		"two alternatives",
		v03(`"securitySchemes":{"s":{`+bearer03+`},"t":{`+bearer03+`}}`, `"security":[{"s":[]},{"t":[]}]`),
	},
	{"byte-order-mark", "the same character inside a text", v03(`"description":"a\ufeffb"`)},
	{
		"snake-case",
		"in params and vendor keys",
		v10(`"x_y":{"icon_url":1},"capabilities":{"extensions":[{"uri":"urn:u","params":{"input_modes":1}}]}`),
	},
	{"duplicate-key", "one key in two objects", v03(`"provider":{"organization":"o","url":"` + home + `"}`)},
	{"wrong-type", "null for an optional field", v03(`"provider":null`)},
	{"required-field", "a scheme whose description is blank", v03(scheme(bearer03+`,"description":""`), need03)},
	{
		"duplicate-skill",
		"two skills with one name",
		v03(`"skills":[{` + skill + `},{"id":"b","name":"Tides","description":"B","tags":[]}]`),
	},
	{"empty-list", "no modes in 0.3", v03(`"defaultInputModes":[]`)},
	{
		"media-type",
		"parameters and wildcards",
		v03(`"defaultInputModes":["text/plain; charset=utf-8","image/*","*/*"]`),
	},
	{"extended-flag", "the old flag set to false", v10(`"supportsAuthenticatedExtendedCard":false`)},
	{
		"extended-flag",
		"both flags",
		dual(
			`"supportsAuthenticatedExtendedCard":true,"capabilities":{"extendedAgentCard":true}`,
			scheme(bearer03+","+bearer10),
			need03,
			need10,
		),
	},
	{"address-query", "a query on JSONRPC", at10(home + "?v=1")},
	{"clients-diverge", "an address for each binding", v10(listing(entry(home+"/rest", "HTTP+JSON", "1.0"), rpc10))},
	{
		"conflicting-transports",
		"url repeated",
		v03(`"additionalInterfaces":[{"url":"` + home + `","transport":"JSONRPC"}]`),
	},
	{"scopes-without-list", "an empty list", v10(scheme(bearer10), need10)},
	{"flow-not-in-0.3", "the device code flow in 1.0", v10(oauth10(device), need10)},
	{"login-address", "whole URLs", v10(oauth10(code), need10)},
	{
		"login-plain-http",
		"http on loopback",
		v03(scheme(`"type":"openIdConnect","openIdConnectUrl":"http://localhost:8080"`), need03),
	},
	{
		"extended-without-scheme",
		"a declared scheme",
		v10(`"capabilities":{"extendedAgentCard":true}`, scheme(bearer10), need10),
	},
	{"broken-link", "an icon as data", v10(`"iconUrl":"data:image/png;base64,AA"`)},
	{"extension-uri", "an extension with one", v10(`"capabilities":{"extensions":[{"uri":"urn:u"}]}`)},
	{"repeated-extension", "two extensions", v10(`"capabilities":{"extensions":[{"uri":"urn:u"},{"uri":"urn:v"}]}`)},
	{"required-extension", "an optional one", v10(`"capabilities":{"extensions":[{"uri":"urn:u","required":false}]}`)},
	{"lost-field", "protocolVersions that the interfaces repeat", v10(`"protocolVersions":["1.0"]`)},
	{"near-miss", "a vendor key beside the real one", v03(`"versions":["1","2"]`)},
	{"leftover", "each generation's fields in a dual card", dual(`"capabilities":{"stateTransitionHistory":true}`)},
	{"vendor-keys", "keys in params", v10(`"capabilities":{"extensions":[{"uri":"urn:u","params":{"x":1}}]}`)},
	{
		"exposed-credentials",
		"placeholders",
		v03(
			`"description":"Call https://tide.example/?api_key=YOUR_KEY or https://u:<password>@tide.example/?token={t}."`,
		),
	},
	{
		"exposed-credentials",
		"at signs that are no user",
		v03(`"description":"See https://tide.example/@tide?to=a@b.example and ssh://git@tide.example/r"`),
	},
	{
		"hidden-characters",
		"line breaks, Hebrew and joined emoji",
		v03(`"description":"a\n\tb \u05d0 \ud83d\udc69\u200d\ud83d\udcbb"`),
	},
}

func TestLookalikesStayQuiet(t *testing.T) {
	for _, row := range lookalikes {
		t.Run(row.rule+"/"+row.name, func(t *testing.T) {
			for _, f := range check.Card(row.sample.input(t)).Findings {
				if f.Rule == row.rule || f.Severity > check.Note {
					t.Errorf("%s %s at %s: %s", f.Severity, f.Rule, f.Path, f.Message)
				}
			}
		})
	}
}

func TestEveryRuleOnCardsHasAFaultAndALookalike(t *testing.T) {
	for _, rule := range check.Rules() {
		// These need a server or a key, and are tested where those are at hand. clients_test.go has the client rules.
		if slices.Contains([]string{check.GroupFetching, check.GroupProbing, "Signatures"}, rule.Group) ||
			strings.HasPrefix(rule.Name, "client-") {
			continue
		}
		if !slices.ContainsFunc(faults, func(f fault) bool { return f.rule() == rule.Name }) {
			t.Errorf("no card makes %s fire: add one to faults in faults_test.go", rule.Name)
		}
		if !slices.ContainsFunc(lookalikes, func(l lookalike) bool { return l.rule == rule.Name }) {
			t.Errorf("no card shows %s staying quiet: add one to lookalikes in quiet_test.go", rule.Name)
		}
	}
}
