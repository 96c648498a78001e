package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/check"
)

// A fault is a card with one thing wrong, and so one finding.
type fault struct {
	name     string
	sample   sample
	finding  string // "severity rule path"
	verdicts string // for 0.3 and 1.0
}

func (f fault) rule() string { return strings.Fields(f.finding)[1] }

const (
	origin = "https://tide.example/.well-known/agent-card.json"
	first  = "/supportedInterfaces/0"
	second = "/supportedInterfaces/1"
)

// wire is a correct 0.3 card as protobuf.
const wire = "\x0a\x01n\x12\x01d\x1a\x18" + home + "\x2a\x012\x3a\x00\x52\x03a/b\x5a\x03a/b" +
	"\x62\x0c\x0a\x01i\x12\x01n\x1a\x01d\x22\x01t\x72\x07JSONRPC\x82\x01\x050.3.0"

var faults = []fault{
	{"an empty object", raw(`{}`), "error not-a-card", "fails fails"},
	{"protobuf with an unknown field", raw(wire + "\xa0\x06\x01"), "note damaged-bytes", "works fails"},
	{"protobuf of 0.3", raw(wire), "note other-version-bytes /url", "works fails"},
	{"an OpenAPI document", raw(`{"openapi":"3.1.0"}`), "error not-a-card", "fails fails"},
	{"a card inside a wrapper", raw(`{"agents":[{` + common + `}]}`), "error not-a-card", "fails fails"},

	{"no address at all", v03(`"url":"-"`), "error no-endpoint /url", "fails fails"},
	{
		"a misspelt list of interfaces",
		v10(`"supportedInterfaces":"-","securityRequirements":[],"supportedInterface":[` + rpc10 + `]`),
		"error no-endpoint /supportedInterfaces",
		"fails fails",
	},
	{"an empty list of interfaces", v10(listing()), "error no-endpoint /supportedInterfaces", "fails fails"},
	{"the IPv4 wildcard", at03("http://0.0.0.0:8080/"), "error wildcard-address /url", "fails fails"},
	{"the IPv6 wildcard", at10("http://[::]:8080/"), "error wildcard-address " + first + "/url", "fails fails"},
	{"a port alone", grpcAt(":50051"), "error wildcard-address " + second + "/url", "fails works"},
	{
		"a wildcard that was fetched",
		at03("http://0.0.0.0/a2a").fetched(origin),
		"error wildcard-address /url",
		"fails fails",
	},
	{
		"a wildcard in url alone of a dual card",
		dual(`"url":"http://0.0.0.0/"`),
		"error wildcard-address /url",
		"fails works",
	},
	{
		"a wildcard among additionalInterfaces",
		v03(`"additionalInterfaces":[{"url":"0.0.0.0:1","transport":"GRPC"}]`),
		"error wildcard-address /additionalInterfaces/0/url",
		"works fails",
	},
	{
		"one wildcard throughout a dual card",
		dual(
			`"url":"http://0.0.0.0/"`,
			listing(entry("http://0.0.0.0/", "JSONRPC", "1.0"), entry("http://0.0.0.0/", "JSONRPC", "0.3")),
		),
		"error wildcard-address " + first + "/url",
		"fails fails",
	},
	{"a relative URL", at10("/a2a").fetched(origin), "error invalid-address " + first + "/url", "fails fails"},
	{"a URL without a scheme", at03("tide.example/a2a"), "error invalid-address /url", "fails fails"},
	{"a placeholder for the host", at03("https://${HOST}/a2a"), "error invalid-address /url", "fails fails"},
	{"a placeholder in the path", at03("https://tide.example/{agent}"), "error invalid-address /url", "fails fails"},
	{"a WebSocket URL for JSONRPC", at03("wss://tide.example/"), "error invalid-address /url", "fails fails"},
	{"a 0.3 operation", at03(home + "/message/send"), "error operation-address /url", "fails fails"},
	{"a REST operation", at10(home + "/message:stream/"), "error operation-address " + first + "/url", "fails fails"},
	{"the card's well-known address", at10(origin), "error operation-address " + first + "/url", "fails fails"},
	{
		"the address that the card came from",
		at03(home + ".json").fetched(home + ".json"),
		"error operation-address /url",
		"fails fails",
	},
	{"loopback in a file", at03("http://localhost:8080"), "note private-address /url", "works fails"},
	{
		"one private host twice",
		v10(listing(entry("http://10.0.0.7/a", "JSONRPC", "1.0"), entry("10.0.0.7:1", "GRPC", "1.0"))),
		"note private-address " + first + "/url",
		"fails works",
	},
	{
		"loopback from a public host",
		at10("http://[::1]:8080/a2a").fetched(origin),
		"error private-address " + first + "/url",
		"fails fails",
	},
	{
		"a cluster name from a public host",
		at03("http://tide.svc.cluster.local").fetched(origin),
		"error private-address /url",
		"fails fails",
	},
	{"http in a file", at03("http://tide.example/a2a"), "warning plain-http /url", "works fails"},
	{
		"http from that host over http",
		at03("http://tide.example/a2a").fetched("http://tide.example/c"),
		"warning plain-http /url",
		"works fails",
	},
	{
		"http from that host over https",
		at10("http://tide.example/a2a").fetched(origin),
		"error plain-http " + first + "/url",
		"fails works",
	},
	{"another host", at03("https://buoy.example/").fetched(origin), "warning other-origin /url", "works fails"},
	{
		"another port",
		at10("https://tide.example:8443/").fetched(origin),
		"warning other-origin " + first + "/url",
		"fails works",
	},
	{"gRPC as a URL", grpcAt("https://[2001:db8::1]"), "note grpc-url " + second + "/url", "fails works"},

	{"a pure 0.3 card", v03(), "note generation-unserved", "works fails"},
	{"a pure 1.0 card", v10(), "note generation-unserved", "fails works"},
	{"a 0.3 interface without url", v10(listing(rpc10, rpc03)), "note generation-unserved", "fails works"},
	{"a dual card that lists only 0.3", dual(listing(rpc03)), "note generation-unserved", "works fails"},
	{
		"a 0.3 layout labelled 1.0",
		v03(`"protocolVersion":"1.0"`),
		"error mislabelled-version /protocolVersion",
		"works fails",
	},
	{"url at an unlisted address", dual(`"url":"https://tide.example/old"`), "error dual-mismatch /url", "works works"},
	{
		"url with an unlisted binding",
		dual(listing(rpc10, entry(home, "HTTP+JSON", "0.3"))),
		"error dual-mismatch /url",
		"works works",
	},
	{"a url left over in a 1.0 card", v10(`"url":"` + home + `"`), "error dual-mismatch /url", "degraded works"},
	{
		"a 1.0 layout that lists only 0.3",
		v10(listing(rpc03)),
		"error no-1.0-interface /supportedInterfaces",
		"fails fails",
	},
	{
		"a 1.0 layout that lists only 2.0",
		v10(listing(entry(home, "JSONRPC", "2.0"))),
		"error no-1.0-interface /supportedInterfaces",
		"fails degraded",
	},
	{
		"no preferredTransport",
		v03(`"preferredTransport":"-"`),
		"warning no-preferred-transport /preferredTransport",
		"degraded fails",
	},
	{
		"a blank preferredTransport in a dual card",
		dual(`"preferredTransport":""`),
		"warning no-preferred-transport /preferredTransport",
		"degraded works",
	},
	{
		"no preferredTransport, but url repeated",
		v03(`"preferredTransport":"-","additionalInterfaces":[{"url":"` + home + `","transport":"JSONRPC"}]`),
		"warning no-preferred-transport /preferredTransport",
		"degraded fails",
	},
	{
		"no protocolVersion",
		v03(`"protocolVersion":"-"`),
		"warning no-protocol-version /protocolVersion",
		"degraded fails",
	},
	{
		"an interface without a version",
		v10(listing(entry(home, "JSONRPC", ""))),
		"error interface-version " + first + "/protocolVersion",
		"fails degraded",
	},
	{
		"the version on the card instead",
		v10(`"protocolVersion":"1.0"`, listing(`{"url":"`+home+`","protocolBinding":"JSONRPC"}`)),
		"error interface-version " + first + "/protocolVersion",
		"fails degraded",
	},
	{
		"transport in 1.0",
		v10(listing(`{"url":"` + home + `","transport":"JSONRPC","protocolVersion":"1.0"}`)),
		"error interface-keys " + first + "/transport",
		"fails fails",
	},
	{
		"protocolBinding in 0.3",
		v03(`"additionalInterfaces":[{"url":"tide.example:1","protocolBinding":"GRPC"}]`),
		"error interface-keys /additionalInterfaces/0/protocolBinding",
		"degraded fails",
	},
	{
		"a version that does not exist",
		v03(`"protocolVersion":"0.9.1"`),
		"warning unknown-version /protocolVersion",
		"works fails",
	},
	{
		"an interface for 1.7",
		v10(listing(entry(home, "JSONRPC", "1.7"))),
		"note unknown-version " + first + "/protocolVersion",
		"fails works",
	},
	{
		"a version with a v",
		v10(listing(entry(home, "JSONRPC", "v1.0"))),
		"warning unknown-version " + first + "/protocolVersion",
		"fails works",
	},
	{
		"a version with a wildcard",
		v10(listing(entry(home, "JSONRPC", "1.0.x"))),
		"warning unknown-version " + first + "/protocolVersion",
		"fails degraded",
	},
	{"a card for 0.2", v03(`"protocolVersion":"0.2.6"`), "note old-protocol /protocolVersion", "works fails"},
	{
		"0.3.0 on an interface",
		dual(listing(rpc10, entry(home, "JSONRPC", "0.3.0"))),
		"warning version-patch " + second + "/protocolVersion",
		"works works",
	},
	{
		"1.0.0 on an interface",
		v10(listing(entry(home, "JSONRPC", "1.0.0"))),
		"note version-patch " + first + "/protocolVersion",
		"fails works",
	},
	{"0.3 first", dual(listing(rpc03, rpc10)), "warning interface-order " + first, "works works"},
	{
		"0.3 first of its binding",
		dual(listing(entry("tide.example:1", "GRPC", "1.0"), rpc03, rpc10)),
		"warning interface-order " + second,
		"works works",
	},
	{"an interface twice", v10(listing(rpc10, rpc10)), "warning repeated-interface " + second, "fails works"},

	{
		"a binding in lower case",
		v10(listing(entry(home, "jsonrpc", "1.0"))),
		"error binding-spelling " + first + "/protocolBinding",
		"fails degraded",
	},
	{
		"JSON-RPC in 0.3",
		v03(`"preferredTransport":"JSON-RPC"`),
		"error binding-spelling /preferredTransport",
		"degraded fails",
	},
	{
		"REST for HTTP+JSON",
		v10(listing(rpc10, entry(home, "REST", "1.0"))),
		"error binding-spelling " + second + "/protocolBinding",
		"fails works",
	},
	{
		"a slip in a binding",
		v03(`"preferredTransport":"JSONRCP"`),
		"error binding-spelling /preferredTransport",
		"fails fails",
	},
	{
		"HTTP for a binding",
		v03(`"preferredTransport":"HTTP"`),
		"error binding-spelling /preferredTransport",
		"fails fails",
	},
	{
		"a custom binding beside JSONRPC",
		v10(listing(entry("wss://tide.example", "websocket", "1.0"), rpc10)),
		"note custom-binding " + first + "/protocolBinding",
		"fails works",
	},
	{
		"a custom binding alone",
		v03(`"preferredTransport":"urn:tide"`),
		"warning custom-binding /preferredTransport",
		"fails fails",
	},
	{"only HTTP+JSON", v03(`"preferredTransport":"HTTP+JSON"`), "note no-jsonrpc /preferredTransport", "works fails"},

	{"security in a 1.0 card", v10(scheme(bearer10), need03), "error requirements-unread /security", "fails degraded"},
	{
		"security on a 1.0 skill",
		v10(scheme(bearer10), onSkill(need03)),
		"error requirements-unread /skills/0/security",
		"fails works",
	},
	{
		"optional security in a 1.0 card",
		v10(scheme(bearer10), `"security":[{},{"s":[]}]`),
		"error requirements-unread /security",
		"fails degraded",
	},
	{
		"security alone in a dual card",
		dual(scheme(bearer03+","+bearer10), need03),
		"error requirements-unread /security",
		"works degraded",
	},
	{
		"securityRequirements alone in a dual card",
		dual(scheme(bearer03+","+bearer10), need10),
		"error requirements-unread /securityRequirements",
		"degraded works",
	},
	{
		"securityRequirements on a 0.3 skill",
		v03(scheme(bearer03), onSkill(need10)),
		"error requirements-unread /skills/0/securityRequirements",
		"works fails",
	},
	{
		"a list that admits anyone beside one that does not",
		dual(scheme(bearer03+","+bearer10), need03, `"securityRequirements":[{}]`),
		"error requirements-unread /security",
		"works degraded",
	},
	{
		"no schemes wrapper",
		v10(scheme(bearer10), `"securityRequirements":[{"s":[]}]`),
		"error requirement-shape /securityRequirements/0",
		"fails degraded",
	},
	{
		"bare scopes on a skill",
		v10(oauth10(token), onSkill(`"securityRequirements":[{"schemes":{"s":["read"]}}]`)),
		"error requirement-shape /skills/0/securityRequirements/0",
		"fails degraded",
	},
	{
		"the schemes wrapper in 0.3",
		v03(scheme(bearer03), `"security":[{"schemes":{"s":{}}}]`),
		"error requirement-shape /security/0",
		"fails fails",
	},
	{
		"names for requirements",
		v03(scheme(bearer03), `"security":["s"]`),
		"error requirement-shape /security/0",
		"degraded fails",
	},
	{
		"a requirement outside a list",
		v10(scheme(bearer10), `"securityRequirements":{"schemes":{"s":{}}}`),
		"error requirement-shape /securityRequirements",
		"fails degraded",
	},
	{
		"other data under security",
		v03(`"security":{"audited":true}`),
		"error requirement-shape /security/audited",
		"degraded fails",
	},
	{
		"two lists with other scopes",
		dual(scheme(bearer03+","+bearer10), `"security":[{"s":["admin"]}]`, need10),
		"warning requirements-disagree /security",
		"works works",
	},
	{
		"a $case scheme",
		v10(scheme(`"scheme":{"$case":"httpAuthSecurityScheme","value":{"scheme":"bearer"}}`), need10),
		"error serializer-spelling /securitySchemes/s",
		"fails degraded",
	},
	{
		"a $case flow in a $case scheme",
		v10(
			scheme(
				`"scheme":{"$case":"oauth2SecurityScheme","value":{"flows":{"flow":{"$case":"clientCredentials","value":{"tokenUrl":"https://auth.example/t","scopes":{}}}}}}`,
			),
			need10,
		),
		"error serializer-spelling /securitySchemes/s",
		"fails degraded",
	},
	{
		"Go's short wrapper",
		v10(scheme(`"http":{"scheme":"bearer"}`), need10),
		"error serializer-spelling /securitySchemes/s",
		"fails degraded",
	},
	{
		"Python's in_",
		v03(scheme(`"type":"apiKey","in_":"header","name":"K"`), need03),
		"error serializer-spelling /securitySchemes/s",
		"degraded fails",
	},
	{
		"in inside a wrapper",
		v10(scheme(`"apiKeySecurityScheme":{"in":"header","name":"K"}`), need10),
		"error serializer-spelling /securitySchemes/s",
		"fails degraded",
	},
	{
		"a scheme with no kind",
		v10(scheme(`"description":"?"`), need10),
		"error scheme-kind /securitySchemes/s",
		"fails degraded",
	},
	{
		"a kind that its members show",
		v03(scheme(`"in":"header","name":"K"`), need03),
		"error scheme-kind /securitySchemes/s",
		"degraded fails",
	},
	{
		"bearer as a type",
		v03(scheme(`"type":"bearer"`), need03),
		"error scheme-kind /securitySchemes/s",
		"degraded fails",
	},
	{
		"a wrong type beside a right wrapper",
		dual(scheme(`"type":"bearer",`+bearer10), need03, need10),
		"error scheme-kind /securitySchemes/s",
		"degraded works",
	},
	{
		"two kinds",
		v10(scheme(bearer10+`,"mtlsSecurityScheme":{}`), need10),
		"error scheme-kind /securitySchemes/s",
		"fails degraded",
	},
	{"a type in 1.0", v10(scheme(bearer03), need10), "error scheme-dialect /securitySchemes/s", "fails degraded"},
	{"a wrapper in 0.3", v03(scheme(bearer10), need03), "error scheme-dialect /securitySchemes/s", "degraded fails"},
	{
		"a type alone in a dual card",
		dual(scheme(bearer03), need03, need10),
		"error scheme-dialect /securitySchemes/s",
		"works degraded",
	},
	{
		"halves that differ",
		dual(scheme(`"type":"http","scheme":"basic",`+bearer10), need03, need10),
		"warning scheme-halves /securitySchemes/s",
		"works works",
	},
	{
		"a key in the body",
		v03(scheme(`"type":"apiKey","in":"body","name":"K"`), need03),
		"error scheme-unusable /securitySchemes/s/in",
		"degraded fails",
	},
	{
		"OAuth without a flow",
		v03(oauth03(""), need03),
		"error scheme-unusable /securitySchemes/s/flows",
		"degraded fails",
	},
	{
		"a flow without its name",
		v10(oauth10(`"tokenUrl":"https://auth.example/t","scopes":{}`), need10),
		"error scheme-unusable /securitySchemes/s/oauth2SecurityScheme/flows",
		"fails degraded",
	},
	{
		"two flows in 0.3",
		v03(oauth03(token+","+code), need03),
		"warning several-flows /securitySchemes/s/flows",
		"works fails",
	},
	{
		"two flows in 1.0",
		v10(oauth10(token+","+code), need10),
		"warning several-flows /securitySchemes/s/oauth2SecurityScheme/flows",
		"fails degraded",
	},
	{
		"the password flow",
		v03(oauth03(`"password":{"tokenUrl":"https://auth.example/t","scopes":{}}`), need03),
		"warning deprecated-flow /securitySchemes/s/flows/password",
		"works fails",
	},
	{"a requirement with no schemes declared", v03(need03), "error undeclared-scheme /security/0/s", "works fails"},
	{
		"a misspelt name on a skill",
		v10(scheme(bearer10), onSkill(`"securityRequirements":[{"schemes":{"S":{"list":[]}}}]`)),
		"error undeclared-scheme /skills/0/securityRequirements/0/schemes/S",
		"fails works",
	},
	{
		"a scope that is not offered",
		v03(oauth03(token), `"security":[{"s":["write"]}]`),
		"warning unoffered-scope /security/0/s/0",
		"works fails",
	},
	{
		"a skill's scope that is not offered",
		v10(oauth10(token), onSkill(`"securityRequirements":[{"schemes":{"s":{"list":["write"]}}}]`)),
		"warning unoffered-scope /skills/0/securityRequirements/0/schemes/s/list/0",
		"fails works",
	},
	{
		"schemes that nothing requires",
		dual(scheme(bearer03 + "," + bearer10)),
		"warning no-requirement /securitySchemes",
		"works works",
	},
	{
		"Bearer in authentication",
		v03(`"authentication":{"schemes":["Bearer"]}`),
		"warning legacy-authentication /authentication",
		"works fails",
	},
	{
		"OAuth in authentication",
		v10(`"authentication":{"schemes":["OAuth2"]}`),
		"warning legacy-authentication /authentication",
		"fails works",
	},
	{
		"a scheme to spare",
		v03(`"securitySchemes":{"s":{`+bearer03+`},"t":{`+bearer03+`}}`, need03),
		"note unused-scheme /securitySchemes/t",
		"works fails",
	},
	{
		"two schemes at once",
		v03(`"securitySchemes":{"s":{`+bearer03+`},"t":{`+bearer03+`}}`, onSkill(`"security":[{"s":[],"t":[]}]`)),
		"note all-of /skills/0/security/0",
		"works fails",
	},

	{"a byte order mark", raw("\ufeff{" + common + "," + rootURL + "}"), "warning byte-order-mark", "degraded fails"},
	{
		"snake_case on the card",
		v03(`"defaultInputModes":"-","default_input_modes":["text/plain"]`),
		"error snake-case /default_input_modes",
		"degraded fails",
	},
	{
		"snake_case on a skill",
		v10(onSkill(`"input_modes":["text/plain"]`)),
		"error snake-case /skills/0/input_modes",
		"fails works",
	},
	{
		"snake_case for the icon",
		v10(`"icon_url":"https://tide.example/i"`),
		"error snake-case /icon_url",
		"fails works",
	},
	{"a field twice", v03(`"version":"1","version":"2"`), "error duplicate-key /version", "works fails"},
	{
		"a field twice alike on a skill",
		v10(onSkill(`"id":"tide"`)),
		"error duplicate-key /skills/0/id",
		"fails degraded",
	},
	{
		"a scheme twice",
		v03(`"securitySchemes":{"s":{},"s":{`+bearer03+`}}`, need03),
		"error duplicate-key /securitySchemes/s",
		"degraded fails",
	},
	{
		"a parameter twice",
		v10(`"capabilities":{"extensions":[{"uri":"urn:u","params":{"a":1,"a":2}}]}`),
		"error duplicate-key /capabilities/extensions/0/params/a",
		"fails works",
	},
	{
		"true in quotes",
		v03(`"capabilities":{"streaming":"true"}`),
		"error wrong-type /capabilities/streaming",
		"degraded fails",
	},
	{
		"capabilities as a list",
		dual(`"capabilities":["streaming"]`),
		"error wrong-type /capabilities",
		"degraded degraded",
	},
	{"skills as strings", v10(`"skills":["a"]`), "error wrong-type /skills/0", "fails degraded"},
	{
		"one mode outside a list",
		v10(onSkill(`"inputModes":"text/plain"`)),
		"error wrong-type /skills/0/inputModes",
		"fails degraded",
	},
	{
		"a list for preferredTransport",
		v03(`"preferredTransport":[]`),
		"error wrong-type /preferredTransport",
		"fails fails",
	},
	{"a null interface", v10(listing("null", rpc10)), "error wrong-type " + first, "fails fails"},
	{
		"a number too large in a list",
		v10(`"capabilities":{"extensions":[{"uri":"urn:u","params":{"a":[1e999]}}]}`),
		"error wrong-type /capabilities/extensions/0/params/a/0",
		"fails works",
	},
	{"no version in 0.3", v03(`"version":"-"`), "error required-field /version", "degraded fails"},
	{"a null description", v10(`"description":null`), "error required-field /description", "fails degraded"},
	{"a blank name in a dual card", dual(`"name":" "`), "error required-field /name", "works works"},
	{"a blank url", at03(""), "error required-field /url", "fails fails"},
	{
		"a misspelt required field",
		v10(`"description":"-","descriptions":"Tides"`),
		"error required-field /description",
		"fails degraded",
	},
	{
		"a skill without tags",
		v10(`"skills":[{"id":"a","name":"A","description":"A"}]`),
		"error required-field /skills/0/tags",
		"fails degraded",
	},
	{
		"an interface without a binding",
		v10(listing(`{"url":"` + home + `","protocolVersion":"1.0"}`)),
		"error required-field " + first + "/protocolBinding",
		"fails fails",
	},
	{
		"a key without a name",
		v10(scheme(`"apiKeySecurityScheme":{"location":"header"}`), need10),
		"error required-field /securitySchemes/s/apiKeySecurityScheme/name",
		"fails degraded",
	},
	{
		"a flow without scopes",
		v03(oauth03(`"clientCredentials":{"tokenUrl":"https://auth.example/t"}`), `"security":[{"s":["read"]}]`),
		"error required-field /securitySchemes/s/flows/clientCredentials/scopes",
		"degraded fails",
	},
	{
		"two skills with one id",
		v03(`"skills":[{` + skill + `},{` + skill + `}]`),
		"error duplicate-skill /skills/1/id",
		"works fails",
	},
	{"no skills", dual(`"skills":[]`), "warning empty-list /skills", "works works"},
	{"no modes in 1.0", v10(`"defaultInputModes":[]`), "warning empty-list /defaultInputModes", "fails works"},
	{
		"text for a mode",
		v03(`"defaultInputModes":["text","json"]`),
		"warning media-type /defaultInputModes/0",
		"works fails",
	},
	{
		"a word for a skill's mode",
		v10(onSkill(`"outputModes":["image"]`)),
		"warning media-type /skills/0/outputModes/0",
		"fails works",
	},

	{
		"the old flag in 1.0",
		v10(`"supportsAuthenticatedExtendedCard":true`, scheme(bearer10), need10),
		"warning extended-flag /supportsAuthenticatedExtendedCard",
		"fails works",
	},
	{
		"the new flag in 0.3",
		v03(`"capabilities":{"extendedAgentCard":true}`, scheme(bearer03), need03),
		"warning extended-flag /capabilities/extendedAgentCard",
		"works fails",
	},
	{
		"the draft's flag",
		v10(`"supportsExtendedAgentCard":true`, scheme(bearer10), need10),
		"warning extended-flag /supportsExtendedAgentCard",
		"fails works",
	},
	{
		"the new flag at the top",
		v10(`"extendedAgentCard":true`, scheme(bearer10), need10),
		"warning extended-flag /extendedAgentCard",
		"fails works",
	},
	{
		"protocolVersions with a version of its own",
		v10(`"protocolVersions":["1.0","0.3"]`),
		"warning lost-field /protocolVersions",
		"fails works",
	},
	{
		"an address only in additionalInterfaces",
		v10(`"additionalInterfaces":[{"url":"tide.example:1","transport":"GRPC"}]`),
		"warning lost-field /additionalInterfaces",
		"degraded works",
	},
	{
		"a tenant in 0.3",
		v03(`"additionalInterfaces":[{"url":"tide.example:1","transport":"GRPC","tenant":"t"}]`),
		"warning lost-field /additionalInterfaces/0/tenant",
		"works fails",
	},
	{
		"a slip in an optional key",
		v03(`"documentationUri":"https://tide.example"`),
		"warning near-miss /documentationUri",
		"works fails",
	},
	{"a slip on a skill", v10(onSkill(`"example":["When?"]`)), "warning near-miss /skills/0/example", "fails works"},
	{"a key in capitals beside the real one", v03(`"URL":7`), "warning near-miss /URL", "degraded fails"},
	{
		"preferredTransport in 1.0",
		v10(`"preferredTransport":"JSONRPC"`),
		"note leftover /preferredTransport",
		"fails works",
	},
	{
		"authentication that names nothing",
		v03(`"authentication":{"schemes":["public"]}`),
		"note leftover /authentication",
		"works fails",
	},
	{
		"a stale security beside securityRequirements",
		v10(scheme(bearer10), need10, `"security":[{"gone":[]}]`),
		"note leftover /security",
		"fails works",
	},
	{"many vendor keys", dual(`"x-a":1,"x-b":2,"pricing":{}`), "note vendor-keys /x-a", "works works"},

	{
		"a query on HTTP+JSON",
		v10(listing(rpc10, entry(home+"?v=1", "HTTP+JSON", "1.0"))),
		"error address-query " + second + "/url",
		"fails works",
	},
	{
		"two JSONRPC addresses",
		v10(listing(rpc10, entry(home+"/2", "JSONRPC", "1.0"))),
		"note clients-diverge " + second + "/url",
		"fails works",
	},
	{
		"HTTP+JSON at the JSONRPC address",
		v03(`"additionalInterfaces":[{"url":"` + home + `","transport":"HTTP+JSON"}]`),
		"note conflicting-transports /additionalInterfaces/0",
		"works fails",
	},
	{
		"no scopes as an empty object",
		v10(scheme(bearer10), `"securityRequirements":[{"schemes":{"s":{}}}]`),
		"note scopes-without-list /securityRequirements/0/schemes/s",
		"fails works",
	},
	{
		"a stray type",
		v10(scheme(`"type":"http",`+bearer10), need10),
		"warning scheme-halves /securitySchemes/s",
		"fails degraded",
	},
	{
		"only the device code flow",
		dual(scheme(`"type":"oauth2","flows":{},"oauth2SecurityScheme":{"flows":{`+device+`}}`), need03, need10),
		"warning flow-not-in-0.3 /securitySchemes/s",
		"degraded degraded",
	},
	{
		"a placeholder for the token URL",
		v03(oauth03(`"clientCredentials":{"tokenUrl":"${T}","scopes":{}}`), need03),
		"error login-address /securitySchemes/s/flows/clientCredentials/tokenUrl",
		"works fails",
	},
	{
		"OpenID over http",
		v03(scheme(`"type":"openIdConnect","openIdConnectUrl":"http://id.example"`), need03),
		"warning login-plain-http /securitySchemes/s/openIdConnectUrl",
		"works fails",
	},
	{
		"an extended card for anyone",
		v10(`"capabilities":{"extendedAgentCard":true}`),
		"warning extended-without-scheme /capabilities/extendedAgentCard",
		"fails works",
	},
	{"a relative link", v10(`"iconUrl":"/icon.png"`), "note broken-link /iconUrl", "fails works"},
	{
		"an extension without uri",
		v10(`"capabilities":{"extensions":[{"description":"?"}]}`),
		"warning extension-uri /capabilities/extensions/0/uri",
		"fails degraded",
	},
	{
		"an extension twice",
		v10(`"capabilities":{"extensions":[{"uri":"urn:u"},{"uri":"urn:u"}]}`),
		"warning repeated-extension /capabilities/extensions/1",
		"fails works",
	},
	{
		"a required extension",
		v10(`"capabilities":{"extensions":[{"uri":"urn:u","required":true}]}`),
		"note required-extension /capabilities/extensions/0/required",
		"fails works",
	},

	{
		"a password in url",
		at03("https://u:hunter2@tide.example/a2a"),
		"warning exposed-credentials /url",
		"works fails",
	},
	{
		"a password before host:port",
		grpcAt("u:hunter2@tide.example:1"),
		"warning exposed-credentials " + second + "/url",
		"fails works",
	},
	{
		"a token in a query",
		v10(`"iconUrl":"https://tide.example/i?size=2&api%5Fkey=hunter2"`),
		"warning exposed-credentials /iconUrl",
		"fails works",
	},
	{
		"a token in a sentence",
		v10(onSkill(`"examples":["Open https://tide.example/#access_token=hunter2 now"]`)),
		"warning exposed-credentials /skills/0/examples/0",
		"fails works",
	},
	{"an escape character", v03(`"name":"Tide\u001b[2J"`), "warning hidden-characters /name", "works fails"},
	{
		"a bidirectional override on a skill",
		v10(onSkill(`"examples":["a\u202eb"]`)),
		"warning hidden-characters /skills/0/examples/0",
		"fails works",
	},
}

func TestOneCauseGivesOneFinding(t *testing.T) {
	for _, row := range faults {
		t.Run(row.rule()+"/"+row.name, func(t *testing.T) {
			report := check.Card(row.sample.input(t))
			got := slices.DeleteFunc(brief(report, check.Note), func(line string) bool {
				return line != row.finding && (line == "note generation-unserved" || line == "note other-version-bytes /url")
			})
			if !slices.Equal(got, []string{row.finding}) {
				t.Errorf("got %q, want %q", got, row.finding)
			}
			if got := verdicts(report); got != row.verdicts {
				t.Errorf("the verdicts are %q, want %q", got, row.verdicts)
			}
		})
	}
}
