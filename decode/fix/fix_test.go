package fix_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const correct03 = `{
  "name": "Ferry",
  "description": "Gives sailing times.",
  "version": "1.0.0",
  "protocolVersion": "0.3.0",
  "url": "https://ferry.example.com/a2a",
  "preferredTransport": "JSONRPC",
  "capabilities": {"streaming": true},
  "defaultInputModes": ["text/plain"],
  "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "times", "name": "Times", "description": "Lists sailings.", "tags": ["ferry"]}]
}
`

const correct10 = `{
  "name": "Ferry",
  "description": "Gives sailing times.",
  "version": "1.0.0",
  "supportedInterfaces": [{"url": "https://ferry.example.com/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"}],
  "capabilities": {"extendedAgentCard": true},
  "securitySchemes": {
    "user": {"httpAuthSecurityScheme": {"scheme": "bearer"}},
    "staff": {"httpAuthSecurityScheme": {"scheme": "basic"}}
  },
  "securityRequirements": [{"schemes": {"user": {"list": []}}}],
  "defaultInputModes": ["text/plain"],
  "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "times", "name": "Times", "description": "Lists sailings.", "tags": ["ferry"],
    "securityRequirements": [{"schemes": {"staff": {"list": []}}}]}]
}
`

// spoil replaces parts of a card, which are given in pairs.
func spoil(t *testing.T, card string, pairs ...string) string {
	t.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !strings.Contains(card, pair[0]) {
			t.Fatalf("the card has no %s", pair[0])
		}
		card = strings.Replace(card, pair[0], pair[1], 1)
	}
	return card
}

func fixed(t *testing.T, content string, options fix.Options) string {
	t.Helper()
	return string(fix.Bytes(fixAll(t, fixture.Parse(t, content), options).Card))
}

