package check_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestCasesGetTheirExpectedResults(t *testing.T) {
	for _, row := range fixture.Table(t, "testdata/cards/cases/EXPECTED.tsv") {
		t.Run(row["file"], func(t *testing.T) {
			card := fixture.Card(t, "testdata/cards/cases/"+row["file"])
			report := check.Card(inputFor(card))
			if string(card.Layout) != row["layout"] {
				t.Errorf("the layout is %s, want %s", card.Layout, row["layout"])
			}
			for _, client := range report.Clients {
				if want := row["clients_"+string(client.Generation)]; want != "any" && want != string(client.Verdict) {
					t.Errorf("%s %s, want %s", client.Generation, client.Verdict, want)
				}
			}
			worst := check.Note
			for _, f := range report.Findings {
				worst = max(worst, f.Severity)
			}
			placed := func(f check.Finding) bool { return f.Severity == worst && model.Under(f.Path, row["at_or_under"]) }
			if worst.String() != row["worst"] ||
				row["at_or_under"] != "-" && !slices.ContainsFunc(report.Findings, placed) {
				t.Errorf("got %q, want at worst %s at %s", brief(report, check.Note), row["worst"], row["at_or_under"])
			}
		})
	}
}

func TestWhatOfficialServersSend(t *testing.T) {
	for file, want := range map[string]string{ // the verdicts, then the rules above a note
		"served/go0.3.15.json":                    "works fails",
		"served/go2.3.1.json":                     "fails degraded requirement-shape",
		"served/go2.7.0.json":                     "fails works",
		"served/go2.7.0-compat.json":              "works degraded scheme-dialect serializer-spelling",
		"served/go2.7.0-compat-030.json":          "fails degraded no-preferred-transport required-field scheme-dialect serializer-spelling version-patch",
		"served/js0.3.14.json":                    "works fails",
		"served/js1.3.0.json":                     "fails degraded serializer-spelling",
		"served/js1.3.0-compat.json":              "works degraded extended-flag requirements-unread scheme-dialect",
		"served/js1.3.0-compat.asked-1.0.json":    "fails degraded serializer-spelling",
		"served/js1.3.0-compat.rest-v1-card.json": "degraded fails requirement-shape scheme-dialect",
		"served/py0.3.26.json":                    "works fails",
		"served/py1.1.0.json":                     "fails works",
		"served/py1.1.0-compat.json":              "works works",
		"wire/served-by-go0.3.15.binpb":           "works fails",
		"wire/served-by-js0.3.14.binpb":           "works fails",
		"wire/served-by-js1.3.0.binpb":            "fails works",
		"wire/served-by-py0.3.26.binpb":           "works fails",
		"wire/served-by-py1.1.0.binpb":            "fails works",
	} {
		report := check.Card(inputFor(fixture.Card(t, "testdata/cards/"+file)))
		var rules []string
		for _, line := range brief(report, check.Warning) {
			rules = append(rules, strings.Fields(line)[1])
		}
		slices.Sort(rules)
		if got := strings.TrimSpace(verdicts(report) + " " + strings.Join(slices.Compact(rules), " ")); got != want {
			t.Errorf("%s: got %q, want %q", file, got, want)
		}
	}
}

func TestAVerdictNamesTheEndpointAndTheAuthentication(t *testing.T) {
	schemes := `"securitySchemes":{"bearer":{` + bearer03 + `},"key":{` + bearer03 + `},"oauth":{` + bearer03 + `}}`
	for _, row := range []struct {
		name   string
		sample sample
		client int
		want   string
	}{
		{"alternatives", v03(schemes, `"security":[{"bearer":[]},{"key":[],"oauth":["read"]}]`), 0, "JSONRPC " + home + ": bearer, OR key AND oauth with read"},
		{"a requirement that goes unread", v10(scheme(bearer10), need03), 1, "JSONRPC " + home + ": none (meant: s)"},
		{"a requirement that is misread", v10(scheme(bearer10), `"securityRequirements":[{"s":[]}]`), 1, "JSONRPC " + home + ": nothing (meant: s)"},
		{"a custom binding is skipped", v10(listing(entry("urn:x", "urn:x", "1.0"), entry("tide.example:1", "GRPC", "1.0"))), 1, "GRPC tide.example:1: none"},
	} {
		c := check.Card(row.sample.input(t)).Clients[row.client]
		if got := c.Binding + " " + c.URL + ": " + c.Authentication; got != row.want {
			t.Errorf("%s: got %q, want %q", row.name, got, row.want)
		}
	}
}

