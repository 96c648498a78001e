package sdk_test

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const pageIntroduction = `<!-- Generated: UPDATE=1 go test ./model/sdk -->
# Clients

cardscope has a profile of each official SDK below, with the SDK's default settings. A name that ends in +compat has the
SDK's option for 0.3 and every binding turned on. The .NET versions are 0.3.4-preview and 1.0.0-preview2.

## Outcomes

| outcome | what happens to the client |
|---|---|
| ok | It connects with its authentication. |
| untyped | It connects too, but hands the security schemes over as plain JSON. |
| loses-auth | It connects, but cannot read a scheme, requirement or scope that the card states. |
| wrong-version | It speaks 1.0 to an address that is declared only for 0.x. |
| wrong-binding | It speaks JSON-RPC to an address that is declared for another binding. |
| bad-url | It dials an address that cannot be the agent's, such as a wildcard or a template. |
| no-client | It parses the card, and finds nothing to call. |
| rejects | It cannot parse the card. |
| no-card | It gets no card from the server. |
| call-fails | Its first call fails. |
| refused | The server answers it with 401 or 403. |
| flaky | Some of several equal calls fail. |
| unconfirmed | Nothing fails, but no safe request shows that it works, because the agent has no task lookups or needs credentials. |

The last five outcomes need a server. If a client loses a skill's requirements, cardscope reports that, but the outcome stays.

## Verdicts

A verdict sums up a generation's five current clients, which are the first five in each table below.

| verdict | meaning |
|---|---|
| works | All of the clients get through with their authentication. |
| degraded | Some clients do not connect, or lose the authentication. |
| fails | No client gets a usable endpoint. |

A client that only needs a binding turned on counts as getting through. A client that falls back to the other generation's
protocol does not. A client that ships none of the card's bindings is left out of the count.

## Newer releases

Each profile is of one release. The tables name the newer releases that are known, none of which was run. A fault that
one of them has mended is a note about the older release, and counts against no card: not in a verdict, and not under
--for with a generation or a family. Only the whole name, as in --for rust-0.2.4, still fails for it.

## How it is known

Each client marked "ran" was given cards through its own resolver and default factory, over a stub HTTP layer, and the
request of one call was recorded. The tests replay testdata/clients/recorded.jsonl, and differences.txt beside it lists
the rows in which a profile differs. The tests also put seeded, mutated cards through the real Go and JS clients, whose
stage, address, binding, version, schemes and error must equal the profile's. On the 20,000 cards of
"go -C testdata/interop test ./live -run Profiles -seed 500000 -cards 20000", 10 of the 120,000 runs disagree.

Only Rust's parser was run, and Java 0.3.3 was run with JSON-RPC alone, so their choice among other bindings comes from
their source. Java 1.2.0 was not run at all, and is never counted. Its answers for a byte order mark and for bare scopes
are inferred.

cardscope quotes errors as they were recorded. It shortens Python 0.3's list of validation errors, and marks the cause
behind Rust's error with "serde:". If several schemes are at fault, Go names a random one, and cardscope names the first.

The tables below come from running the profiles on a small card for each row.
`

type example struct{ trait, text string }

func with(trait, members string) example { return example{trait, "{" + members + "}"} }

func sharedExamples(card string) []example {
	return []example{
		with("nothing wrong", card),
		with("a required field missing", edited(card, "description", "x")),
		with("a required field null", edited(card, `"D"`, "null")),
		with("`skills` null", edited(card, `"skills": []`, `"skills": null`)),
		with("a number for a string", edited(card, `"D"`, "7")),
		with("a string for a boolean", edited(card, "{}", `{"streaming": "true"}`)),
		with("a key twice", card+`, "name": "B"`),
		with("`default_input_modes`", edited(card, "defaultInputModes", "default_input_modes")),
		{"a byte order mark", "\ufeff{" + card + "}"},
		with("`jsonrpc` in lower case", edited(card, "JSONRPC", "jsonrpc")),
		with("HTTP+JSON only", edited(card, "JSONRPC", "HTTP+JSON")),
		with("gRPC only", edited(card, "JSONRPC", "GRPC", "https://a.example.com", "a.example.com:443")),
		with("a scheme with only `type`", card+scheme(typed)),
		with("a scheme with only its wrapper", card+scheme(wrapped)),
		with("a scheme with both", card+scheme(typed+", "+wrapped)),
	}
}

