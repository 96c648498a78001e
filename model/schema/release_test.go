package schema_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

const imaginedCard = `{
  "name": "Ferry", "description": "Books crossings", "version": "1.0.0", "imagined": "a new field",
  "supportedInterfaces": [
    {"url": "https://ferry.example.com/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.0"},
    {"url": "https://ferry.example.com/a2a", "protocolBinding": "JSONRPC", "protocolVersion": "1.9"}
  ],
  "capabilities": {}, "defaultInputModes": ["text/plain"], "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "book", "name": "Book", "description": "Books a seat", "tags": ["travel"]}]
}`

// rulesFiredBy returns the names of the rules that find something in a card.
func rulesFiredBy(card *model.Card) map[string]bool {
	fired := map[string]bool{}
	for _, finding := range agentcard.Check(card, nil).Findings {
		fired[finding.Rule] = true
	}
	return fired
}

// The test runs twice: as it is, and then in a process that has the imagined release.
func TestOneEntryMakesAReleaseKnownEverywhere(t *testing.T) {
	released := os.Getenv(schema.ImagineVariable) != ""
	card, err := decode.Card([]byte(imaginedCard), decode.JSON)
	if err != nil {
		t.Fatal(err)
	}
	fired := rulesFiredBy(card)
	for _, rule := range []string{"unknown-version", "vendor-keys"} {
		if fired[rule] == released {
			t.Errorf("%s fires: %t, with the release known: %t; all: %v", rule, fired[rule], released, fired)
		}
	}

	plan, err := convert.Card(card, convert.Options{Target: model.Layout10})
	if err != nil {
		t.Fatal(err)
	}
	wire, err := agentcard.Protobuf(plan.Doc, schema.Gen10)
	if err != nil {
		t.Fatal(err)
	}
	reopened, err := decode.Card(wire.Bytes, decode.Binary)
	if err != nil {
		t.Fatal(err)
	}
	if whole := reopened.Doc.Equal(card.Doc); whole != released {
		t.Errorf("with the release known: %t, protobuf gives back %s", released, reopened.Doc.JSON())
	}

	if released {
		return
	}
	again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	again.Env = append(os.Environ(), schema.ImagineVariable+"=1")
	if output, err := again.CombinedOutput(); err != nil {
		t.Errorf("with the imagined release: %v\n%s", err, output)
	}
}

func TestTheLatestDefinitionIsNoSDKsVariant(t *testing.T) {
	if got := schema.Gen03.Latest().Name; got != "v0.3.0" {
		t.Errorf("the latest definition of 0.3 is %s", got)
	}
}
