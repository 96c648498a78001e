// Package convert rewrites a card for another layout, one explained step at a time.
//
// It keeps five promises. Nothing vanishes unreported. Nothing is invented. Authentication never gets weaker.
// A card does not upgrade its server. No client of a generation that the target serves is lost without a warning.
package convert

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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
				Hint:    "cardscope probe says why; or state the versions yourself",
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
		spared := &work{Options: options, card: card, doc: card.Doc, offers: offers, sparing: true}
		if plan, err := spared.plan(steps); err == nil && plan.Doc == card.Doc {
			return plan, nil
		}
	}
	return (&work{Options: options, card: card, doc: card.Doc, offers: offers}).plan(steps)
}

// plan runs some steps.
func (w *work) plan(chosen []*Step) (*Plan, error) {
	plan := &Plan{Doc: w.doc}
	for _, step := range chosen {
		w.notes = nil
		if step.apply(w); w.refusal != nil {
			return plan, w.refusal
		}
		if w.doc != plan.Doc || len(w.notes) > 0 {
			plan.Edits = append(plan.Edits, Edit{step, plan.Doc, w.doc, w.notes})
		}
		plan.Doc, plan.Assumed = w.doc, w.assumed
	}
	return plan, nil
}

// Normal returns the card's meaning in the 1.0 layout, for comparing. It keeps
// declared versions and signatures, and leaves alone what it cannot understand.
func Normal(card *model.Card) *model.Value {
	w := &work{Options: Options{Target: model.Layout10}, card: card, doc: card.Doc, comparing: true}
	for _, step := range steps {
		step.apply(w)
		w.notes = nil
	}
	return w.doc
}

// work is a conversion in progress.
type work struct {
	Options
	card       *model.Card
	doc        *model.Value
	notes      []Note
	filled     []string // the paths whose default has been reported
	growth     int64    // see maxGrowth
	hadList    bool     // the input has entries in supportedInterfaces
	undeclared string   // a version that the card is taken to speak, although it gives reason for doubt
	offers     []string // the input's [Offers], if Only10 needs them
	assumed    bool
	sparing    bool // a correct form stays, even where more clients read another
	comparing  bool
	refusal    *model.Error
}

func (w *work) for03() bool { return w.Target != model.Layout10 }
func (w *work) for10() bool { return w.Target != model.Layout03 }

func (w *work) note(kind NoteKind, at *model.Value, text string) {
	w.notes = append(w.notes, Note{kind, inputOf(at).Path(), text})
}

// fill reports a default once, although a dual card needs it in two places.
func (w *work) fill(path, text string) {
	if !slices.Contains(w.filled, path) {
		w.filled, w.notes = append(w.filled, path), append(w.notes, Note{Defaulted, path, text})
	}
}

func (w *work) lose(v *model.Value, why string) {
	if v.FromInput() {
		w.note(Lost, v, why)
		return
	}
	for _, m := range v.Members { // an earlier step built it from values of the input
		w.lose(m.Value, why)
	}
}

func (w *work) refuse(at *model.Value, why, wayOut string) {
	if w.refusal != nil {
		return
	}
	w.refusal = &model.Error{Message: "cannot convert to " + string(w.Target) + ": " + why, Hint: wayOut, Blame: model.BlameCard}
	if at.FromInput() {
		w.refusal.Position = w.card.Position(int(at.Origin.KeyStart))
	}
}

func member(key string, value *model.Value) model.Member { return model.Member{Key: key, Value: value} }

// place is [model.Value.With], except that an equal value stays as it was written.
func place(object *model.Value, key string, value *model.Value, after ...string) *model.Value {
	if object.Get(key).Equal(value) {
		return object
	}
	return object.With(key, value, after...)
}

// inputOf returns v or, if a step built it, the first value of the input that it holds.
func inputOf(v *model.Value) *model.Value {
	if v == nil || v.FromInput() {
		return v
	}
	for _, m := range v.Members {
		if found := inputOf(m.Value); found != nil {
			return found
		}
	}
	return nil
}

func or(v, fallback *model.Value) *model.Value {
	if v == nil {
		return fallback
	}
	return v
}

func brief(v *model.Value) string { return phrase.Shorten(v.JSON(), 80) }
