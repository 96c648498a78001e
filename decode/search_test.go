package decode_test

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

const (
	ferryFields = `"name":"Ferry","description":"d","url":"https://f.example","version":"1","capabilities":{},` +
		`"defaultInputModes":["text/plain"],"defaultOutputModes":["text/plain"],"skills":[]`
	ferry = "{" + ferryFields + "}"
	// listing is what a catalogue shows of an agent.
	listing   = `"name":"f","description":"d","url":"https://r.example","version":"3","skills":[{"id":"a"}]`
	ferryYAML = "name: Ferry\nurl: https://f.example\ncapabilities: {}\nskills: []\n"
)

// expand puts a sound card in the place of CARD, and a string that holds one in the place of QUOTED.
var expand = strings.NewReplacer("CARD", ferry, "QUOTED", strconv.Quote(ferry)).Replace

// searched lists what a search found: the pointer of each card, with the place of its error if it has one.
func searched(t *testing.T, data []byte) string {
	t.Helper()
	found, err := decode.Search(data, "")
	if err != nil {
		t.Fatal(err)
	}
	checkFound(t, found)
	var list []string
	for _, f := range found {
		if f.Err != nil {
			at := failureOf(t, f.Err).Position
			list = append(list, fmt.Sprintf("#%s!%d:%d", f.Pointer, at.Line, at.Column))
			continue
		}
		list = append(list, "#"+f.Pointer)
	}
	return strings.Join(list, " ")
}

func failureOf(t *testing.T, err error) *model.Error {
	t.Helper()
	failure, ok := errors.AsType[*model.Error](err)
	if !ok || failure.Message == "" {
		t.Fatalf("got %v, want a model.Error with a message", err)
	}
	if last := len(failure.Excerpt) - 1; last >= 0 && failure.Caret > len(failure.Excerpt[last].Text) {
		t.Fatalf("the caret of %+v is outside its line", failure)
	}
	return failure
}

// checkFound holds the result of any search to the contract of a container.
func checkFound(t *testing.T, found []decode.Found) {
	t.Helper()
	if len(found) == 0 {
		t.Fatal("neither a card nor an error")
	}
	for _, f := range found {
		if f.Err != nil {
			_ = failureOf(t, f.Err)
			continue
		}
		card := f.Card
		if card.Doc.Kind != model.Object || card.Doc.Origin.Parent != nil {
			t.Fatalf("#%s is not an object at the root of its paths", f.Pointer)
		}
		if card.Container == nil {
			continue
		}
		if card.Container.Pointer != f.Pointer || card.Container.Cards != len(found) || len(card.Notes) == 0 {
			t.Fatalf("#%s has the container %+v and the notes %q", f.Pointer, card.Container, card.Notes)
		}
		if card.ByteOrderMark() != model.NoMark || card.Editable() != (card.Container.Locate == nil) {
			t.Fatalf("#%s has its container's byte order mark, or the wrong kind of text", f.Pointer)
		}
		own := card.Text.Content[card.Doc.Origin.Start:card.Doc.Origin.End]
		if again, err := decode.Card([]byte("{\"card\":"+own+"}"), decode.JSON); err == nil &&
			!again.Doc.Get("card").Equal(card.Doc) {
			t.Fatalf("#%s differs from its text %s", f.Pointer, own)
		}
		for offset := 0; !card.Editable() && offset <= min(len(card.Text.Content), 2000); offset++ {
			if at := card.Container.Locate(offset); at < 0 || at > len(card.Source().Content) {
				t.Fatalf("#%s: offset %d lies outside the input, at %d", f.Pointer, offset, at)
			}
		}
	}
}

func onlyCard(t *testing.T, input string) *model.Card {
	t.Helper()
	found, err := decode.Search([]byte(input), "")
	if err != nil || len(found) != 1 || found[0].Err != nil {
		t.Fatalf("got %+v and %v, want one card", found, err)
	}
	return found[0].Card
}

