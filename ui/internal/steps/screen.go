// Package steps is the Convert screen: a conversion, one explained step at a time.
package steps

import (
	"context"
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Screen is the Convert screen. Its pages are the card as loaded, each step, and the result.
type Screen struct {
	migration *study.Migration
	list      screen.Cursor
	scroll    screen.Cursor
	pages     map[int]*page

	twoColumns bool // when it was last drawn
}

// A page holds what is costly to make for one stop of the walk.
type page struct {
	diff   []diffLine
	beside [][2]int
	notes  []text.Line // the weightiest first
	result *screen.Page
	stage  *study.Study
}

// New opens on the whole of the conversion that makes most sense for the card.
func New(card *study.Study) *Screen {
	s := new(Screen)
	s.plan(card, convert.Options{Target: firstTarget(card)})
	return s
}

// firstTarget puts the repair first for a card that has come to 1.0 with errors that a step can mend.
func firstTarget(card *study.Study) model.Layout {
	layout := card.Card.Layout
	repairable := func(f check.Finding) bool { return f.Severity == check.Error && f.Step != "" && f.Target == "" }
	if layout.Addresses(schema.Gen10) && slices.ContainsFunc(card.Report().Findings, repairable) {
		return layout
	}
	return convert.Targets(layout)[0]
}

// Show replaces the card, and keeps the target and the step.
func (s *Screen) Show(card *study.Study) { s.plan(card, s.migration.Options) }

func (s *Screen) plan(card *study.Study, options convert.Options) {
	atResult := s.migration != nil && s.atResult()
	s.migration, s.pages = card.Convert(options), map[int]*page{}
	s.list.Count = len(s.migration.Edits) + 2
	if atResult || s.migration.Refusal != nil {
		s.list.At = s.list.Count
	}
	s.turnTo(s.list.At)
}

func (s *Screen) turnTo(index int) {
	s.list.To(index)
	s.scroll = screen.Cursor{Scrolls: true}
}

func (s *Screen) atResult() bool { return s.list.At == s.list.Count-1 }

// done returns how many steps have been made.
func (s *Screen) done() int { return min(s.list.At, len(s.migration.Edits)) }

// edit returns the current step, or nil on the first and last pages.
func (s *Screen) edit() *convert.Edit {
	if s.list.At == 0 || s.atResult() {
		return nil
	}
	return &s.migration.Edits[s.list.At-1]
}

func (s *Screen) page() *page {
	p := s.pages[s.list.At]
	if p != nil {
		return p
	}
	m := s.migration
	switch edit := s.edit(); {
	case s.atResult():
		p = &page{result: screen.NewPage("", summary(m, m.Notes(convert.Lost)))}
	case edit == nil:
		p = &page{diff: diff(m.From.Card.Doc, m.Doc)}
	default:
		p = &page{diff: diff(edit.Before, edit.After)}
		for _, kind := range []convert.NoteKind{convert.Lost, convert.Warning, convert.Server, convert.Defaulted, convert.Mended, convert.Moved} {
			for _, n := range edit.Notes {
				if n.Kind == kind {
					p.notes = append(p.notes, Note(n))
				}
			}
		}
	}
	p.beside, s.pages[s.list.At] = beside(p.diff), p
	return p
}

// Prepare works out every page ahead of time.
func (s *Screen) Prepare(ctx context.Context) {
	defer s.turnTo(s.list.At)
	for index := 0; index < s.list.Count && ctx.Err() == nil; index++ {
		s.turnTo(index)
		s.page()
		s.migration.Headlines(s.done())
	}
}

// Stage returns the card as it stands at the current step, and a name for that. Before the first step the name is "".
func (s *Screen) Stage() (card *study.Study, name string) {
	m, done := s.migration, s.done()
	if done == 0 || s.atResult() && m.Refusal != nil {
		return m.From, ""
	}
	p := s.page()
	if p.stage == nil {
		var err error
		if p.stage, err = m.StudyAfter(done); err != nil {
			return m.From, "" // past a limit, as the result says
		}
	}
	return p.stage, fmt.Sprintf("after step %d of %d of %s", done, len(m.Edits), m.Route())
}

// Rewind goes back to the card as loaded.
func (s *Screen) Rewind() { s.turnTo(0) }

// Go turns to the named step, under the first of the targets whose conversion has it.
func (s *Screen) Go(name string, targets ...model.Layout) bool {
	for _, target := range targets {
		options := s.migration.Options
		options.Target = target
		if target != model.Layout10 && !slices.Contains(options.Speaks, schema.Gen03) {
			options.Speaks = nil // it would only be refused
		}
		plan, _ := convert.Card(s.migration.From.Card, options) // the steps before a refusal can be shown
		if i := slices.IndexFunc(plan.Edits, func(e convert.Edit) bool { return e.Step.Name == name }); i >= 0 {
			s.plan(s.migration.From, options)
			s.turnTo(i + 1)
			return true
		}
	}
	return false
}

// Adopt takes what a probe saw as the statement of what the server speaks, and aims at the layout that says so.
func (s *Screen) Adopt(speaks []schema.Generation) {
	options := convert.Options{Target: model.LayoutDual, Speaks: speaks}
	if len(speaks) == 1 {
		options.Target = model.Layout(speaks[0])
	}
	s.Rewind()
	s.plan(s.migration.From, options)
}

// Actions lists the screen's keys.
func (s *Screen) Actions() []screen.Action {
	scroll := s.scroll.Actions()
	if result := s.page().result; result != nil {
		scroll = result.Actions()
	}
	saving := "save"
	if s.migration.Refusal != nil {
		saving = ""
	}
	return append([]screen.Action{
		screen.Bind("right ] l", "next step", "next step", screen.Local(func() { s.turnTo(s.list.At + 1) })),
		screen.Bind("left [ h", "previous step", "back", screen.Local(func() { s.turnTo(s.list.At - 1) })),
		screen.Bind("s", "save the result", saving, s.askWhereToSave),
		screen.Bind("t", "next target: 1.0, 0.3 or dual", "target", screen.Local(s.nextTarget)),
		screen.Bind("p", "say what the server speaks", "speaks", screen.Local(s.nextSpeaks)),
	}, scroll...)
}

func (s *Screen) nextTarget() {
	options, targets := s.migration.Options, convert.Targets(s.migration.From.Card.Layout)
	options.Target = targets[(slices.Index(targets, options.Target)+1)%len(targets)]
	if !s.atResult() {
		s.list.At = 0
	}
	s.plan(s.migration.From, options)
}

func (s *Screen) nextSpeaks() {
	choices := [][]schema.Generation{nil, {schema.Gen10}, {schema.Gen10, schema.Gen03}, {schema.Gen03}}
	options := s.migration.Options
	current := slices.IndexFunc(choices, func(c []schema.Generation) bool { return slices.Equal(c, options.Speaks) })
	options.Speaks = choices[(current+1)%len(choices)]
	s.plan(s.migration.From, options)
}

// Find looks in the current page.
func (s *Screen) Find(query screen.Query, direction int) bool {
	p := s.page()
	if p.result != nil {
		return p.result.Find(query, direction)
	}
	return s.scroll.Seek(direction, func(row int) bool {
		if !s.twoColumns {
			return query.In(p.diff[row].text)
		}
		return slices.ContainsFunc(p.beside[row][:], func(i int) bool { return i >= 0 && query.In(p.diff[i].text) })
	})
}

// Focus describes the step. Its value is the card at that point, or on the first page the result.
func (s *Screen) Focus() screen.Focus {
	m := s.migration
	focus := screen.Focus{Detail: s.detail, Topic: "converting", Value: func() string {
		if s.list.At == 0 {
			return string(decode.Print(m.From.Card, m.Doc))
		}
		return string(decode.Print(m.From.Card, m.DocAfter(s.done())))
	}}
	if edit := s.edit(); edit != nil {
		focus.Topic = edit.Step.Name
	}
	return focus
}
