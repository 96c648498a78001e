package decode_test

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
)

var syntaxFaults = []struct {
	fact, input, want string
	line, column      int
}{
	{"nothing", "", "the input is empty", 1, 1},
	{"a BOM alone", "\ufeff", "the input is empty", 1, 1},
	{"blank lines that protobuf could read", strings.Repeat("\n", 12), "the input is empty", 1, 1},
	{"a trailing comma in an object", "{\n \"a\": 1,\n}", "trailing comma before }", 3, 1},
	{"a trailing comma in a list", "{\"a\": [1,\n ]}", "trailing comma before ]", 2, 2},
	{"a comment above", "// mine\n{}", "a comment", 1, 1},
	{"a comment before a key", "{\"a\": 1,\n /* b */ \"b\": 2}", "a comment", 2, 2},
	{"a comment after a value", "{\n\"a\": 1 # one\n}", "a comment", 2, 8},
	{"a comment before a value", "{\n\"a\": /* one */ 1}", "a comment", 2, 6},
	{"a comment below", "{}\n// end", "a comment", 2, 1},
	{"a code fence", "\n```json\n{}\n```", "code fence", 2, 1},
	{"a code fence in prose", "Here it is:\n```\n{}\n```", "code fence", 1, 1},
	{"an HTML page", "\n<!doctype html>\n<p>Sign in", "an HTML page", 2, 1},
	{"a log line above", "starting up\n{}", "text before the JSON", 1, 1},
	{"YAML", "name: Tide\ncapabilities: {}", "a card starts with {", 1, 1},
	{"a cut file", "{\n\"a\": [1,\n", "ends before it is complete", 2, 9},
	{"a cut string", "{\n\"a\": \"ti", "ends before it is complete", 2, 9},
	{"two cards", "{}\n{}", "a second JSON value", 2, 1},
	{"a bracket too many", "{}\n}", "more text after the JSON", 2, 1},
	{"a missing comma", "{\"a\": 1\n \"b\": 2}", "a comma is missing", 2, 2},
	{"single quotes", "{\n'a': 1}", "' is not a JSON quote", 2, 1},
	{"curly quotes", "{\"潮\":\n“a”}", "“ is not a JSON quote", 2, 1},
	{"a no-break space", "{\"潮\":\u00a01}", "U+00A0", 1, 6},
	{"Python's True", "{\n\"a\": True}", "not a JSON value", 2, 6},
	{"a line break in a string", "{\"a\": \"b\nc\"}", "raw line break", 1, 9},
	{"a Windows path", "{\n\"a\": \"C:\\data\"}", "an escape", 2, 9},
	{"half a surrogate pair", "{\n\"a\": \"\\ud83c and so on\"}", "an escape", 2, 7},
	{"Latin-1", "{\n\"a\": \"caf\xe9 \"}", "0xe9 is not UTF-8", 2, 10},
	{"a list of cards", "\n[{}, {}]", "a list of 2 values", 2, 1},
	{"a card encoded twice", `"{}"`, "a JSON string", 1, 1},
	{"null", "null", "this is null", 1, 1},
	{
		"a JSON-RPC error",
		"{\"jsonrpc\": \"2.0\",\n\"error\": {\"code\": -32601}}",
		`JSON-RPC error, not a card: {"code":-32601}`,
		2,
		1,
	},
}

func TestASyntaxFaultNamesItsCauseAndPlace(t *testing.T) {
	for _, test := range syntaxFaults {
		t.Run(test.fact, func(t *testing.T) {
			for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
				_, err := decode.Card([]byte(strings.ReplaceAll(test.input, "\n", lineEnd)), "")
				got := namedCause(t, err)
				if !strings.Contains(got.Message, test.want) ||
					got.Position != (model.Position{Line: test.line, Column: test.column}) {
					t.Errorf(
						"with %q: got %q at %v, want %q at %d:%d",
						lineEnd,
						got.Message,
						got.Position,
						test.want,
						test.line,
						test.column,
					)
				}
			}
		})
	}
}

func TestASyntaxFaultShowsItsLineAndTheOneAbove(t *testing.T) {
	_, err := decode.Card([]byte("{\r\n  \"version\": \"2.0.0\",\r\n }\r\n"), "")
	got := namedCause(t, err)
	want := []model.SourceLine{{Number: 2, Text: `  "version": "2.0.0",`}, {Number: 3, Text: " }"}}
	if !slices.Equal(got.Excerpt, want) || got.Caret != 1 || got.Hint != "remove the comma at the end of line 2" {
		t.Errorf("got %+v", got)
	}
}

func TestALongLineIsCutAroundTheFault(t *testing.T) {
	long := strings.Repeat("潮", 500)
	_, err := decode.Card([]byte(`{"a":"`+long+`",?"b":"`+long+`"}`), "")
	got := namedCause(t, err)
	if line := got.Excerpt[0].Text; len(line) > 130 || line[got.Caret] != '?' || !utf8.ValidString(line) {
		t.Errorf("the caret is at %d of %q", got.Caret, line)
	}
}
