// Package convert rewrites a card for another layout, one explained step at a time.
//
// It keeps five promises. Nothing vanishes unreported. Nothing is invented. Authentication never gets weaker.
// A card does not upgrade its server. No client of a generation that the target serves is lost without a warning.
//
// A conversion passes the card's document through a fixed list of steps. Read steps.go first, which has that list,
// and then conversion.go, which has the state that the steps share. The first steps tidy the spelling. The middle
// steps gather the endpoints in supportedInterfaces and rewrite the security. The last ones write the fields that
// 0.3 clients read. A step never changes a value in place, so a [Plan] can show the card before and after each step.
package convert

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Options say what to convert to.
type Options struct {
	Target model.Layout // 1.0, 0.3 or dual
	// Speaks is the user's statement of what the server speaks. Without one, a
	// version that the target needs and the card lacks is assumed, with a warning.
	Speaks []schema.Generation
	// Only10 names what the server offers to 1.0 clients alone: bindings, such as "HTTP+JSON", and [ExtendedCard].
	Only10 []string
	// Probed is what a probe saw, and takes the place of Speaks. Each interface gains the versions that it was
	// seen to speak. An interface that answered in neither generation keeps what it declares.
	Probed []model.Interface
}

// Targets lists the layouts that a card can be converted to, the most useful for it first.
func Targets(from model.Layout) []model.Layout {
	switch from {
	case model.Layout10:
		return []model.Layout{model.LayoutDual, model.Layout03, model.Layout10}
	case model.LayoutDual:
		return []model.Layout{model.Layout10, model.Layout03, model.LayoutDual}
	}
	return []model.Layout{model.Layout10, model.LayoutDual, model.Layout03}
}

// A NoteKind is what happened to a value, or what someone must know.
type NoteKind string

// The kinds of note.
const (
	Moved     NoteKind = "moved"
	Mended    NoteKind = "mended"
	Defaulted NoteKind = "defaulted"
	Lost      NoteKind = "lost"
	Warning   NoteKind = "warning"
	Server    NoteKind = "server" // something that has to be true of the server
)

// A Note is one line of a step's account.
type Note struct {
	Kind NoteKind
	Path string // a JSON Pointer into the input
	Text string
}

// An Edit is a step as it applied to one card.
type Edit struct {
	Step          *Step
	Before, After *model.Value
	Notes         []Note
}

// A Plan is a whole conversion: only the steps that this card needs.
type Plan struct {
	Edits   []Edit
	Doc     *model.Value // the result
	Assumed bool         // it declares a protocol version that nobody has stated
}

// Notes returns the notes of one kind from every step.
func (p *Plan) Notes(kind NoteKind) (notes []Note) {
	for _, edit := range p.Edits {
		for _, note := range edit.Notes {
			if note.Kind == kind {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// Card converts a card. If the promises cannot be kept, the error is a
// [*model.Error] with the way out, and the plan holds the steps before that point.
func Card(card *model.Card, options Options) (*Plan, error) {
	if !slices.Contains(Targets(card.Layout), options.Target) {
		message := fmt.Sprintf("cannot convert to %q", options.Target)
		return &Plan{Doc: card.Doc}, &model.Error{Message: message, Hint: "the targets are 1.0, 0.3 and dual"}
	}
	if len(options.Probed) > 0 {
		options.Speaks = spokenAnywhere(options.Probed)
		if len(options.Speaks) == 0 {
			return &Plan{Doc: card.Doc}, &model.Error{
				Message: "no interface answered the probe in either generation, so what the server speaks is not known",
				Hint:    "run cardscope probe to see why, or state the versions yourself",
				Blame:   model.BlameCard,
			}
		}
	}
	var offers []string
	if len(options.Only10) > 0 {
		offers = Offers(card)
	}
	if card.Layout == options.Target && !card.Doc.Get("signatures").Empty() {
		// A correct card does not lose its signatures only to suit more clients.
		trial := newConversion(card, options)
		trial.offers = offers
		trial.keepCorrectForms = true
		plan, err := trial.run(steps)
		if err == nil && plan.Doc == card.Doc {
			return plan, nil
		}
	}
	c := newConversion(card, options)
	c.offers = offers
	return c.run(steps)
}

// Normal returns the card's meaning in the 1.0 layout, for comparing. It keeps
// declared versions and signatures, and leaves alone what it cannot understand.
func Normal(card *model.Card) *model.Value {
	c := newConversion(card, Options{Target: model.Layout10})
	c.comparing = true
	for _, step := range steps {
		step.apply(c)
		c.notes = nil
	}
	return c.doc
}
