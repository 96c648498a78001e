package interop_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

func TestVerdictsAgreeWithTheSDKs(t *testing.T) {
	counts := map[string]int{}
	for _, path := range slices.Concat(fixture.Shared(t), fixture.Glob(t, "decode/load/examples/*")) {
		if card, err := decode.Card(fixture.Read(t, path), ""); err == nil {
			holdVerdictsToSDKs(t, filepath.Base(path), card, counts)
		}
	}
	t.Log(counts)
	if counts["0.3 works, built"] == 0 || counts["1.0 works, built"] == 0 {
		t.Error("no card works, so nothing was shown")
	}
}

// Published cards have few of the faults that a card can have, so this plants one at every place.
func TestVerdictsAgreeWithTheSDKsOnDamagedCards(t *testing.T) {
	damage := fixture.Parse(
		t,
		`{"damage":[null,7,true,""," ","x",[],["x"],[null],{},{"x":{}}]}`,
	).Doc.Get(
		"damage",
	).Items()
	counts := map[string]int{}
	for _, path := range []string{"testdata/cards/cases/dual-complete.json", "decode/load/examples/tide.json", "decode/load/examples/signed.json"} {
		eachVariant(fixture.Card(t, path).Doc, append(damage, nil), func(change string, doc *model.Value) {
			holdVerdictsToSDKs(t, filepath.Base(path)+" with "+change, fixture.Parse(t, doc.JSON()), counts)
		})
	}
	t.Log(counts)
}

// eachVariant visits v with each value below it replaced in turn. A nil replacement removes it.
func eachVariant(v *model.Value, replacements []*model.Value, visit func(change string, variant *model.Value)) {
	for _, m := range v.Members {
		replace := func(change string, with *model.Value) {
			visit(change, v.Map(func(_ string, child *model.Value) *model.Value {
				if child == m.Value {
					return with
				}
				return child
			}))
		}
		for _, with := range replacements {
			replace(m.Value.Path()+" = "+with.JSON(), with)
		}
		eachVariant(m.Value, replacements, replace)
	}
}

// The rules for addresses that an SDK takes on trust, and finds wanting only when it calls.
var unusableAddress = []string{
	"wildcard-address",
	"invalid-address",
	"operation-address",
	"required-field",
	"not-a-card",
}

func holdVerdictsToSDKs(t *testing.T, name string, card *model.Card, counts map[string]int) {
	t.Helper()
	report := check.Card(check.Input{Card: card})
	for _, client := range report.Clients {
		view, err := interop.BuildClient(t.Context(), client.Generation, []byte(card.Doc.JSON()))
		outcome := "built"
		if err != nil {
			outcome = "not built"
		}
		counts[fmt.Sprintf("%s %s, %s", client.Generation, client.Verdict, outcome)]++
		switch {
		case client.Verdict == check.Works && err != nil:
			t.Errorf("%s: we say that %s works: %v", name, client.Generation, err)
		case client.Verdict == check.Works && (view.Chosen.URL != client.URL || view.Chosen.Binding != client.Binding):
			t.Errorf("%s: we say that %s calls %s, and it calls %+v", name, client.Generation, client.URL, view.Chosen)
		case client.Verdict == check.Fails && err == nil && strings.TrimSpace(view.Chosen.URL) != "" &&
			!slices.ContainsFunc(report.Findings, func(f check.Finding) bool {
				return slices.Contains(unusableAddress, f.Rule) && (f.Path == "" || card.Doc.Nearest(f.Path).Str() == view.Chosen.URL)
			}):
			t.Errorf(
				"%s: we say that %s fails (%s), and it calls %+v",
				name,
				client.Generation,
				client.Why,
				view.Chosen,
			)
		}
	}
}

