package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// A conversion is the state that the steps share while they work on one card.
type conversion struct {
	Options
	card   *model.Card  // the input, which never changes
	doc    *model.Value // the document as the steps so far have left it
	offers []string     // the input's [Offers], if Only10 needs them

	// keepCorrectForms leaves a correct form as it is, even where more clients read another form.
	keepCorrectForms bool
	// comparing is set by [Normal]. The steps then keep the declared versions and the signatures.
	comparing      bool
	withoutClients bool // nobody will read which clients are lost

	notes   []Note       // the account of the step that is running
	refusal *model.Error // the first reason why the promises cannot be kept

	defaulted       []string // the paths whose default has been reported
	growth          int64    // the bytes that copies have added; see maxGrowth
	hadList         bool     // the input has entries in supportedInterfaces
	doubtfulVersion string   // a version that the card is taken to speak, although it gives reason for doubt
	assumed         bool     // the result declares a version that nobody has stated
}

func newConversion(card *model.Card, options Options) *conversion {
	return &conversion{Options: options, card: card, doc: card.Doc}
}

// run applies the chosen steps in order, until one refuses. The plan lists the steps that changed or noted something.
func (c *conversion) run(chosen []*Step) (*Plan, error) {
	plan := &Plan{Doc: c.doc}
	for _, step := range chosen {
		c.notes = nil
		step.apply(c)
		if c.refusal != nil {
			return plan, c.refusal
		}
		if c.doc != plan.Doc || len(c.notes) > 0 {
			plan.Edits = append(plan.Edits, Edit{Step: step, Before: plan.Doc, After: c.doc, Notes: c.notes})
		}
		plan.Doc = c.doc
		plan.Assumed = c.assumed
	}
	return plan, nil
}

// for03 reports whether the result is for 0.3 clients. A dual card is for both generations.
func (c *conversion) for03() bool { return c.Target != model.Layout10 }

// for10 reports whether the result is for 1.0 clients.
func (c *conversion) for10() bool { return c.Target != model.Layout03 }

// note adds a line about a value to the step's account. With a nil value, the line is about the whole card.
func (c *conversion) note(kind NoteKind, at *model.Value, text string) {
	c.notePath(kind, inputOf(at).Path(), text)
}

// notePath is note for a place that may hold no value in the input.
func (c *conversion) notePath(kind NoteKind, path, text string) {
	c.notes = append(c.notes, Note{Kind: kind, Path: path, Text: text})
}

// noteDefault reports a default once, although a dual card needs it in two places.
func (c *conversion) noteDefault(path, text string) {
	if slices.Contains(c.defaulted, path) {
		return
	}
	c.defaulted = append(c.defaulted, path)
	c.notePath(Defaulted, path, text)
}

// lose reports a value as lost. If an earlier step built the value, the values of the input within it are reported.
func (c *conversion) lose(v *model.Value, why string) {
	if v.FromInput() {
		c.note(Lost, v, why)
		return
	}
	for _, m := range v.Members {
		c.lose(m.Value, why)
	}
}

// refuse ends the conversion once the running step has returned. Only the first refusal is kept.
func (c *conversion) refuse(at *model.Value, why, wayOut string) {
	if c.refusal != nil {
		return
	}
	c.refusal = &model.Error{
		Message: "cannot convert to " + string(c.Target) + ": " + why,
		Hint:    wayOut,
		Blame:   model.BlameCard,
	}
	if at.FromInput() {
		c.refusal.Position = c.card.Position(int(at.Origin.KeyStart))
	}
}
