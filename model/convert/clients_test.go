package convert_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestNoClientIsLostWithoutAWarning(t *testing.T) { forEachTarget(t, checkLostClientsAreNamed) }

// checkLostClientsAreNamed runs the clients on the printed result, and not on the document that the steps built.
func checkLostClientsAreNamed(t tester, o *outcome) {
	t.Helper()
	for _, change := range sdk.Changes(sdk.Run(o.input, nil), sdk.Run(o.output, nil)) {
		client := change.After.Client
		names := func(note convert.Note) bool {
			return slices.Contains(strings.FieldsFunc(note.Text, endsName), client.Name)
		}
		lost := change.Worse() && o.options.Target.Addresses(client.Generation)
		if lost && !slices.ContainsFunc(o.Notes(convert.Warning), names) {
			failf(t, "%s goes from %s to %s without a warning\n%s",
				client.Name, change.Before.Outcome, change.After.Outcome, o)
		}
	}
}

func endsName(r rune) bool { return strings.ContainsRune(" ,:", r) }

func TestEveryCurrentClientGetsThroughWithAConvertedExample(t *testing.T) {
	for _, name := range []string{"tide", "tide-1.0", "tide-dual"} {
		for _, target := range targets {
			o := mustConvert(t, parse(t, fixture.Example(t, name)), target)
			through := 0
			for _, result := range sdk.Run(o.output, nil) {
				if result.Client.Current && target.Addresses(result.Client.Generation) && result.Outcome.Through() {
					through++
				}
			}
			if want := map[model.Layout]int{to10: 5, to03: 5, toDual: 10}[target]; through != want {
				t.Errorf("%d clients get through, and not %d\n%s", through, want, o)
			}
		}
	}
}

func TestSignedCardKeepsACorrectFormThatFewerClientsRead(t *testing.T) {
	card := parse(t, fixture.Example(t, "signed"))
	if o := mustConvert(t, card, card.Layout); len(o.Edits) > 0 {
		t.Errorf("the signed card was edited\n%s", o)
	}
	if o := mustConvert(t, card, toDual); !strings.Contains(o.Doc.JSON(), `"bearer":{"list":[]}`) {
		t.Errorf("a card that changes anyway keeps the form\n%s", o)
	}
}

func listed(url, binding, version string) string {
	return `{"url":"` + url + `","protocolBinding":"` + binding + `","protocolVersion":"` + version + `"}`
}

var clientRules = []rule{
	{
		name: "empty scopes get their list", to: to10,
		card: only10 + keyPair + `"securityRequirements":[{"schemes":{"a":{"list":["read"]},"b":{}}}]}`, want: aAndB,
		says: []string{"mended /securityRequirements/0: empty scopes"},
	},
	{
		name: "a null for a required list or for capabilities becomes empty", to: to10,
		card: only10 + `"capabilities":null,"description":null,"skills":[{"tags":null,"examples":null}]}`,
		want: `{"capabilities":{},"description":null,"skills":[{"tags":[]}]}`,
	},
	{
		name: "a 0.3 interface in the middle of the list goes to its end", to: to10,
		card: `{"supportedInterfaces":[` + listed("g", "GRPC", "1.0") + `,` + rpc03 + `,` + rpc10 + `]}`,
		want: `{"supportedInterfaces":[` + listed("g", "GRPC", "1.0") + `,` + rpc10 + `,` + rpc03 + `]}`,
	},
	{
		name: "url is repeated last among the addresses of its binding",
		to:   to03,
		card: `{"supportedInterfaces":[` + rpc03 + `,` + listed("v", "JSONRPC", "0.3") + `,` + listed(
			"g",
			"GRPC",
			"0.3",
		) + `]}`,
		want: `{"url":"u","additionalInterfaces":[
			{"url":"v","transport":"JSONRPC"},{"url":"u","transport":"JSONRPC"},{"url":"g","transport":"GRPC"}]}`,
	},
	{
		name: "a client that reads only the input's form is named", to: to10,
		card: `{"supportedInterfaces":[` + listed("https://a.example/rpc", "JSONRPC", "1.0") + `],` + keyPair +
			`"securityRequirements":[{"schemes":{"a":["read"],"b":[]}}]}`,
		want: aAndB, says: []string{"worse than the input for go-2.3.1: it "},
	},
	{
		name: "a dual card warns if only the device-code flow gets in",
		to:   toDual,
		card: both + device + `"securityRequirements":[{"schemes":{"d":{"list":[]}}}]}`,
		want: `{"security":[{"d":[]}]}`,
		says: []string{"warning /securityRequirements: every way to authenticate here needs the device-code flow"},
	},
}

func TestAuthenticationKeyThatSaysOpenIsNoLoss(t *testing.T) {
	for _, key := range []string{
		`"none"`, `{"type":"none"}`, `{"type":"Public"}`, `{"schemes":"none"}`, `{"schemes":["none"]}`,
		`{"schemes":[]}`, `{"required":false}`, `{"type":"none","required":false}`,
	} {
		o := mustConvert(t, parse(t, rooted+`"authentication":`+key+`}`), to03)
		if o.Doc.Get("authentication") != nil || len(o.lostPaths())+len(o.Notes(convert.Warning)) > 0 {
			t.Errorf("want the key gone without a loss or a warning\n%s", o)
		}
	}
	optional := mustConvert(t, parse(t, rooted+`"authentication":{"schemes":["Bearer"],"required":false}}`), to03)
	if got := optional.Doc.Get("security").JSON(); got != `[{"bearer":[]},{}]` {
		t.Errorf("want an optional bearer token\n%s", optional)
	}
}