func TestAFindingNamesTheGoClientExactlyWhenThatFails(t *testing.T) {
	const (
		root  = `"url":"https://tide.invalid","preferredTransport":"JSONRPC"`
		list  = `"supportedInterfaces":[{"url":"https://tide.invalid","protocolBinding":"JSONRPC","protocolVersion":"1.0"}]`
		token = `"clientCredentials":{"tokenUrl":"t","scopes":{}}`
	)
	scheme := func(members string) string { return `,"securitySchemes":{"s":{` + members + `}}` }
	for _, row := range []struct {
		rule    string
		g       schema.Generation
		members string
		want    error
	}{
		{"no-preferred-transport", schema.Gen03, `"url":"https://tide.invalid"`, interop.ErrNoEndpoint},
		{"no-preferred-transport", schema.Gen03, `"url":"https://tide.invalid","additionalInterfaces":[{"url":"https://tide.invalid","transport":"JSONRPC"}]`, nil},
		{"interface-version", schema.Gen10, strings.Replace(list, `"1.0"`, `""`, 1), interop.ErrNoEndpoint},
		{"interface-keys", schema.Gen10, strings.Replace(list, "protocolBinding", "transport", 1), interop.ErrNoEndpoint},
		{"no-1.0-interface", schema.Gen10, strings.Replace(list, "1.0", "0.3", 1), interop.ErrNoEndpoint},
		{"unknown-version", schema.Gen10, strings.Replace(list, "1.0", "1.0.x", 1), interop.ErrNoEndpoint},
		{"mislabelled-version", schema.Gen03, root + `,"protocolVersion":"1.0"`, nil},
		{"old-protocol", schema.Gen03, root + `,"protocolVersion":"0.2.5"`, nil},
		{"binding-spelling", schema.Gen03, strings.Replace(root, "JSONRPC", "jsonrpc", 1), interop.ErrNoEndpoint},
		{"binding-spelling", schema.Gen10, strings.Replace(list, "JSONRPC", "jsonrpc", 1), interop.ErrNoEndpoint},
		{"snake-case", schema.Gen10, strings.Replace(list, "supportedI", "supported_i", 1), interop.ErrNoEndpoint},
		{"near-miss", schema.Gen10, list + `,"Provider":7`, interop.ErrRejected},
		{"wrong-type", schema.Gen03, root + `,"version":2`, interop.ErrRejected},
		{"requirement-shape", schema.Gen03, root + `,"security":[{"schemes":{"s":{}}}]`, interop.ErrRejected},
		{"requirement-shape", schema.Gen10, list + `,"securityRequirements":{"schemes":{"s":{}}}`, interop.ErrRejected},
		{"requirement-shape", schema.Gen10, list + `,"securityRequirements":[{"schemes":{"s":["r"]}}]`, nil},
		{"scheme-kind", schema.Gen03, root + scheme(`"type":"bearer"`), interop.ErrRejected},
		{"scheme-kind", schema.Gen10, list + scheme(""), interop.ErrRejected},
		{"scheme-dialect", schema.Gen10, list + scheme(`"type":"mutualTLS"`), interop.ErrRejected},
		{"scheme-dialect", schema.Gen03, root + scheme(`"mtlsSecurityScheme":{}`), interop.ErrRejected},
		{"serializer-spelling", schema.Gen10, list + scheme(`"http":{"scheme":"bearer"}`), interop.ErrRejected},
		{"scheme-unusable", schema.Gen10, list + scheme(`"oauth2SecurityScheme":{"flows":{"tokenUrl":"t"}}`), interop.ErrRejected},
		{"several-flows", schema.Gen10, list + scheme(`"oauth2SecurityScheme":{"flows":{`+token+`,"implicit":{}}}`), interop.ErrRejected},
		{"several-flows", schema.Gen03, root + scheme(`"type":"oauth2","flows":{`+token+`,"implicit":{}}`), nil},
	} {
		t.Run(fmt.Sprint(row.rule, " for ", row.g), func(t *testing.T) {
			content := `{"name":"Tide","skills":[],"defaultInputModes":["text/plain"],` + row.members + `}`
			report := check.Card(check.Input{Card: fixture.Parse(t, content)})
			at := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return f.Rule == row.rule })
			if at < 0 {
				t.Fatalf("there is no such finding: %+v", report.Findings)
			}
			client := map[schema.Generation]string{schema.Gen03: "go-0.3.15", schema.Gen10: "go-2.7.0"}[row.g]
			if named := report.Findings[at].Clients; slices.Contains(named, client) != (row.want != nil) {
				t.Errorf("the finding names %q, and the SDK gives %v", named, row.want)
			}
			if _, err := interop.BuildClient(t.Context(), row.g, []byte(content)); !errors.Is(err, row.want) {
				t.Errorf("got %v, want %v", err, row.want)
			}
		})
	}
}