func TestSearchSamples(t *testing.T) {
	samples := map[string]string{
		"array.json":              "#/0 #/1",
		"aws-get-agent-card.json": "#/agentCard",
		"card.txtpb":              "#",
		"card.yaml":               "#",
		"configmap.yaml":          "#/data/agent-card.json",
		"crd.yaml":                "#/status/card",
		"gemini-enterprise.json":  "#/a2aAgentDefinition/jsonAgentCard",
		"json-string.json":        "#",
		"litellm-agent.json":      "#/agent_card_params",
		"registry-list.json":      "#/agents/0 #/agents/1",
		"served.json":             "#",
	}
	for name, want := range samples {
		clean := string(fixture.Read(t, "testdata/containers/"+name))
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
		saved := map[string]string{
			"clean": clean, "BOM": "\ufeff" + clean, "UTF-16": wide, "blank first line": "\n" + clean,
			"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		}
		for manner, input := range saved {
			t.Run(name+"/"+manner, func(t *testing.T) {
				if got := searched(t, []byte(input)); got != want {
					t.Fatalf("got %s, want %s", got, want)
				}
				found, _ := decode.Search([]byte(input), "")
				card := found[0].Card
				name := card.Doc.Get("name")
				if name.Str() != "Ferry Agent" {
					t.Errorf("the card's name is %s", name.JSON())
				}
				if at := card.Position(int(name.Origin.Start)); at.Line == 0 {
					t.Error("the name has no position")
				}
			})
		}
	}
}

var searches = []struct{ name, input, want string }{
	{"a card is never searched", `{` + ferryFields + `,"agentCard":CARD}`, "#"},
	{"a sparse card keeps its skills", `{"name":"a","url":"u","capabilities":{"streaming":true},"skills":[CARD]}`, "#"},
	{"a sparse card beats a sparser one", `{` + listing + `,"peer":{"name":"a","url":"u","skills":[]}}`, "#"},
	{"an envelope with a listing", `{` + listing + `,"definition":CARD}`, "#/definition"},
	{"an envelope around a poor card", `{` + listing + `,"agentCard":{"name":"a","url":"u"}}`, "#/agentCard"},
	{"an envelope around a string", `{` + listing + `,"raw":QUOTED}`, "#/raw"},
	{"an envelope around bad JSON", `{` + listing + `,"agentCard":"{\"name\":"}`, "#/agentCard!1:105"},
	{"listings around cards", `[{` + listing + `,"c":CARD},{` + listing + `,"c":CARD}]`, "#/0/c #/1/c"},
	{"a JSON-RPC result", `{"jsonrpc":"2.0","result":CARD}`, "#"},
	{"a list in a JSON-RPC result", `{"jsonrpc":"2.0","result":{"agents":[CARD]}}`, "#/result/agents/0"},
	{"keys that need escapes", `{"a/b":{"~":CARD}}`, "#/a~1b/~0"},
	{"a pointer through a string", `{"body":` + strconv.Quote(`{"items":[`+ferry+`]}`) + `}`, "#/body/items/0"},
	{"a string in a string", `{"body":` + strconv.Quote(strconv.Quote(ferry)) + `}`, "#/body"},
	{"protobuf's spelling", `{"x":{"name":"a","supported_interfaces":[]}}`, "#/x"},
	{
		"an example in OpenAPI",
		`{"openapi":"3","info":{"name":"a","url":"u","version":"1"},"example":CARD}`,
		"#/example",
	},

	{"broken cards in a list", `[{"name":"a"},CARD,{},{"level":"info"},{"name":7,"skills":{}}]`, "#/0 #/1 #/4"},
	{
		"a broken card in its place",
		`[{"spec":{"name":"a"}},{"spec":CARD},{"spec":{"replicas":1}}]`,
		"#/0/spec #/1/spec",
	},
	{"a broken string in its place", `[{"card":QUOTED},{"card":"{oops"}]`, "#/0/card #/1/card!1:225"},
	{"a card with no skills", `{"card":{"name":"a","url":"u","version":"1"}}`, "#/card"},
	{"a broken card in a map", `{"a":CARD,"b":{"name":"b","url":"u"}}`, "#/a #/b"},
	{"an owner beside a card", `{"card":CARD,"owner":{"name":"b","url":"u"}}`, "#/card"},

	{"a schema", `{"properties":{"name":{},"url":{},"skills":{},"capabilities":{},"defaultInputModes":{}}}`, "#"},
	{"dependencies", `{"deps":[{"name":"a","url":"u","version":"1","description":"d"}]}`, "#"},
	{"MCP servers", `{"s":[{"name":"a","url":"u","protocolVersion":"2025-06-18","capabilities":{"tools":{}}}]}`, "#"},
	{"people", `{"people":[{"name":"a","url":"u","skills":["Go"]}]}`, "#"},
	{"a reference", `{"agentCardRef":{"name":"a","url":"u"},"agentCard":"{{ .Values.card }}"}`, "#"},
	{"other bad JSON in a string", `{"log":"{\"name\": \"a\", "}`, "#"},

	{"JSON Lines", "CARD\n\n{\"level\":1}\r\n{\"c\":CARD}\n", "#/0 #/2/c"},
	{"a broken line", "CARD\n{\"name\":\"a\",}\nCARD\n", "#/0 #/1!2:13 #/2"},
	{"a broken first line", "{\"name\":\nCARD\nCARD", "#/0!1:9 #/1 #/2"},
	{"a line of words", "CARD\noops\nCARD", "#/0 #/1!2:1 #/2"},

	{"documents", "kind: Service\n---\n# nothing\n---\nspec:\n  card: CARD\n---\n" + ferryYAML, "#/2/spec/card #/3"},
	{"one document between marks", "---\n" + ferryYAML + "---\n", "#"},
	{"aliases", "base: &b CARD\nagents:\n- *b\n- <<: *b\n  name: Other\n", "#/base #/agents/0 #/agents/1"},
	{"tags of other tools", "a: !Ref b\nc: !Sub\n  card: CARD\n", "#/c/card"},
	{"bad JSON in a block", "data:\n  agent.json: |\n    {\n      \"name\": \"a\",\n    }\n", "#/data/agent.json!5:5"},
	{"protobuf text on one line", `name:"a" url:"u" capabilities:{streaming:true}`, "#"},
}

func TestSearch(t *testing.T) {
	for _, test := range searches {
		t.Run(test.name, func(t *testing.T) {
			if got := searched(t, []byte(expand(test.input))); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

var failedSearches = []struct {
	name, input string
	want        string // a part of "line:column: message; hint"
	unrelated   bool
}{
	{"a trailing comma", `{` + ferryFields + `,}`, "a trailing comma", false},
	{"a comment above JSON", "# ours\nCARD", "a comment is not valid JSON", false},
	{"keys without quotes", `{name: a, url: u, skills: []}`, "1:3: this is not valid JSON", false},
	{"a list without commas", "[\nCARD\nCARD\n]", "3:1: a comma is missing", false},
	{"the stump of a card", `{"name": "Ferry", "provider": {"organization": "x`, "the JSON ends", false},
	{"a card of its own kind", `{"name":"a","description":"d","capabilities":[{"a":1,"b":/* */}]}`, "a comment", false},
	{"a web page", `<html lang="en">`, "an HTML page", true},
	{"a tab", ferryYAML + "provider:\n\turl: u\n", "6:1: YAML does not allow a tab", false},
	{"a no-break space", "version:\u00a01\n" + ferryYAML, "1:9: an invisible character", false},
	{"no-break indentation", ferryYAML + "provider:\n\u00a0 url: u\n", "6:1: an invisible character", false},
	{"a first line with no colon", "version 1\n" + ferryYAML, "2:5: YAML does not allow a colon", false},
	{"a colon", ferryYAML + "description: Note: this\n", "5:18: YAML does not allow a colon", false},
	{"an open quote", ferryYAML + "version: \"1\n", "5:10: this quote is never closed", false},
	{"an open bracket", ferryYAML + "a: [b\nc: d\n", "opens on line 5", false},
	{"indentation", ferryYAML + "a:\n    b: 1\n  c: 2\n", "7:3: this does not fit", false},
	{"a wildcard", ferryYAML + "a: [*/*]\n", "in quotes", false},
	{"an unknown alias", ferryYAML + "a: *b\n", "5:4: no anchor", false},
	{"an alias of itself", ferryYAML + "a: &a [*a]\n", "5:8: this alias stands inside", false},
	{"a merge of text", ferryYAML + "<<: a\n", "5:5: << merges maps", false},
	{"Latin-1", ferryYAML + "a: caf\xe9\n", "5:7: byte 0xe9 is not UTF-8", false},
	{
		"an unknown field",
		"name: \"a\"\ncapabilities {\n  flying: true\n}\n",
		"3:3: this looks like protobuf text",
		false,
	},

	{"tsconfig.json", "{\n  // strict\n  \"compilerOptions\": {\"strict\": true}\n}", "a comment", true},
	{"a list of links", `[{"name":"a","url":"u","description":"d"}]`, "holds no Agent Card", true},
	{"a log", "{\"a\":1}\n{\"a\":2}\n", "hold no Agent Card", true},
	{
		"a workflow",
		"name: CI\non: [push]\njobs:\n  a:\n    environment: {name: a, url: u}\n",
		"holds no Agent Card",
		true,
	},
	{"a broken workflow", "name: CI\non: [push\njobs: {}\n", "a comma or a closing bracket", true},
	{"a Helm template", "{{- if .Values.on }}\n" + ferryYAML + "{{- end }}\n", "1:1: this is a template", false},
	{"a template that parses", ferryYAML + "version: {{ .Values.v }}\n", "5:10: this is a template", false},
	{"nothing", "", "the input is empty", true},
	{"only comments", "# later\n", "comment", true},
	{"an empty document", "---\n", "holds no Agent Card", true},
}

func TestSearchErrors(t *testing.T) {
	for _, test := range failedSearches {
		t.Run(test.name, func(t *testing.T) {
			_, err := decode.Search([]byte(expand(test.input)), "")
			failure := failureOf(t, err)
			got := fmt.Sprintf(
				"%d:%d: %s; %s",
				failure.Position.Line,
				failure.Position.Column,
				failure.Message,
				failure.Hint,
			)
			if !strings.Contains(got, test.want) || failure.Unrelated != test.unrelated {
				t.Errorf("got %q with Unrelated %v, want %q with %v", got, failure.Unrelated, test.want, test.unrelated)
			}
		})
	}
}

func TestSearchSaysHowToGetACardOutOfCode(t *testing.T) {
	for _, name := range []string{"code.py", "code.ts", "main.tf", "python-dict.txt"} {
		_, err := decode.Search(fixture.Read(t, "testdata/containers/"+name), "")
		if hint := failureOf(t, err).Hint; !strings.Contains(hint, "running server") ||
			!strings.Contains(hint, "as JSON") {
			t.Errorf("%s: the hint is %q", name, hint)
		}
	}
}

func TestSearchKeepsTheErrorsOfBadJSON(t *testing.T) {
	for _, test := range syntaxFaults {
		if strings.HasPrefix(test.input, "name: ") { // sound YAML
			continue
		}
		_, want := decode.Card([]byte(test.input), "")
		found, got := decode.Search([]byte(test.input), "")
		if got == nil {
			t.Errorf("%q gave %+v", test.input, found)
		} else if got.Error() != want.Error() && !failureOf(t, got).Unrelated {
			t.Errorf("%q gave %q, want %q", test.input, got, want)
		}
	}
}

func TestSearchTakesAPlainCardAsAClientDoes(t *testing.T) {
	for _, path := range fixture.Own(t) {
		data := fixture.Read(t, path)
		want, err := decode.Card(data, "")
		if err != nil || !want.Evidence().IsCard() {
			continue
		}
		got := onlyCard(t, string(data))
		if got.Container != nil || !got.Doc.Equal(want.Doc) || got.ByteOrderMark() != want.ByteOrderMark() {
			t.Errorf("%s is read differently", filepath.Base(path))
		}
	}
}

func TestManifestsAreNotTakenForCards(t *testing.T) {
	for _, input := range []string{
		`{"name":"a","url":"u","version":"1","scripts":{}}`,
		`{"name":"a","url":"u","version":"1","dependencies":{}}`,
		`{"name":"a","url":"u","version":"1","capabilities":{"tools":{}}}`,
	} {
		if onlyCard(t, input).Evidence().IsCard() {
			t.Errorf("%s resembles a card", input)
		}
	}
}

func TestSearchOfJSONOnly(t *testing.T) {
	if _, err := decode.Search([]byte(ferryYAML), decode.JSON); err == nil {
		t.Error("YAML was read as JSON")
	}
	if found, _ := decode.Search([]byte(expand("CARD\nCARD")), decode.JSON); len(found) != 2 {
		t.Errorf("got %d cards from two lines", len(found))
	}
}

func TestYAMLValues(t *testing.T) {
	for input, want := range map[string]string{
		"1.0":                          `1.0`,
		"0.30":                         `0.30`,
		"1.0.0":                        `"1.0.0"`,
		"'1.0'":                        `"1.0"`,
		"!!str 1.0":                    `"1.0"`,
		"[0x1f, +1, .5, .inf]":         `[31,1,0.5,".inf"]`,
		"12345678901234567890123":      `12345678901234567890123`,
		"2026-01-02":                   `"2026-01-02"`,
		"[True, no, ~, null]":          `[true,"no",null,null]`,
		"":                             `null`,
		">-\n  a\n  b":                 `"a b"`,
		"{1: a, a: 1, a: 2}":           `{"1":"a","a":1,"a":2}`,
		"{<<: [{a: 1}, {a: 2, b: 2}]}": `{"a":1,"b":2}`,
		"{a: 0, <<: {a: 1, b: 1}}":     `{"b":1,"a":0}`,
		"{'<<': 1}":                    `{"<<":1}`,
	} {
		if got := onlyCard(t, ferryYAML+"x: "+input+"\n").Doc.Get("x").JSON(); got != want {
			t.Errorf("%q gave %s, want %s", input, got, want)
		}
	}
}

func TestLocate(t *testing.T) {
	const yaml = "card:\r\n  name: \"Fähre\" # é\r\n  url: &u 'it''s'\r\n  skills:\r\n  - {é: ü, id: !!str 7, tags: [a, b,]}\r\n" +
		"  iconUrl: *u\r\n  description: |\r\n    one\r\n    two\r\n  provider:\r\n    url: u\r\n"
	const block = "agent.json: |\n  {\"name\": \"a\",\n\n     \"url\": \"u\", \"skills\": [ 7 ]}\n"
	const protoText = "name: \"a\"\nskills { id: \"x\" }\nskills {\n  id: \"y\"\n  tags: [\"p\", \"q\"]\n}\n" +
		"security_schemes { key: \"k\" value { mtls_security_scheme { description: \"m\" } } }\n"
	for _, test := range []struct{ input, path, want string }{
		{yaml, "/name", `name: "Fähre"`},
		{yaml, "/url", `url: &u 'it''s'`},
		{yaml, "/skills/0/id", "id: !!str 7"},
		{yaml, "/skills/0/tags", "tags: [a, b,]"},
		{yaml, "/skills/0/tags/1", "b"},
		{yaml, "/iconUrl", "iconUrl: *u"},
		{yaml, "/description", "description: |\r\n    one\r\n    two"},
		{yaml, "/provider", "provider:\r\n    url: u"},
		{block, "/skills", `"skills": [ 7 ]`},
		{"agent.json: '{\"name\": \"it''s\", \"url\": \"u\"}'\n", "/url", `"url": "u"`},
		{protoText, "/skills/1/id", `id: "y"`},
		{protoText, "/skills/0", `{ id: "x" }`},
		{protoText, "/securitySchemes/k/mtlsSecurityScheme/description", `description: "m"`},
	} {
		card := onlyCard(t, test.input)
		origin := card.Doc.Nearest(test.path).Origin
		start := card.Container.Locate(int(origin.KeyStart))
		end := card.Container.Locate(int(origin.End))
		if got := test.input[start:end]; got != test.want {
			t.Errorf("%s lies at %q, want %q", test.path, got, test.want)
		}
	}
}

func TestProtoTextIsReadUnderTheDefinitionThatFits(t *testing.T) {
	for input, want := range map[string]model.Layout{
		"name: \"a\"\nurl: \"u\"\ncapabilities {\n}\n":       model.Layout03,
		"name: \"a\"\nsupported_interfaces { url: \"u\" }\n": model.Layout10,
	} {
		if card := onlyCard(t, input); card.Layout != want || card.Container.Format != model.FormatProtoText {
			t.Errorf("%q gave a %s card in %s", input, card.Layout, card.Container.Format)
		}
	}
}

func TestSearchLimits(t *testing.T) {
	laughs := "a0: &a0 [x]\n"
	tower := laughs
	for i := 1; i <= model.MaxDepth; i++ {
		laughs += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i, i-1)
		tower += fmt.Sprintf("a%d: &a%[1]d [*a%d]\n", i, i-1)
	}
	const small = `{"name":"a","supportedInterfaces":[]}`
	for _, test := range []struct{ input, want string }{
		{laughs, "400000 values"},
		{tower, "100 levels"},
		{"a: " + strings.Repeat("[", 20_000), "100 levels"},
		{"a: &a " + strings.Repeat("x", 1<<20) + "\nb: [" + strings.Repeat("*a,", 20) + "]", "16 MiB"},
		{"a: [" + strings.Repeat("1,", 900_000) + "]", "YAML separators"},
		{"%TAG ! " + strings.Repeat("x", 600) + "\n---\na: !b c\n", "%TAG directives"},
		{strings.Repeat(small+"\n", 20_001), "20000 cards"},
		{strings.Repeat("{]\n", 20_001), "20000 broken lines"},
		{`[` + strings.Repeat(`"[{\"name\":1}`+strings.Repeat(",1", 1000)+`]",`, 2000) + `0]`, "2000000 JSON values"},
		{strings.Repeat("skills {}\n", model.MaxFields+1), "protobuf fields"},
	} {
		_, err := decode.Search([]byte(test.input), "")
		if failure := failureOf(t, err); failure.Blame != model.BlameLimit ||
			!strings.Contains(failure.Message, test.want) {
			t.Errorf("got %q, want the limit of %s", failure.Message, test.want)
		}
	}
}

func FuzzSearch(f *testing.F) {
	for _, file := range fixture.Glob(f, "testdata/containers/*") {
		f.Add(fixture.Read(f, file))
	}
	for _, test := range searches {
		f.Add([]byte(expand(test.input)))
	}
	for _, test := range failedSearches {
		f.Add([]byte(expand(test.input)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		found, err := decode.Search(data, "")
		if err != nil {
			_ = failureOf(t, err)
			return
		}
		checkFound(t, found)
	})
}

func BenchmarkSearch(b *testing.B) {
	run := func(name, input string) {
		data := []byte(input)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := decode.Search(data, ""); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	run("card", string(fixture.Read(b, "decode/load/examples/tide.json")))
	for _, count := range []int{1000, 10_000} {
		run(fmt.Sprint("JSON/", count), "["+strings.Repeat(ferry+",", count-1)+ferry+"]")
		run(fmt.Sprint("YAML/", count), strings.Repeat("---\n"+ferryYAML, count))
	}
}
