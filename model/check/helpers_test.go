package check_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// The parts of correct cards. A case overrides top-level members, and removes one by giving it "-".
const (
	skill    = `"id":"tide","name":"Tides","description":"Tide tables","tags":["sea"]`
	common   = `"name":"Tide","description":"Tides","version":"2","capabilities":{},"defaultInputModes":["text/plain"],"defaultOutputModes":["text/plain"],"skills":[{` + skill + `}]`
	home     = "https://tide.example/a2a"
	rootURL  = `"url":"` + home + `","preferredTransport":"JSONRPC","protocolVersion":"0.3.0"`
	rpc10    = `{"url":"` + home + `","protocolBinding":"JSONRPC","protocolVersion":"1.0"}`
	rpc03    = `{"url":"` + home + `","protocolBinding":"JSONRPC","protocolVersion":"0.3"}`
	bearer03 = `"type":"http","scheme":"bearer"`
	bearer10 = `"httpAuthSecurityScheme":{"scheme":"bearer"}`
	need03   = `"security":[{"s":[]}]`
	need10   = `"securityRequirements":[{"schemes":{"s":{"list":[]}}}]`
	token    = `"clientCredentials":{"tokenUrl":"https://auth.example/t","scopes":{"read":""}}`
	device   = `"deviceCode":{"deviceAuthorizationUrl":"https://auth.example/d","tokenUrl":"https://auth.example/t","scopes":{}}`
	code     = `"authorizationCode":{"authorizationUrl":"https://auth.example/a","tokenUrl":"https://auth.example/t","scopes":{"read":""}}`
)

// A sample is a card to build: a correct one, and what to change in it.
type sample struct {
	base    string
	changes []string
	from    string // the public URL that it was fetched from, if any
}

func v03(changes ...string) sample { return sample{base: common + "," + rootURL, changes: changes} }
func v10(changes ...string) sample {
	return sample{base: common + "," + listing(rpc10), changes: changes}
}
func dual(changes ...string) sample {
	return sample{base: common + "," + rootURL + "," + listing(rpc10, rpc03), changes: changes}
}
func raw(content string) sample { return sample{changes: []string{content}} }

func (s sample) fetched(from string) sample {
	s.from = from
	return s
}

func listing(entries ...string) string {
	return `"supportedInterfaces":[` + strings.Join(entries, ",") + `]`
}

func entry(url, binding, version string) string {
	return fmt.Sprintf(`{"url":%q,"protocolBinding":%q,"protocolVersion":%q}`, url, binding, version)
}

func at03(url string) sample        { return v03(fmt.Sprintf(`"url":%q`, url)) }
func at10(url string) sample        { return v10(listing(entry(url, "JSONRPC", "1.0"))) }
func grpcAt(url string) sample      { return v10(listing(rpc10, entry(url, "GRPC", "1.0"))) }
func scheme(members string) string  { return `"securitySchemes":{"s":{` + members + `}}` }
func onSkill(members string) string { return `"skills":[{` + skill + `,` + members + `}]` }
func oauth03(flows string) string   { return scheme(`"type":"oauth2","flows":{` + flows + `}`) }
func oauth10(flows string) string   { return scheme(`"oauth2SecurityScheme":{"flows":{` + flows + `}}`) }

func (s sample) card(t testing.TB) *model.Card {
	t.Helper()
	if s.base == "" {
		return fixture.Parse(t, s.changes[0])
	}
	doc := fixture.Parse(t, "{"+s.base+"}").Doc
	changes := fixture.Parse(t, "{"+strings.Join(s.changes, ",")+"}").Doc.Members
	for _, m := range changes {
		doc = doc.Without(m.Key)
	}
	changes = slices.DeleteFunc(slices.Clone(changes), func(m model.Member) bool { return m.Value.Str() == "-" })
	return fixture.Parse(t, model.NewObject(slices.Concat(doc.Members, changes)...).JSON())
}

func (s sample) input(t testing.TB) check.Input {
	t.Helper()
	in := inputFor(s.card(t))
	if s.from != "" {
		in.Trail = &model.Trail{
			Typed:  s.from,
			Found:  &model.Exchange{URL: s.from, Version: "1.0", Status: 200, Card: in.Card},
			Public: true,
		}
	}
	return in
}

func inputFor(card *model.Card) check.Input { return check.Input{Card: card} }

// eachCard runs a subtest on each file that decodes.
func eachCard(t *testing.T, paths []string, test func(*testing.T, check.Input)) {
	for _, path := range paths {
		if card, err := decode.Card(fixture.Read(t, path), ""); err == nil {
			t.Run(path[strings.LastIndexAny(path, `/\`)+1:], func(t *testing.T) { test(t, inputFor(card)) })
		}
	}
}

// brief returns "severity rule path" for each finding of at least this severity.
func brief(report *check.Report, least check.Severity) (lines []string) {
	for _, f := range report.Findings {
		if f.Severity >= least {
			lines = append(lines, strings.TrimSpace(fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Path)))
		}
	}
	return lines
}

// verdicts returns those of 0.3 and 1.0, as in "works fails".
func verdicts(report *check.Report) string {
	return string(report.Clients[0].Verdict + " " + report.Clients[1].Verdict)
}
