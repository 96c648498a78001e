package compare_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// inMeaning leaves out the differences that are only of form.
func inMeaning(differences []compare.Difference) []compare.Difference {
	return slices.DeleteFunc(differences, func(d compare.Difference) bool {
		return strings.HasPrefix(d.Message, "the card is written differently") ||
			strings.HasPrefix(d.Message, "the layout")
	})
}

func TestOneCauseThatHarmsClientsIsOneBreakingDifference(t *testing.T) {
	for _, c := range []struct{ name, example, from, to, path, clients string }{
		{
			"requirements under the old key", "tide-1.0", `"securityRequirements"`, `"security"`,
			"/security", "js-1.3.0 go-2.7.0 python-1.1.0 dotnet-1.0.0 rust-0.2.4",
		},
		{"a default left out", "tide", `"preferredTransport": "JSONRPC",`, ``, "/preferredTransport", "dotnet-0.3.4"},
		{"wording that some clients require", "tide-1.0", `"name": "Tide Agent",`, ``, "/name", "dotnet-1.0.0 rust-0.2.4"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text := fixture.Example(t, c.example)
			older := fixture.Parse(t, text)
			newer := fixture.Parse(t, strings.Replace(text, c.from, c.to, 1))
			found := compare.Cards(older, newer)
			if brief(found) != "breaking "+c.path || strings.Join(found[0].Clients(), " ") != c.clients {
				t.Fatalf("got %v", found)
			}
			for _, client := range found[0].Clients() {
				if !strings.Contains(found[0].Message, client) {
					t.Errorf("%q does not name %s", found[0].Message, client)
				}
			}
			if back := brief(compare.Cards(newer, older)); strings.Contains(back, "breaking") {
				t.Errorf("the repair is rated %s", back)
			}
		})
	}
}

func TestRetiringAVersionNamesItsClientsOnTheirInterface(t *testing.T) {
	dual := fixture.Parse(t, fixture.Example(t, "tide-dual"))
	found := compare.Cards(dual, fixture.Parse(t, fixture.Example(t, "tide-1.0")))
	if len(found) != 2 || len(found[0].Clients()) != 5 ||
		!strings.Contains(found[0].Message, "no longer declares 0.3") {
		t.Errorf("got %v", found)
	}
}

func TestNoVersionIsAttributedToACardThatDeclaresNone(t *testing.T) {
	const unversioned = `{"url":"https://tide.example/rpc","protocolBinding":"JSONRPC"}`
	const legacy = as03 + `"authentication":{"schemes":["none"]}`
	for _, c := range []struct{ older, newer, want string }{
		{listing(unversioned), listing(rpc), ""},
		{legacy, legacy + `,"protocolVersion":"0.3.0"`, ""},
		{legacy, listing(rpc), "is no longer offered to 0.3 clients"},
		{listing(unversioned), listing(grpc), "for 1.0 clients was removed"},
	} {
		found := compare.Cards(card(t, c.older), card(t, c.newer))
		if (len(found) == 0) != (c.want == "") || len(found) > 0 && !strings.Contains(found[0].Message, c.want) {
			t.Errorf("from %s to %s: got %v, want %q", c.older, c.newer, found, c.want)
		}
	}
}

func TestAFaultThatALaterReleaseMendedBreaksNoClient(t *testing.T) {
	text := fixture.Example(t, "tide-1.0")
	edited := strings.Replace(text, `{"list": []}`, `{}`, 1)
	found := brief(compare.Cards(fixture.Parse(t, text), fixture.Parse(t, edited)))
	if edited == text || strings.Contains(found, "breaking") {
		t.Errorf("got %q", found)
	}
}
