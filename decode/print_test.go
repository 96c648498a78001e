package decode_test

import (
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestAnUneditedCardPrintsAsItCame(t *testing.T) {
	for _, file := range fixture.Own(t) {
		if card := fixture.Card(t, file); string(decode.Print(card, card.Doc)) != card.Text.Content {
			t.Errorf("%s prints as\n%s", file, decode.Print(card, card.Doc))
		}
	}
}

func TestAnEditTakesTheStyleOfTheCard(t *testing.T) {
	add := func(doc *model.Value) *model.Value { return doc.With("n", model.NewArray(model.NewBool(true))) }
	addInside := func(doc *model.Value) *model.Value { return doc.With("a", add(doc.Get("a"))) }
	wrap := func(doc *model.Value) *model.Value { return doc.With("a", model.NewArray(doc.Get("a"))) }
	for _, test := range []struct {
		fact, input string
		edit        func(*model.Value) *model.Value
		want        string
	}{
		{"compact, with its spellings", `{"\u0061":1.10,"b":"\/"}`, add, `{"\u0061":1.10,"b":"\/","n":[true]}`},
		{"one spaced line", `{"a": 1}` + "\n", add, `{"a": 1, "n": [true]}` + "\n"},
		{"tabs and CRLF", "{\r\n\t\"a\": 1\r\n}\r\n", add, "{\r\n\t\"a\": 1,\r\n\t\"n\": [\r\n\t\ttrue\r\n\t]\r\n}\r\n"},
		{"blank lines", "{\n \"a\": 1,\n\n \"b\": 2\n}", add, "{\n \"a\": 1,\n\n \"b\": 2,\n \"n\": [\n  true\n ]\n}"},
		{"an object on one line stays there", "{\n  \"a\": { \"b\": 1 }\n}", addInside, "{\n  \"a\": { \"b\": 1, \"n\": [true] }\n}"},
		{"a moved block is indented again", "{\n  \"a\": {\n    \"b\": 1\n  }\n}", wrap, "{\n  \"a\": [\n    {\n      \"b\": 1\n    }\n  ]\n}"},
		{"a JSON-RPC envelope is left behind", "{\n  \"jsonrpc\": \"2.0\",\n  \"result\": {\n    \"a\": 1\n  }\n}", wrap, "{\n  \"a\": [\n    1\n  ]\n}"},
		{"a freak indent is not multiplied", "{\n" + strings.Repeat(" ", 999) + "\"a\": 1\n}", wrap, "{\n  \"a\": [\n    1\n  ]\n}"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			card := fixture.Parse(t, test.input)
			if got := string(decode.Print(card, test.edit(card.Doc))); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestSpacingThatWouldPassTheLimitIsLeftOut(t *testing.T) {
	card := fixture.Parse(t, fixture.ShapeNamed("deep-params").Build(100_000))
	if got := string(decode.Indented(card.Doc)); got != card.Doc.JSON() {
		t.Errorf("a card of %d bytes prints as %d", len(card.Text.Content), len(got))
	}
}
