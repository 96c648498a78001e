// Package analysis holds everything that is known about one card. The screens and
// the commands read the same Analysis, and each part is worked out once, when first asked for.
//
// Read analysis.go first. The other files hold what later actions add to a card: a conversion and
// its stages, a probe, verified signatures and fixes. The files caption.go, headline.go
// and scalar.go have the few lines of text that several screens show alike.
package analysis

import (
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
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

	json  [2]func() *model.Reading    // by the side that reads
	wires [2]func() (Readings, error) // by the side that writes the bytes
}

// New returns the analysis of a loaded card.
func New(source *load.Result, pair schema.Pair) *Analysis {
	a := &Analysis{Result: source, Pair: pair}
	a.Report = sync.OnceValue(func() *check.Report { return check.Card(a.Input()) })
	for side := range a.wires {
		a.json[side] = sync.OnceValue(func() *model.Reading { return decode.ReadJSON(a.Card, pair[side]) })
		a.wires[side] = sync.OnceValues(func() (Readings, error) { return a.readWire(side) })
	}
	return a
}

// Input returns what the rules need to know.
func (a *Analysis) Input() check.Input {
	return check.Input{Card: a.Card, Trail: a.Trail, Read: a.read}
}

// read is [decode.ReadJSON], except that it reads the analysis's own card only once for each side.
func (a *Analysis) read(card *model.Card, definition *schema.Definition) *model.Reading {
	side := slices.Index(a.Pair[:], definition)
	if side >= 0 && card == a.Card {
		return a.json[side]()
	}
	return decode.ReadJSON(card, definition)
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
	return New(&load.Result{Name: a.Name, Card: card}, a.Pair), nil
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
		wire, err = decode.Encode(a.json[writer]())
		if err != nil {
			return readings, err
		}
	}
	for side, definition := range a.Pair {
		readings[side], err = decode.ReadWire(wire, definition)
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
