package probe

import (
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// follow runs the convert line in a fix, and returns the card that it writes.
func follow(t *testing.T, fix string) string {
	t.Helper()
	words := regexp.MustCompile(
		`cardscope convert (\S+)( --extended)? --to (\S+) --speaks (\S+)$`,
	).FindStringSubmatch(
		fix,
	)
	if words == nil {
		t.Fatalf("the fix has no command: %s", fix)
	}
	source, err := load.Card(t.Context(), words[1], load.Options{Extended: words[2] != ""})
	if err != nil {
		t.Fatalf("%s: %#v", fix, err)
	}
	options := convert.Options{Target: model.Layout(words[3])}
	for version := range strings.SplitSeq(words[4], ",") {
		options.Speaks = append(options.Speaks, schema.Generation(version))
	}
	plan, err := convert.Card(source.Card, options)
	if err != nil {
		t.Fatalf("%s: %#v", fix, err)
	}
	return plan.Doc.JSON()
}

func TestTheFixMakesAnUntrueCardTrue(t *testing.T) {
	both := slices.Concat(mock.Interfaces("1.0"), mock.Interfaces("0.3"))
	dual := mock.With(
		mock.Card10(both...),
		`"url":"{url}/rpc","preferredTransport":"JSONRPC","protocolVersion":"0.3.0"`,
	)
	for _, test := range []struct {
		fact, card, speaks, rule string
		extended                 bool
	}{
		{"1.0 on a 0.3 server", honest.Card, "0.3", "false-version:error", false},
		{"0.3 on a 1.0 server", mock.Card03("JSONRPC", "{url}/rpc"), "1.0", "false-version:error", false},
		{"0.3 over gRPC on a 1.0 server", mock.Card03("GRPC", "{host}"), "1.0", "false-version:error", false},
		{"0.2 on a 1.0 server", strings.Replace(mock.Card03("JSONRPC", "{url}/rpc"), "0.3.0", "0.2.5", 1), "1.0", "false-version:error", false},
		{"both on a 0.3 server", dual, "0.3", "false-version:error", false},
		{"both on a 1.0 server", dual, "1.0", "false-version:error", false},
		{"1.0 on a server for both", honest.Card, "0.3 1.0", "undeclared-version:note", false},
		{"0.3 on a server for both", mock.Card03("HTTP+JSON", "{url}/rest"), "0.3 1.0", "undeclared-version:note", false},
		{"both in the extended card of a 1.0 server", dual, "1.0", "false-version:error", true},
	} {
		t.Run(test.fact, func(t *testing.T) {
			server := mock.Start(t, mock.Agent{Card: test.card, Extended: test.card, Speaks: test.speaks})
			before := runWith(t, server.URL, load.Options{Extended: test.extended})
			if before.rules() != test.rule {
				t.Fatalf("%s gives %q", before.speech(), before.rules())
			}
			mended := follow(t, before.findings()[0].Fix) // its addresses are still the first server's
			after := run(t, mock.Start(t, mock.Agent{Card: mended}).URL, load.Network{})
			if after.rules() != "" || after.speech() != before.speech() || after.report.Count(check.Error) > 0 {
				t.Errorf("%s gives %s, and %+v", mended, after.speech(), after.report.Findings)
			}
			for _, client := range after.report.Clients {
				if works := client.Verdict != check.Fails; works != strings.Contains(test.speaks, string(client.Generation)) {
					t.Errorf("for %s clients it %s", client.Generation, client.Verdict)
				}
			}
		})
	}
}

func TestSpeaksProbeIsOfferedWhereInterfacesDiffer(t *testing.T) {
	old := mock.Start(t, mock.Agent{Speaks: "0.3"})
	server := mock.Start(
		t,
		mock.Agent{Card: mock.Card10(rpc10, mock.Interface("JSONRPC", old.URL+"/rpc", "1.0")), Speaks: "1.0"},
	)
	findings := run(t, server.URL, load.Network{}).findings()
	if len(findings) != 1 || findings[0].Path != "/supportedInterfaces/1/url" ||
		!strings.HasSuffix(findings[0].Fix, " --speaks probe") {
		t.Errorf("got %+v", findings)
	}
}

func TestOneTenantsFaultIsNotAnothers(t *testing.T) {
	entry := mock.Interface("HTTP+JSON", "{url}/rest", "1.0")
	o := run(t, mock.Start(t, mock.Agent{
		Card: mock.Card10(mock.With(entry, `"tenant":"gone"`), mock.With(entry, `"tenant":"here"`)), Speaks: "1.0",
		Intercept: func(w http.ResponseWriter, r *http.Request) bool {
			gone := strings.Contains(r.URL.Path, "/gone/")
			if gone {
				http.NotFound(w, r)
			}
			return gone
		},
	}).URL, load.Network{})
	if findings := o.findings(); o.speech() != "no/no no/yes" || len(findings) != 1 ||
		findings[0].Interface.Tenant != "gone" ||
		o.report.Clients[1].Verdict != check.Degraded {
		t.Errorf("%s gives %+v, and %+v", o.speech(), findings, o.report.Clients[1])
	}
}

func TestTheCardsOfBothGenerationsAreProbed(t *testing.T) {
	agent := mock.Agent{
		Speaks:    "1.0",
		Intercept: byVersion(mock.Card10(rpc10), mock.Card03("HTTP+JSON", "{url}/rest"), "A2A-Version"),
	}
	o := run(t, mock.Start(t, agent).URL, load.Network{})
	if clients := o.report.Clients; o.speech() != "no/yes no/yes" || o.findings()[0].Rule != "false-version" ||
		clients[0].Verdict != check.Fails ||
		clients[1].Verdict == check.Fails {
		t.Errorf("%s gives %+v, and %+v", o.speech(), o.findings(), clients)
	}
}
