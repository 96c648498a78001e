// Package convertscreen is the Convert screen: a conversion, one explained step at a time.
//
// Start with walk.go: a walk is a planned conversion and a place in it. Each place has a page (page.go), which a job
// makes on the first visit, with the diff from diff.go. screen.go holds the keys and view.go the drawing. The menus
// are in choices.go, and recipe.go, files.go and save.go lead from the result to files on disk. account.go has the
// text that the convert command prints too.
package convertscreen

import (
	"cmp"
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// converting stands beside the spinner while a conversion is planned, or one of its pages is made.
const converting = "converting"

// A Screen is the Convert screen.
type Screen struct {
	walk
	stage    *analysis.Stage // the one that the explorer was last told of
	probe    *analysis.Probe // the last one whose answers were adopted
	seen     string          // what that probe saw; "" if it saw nothing
	extended *load.Result    // as in the subject

	list       screen.Cursor // in the list of steps
	scroll     screen.Cursor // in the diff
	result     *screen.Page  // scrolls the summary while the walk is at its result
	recipe     *recipePage   // covers the result while it is open
	twoColumns bool          // the diff has room to show before and after side by side
}

// Show opens on the whole of the conversion that makes most sense for the card. For a later version of the card it
// keeps the conversion and the step. It goes back to the overview if the subject has dropped the screen's stage.
func (s *Screen) Show(subject screen.Subject, target screen.Target) screen.Job {
	old := s.walk
	sameCard := old.migration != nil && old.migration.From == subject.Card
	newProbe := subject.Probe != nil && subject.Probe != s.probe
	noTarget := target.Step == "" && target.Layout == ""
	if sameCard && !newProbe && subject.Stage == s.stage && subject.Extended == s.extended && noTarget {
		return screen.Unchanged
	}
	// The explorer drops the stage when the user presses esc on another screen.
	if sameCard && subject.Stage == nil && s.stage != nil {
		old.at = 0
	}
	// A target may name a recipe in place of a step. Without a target, an open recipe stays open.
	shown, showsRecipe := recipeAt(target.Step)
	if s.recipe != nil && noTarget {
		shown = s.recipe.Recipe
		showsRecipe = true
	}
	toResult := target.Step == screen.ResultStep || showsRecipe && !noTarget
	if toResult {
		target.Step = ""
	}
	return func(ctx context.Context) screen.Finish {
		var seen string
		var adopted *analysis.Probe // A new probe that saw something replaces what the user has stated.
		sawSomething := subject.Probe != nil && len(subject.Probe.Spoken()) > 0
		if sawSomething {
			seen = subject.Probe.Seen(subject.Card.Card)
		}
		if sawSomething && newProbe {
			adopted = subject.Probe
		}
		next, found := old.following(ctx, subject.Card, adopted, target)
		if toResult {
			next = next.turnedTo(ctx, next.last())
		}
		var page *recipePage
		if showsRecipe && next.atResult() {
			page = newRecipePage(shown, subject.Card)
		}
		return func() screen.Request {
			s.probe = subject.Probe
			s.seen = seen
			s.extended = subject.Extended
			s.recipe = page
			staged := s.take(next)
			if !found {
				const noStep = "no step can mend this finding safely: it needs a person"
				return screen.All{staged, screen.Say(text.Plain(noStep))}
			}
			return staged
		}
	}
}

// following returns the walk that takes over from this one, which may be the zero walk, and whether the target's step
// was found. If there is a probe, the conversion starts again from what that saw.
func (w walk) following(
	ctx context.Context, card *analysis.Analysis, probe *analysis.Probe, target screen.Target,
) (next walk, found bool) {
	var options convert.Options
	switch {
	case probe != nil:
		options = probe.Conversion()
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

// turn moves a number of pages forwards or backwards. A page that has not been visited is made by a job.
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
	if s.recipe != nil {
		return s.recipeActions()
	}
	const recipeHelp = "the recipe for a server, with its code and files"
	saveHint := "save"
	if s.migration.Refusal != nil {
		saveHint = ""
	}
	onward := screen.Bind("right ] l", "next step", "next", func() screen.Request { return s.turn(1) })
	if s.atResult() {
		onward = screen.Bind("enter R", recipeHelp, "recipe", s.chooseRecipe)
	}
	actions := []screen.Action{
		onward,
		screen.Bind("left [ h", "previous step", "back", func() screen.Request { return s.turn(-1) }),
		screen.Bind("s", "save the result", saveHint, s.askWhereToSave),
		screen.Bind("t", "choose the target: dual, 1.0 or 0.3", "target", s.chooseTarget),
		screen.Bind("p", "say what the server speaks", "speaks", s.chooseSpeaks),
		screen.Bind("O", "say what is for 1.0 clients only", "1.0 only", s.chooseOnly10),
	}
	if !s.atResult() {
		actions = append(actions, screen.Bind("R", recipeHelp, "", s.chooseRecipe))
	}
	if s.result != nil {
		return append(actions, s.result.Actions()...)
	}
	return append(actions, s.scroll.Actions()...)
}

// Find looks in the current page.
func (s *Screen) Find(query screen.Query, direction int) screen.Request {
	if s.recipe != nil {
		return s.recipe.Find(query, direction)
	}
	if s.result != nil {
		return s.result.Find(query, direction)
	}
	p := s.page()
	inLine := func(index int) bool { return index != none && query.In(p.diff[index].String()) }
	if !s.twoColumns {
		return s.scroll.Find(query, direction, inLine)
	}
	return s.scroll.Find(query, direction, func(row int) bool { return slices.ContainsFunc(p.beside[row][:], inLine) })
}

// Focus describes the step. Its value is the card at that point, or on the first page the result.
func (s *Screen) Focus() screen.Focus {
	if s.recipe != nil {
		return s.recipe.focus()
	}
	m := s.migration
	doc := m.Doc
	if s.at > 0 {
		doc = m.DocAfter(s.done())
	}
	focus := screen.Focus{
		Topic:  "converting",
		Detail: s.detailWithDiff(),
		Value:  func() string { return string(decode.Print(m.From.Card, doc)) },
	}
	if edit := s.edit(); edit != nil {
		focus.Topic = edit.Step.Name
	}
	return focus
}

// detailWithDiff returns the detail for a [screen.Focus]. The whole detail ends with the diff, because the lines of the
// diff can be too long for the screen and wrap only there.
func (s *Screen) detailWithDiff() func(whole bool) []text.Line {
	detail := s.detail()
	changes := s.page().diff
	return func(whole bool) []text.Line {
		if !whole || len(changes) == 0 {
			return detail
		}
		return slices.Concat(detail, []text.Line{nil}, drawUpToLimit(changes))
	}
}