func TestSafeFixesGiveBackTheCorrectCard(t *testing.T) {
	for name, c := range map[string]struct {
		correct string
		faults  []string
	}{
		"no transport":     {correct03, []string{`  "preferredTransport": "JSONRPC",` + "\n", ""}},
		"snake case":       {correct03, []string{"defaultInputModes", "default_input_modes"}},
		"misspelt key":     {correct03, []string{"defaultInputModes", "defaultInputMode"}},
		"misspelt binding": {correct03, []string{"JSONRPC", "json-rpc"}},
		"null": {correct03, []string{`"capabilities"`, `"supportsAuthenticatedExtendedCard": null,
  "capabilities"`}},
		"wrong type":      {correct03, []string{"true", `"true"`}},
		"hidden fault":    {correct03, []string{`"defaultInputModes": ["text/plain"]`, `"default_input_modes": "text/plain"`}},
		"byte order mark": {correct03, []string{"{", "\ufeff{"}},
		"patch version":   {correct10, []string{`"1.0"`, `"1.0.0"`}},
		"two owners": {correct10, []string{
			`"securityRequirements": [{"schemes": {"user": {"list": []}}}]`, `"security": [{"user": []}]`,
			`"securityRequirements": [{"schemes": {"staff": {"list": []}}}]`, `"security": [{"staff": []}]`,
		}},
	} {
		for style, restyle := range map[string]*strings.Replacer{
			"plain": strings.NewReplacer(),
			"CRLF":  strings.NewReplacer("\n", "\r\n"),
			"tabs":  strings.NewReplacer("  ", "\t"),
			"tight": strings.NewReplacer("\n", "", "  ", "", `": `, `":`, `, "`, `,"`),
		} {
			t.Run(name+"/"+style, func(t *testing.T) {
				got := fixed(t, restyle.Replace(spoil(t, c.correct, c.faults...)), fix.Options{})
				if want := restyle.Replace(c.correct); got != want {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
}

func TestSafeFixesLeaveAloneWhatIsUncertain(t *testing.T) {
	for name, content := range map[string]string{
		"a word for a media type": spoil(t, correct03, "text/plain", "text"),
		"no version":              spoil(t, correct03, `  "protocolVersion": "0.3.0",`+"\n", ""),
		"only 0.3 interfaces":     spoil(t, correct10, `"1.0"`, `"0.3"`),
		"a signed card": spoil(t, correct03, "JSONRPC", "jsonrpc",
			`"skills"`, `"signatures": [{"protected": "e30", "signature": "AAAA"}], "skills"`),
	} {
		if got := fixed(t, content, fix.Options{}); got != content {
			t.Errorf("%s: the card became\n%s", name, got)
		}
	}
}

func TestOptionsChooseTheFixes(t *testing.T) {
	vague := spoil(t, correct03, "text/plain", "text")
	faulty := spoil(t, vague, "JSONRPC", "jsonrpc")
	if got := fixed(t, faulty, fix.Options{Unsafe: true}); got != correct03 {
		t.Errorf("all fixes give\n%s", got)
	}
	if got := fixed(t, faulty, fix.Options{Unsafe: true, Only: []string{"binding-spelling"}}); got != vague {
		t.Errorf("one rule's fixes give\n%s", got)
	}
}

func TestAFixThatStopsAnOlderClientIsUnsafe(t *testing.T) {
	// go-2.3.1 alone reads scopes as a bare list, and it reads nothing else.
	card := fixture.Parse(t, strings.ReplaceAll(correct10, `{"list": []}`, "[]"))
	left := fixAll(t, card, fix.Options{}).Left
	if len(left) == 0 || left[0].Doubt != "go-2.3.1 would do worse" || left[0].Blocked {
		t.Fatalf("the safe fixes leave %+v", left)
	}
	if got := string(fix.Bytes(fixAll(t, card, fix.Options{Unsafe: true}).Card)); got != correct10 {
		t.Errorf("all fixes give\n%s", got)
	}
}

func TestAnotherFixKeepsTheEncoding(t *testing.T) {
	encoder := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder()
	faulty, _ := encoder.String(spoil(t, correct03, "JSONRPC", "jsonrpc"))
	want, _ := encoder.String(correct03)
	if got := fixed(t, faulty, fix.Options{Only: []string{"binding-spelling"}}); got != want {
		t.Errorf("got %q", got)
	}
}

func TestAnAnswerBecomesAFix(t *testing.T) {
	for _, c := range []struct{ rule, fault, spoilt, useless, answer string }{
		{"wildcard-address", "ferry.example.com", "0.0.0.0:8000", "http://0.0.0.0", "https://ferry.example.com/a2a"},
		{"required-field", `  "description": "Gives sailing times.",` + "\n", "", " ", "Gives sailing times."},
	} {
		card := fixture.Parse(t, spoil(t, correct03, c.fault, c.spoilt))
		finding := findingOf(t, card, c.rule)
		question := finding.Question
		if _, err := question.Answer(c.useless); err == nil {
			t.Errorf("%s takes %q for an answer", c.rule, c.useless)
		}
		repair, err := question.Answer(c.answer)
		if err != nil {
			t.Fatal(err)
		}
		result, err := fix.Answered(t.Context(), card, []fix.Fix{{Finding: finding, Repair: repair}}, fix.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := string(fix.Bytes(result.Card)); got != correct03 {
			t.Errorf("the answer to %s gives\n%s", c.rule, got)
		}
	}
}

func findingOf(t *testing.T, card *model.Card, rule string) check.Finding {
	t.Helper()
	findings := findingsOf(card)
	i := slices.IndexFunc(findings, func(f check.Finding) bool { return f.Rule == rule })
	if i < 0 {
		t.Fatalf("there is no %s among %+v", rule, findings)
	}
	return findings[i]
}

func TestWhatCannotBeFixedIsAnError(t *testing.T) {
	binary := fixture.Card(t, "testdata/cards/wire/served-by-js1.3.0.binpb")
	if _, err := fix.Card(t.Context(), binary, fix.Options{}); err == nil ||
		!strings.Contains(err.Error(), "protobuf") {
		t.Errorf("protobuf gives %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fix.Card(cancelled, fixture.Parse(t, correct03), fix.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}

func BenchmarkWorstCases(b *testing.B) {
	for _, shape := range fixture.Shapes() {
		card, err := decode.Card(shape.Largest(), "")
		if err != nil || card.Wire != nil {
			continue
		}
		b.Run(shape.Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := fix.Card(b.Context(), card, fix.Options{Unsafe: true}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