const (
	typed    = `"type": "http", "scheme": "bearer"`
	wrapped  = `"httpAuthSecurityScheme": {"scheme": "bearer"}`
	flow     = `{"tokenUrl": "https://a.example.com/token", "scopes": {}}`
	twoFlows = `"flows": {"clientCredentials": ` + flow + `, "password": ` + flow + `}`
)

func scheme(members string) string { return `, "securitySchemes": {"k": {` + members + `}}` }

func requiring(requirement string) string {
	return card10 + scheme(wrapped) + `, "securityRequirements": [` + requirement + `]`
}

func examples(generation schema.Generation) []example {
	if generation == schema.Gen03 {
		return append(sharedExamples(card03),
			with("two OAuth flows", card03+scheme(`"type": "oauth2", `+twoFlows)),
			with("no `preferredTransport`", edited(card03, "preferredTransport", "x")),
			with("no `protocolVersion`", edited(card03, "protocolVersion", "x")),
			with("a second JSONRPC address",
				card03+`, "additionalInterfaces": [{"url": "https://b.example.com", "transport": "JSONRPC"}]`),
			with("the 1.0 layout", card10),
		)
	}
	return append(sharedExamples(card10),
		with("two OAuth flows", card10+scheme(`"oauth2SecurityScheme": {`+twoFlows+`}`)),
		with("only the password flow", card10+scheme(`"oauth2SecurityScheme": {"flows": {"password": `+flow+`}}`)),
		with("no OAuth flow", card10+scheme(`"oauth2SecurityScheme": {"flows": {}}`)),
		with("scopes as `{\"list\": []}`", requiring(`{"schemes": {"k": {"list": []}}}`)),
		with("scopes as `{}`", requiring(`{"schemes": {"k": {}}}`)),
		with("scopes as `[\"read\"]`", requiring(`{"schemes": {"k": ["read"]}}`)),
		with("no `schemes` wrapper", requiring(`{"k": []}`)),
		with("only `security`", card10+scheme(wrapped)+`, "security": [{"k": []}]`),
		with("an interface without a version", edited(card10, "protocolVersion", "x")),
		with("only a 0.3 interface", edited(card10, new10, old03)),
		with("0.3 listed before 1.0", edited(card10, new10, old03+","+new10)),
		with("0.3 listed before `1.0.0`", edited(card10, new10, old03+","+edited(new10, "1.0", "1.0.0"))),
		with("a second JSONRPC address", edited(card10, new10, new10+","+edited(new10, "//a.", "//b."))),
		with("the 0.3 layout", card03),
	)
}

func howKnown(client sdk.Client) string {
	switch {
	case !client.Ran:
		return "read, not run"
	case client.Family == "rust":
		return "parser ran, choice read"
	}
	return "ran"
}

func TestThePageOfClientsIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString(pageIntroduction)
	for _, generation := range schema.Generations() {
		row := func(heading string, cell func(int, sdk.Client) string) {
			page.WriteString("| " + heading + " |")
			for i, client := range sdk.Clients() {
				if client.Generation == generation {
					page.WriteString(" " + cell(i, client) + " |")
				}
			}
			page.WriteString("\n")
		}
		page.WriteString("\n## What " + string(generation) + " clients accept\n\n")
		row("the card has", func(_ int, client sdk.Client) string { return client.Name })
		row("---", func(int, sdk.Client) string { return "---" })
		row("*how it is known*", func(_ int, client sdk.Client) string { return "*" + howKnown(client) + "*" })
		row("*newer release*", func(_ int, client sdk.Client) string {
			if client.Newer.Version == "" {
				return "*none known*"
			}
			return "*" + client.Newer.Version + ", " + string(client.Newer.Known) + "*"
		})
		for _, e := range examples(generation) {
			answers := answersTo(fixture.Parse(t, e.text))
			row(e.trait, func(i int, _ sdk.Client) string { return answers[i] })
		}
	}
	fixture.Golden(t, "docs/clients.md", page.String())
}
