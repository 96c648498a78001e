package interop_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

type starter func(*testing.T, ...offer) *deployment

// realInterfaces lists every interface that the Go SDKs can serve, with the answers for 0.3 and for 1.0.
var realInterfaces = []struct {
	server string
	start  starter
	offer  offer
	speaks string
}{
	{"0.3.15", start03, offer{"JSONRPC", "/rpc", "0.3", ""}, "yes no"},
	{"0.3.15", start03, offer{"GRPC", "", "0.3", ""}, "yes no"},
	{"2.7.0", start10, offer{"JSONRPC", "/rpc", "1.0", ""}, "no yes"},
	{"2.7.0", start10, offer{"HTTP+JSON", "/rest", "1.0", ""}, "no yes"},
	{"2.7.0", start10, offer{"GRPC", "", "1.0", ""}, "no yes"},
	{"2.7.0", start10, offer{"JSONRPC", "/rpc", "1.0", "north"}, "no yes"},
	{"2.7.0", start10, offer{"HTTP+JSON", "/tenants", "1.0", "north"}, "no yes"},
	{"2.7.0", start10, offer{"GRPC", "", "1.0", "north"}, "no yes"},
	{"2.7.0 compat", startCompat, offer{"JSONRPC", "/rpc", "1.0", ""}, "no yes"},
	{"2.7.0 compat", startCompat, offer{"HTTP+JSON", "/rest", "1.0", ""}, "no yes"},
	{"2.7.0 compat", startCompat, offer{"GRPC", "", "1.0", ""}, "yes yes"},
	{"2.7.0 compat", startCompat, offer{"JSONRPC", "/rpc03", "0.3", ""}, "yes no"},
	{"2.7.0 compat", startCompat, offer{"HTTP+JSON", "/rest03", "0.3", ""}, "yes no"},
	{"2.7.0 compat", startCompat, offer{"GRPC", "", "0.3", ""}, "yes yes"},
}

func (o offer) String() string {
	return strings.TrimSpace(o.binding + " " + o.version + " " + o.tenant)
}

// served starts a server whose card begins with the offer.
func served(t *testing.T, server string, start starter, o offer) *deployment {
	t.Helper()
	if strings.HasSuffix(server, "compat") && o.version == "1.0" { // the layer refuses a card with nothing for 0.3
		return start(t, o, offer{"JSONRPC", "/rpc03", "0.3", ""})
	}
	return start(t, o)
}

func fetched(t *testing.T, source string, options load.Options) *load.Result {
	t.Helper()
	result, err := load.Card(t.Context(), source, options)
	if err != nil {
		t.Fatalf("%#v", err)
	}
	return result
}

// probed returns what the first interface answered, and whether any was found to lie.
func probed(t *testing.T, d *deployment) (speaks string, lies bool) {
	t.Helper()
	result, err := probe.Run(t.Context(), fetched(t, d.url, load.Options{}), probe.Options{})
	if err != nil {
		t.Fatal(err)
	}
	answers := result.Trail.Interfaces[0].Answers
	t.Logf("0.3: %s\n1.0: %s", answers[0].Why, answers[1].Why)
	lies = slices.ContainsFunc(result.Report.Findings, func(f check.Finding) bool {
		return f.Rule == "false-version" || f.Rule == "wrong-path"
	})
	return string(answers[0].Speaks + " " + answers[1].Speaks), lies
}

func TestRealServersAreClassified(t *testing.T) {
	for _, test := range realInterfaces {
		t.Run(test.server+" "+test.offer.String(), func(t *testing.T) {
			if speaks, lies := probed(t, served(t, test.server, test.start, test.offer)); speaks != test.speaks ||
				lies {
				t.Errorf("it speaks %q, want %q; called a liar: %t", speaks, test.speaks, lies)
			}
		})
	}
}

func TestRealServersWithUntrueCardsAreCaught(t *testing.T) {
	for fact, test := range map[string]struct {
		start  starter
		offer  offer
		speaks string
	}{
		"0.3.15 offers HTTP+JSON":            {start03, offer{"HTTP+JSON", "/rest", "0.3", ""}, "no no"},
		"2.7.0 offers 0.3 over JSON-RPC":     {start10, offer{"JSONRPC", "/rpc", "0.3", ""}, "no yes"},
		"2.7.0 offers 0.3 over HTTP+JSON":    {start10, offer{"HTTP+JSON", "/rest", "0.3", ""}, "no yes"},
		"2.7.0 offers 0.3 over gRPC":         {start10, offer{"GRPC", "", "0.3", ""}, "no yes"},
		"the layer is offered on 1.0's path": {startCompat, offer{"JSONRPC", "/rpc", "0.3", ""}, "no yes"},
	} {
		t.Run(fact, func(t *testing.T) {
			if speaks, lies := probed(t, test.start(t, test.offer)); speaks != test.speaks || !lies {
				t.Errorf("it speaks %q, want %q; called a liar: %t", speaks, test.speaks, lies)
			}
		})
	}
}

func TestRealServersGiveTheirExtendedCards(t *testing.T) {
	for _, test := range realInterfaces {
		t.Run(test.server+" "+test.offer.String(), func(t *testing.T) {
			d := served(t, test.server, test.start, test.offer)
			result := fetched(t, d.url, load.Options{Extended: true})
			if from := result.Trail.Found; result.Card.Doc.Get("name").Str() != extendedName ||
				!strings.Contains(from.URL, d.address(test.offer.path)) ||
				cmp.Or(from.Version, "0.3") != test.offer.version {
				t.Errorf("%s, asked as %q, gave %s", from.URL, from.Version, result.Card.Doc.JSON())
			}
		})
	}
}

func TestARealGRPCPortIsASource(t *testing.T) {
	both := []offer{{"GRPC", "", "0.3", ""}, {"GRPC", "", "1.0", ""}}
	for _, test := range []struct {
		fact    string
		start   starter
		version string
		writer  schema.Generation
	}{
		{"0.3.15", start03, "", schema.Gen03},
		{"2.7.0", start10, "", schema.Gen10},
		{"2.7.0 compat", startCompat, "", schema.Gen10},
		{"2.7.0 compat, asked as 0.3", startCompat, "0.3", schema.Gen03},
	} {
		t.Run(test.fact, func(t *testing.T) {
			card := fetched(
				t,
				"grpc://"+test.start(t, both...).grpcAddress,
				load.Options{Network: load.Network{Version: test.version}},
			).Card
			if card.Doc.Get("name").Str() != extendedName || card.Wire.Writer.Generation != test.writer ||
				card.Layout != model.Layout(test.writer) {
				t.Errorf("%s wrote the %s card %s", card.Wire.Writer.Name, card.Layout, card.Doc.JSON())
			}
		})
	}
}
