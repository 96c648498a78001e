package tour

import (
	"context"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// A Scene is what the explorer shows under one slide of a lesson.
type Scene struct {
	Example string // the name of a built-in example, without "example:"
	Without string // a key to take out of the example
	Tab     screens.Tab
	Path    string // where the cursor goes
	screens.Settings
}

// asProtobuf has Fields read a JSON card by number.
var asProtobuf = screens.Settings{OtherEncoding: true}

// byName shows a field of an example, read as JSON.
func byName(example, path string) Scene { return Scene{Example: example, Path: path} }

// byNumber shows a field of an example, read as protobuf.
func byNumber(example, path string) Scene {
	return Scene{Example: example, Path: path, Settings: asProtobuf}
}

// load gets the scene's card, under the usual pair of definitions.
func (s Scene) load(ctx context.Context) (*analysis.Analysis, error) {
	source, err := load.Card(ctx, "example:"+s.Example, load.Options{})
	if err != nil {
		return nil, err
	}
	card := analysis.New(source, schema.DefaultPair())
	if s.Without == "" {
		return card, nil
	}
	edited, err := card.Edited(card.Card.Doc.Without(s.Without))
	if err != nil {
		return nil, err
	}
	edited.Name += " without " + s.Without
	return edited, nil
}
