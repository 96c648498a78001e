package sdk_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// The members of small cards.
const (
	common = `"name": "A", "description": "D", "version": "1", "capabilities": {}, "skills": [],
		"defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"]`
	card03 = common + `, "url": "https://a.example.com", "preferredTransport": "JSONRPC", "protocolVersion": "0.3.0"`
	card10 = common + `, "supportedInterfaces": [` + new10 + `]`
	new10  = `{"url": "https://a.example.com", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}`
	old03  = `{"url": "https://old.example.com", "protocolBinding": "JSONRPC", "protocolVersion": "0.3"}`
)

// edited returns the members with each old text replaced by the new one after it.
func edited(members string, oldNew ...string) string {
	return strings.NewReplacer(oldNew...).Replace(members)
}

func resultFor(t *testing.T, client, members string) sdk.Result {
	t.Helper()
	results := sdk.Run(fixture.Parse(t, "{"+members+"}"), nil)
	return results[slices.IndexFunc(results, func(r sdk.Result) bool { return r.Client.Name == client })]
}

func TestHarmsListEveryFaultAtItsPath(t *testing.T) {
	const deviceOnly = `, "security": [{"k": []}],
		"securitySchemes": {"k": {"type": "oauth2", "flows": {"deviceCode": {}}}}`
	for _, c := range []struct {
		client, members string
		outcome         sdk.Outcome
		paths           string
	}{
		{"go-2.7.0", card10, sdk.OK, ""},
		{"go-0.3.15", edited(card03, "preferredTransport", "x"), sdk.NoClient, "/preferredTransport"},
		{"go-2.7.0", edited(card10, "JSONRPC", "jsonrpc", "1.0", "2.0"), sdk.NoClient,
			"/supportedInterfaces/0/protocolBinding /supportedInterfaces/0/protocolVersion"},
		{"rust-0.2.4", edited(card10, `"A"`, "7", "description", "x") + `, "security": [{"k": []}]`, sdk.Rejects,
			"/name /description /security"},
		{"dotnet-1.0.0", edited(card10, new10, old03+","+new10), sdk.WrongVersion, "/supportedInterfaces/0"},
		{"js-0.3.14", edited(card03, "a.example.com", "0.0.0.0"), sdk.BadURL, "/url"},
		{"js-0.3.14", card03 + deviceOnly, sdk.LosesAuth, "/securitySchemes/k/flows"},
		{"go-2.7.0", edited(card10, "JSONRPC", "HTTP+JSON", ".com", ".com?a=b"), sdk.BadURL,
			"/supportedInterfaces/0/url"},
		{"go-2.7.0", edited(card10, `"skills": []`, `"skills": [{"security": [{"k": []}]}]`), sdk.OK,
			"/skills/0/security"},
	} {
		result := resultFor(t, c.client, c.members)
		var paths []string
		for _, harm := range result.Harms {
			paths = append(paths, harm.Path)
		}
		if got := strings.Join(paths, " "); result.Outcome != c.outcome || got != c.paths {
			t.Errorf("%s: got %s at %q, want %s at %q, for %s",
				c.client, result.Outcome, got, c.outcome, c.paths, c.members)
		}
	}
}

func TestABindingIsNeededOrLacking(t *testing.T) {
	grpcOnly := edited(card10, "JSONRPC", "GRPC", "https://a.example.com", "a.example.com:443")
	if result := resultFor(t, "go-2.7.0", grpcOnly); result.Needs != "GRPC" || result.Best().Outcome != sdk.OK {
		t.Errorf("Go ships gRPC, but got %+v", result)
	}
	if result := resultFor(t, "dotnet-1.0.0", grpcOnly); !result.LacksBinding || result.Needs != "" {
		t.Errorf(".NET ships no gRPC, but got %+v", result)
	}
}

func FuzzRun(f *testing.F) {
	for _, path := range fixture.Glob(f, "testdata/cards/cases/*.json", "testdata/cards/served/*.json") {
		f.Add(fixture.Read(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		card, err := decode.Card(data, decode.JSON)
		if err != nil {
			return
		}
		for _, result := range sdk.Run(card, nil) {
			if !result.Outcome.Through() && result.Why == "" {
				t.Errorf("%s is %s without a cause", result.Client.Name, result.Outcome)
			}
		}
	})
}

func BenchmarkRun(b *testing.B) {
	for name, text := range map[string]string{
		"0.3":          fixture.Example(b, "tide"),
		"1.0":          fixture.Example(b, "tide-1.0"),
		"10000-skills": string(fixture.WithSkills(b, 10_000)),
	} {
		card := fixture.Parse(b, text)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				sdk.Run(card, nil)
			}
		})
	}
}
