// Package analysis holds everything that is known about one card. The screens and
// the commands read the same Analysis, and each part is worked out once, when first asked for.
package analysis

import (
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// Readings are what the two sides make of the same input.
type Readings [2]*model.Reading

// An Analysis is a card under a pair of definitions. It is safe for concurrent use.
type Analysis struct {
	*load.Result
	Pair schema.Pair

	Report func() *check.Report
	json   [2]func() *model.Reading
	wires  [2]func() (Readings, error)
}

// New returns the analysis of a loaded card.
func New(source *load.Result, pair schema.Pair) *Analysis {
	s := &Analysis{Result: source, Pair: pair}
	s.Report = sync.OnceValue(func() *check.Report { return check.Card(s.Input()) })
	for side := range s.wires {
		s.json[side] = sync.OnceValue(func() *model.Reading { return decode.ReadJSON(s.Card, pair[side]) })
		s.wires[side] = sync.OnceValues(func() (Readings, error) { return s.readWire(side) })
	}
	return s
}

// Input returns what the rules need to know.
func (s *Analysis) Input() check.Input {
	return check.Input{Card: s.Card, Trail: s.Trail, Read: s.read}
}

// read is [decode.ReadJSON], except that it reads the analysis's own card only once for each side.
func (s *Analysis) read(card *model.Card, definition *schema.Definition) *model.Reading {
	if side := slices.Index(s.Pair[:], definition); side >= 0 && card == s.Card {
		return s.json[side]()
	}
	return decode.ReadJSON(card, definition)
}

// JSON reads the card by name.
func (s *Analysis) JSON() Readings { return Readings{s.json[0](), s.json[1]()} }

// Edited returns the analysis of an edit of the card, as it would be once saved.
func (s *Analysis) Edited(doc *model.Value) (*Analysis, error) {
	card, err := decode.Card(decode.Print(s.Card, doc), decode.JSON)
	if err != nil {
		return nil, err
	}
	return New(&load.Result{Name: s.Name, Card: card}, s.Pair), nil
}

// Writer returns the side whose definition the card is written for.
func (s *Analysis) Writer() int {
	generation := schema.Gen03
	if s.Card.Layout.Addresses(schema.Gen10) {
		generation = schema.Gen10
	}
	if s.Pair[0].Generation != generation && s.Pair[1].Generation == generation {
		return 1
	}
	return 0
}

// Wire reads the card by number: its own bytes if it is binary, or else as the writer's side encodes it.
func (s *Analysis) Wire(writer int) (Readings, error) {
	if s.Card.Wire != nil {
		writer = 0
	}
	return s.wires[writer]()
}

func (s *Analysis) readWire(writer int) (readings Readings, err error) {
	wire := s.Card.Wire
	if wire == nil {
		if wire, err = decode.Encode(s.json[writer]()); err != nil {
			return readings, err
		}
	}
	for side, definition := range s.Pair {
		if readings[side], err = decode.ReadWire(wire, definition); err != nil {
			return readings, err
		}
	}
	return readings, nil
}

// Caption names the source and the agent, and says how the card is written.
func (s *Analysis) Caption() text.Line {
	return text.Join(text.Plain(s.Name), s.Description())
}

// Description is the caption without the source.
func (s *Analysis) Description() (line text.Line) {
	doc := s.Card.Doc
	if agent := strings.TrimSpace(phrase.Shorten(doc.Get("name").Str(), 80) + " " + phrase.Shorten(doc.Get("version").Str(), 30)); agent != "" {
		line = text.Join(text.Muted(" · "), text.Strong(agent))
	}
	return text.Join(line, text.Muted(" · "+s.format()))
}

func (s *Analysis) format() string {
	language := string(model.FormatJSON)
	if container := s.Card.Container; container != nil {
		language = string(container.Format)
	}
	switch wire := s.Card.Wire; {
	case wire == nil && s.Card.Layout == model.LayoutUnknown:
		return language + " in no known layout"
	case wire == nil:
		return language + " in the " + string(s.Card.Layout) + " layout"
	case slices.ContainsFunc(wire.Lost, func(p *model.Problem) bool { return p.Kind == model.Fails }):
		return "protobuf that every definition rejects"
	case slices.Contains(wire.Fits, s.Pair[0]) && slices.Contains(wire.Fits, s.Pair[1]):
		return "protobuf that fits both definitions"
	default:
		return "protobuf written by " + wire.Writer.Name
	}
}
