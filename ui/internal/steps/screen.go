// Package steps is the Convert screen: a conversion, one explained step at a time.
package steps

import (
	"cmp"
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// converting stands beside the spinner while a conversion is planned, or one of its pages is made.
const converting = "converting"

// A Screen is the Convert screen.
type Screen struct {
	walk
	stage *study.Stage // the one that the explorer was last told of
	probe *study.Probe // the last one whose answers were adopted

	list       screen.Cursor
	scroll     screen.Cursor
	result     *screen.Page // scrolls the summary while the walk is at its result
	twoColumns bool
}

// Show opens on the whole of the conversion that makes most sense for the card. For a later version of the card it
// keeps the conversion and the step. It goes back to the overview if the subject has dropped the screen's stage.
func (s *Screen) Show(subject screen.Subject, target screen.Target) screen.Job {
	old := s.walk
	sameCard := old.migration != nil && old.migration.From == subject.Card
	newProbe := subject.Probe != nil && subject.Probe != s.probe
	if sameCard && !newProbe && subject.Stage == s.stage && target.Step == "" && target.Layout == "" {
		return screen.Unchanged
	}
	if sameCard && subject.Stage == nil && s.stage != nil {
		old.at = 0
	}
	return func(ctx context.Context) screen.Finish {
		var spoken []schema.Generation
		if newProbe {
			spoken = subject.Probe.Spoken()
		}
		next, found := old.following(ctx, subject.Card, spoken, target)
		return func() screen.Request {
			s.probe = subject.Probe
			staged := s.take(next)
			if !found {
				return screen.All{staged, screen.Say(text.Plain("no step can mend this one safely: it needs a person"))}
			}
			return staged
		}
	}
}

// following returns the walk that takes over from this one, which may be the zero walk, and whether the target's step
// was found. Spoken is what a new probe saw the server speak, or nil.
func (w walk) following(
	ctx context.Context, card *study.Study, spoken []schema.Generation, target screen.Target,
) (next walk, found bool) {
	var options convert.Options
	switch {
	case spoken != nil:
		options = optionsForServer(spoken)
		w = walk{}
	case w.migration != nil:
		options = w.migration.Options
	case target.Step == "" && target.Layout == "":
		return w.replanned(ctx, firstConversion(card)), true
	default:
		options.Target = targets[0]
	}
	if target.Step != "" {
		preferred := options
		preferred.Target = cmp.Or(target.Layout, card.Card.Layout) // converting to its own layout is the repair
		if next, found := walkToStep(ctx, card, preferred, target.Step); found {
			return next, true
		}
	} else if target.Layout != "" && target.Layout != options.Target {
		options.Target = target.Layout
		w = walk{}
	}
	if w.migration != nil && w.migration.From == card {
		return w.turnedTo(ctx, w.at), target.Step == ""
	}
	return w.replanned(ctx, card.Convert(options)), target.Step == ""
}

// optionsForServer states what a server speaks, and aims at the layout that says so.
func optionsForServer(speaks []schema.Generation) convert.Options {
	if len(speaks) == 1 {
		return convert.Options{Target: model.Layout(speaks[0]), Speaks: speaks}
	}
	return convert.Options{Target: model.LayoutDual, Speaks: speaks}
}

// take puts a walk on the screen, and returns the request that tells the explorer of its stage.
func (s *Screen) take(next walk) screen.Request {
	if next.migration == s.migration && next.at == s.at {
		return screen.Staged{Stage: s.stage}
	}
	s.walk = next
	s.stage = next.newStage()
	s.list.Count = len(next.pages)
	s.list.To(next.at)
	s.scroll = screen.Cursor{Scrolls: true}
	s.result = nil
	if next.atResult() {
		s.result = screen.NewPage("", next.page().summary)
	}
	return screen.Staged{Stage: s.stage}
}

// turn moves a number of pages forwards or backwards.
func (s *Screen) turn(by int) screen.Request {
	w := s.walk
	index := w.at + by
	if index < 0 || index > w.last() {
		return nil
	}
	if w.pages[index] != nil {
		w.at = index
		return s.take(w)
	}
	return screen.Compute(converting, func(ctx context.Context) walk { return w.turnedTo(ctx, index) }, s.take)
}

// Actions lists the screen's keys.
func (s *Screen) Actions() []screen.Action {
	saveHint := "save"
	if s.migration.Refusal != nil {
		saveHint = ""
	}
	actions := []screen.Action{
		screen.Bind("right ] l", "next step", "next step", func() screen.Request { return s.turn(1) }),
		screen.Bind("left [ h", "previous step", "back", func() screen.Request { return s.turn(-1) }),
		screen.Bind("s", "save the result", saveHint, s.askWhereToSave),
		screen.Bind("t", "next target: dual, 1.0 or 0.3", "target", s.nextTarget),
		screen.Bind("p", "say what the server speaks", "speaks", s.nextSpeaks),
	}
	if s.result != nil {
		return append(actions, s.result.Actions()...)
	}
	return append(actions, s.scroll.Actions()...)
}

func (s *Screen) nextTarget() screen.Request {
	from := s.walk
	if !from.atResult() {
		from.at = 0
	}
	options := s.migration.Options
	current := slices.Index(targets, options.Target)
	options.Target = targets[(current+1)%len(targets)]
	return s.replan(from, options)
}

func (s *Screen) nextSpeaks() screen.Request {
	choices := [][]schema.Generation{nil, {schema.Gen10}, {schema.Gen10, schema.Gen03}, {schema.Gen03}}
	options := s.migration.Options
	current := slices.IndexFunc(choices, func(c []schema.Generation) bool { return slices.Equal(c, options.Speaks) })
	options.Speaks = choices[(current+1)%len(choices)]
	return s.replan(s.walk, options)
}

func (s *Screen) replan(from walk, options convert.Options) screen.Request {
	plan := func(ctx context.Context) walk { return from.replanned(ctx, from.migration.From.Convert(options)) }
	return screen.Compute(converting, plan, s.take)
}

// Find looks in the current page.
func (s *Screen) Find(query screen.Query, direction int) screen.Request {
	if s.result != nil {
		return s.result.Find(query, direction)
	}
	p := s.page()
	inLine := func(index int) bool { return index >= 0 && query.In(p.diff[index].text) }
	if !s.twoColumns {
		return s.scroll.Find(query, direction, inLine)
	}
	return s.scroll.Find(query, direction, func(row int) bool { return slices.ContainsFunc(p.beside[row][:], inLine) })
}

// Focus describes the step. Its value is the card at that point, or on the first page the result.
func (s *Screen) Focus() screen.Focus {
	m := s.migration
	doc := m.Doc
	if s.at > 0 {
		doc = m.DocAfter(s.done())
	}
	focus := screen.Focus{
		Topic:  "converting",
		Detail: screen.Details(s.page().detail...),
		Value:  func() string { return string(decode.Print(m.From.Card, doc)) },
	}
	if edit := s.edit(); edit != nil {
		focus.Topic = edit.Step.Name
	}
	return focus
}
