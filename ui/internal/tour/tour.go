// Package tour is the guided tour: a strip of narration above the live explorer.
//
// Start with track.go. The tour has tracks, a track has lessons, and a lesson has slides. A slide is one scene of the
// explorer with its narration, and perhaps a question or a task (exercise.go). All are values, with a file for each
// track. They hold no answer and no figure: those are facts (facts.go) that come from the decoder, the clients'
// profiles, the fixes and the probe. tour.go moves from slide to slide, and strip.go draws the narration.
package tour

import (
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Stage is the explorer, as the tour needs it.
type Stage interface {
	// Perform returns the work of showing a scene. It calls shown when the scene appears.
	Perform(scene Scene, card *analysis.Analysis, shown func()) screen.Request
	// Subject returns the scene's card as it is now.
	Subject() screen.Subject
	// Press goes to one of the card's screens, and presses a key there.
	Press(tab screen.Tab, key string) screen.Request
	// Pause hides the narration, and leaves the scene's card open.
	Pause() screen.Request
	// End closes the tour for good, and says the last words.
	End(farewell text.Line) screen.Request
}

// A Tour is a learner's place in the tracks.
type Tour struct {
	position // it has no track until the learner has chosen one
	stage    Stage
	facts    facts
	page     *screen.Page // the exhibit of the open question, or nil
	finished map[*Track]bool
}

// New returns a tour at a start that has been checked. Resume shows it.
func New(stage Stage, start Start) *Tour {
	return &Tour{stage: stage, position: start.position(), finished: map[*Track]bool{}}
}

// Resume sets the explorer up for the current slide, or else offers the tracks.
func (t *Tour) Resume() screen.Request {
	if t.track == nil {
		return t.trackMenu("The tour: choose a track. Each takes about five minutes.")
	}
	return t.moveTo(t.position)
}

// Exhibit returns the page that stands in the place of the card's screens, or nil.
func (t *Tour) Exhibit() *screen.Page { return t.page }

// HasTask reports whether the slide has the learner work on its card.
func (t *Tour) HasTask() bool { return t.current().task != nil }

// TaskOpen reports whether the slide waits for the learner to do its task.
func (t *Tour) TaskOpen() bool {
	return t.HasTask() && !t.asking() && !t.current().task.done(t.stage.Subject())
}

// moveTo returns the work of showing a position. The narration changes together with the scene.
func (t *Tour) moveTo(next position) screen.Request {
	scene := next.current().scene
	if next.asking() {
		scene.Veiled = next.current().question.veiled
	}
	job := func(ctx context.Context) screen.Finish {
		found, err := factsAt(ctx, next)
		if err != nil {
			return screen.Send(screen.Fail("The tour cannot go on", err))
		}
		page := exhibitAt(next, found)
		shown := func() {
			t.position = next
			t.facts = found
			t.page = page
		}
		return func() screen.Request { return t.stage.Perform(scene, found.Analysis, shown) }
	}
	return screen.Work{Doing: "preparing the lesson", Job: job}
}

// exhibitAt returns the page of a position's open question, or nil.
func exhibitAt(at position, f facts) *screen.Page {
	if !at.asking() || at.current().question.exhibit == nil {
		return nil
	}
	q := at.current().question
	shown := q.exhibit(f)
	if !q.fitsStrip() {
		shown.lines = append(shown.lines, nil)
		shown.lines = append(shown.lines, q.optionLines()...)
	}
	return screen.NewPage(shown.title, shown.lines)
}

// next is what space does. It settles an open question or task for the learner before it leaves the slide.
func (t *Tour) next() screen.Request {
	positions := t.track.positions()
	following := t.index() + 1
	switch {
	case t.asking():
		return t.answer(skipped)
	case t.TaskOpen():
		return t.stage.Press(t.current().scene.Tab, t.current().task.key)
	case following < len(positions):
		return t.moveTo(positions[following])
	}
	t.finished[t.track] = true
	return t.trackMenu("That was the end of this track. Take another?")
}

func (t *Tour) back() screen.Request {
	return t.moveTo(t.track.positions()[max(0, t.index()-1)])
}

// answer closes the open question with a guess, which may be skipped.
func (t *Tour) answer(guess int) screen.Request {
	answered := t.position
	answered.guess = guess
	return t.moveTo(answered)
}

func (t *Tour) pause() screen.Request {
	howToReturn := screen.Say(text.Join(text.Key("L"), text.Plain(" returns to the tour")))
	return screen.All{t.stage.Pause(), howToReturn}
}

// Actions lists the tour's keys, which come before the screen's.
func (t *Tour) Actions() (actions []screen.Action) {
	forward := "next"
	if t.asking() || t.TaskOpen() {
		forward = "show me"
	}
	if t.asking() {
		for index := range t.current().question.options {
			answer := func() screen.Request { return t.answer(index) }
			actions = append(actions, screen.Bind(letter(index), "", "", answer))
		}
		actions[0].Help = "answer the question"
		actions[0].Label = letter(0) + " to " + letter(len(actions)-1)
	}
	return append(actions,
		screen.Bind("space", "go on with the tour", forward, t.next),
		screen.Bind("backspace", "go back in the tour", "back", t.back),
		screen.Bind("L", "choose a lesson, or end the tour", "lessons", t.lessonMenu),
		screen.Bind("esc", "leave the tour to explore", "explore", t.pause),
	)
}
