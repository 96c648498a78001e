// Package analysis holds everything that is known about one card. The screens and
// the commands read the same Analysis, and each part is worked out once, when first asked for.
//
// Read analysis.go first. The other files hold what later actions add to a card: a conversion,
// a probe and verified signatures.
package analysis

import (
	"context"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Readings are what the two sides make of the same input.
type Readings [2]*model.Reading

// An Analysis is a card under a pair of definitions. It is safe for concurrent use.
type Analysis struct {
	*load.Result
	Pair schema.Pair

	// Report returns the findings and what each client does. The first call is slow.
	Report func() *check.Report
	// Fixes returns what the safe fixes would make of the card. The first call is slow.
	Fixes func() (*fix.Result, error)

	json  [2]func() *model.Reading    // by the side that reads
	wires [2]func() (Readings, error) // by the side that writes the bytes
}

// New returns the analysis of a loaded card.
func New(source *load.Result, pair schema.Pair) *Analysis {
	a := &Analysis{Result: source, Pair: pair}
	a.Report = sync.OnceValue(func() *check.Report { return agentcard.Check(a.Card, a.Trail) })
	if !source.Card.IsWhole() { // No rule is about it, and only these two definitions have it.
		a.Report = func() *check.Report { return new(check.Report) }
		a.Pair = schema.DefaultPair()
	}
	a.Fixes = sync.OnceValues(func() (*fix.Result, error) { return a.Fix(context.Background(), fix.Options{}) })
	for side := range a.wires {
		a.json[side] = sync.OnceValue(func() *model.Reading { return a.read(a.Pair[side]) })
		a.wires[side] = sync.OnceValues(func() (Readings, error) { return a.readWire(side) })
	}
	return a
}

// read reads the card by name, unless checking it has done that already.
func (a *Analysis) read(definition *schema.Definition) *model.Reading {
	for _, reading := range a.Report().Readings {
		if reading.Definition == definition {
			return reading
		}
	}
	return decode.ReadJSON(a.Card, definition)
}

// IsCard is false for a message, a task, an event, or a card that is cut.
func (a *Analysis) IsCard() bool { return a.Card.IsWhole() }

// Fix applies fixes to a copy of the card.
func (a *Analysis) Fix(ctx context.Context, options fix.Options) (*fix.Result, error) {
	options.Trail = a.Trail
	options.Report = a.Report()
	return fix.Card(ctx, a.Card, options)
}

// JSON reads the card by name.
func (a *Analysis) JSON() Readings { return Readings{a.json[0](), a.json[1]()} }

// Edited returns the analysis of an edit of the card, as it would be once saved.
func (a *Analysis) Edited(doc *model.Value) (*Analysis, error) {
	printed := decode.Print(a.Card, doc)
	card, err := decode.Card(printed, decode.JSON)
	if err != nil {
		return nil, err
	}
	card.Label = a.Card.Label
	return New(&load.Result{Name: a.Name, Card: card}, a.Pair), nil
}

// AsEncoded reads the card as it came: by number if it is protobuf, and else by name.
func (a *Analysis) AsEncoded() Readings {
	if a.Card.Wire != nil {
		if readings, err := a.Wire(0); err == nil {
			return readings
		}
	}
	return a.JSON()
}

// Writer returns the side whose definition the card is written for.
func (a *Analysis) Writer() int {
	generation := schema.Gen03
	if a.Card.Layout.Addresses(schema.Gen10) {
		generation = schema.Gen10
	}
	if a.Pair[0].Generation != generation && a.Pair[1].Generation == generation {
		return 1
	}
	return 0
}

// Wire reads the card by number: its own bytes if it is binary, or else as the writer's side encodes it.
func (a *Analysis) Wire(writer int) (Readings, error) {
	if a.Card.Wire != nil {
		writer = 0 // The input's own bytes are the same whichever side is asked for.
	}
	return a.wires[writer]()
}

func (a *Analysis) readWire(writer int) (readings Readings, err error) {
	wire := a.Card.Wire
	if wire == nil {
		wire, err = read.Encode(a.json[writer]())
		if err != nil {
			return readings, err
		}
	}
	for side, definition := range a.Pair {
		readings[side], err = read.Wire(wire, definition)
		if err != nil {
			return readings, err
		}
	}
	return readings, nil
}

// Prepare works out what drawing the explorer's header and its first screen needs, so that drawing stays quick.
func (a *Analysis) Prepare() {
	a.Report()
	a.JSON()
	a.Card.Position(0)
	_, _ = a.Wire(a.Writer()) // the screens ask again, and tell any error
}