func TestForMakesAnUnservedGenerationAnError(t *testing.T) {
	both := schema.Generations()
	for _, row := range []struct {
		name     string
		sample   sample
		demanded []schema.Generation
		want     []string
	}{
		{"1.0 for 0.3", v10(), both[:1], []string{"error generation-unserved"}},
		{"1.0 for 1.0", v10(), both[1:], []string{"note generation-unserved"}},
		{"0.3 for both", v03(), both, []string{"error generation-unserved"}},
		{"dual for both", dual(), both, nil},
		{"a custom binding alone", dual(listing(entry("urn:x", "urn:x", "1.0"), rpc03)), both, []string{"error generation-unserved", "warning client-limit " + second + "/protocolVersion", "note custom-binding " + first + "/protocolBinding"}},
		{"a mislabelled card needs no second finding", v03(`"protocolVersion":"1.0"`), nil, []string{"error mislabelled-version /protocolVersion"}},
		{"nor does one that serves nobody", v10(listing(rpc03)), nil, []string{"error no-1.0-interface /supportedInterfaces"}},
	} {
		in := row.sample.input(t)
		if got := brief(check.Card(in).Demanding(row.demanded, nil), check.Note); !slices.Equal(got, row.want) {
			t.Errorf("%s: got %q, want %q", row.name, got, row.want)
		}
	}
}

func TestEachClientIsJudgedByTheCardThatItGets(t *testing.T) {
	both := scheme(bearer03 + "," + bearer10)
	for _, row := range []struct {
		name                   string
		withHeader, withoutOne sample
		verdicts               string
		want                   []string
		elsewhere              bool
	}{
		{"a dual card without the header", v10(), dual(), "works works", nil, false},
		{"a pure card for each", v10(), v03(), "works degraded", []string{"warning card-by-version"}, true},
		{"a fault in the other card", v10(), dual(`"preferredTransport":"-"`), "degraded works", []string{"warning no-preferred-transport /preferredTransport"}, true},
		{"a fault in both counts once", v10(`"skills":[]`), dual(`"skills":[]`), "works works", []string{"warning empty-list /skills"}, false},
		{"a dual card whose 0.3 half nobody gets", dual(scheme(bearer10), need10), dual(both, need03, need10), "works works", nil, false},
		{"the same faulty dual card for both", dual(scheme(bearer03), need03, need10), dual(scheme(bearer03), need03, need10), "works degraded", []string{"error scheme-dialect /securitySchemes/s"}, false},
		{"no card without the header", v10(), sample{}, "fails degraded", []string{"warning card-by-version"}, false},
	} {
		t.Run(row.name, func(t *testing.T) {
			in := row.withHeader.fetched(origin).input(t)
			in.Trail.Other = &model.Exchange{URL: origin, Miss: "400 Bad Request"}
			if row.withoutOne.base != "" {
				in.Trail.Other.Card = row.withoutOne.card(t)
			}
			report := check.Card(in)
			if got := brief(report, check.Note); !slices.Equal(got, row.want) || verdicts(report) != row.verdicts {
				t.Errorf("got %q and %q, want %q and %q", verdicts(report), got, row.verdicts, row.want)
			}
			for _, f := range report.Findings {
				if f.Elsewhere != row.elsewhere || f.Elsewhere && f.Step != "" {
					t.Errorf("it points into the wrong card: %+v", f)
				}
			}
		})
	}
}
