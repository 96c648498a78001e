package agentcard_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// ferry is a 0.3 card that lacks "preferredTransport".
const ferry = `{
  "name": "Ferry",
  "description": "Books crossings",
  "url": "https://ferry.example.com/a2a",
  "protocolVersion": "0.3.0",
  "version": "1.0.0",
  "capabilities": {"stateTransitionHistory": true},
  "defaultInputModes": ["text/plain"],
  "defaultOutputModes": ["text/plain"],
  "skills": [{"id": "book", "name": "Book", "description": "Books a seat", "tags": ["travel"]}]
}`

// A source is a path, a URL, a bare host or, as here, a built-in example.
func Example_load() {
	loaded, err := load.Card(context.Background(), "example:tide", load.Options{})
	if err != nil {
		log.Fatal(err)
	}
	card := loaded.Card
	fmt.Println(card.Doc.Get("name").Str(), "has the layout", card.Layout)
	for _, skill := range card.Doc.Get("skills").Items() {
		fmt.Println("skill:", skill.Get("id").Str())
	}
	// Output:
	// Tide Agent has the layout 0.3
	// skill: next-tide
}

// A reading shows what one release of the protocol makes of a card.
func Example_read() {
	card, err := decode.Card([]byte(ferry), decode.JSON)
	if err != nil {
		log.Fatal(err)
	}
	reading := decode.ReadJSON(card, schema.Lookup("v1.0.1"))
	for _, problem := range reading.Problems {
		fmt.Println(problem.Kind, problem.Path)
	}
	// Output:
	// missing /supportedInterfaces
	// dropped /url
	// dropped /protocolVersion
	// dropped /capabilities/stateTransitionHistory
}

func ExampleCheck() {
	card, err := decode.Card([]byte(ferry), decode.JSON)
	if err != nil {
		log.Fatal(err)
	}
	for _, finding := range agentcard.Check(card, nil).Findings {
		fmt.Printf("line %d: %s: %s\n", finding.Position.Line, finding.Severity, finding.Rule)
	}
	// Output:
	// line 4: warning: no-preferred-transport
	// line 1: note: generation-unserved
}

// The report also says how far each official client gets.
func ExampleCheck_clients() {
	card, err := decode.Card([]byte(ferry), decode.JSON)
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range agentcard.Check(card, nil).SDKs {
		if result.Client.Name == "js-0.3.14" || result.Client.Name == "go-0.3.15" {
			fmt.Printf("%s: %s, calling %q\n", result.Client.Name, result.Outcome, result.URL)
		}
	}
	// Output:
	// js-0.3.14: ok, calling "https://ferry.example.com/a2a"
	// go-0.3.15: no-client, calling ""
}

// The zero options apply only the safe fixes. Every other byte of the card stays as it was.
func Example_fix() {
	card, err := decode.Card([]byte(ferry), decode.JSON)
	if err != nil {
		log.Fatal(err)
	}
	result, err := fix.Card(context.Background(), card, fix.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, applied := range result.Fixed {
		fmt.Println("fixed", applied.Finding.Rule)
	}
	fmt.Printf("%s\n", fix.Bytes(result.Card))
	// Output:
	// fixed no-preferred-transport
	// {
	//   "name": "Ferry",
	//   "description": "Books crossings",
	//   "url": "https://ferry.example.com/a2a",
	//   "preferredTransport": "JSONRPC",
	//   "protocolVersion": "0.3.0",
	//   "version": "1.0.0",
	//   "capabilities": {"stateTransitionHistory": true},
	//   "defaultInputModes": ["text/plain"],
	//   "defaultOutputModes": ["text/plain"],
	//   "skills": [{"id": "book", "name": "Book", "description": "Books a seat", "tags": ["travel"]}]
	// }
}

// A conversion returns a plan, which holds the new document and accounts for every value that it lost.
func Example_convert() {
	card, err := decode.Card([]byte(ferry), decode.JSON)
	if err != nil {
		log.Fatal(err)
	}
	options := convert.Options{Target: model.Layout10, Speaks: []schema.Generation{schema.Gen10}}
	plan, err := convert.Card(card, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, note := range plan.Notes(convert.Lost) {
		fmt.Println("lost", note.Path)
	}
	fmt.Printf("%s\n", decode.Print(card, plan.Doc))
	// Output:
	// lost /capabilities/stateTransitionHistory
	// {
	//   "name": "Ferry",
	//   "description": "Books crossings",
	//   "supportedInterfaces": [
	//     {
	//       "url": "https://ferry.example.com/a2a",
	//       "protocolBinding": "JSONRPC",
	//       "protocolVersion": "1.0"
	//     }
	//   ],
	//   "version": "1.0.0",
	//   "capabilities": {},
	//   "defaultInputModes": ["text/plain"],
	//   "defaultOutputModes": ["text/plain"],
	//   "skills": [{"id": "book", "name": "Book", "description": "Books a seat", "tags": ["travel"]}]
	// }
}

func ExampleProtobuf() {
	card, err := decode.Card([]byte(ferry), decode.JSON)
	if err != nil {
		log.Fatal(err)
	}
	wire, err := agentcard.Protobuf(card.Doc, schema.Gen03)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(wire.Bytes), "bytes of", wire.Writer.Name)
	for _, problem := range wire.Lost {
		fmt.Println("lost", problem.Path)
	}
	// Output:
	// 132 bytes of v0.3.0
	// lost /capabilities/stateTransitionHistory
}

// An error starts with its place. Package load adds the name of the file or the URL.
func Example_errors() {
	_, err := decode.Card([]byte("{\n  \"name\": \"Ferry\",\n}"), decode.JSON)
	fmt.Println(err)
	if failure, ok := errors.AsType[*model.Error](err); ok {
		fmt.Println("hint:", failure.Hint)
	}
	// Output:
	// 3:1: a trailing comma before } is not valid JSON
	// hint: remove the comma at the end of line 2
}
