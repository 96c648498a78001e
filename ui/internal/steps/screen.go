// Package steps is the Convert screen: a conversion, one explained step at a time.
package steps

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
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
	s.plan(card, convert.Options{Target: convert.Targets(card.Card.Layout)[0]})
	return s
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
	if done == 0 {
		return m.From, ""
	}
	p := s.page()
	if p.stage == nil {
		var err error
		if p.stage, err = m.From.Edited(m.DocAfter(done)); err != nil {
			return m.From, "" // past a limit, as the result says
		}
	}
	return p.stage, fmt.Sprintf("after step %d of %d of %s", done, len(m.Edits), m.Route())
}

// Rewind goes back to the card as loaded.
func (s *Screen) Rewind() { s.turnTo(0) }

// Go turns to the named step, under the first of the targets whose conversion has it. "" is the result.
func (s *Screen) Go(name string, targets ...model.Layout) bool {
	for _, target := range targets {
		options := convert.Options{Target: target}
		plan, _ := convert.Card(s.migration.From.Card, options) // the steps before a refusal can be shown
		if i := slices.IndexFunc(plan.Edits, func(e convert.Edit) bool { return e.Step.Name == name }); i >= 0 || name == "" {
			s.plan(s.migration.From, options)
			s.turnTo((i+s.list.Count)%s.list.Count + 1)
			return true
		}
	}
	return false
}

// Actions lists the screen's keys.
func (s *Screen) Actions() []screen.Action {
	scroll := s.scroll.Actions()
	if result := s.page().result; result != nil {
		scroll = result.Actions()
	}
	return append([]screen.Action{
		screen.Bind("right ] l", "next step", "next step", screen.Local(func() { s.turnTo(s.list.At + 1) })),
		screen.Bind("left [ h", "previous step", "back", screen.Local(func() { s.turnTo(s.list.At - 1) })),
		screen.Bind("s", "save the result", "save", s.askWhereToSave),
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
		if s.scroll.Count == len(p.diff) {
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

func (s *Screen) detail(whole bool) []text.Line {
	m := s.migration
	now := standing(m, s.done())
	switch edit := s.edit(); {
	case edit != nil:
		notes := s.page().notes
		if !whole {
			notes = notes[:min(len(notes), 12)]
		}
		return append([]text.Line{why(edit.Step), now}, notes...)
	case m.Refusal != nil:
		return []text.Line{text.Bad("This conversion cannot keep its promises, so it stops. The last page says why.")}
	case len(m.Edits) == 0:
		return []text.Line{text.Good("There is nothing to change: the card has this layout, and needs no repair."), now}
	case s.atResult():
		return []text.Line{now, text.Plain("s saves the result: as JSON, or as protobuf under a name that ends in .binpb.")}
	}
	return []text.Line{text.Plain("This is the whole change. → takes it in " + model.Count(len(m.Edits), "step") + ", and Fields and Bytes follow along."), now}
}

func (s *Screen) title(width int) text.Line {
	m := s.migration
	speaks := text.Plain("as declared")
	switch versions := m.Options.Speaks; {
	case len(versions) > 0:
		speaks = text.Strong(strings.NewReplacer("[", "", "]", "", " ", " and ").Replace(fmt.Sprint(versions)))
	case m.Assumed:
		speaks = text.Warn("? assumed")
	}
	progress := text.Join(text.Plain(fmt.Sprintf(" step %d of %d ", s.done(), len(m.Edits))),
		text.Accent(strings.Repeat("●", s.done())), text.Muted(strings.Repeat("○", len(m.Edits)-s.done())+" ─"))
	settings := text.Join(text.Strong(m.Route()), text.Accent(" (t)"), text.Muted("  the server speaks "), speaks, text.Accent(" (p)"))
	if settings.Width()+progress.Width()+3 > width {
		progress = text.Plain(fmt.Sprintf(" %d/%d ", s.done(), len(m.Edits)))
	}
	return text.Join(text.Rule(settings, width-progress.Width()), progress)
}

func (s *Screen) stop(index int) text.Line {
	switch m := s.migration; {
	case index == 0:
		return text.Plain("    Overview")
	case index <= len(m.Edits):
		return text.Join(sign(m.Edits[index-1]), text.Muted(fmt.Sprintf("%2d ", index)), text.Plain(m.Edits[index-1].Step.Title))
	case m.Refusal != nil:
		return text.Bad("✗   Refused")
	}
	return text.Strong("    Result")
}

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	const listWidth = 27
	room := size.RowRoom()
	panes := screen.Panes{Top: s.title(size.Width), Detail: s.detail(false)}
	if size.Stacked() {
		panes.Rows, panes.Beyond = s.body(screen.Size{Width: size.Width, Height: room - 1})
		panes.Rows = append([]text.Line{s.list.Draw(s.list.At, s.stop(s.list.At), size.Width)}, panes.Rows...)
		return panes.Lines(size)
	}
	body, beyond := s.body(screen.Size{Width: size.Width - listWidth - 1, Height: room})
	from, to := s.list.Window(room)
	for i := range room {
		var left, right text.Line
		if from+i < to {
			left = s.list.Draw(from+i, s.stop(from+i), listWidth)
		}
		if i < len(body) {
			right = body[i]
		}
		panes.Rows = append(panes.Rows, text.Join(left.Fit(listWidth), text.Muted("│"), right))
	}
	panes.Beyond = beyond
	return panes.Lines(size)
}

func (s *Screen) body(size screen.Size) (lines []text.Line, beyond text.Line) {
	p := s.page()
	switch {
	case p.result != nil:
		return p.result.Body(size)
	case len(p.diff) == 0:
		return []text.Line{text.Muted(" No JSON changes here.")}, nil
	case size.Width < 90:
		s.scroll.Count = len(p.diff)
		from, to := s.scroll.Window(size.Height)
		for _, line := range p.diff[from:to] {
			lines = append(lines, text.Join(text.Space(1), line.draw()).Clip(size.Width))
		}
		return lines, s.scroll.Beyond()
	}
	half := (size.Width - 3) / 2
	row := func(left, right text.Line) text.Line {
		return text.Join(text.Space(1), left.Fit(half), text.Muted("│ "), right.Clip(half))
	}
	lines, s.scroll.Count = []text.Line{row(text.Strong("before"), text.Strong("after"))}, len(p.beside)
	from, to := s.scroll.Window(size.Height - 1)
	for _, pair := range p.beside[from:to] {
		var sides [2]text.Line
		for side, i := range pair {
			if i >= 0 {
				sides[side] = p.diff[i].draw()
			}
		}
		lines = append(lines, row(sides[0], sides[1]))
	}
	for len(lines) < size.Height {
		lines = append(lines, row(nil, nil))
	}
	return lines, s.scroll.Beyond()
}
