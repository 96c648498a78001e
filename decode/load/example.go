package load

import (
	"embed"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/practice"
	"github.com/a2a-cardscope/cardscope/model"
)

const examplePrefix = "example:"

//go:embed examples
var exampleFiles embed.FS

// An Example is a built-in card, or a practice deployment.
type Example struct {
	Source string // "example:NAME"
	About  string
}

var examples = []struct{ file, about string }{
	{"tide.json", "a correct 0.3 card: fields 3, 13 and 14 change meaning"},
	{"tide-1.0.json", "that agent once it has moved to 1.0"},
	{"tide-dual.json", "one card that both generations can use"},
	{"tide-grpc.binpb", "the 0.3 card as protobuf, in a gRPC frame"},
	{"looks-open.json", "half migrated, so 1.0 clients miss its authentication"},
	{"signed.json", "a signed card on which the SDKs disagree"},
	{"legacy.json", "a card from before 0.3"},
	{"messy.json", "wrong types, duplicates and vendor keys, in Chinese"},
}

func exampleName(file string) string { return file[:strings.LastIndex(file, ".")] }

// Examples lists the built-in cards, which load without any request. See also [PracticeDeployments].
func Examples() []Example {
	list := make([]Example, len(examples))
	for i, e := range examples {
		list[i] = Example{Source: examplePrefix + exampleName(e.file), About: e.about}
	}
	return list
}

// example returns the content of a built-in card. The error for an unknown name lists the known ones.
func example(name string) ([]byte, error) {
	var names []string
	for _, e := range examples {
		if exampleName(e.file) == name {
			return exampleFiles.ReadFile("examples/" + e.file)
		}
		names = append(names, exampleName(e.file))
	}
	var agents []string
	for _, d := range practice.All() {
		agents = append(agents, d.Name)
	}
	hint := "the examples are " + strings.Join(names, ", ") + "; the practice agents are " + strings.Join(agents, ", ")
	return nil, &model.Error{Message: "no such example", Hint: hint}
}
