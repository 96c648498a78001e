package tour

import (
	"cmp"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/card"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// A stage is the place of one slide: an open card with the tour's narration in the place of its header.
type stage struct {
	*card.Card
	position
	tour    *Tour
	facts   facts
	exhibit *table.View // stands in for the card's screens, which would show the answer; it may be nil
}

// The tour's own keys, which its footer and its narration explain.
var (
	forward  = action.Bind("space")
	backward = action.Bind("backspace")
)

// Header is the narration, and the tabs.
func (s *stage) Header(width int) []text.Line {
	strip := s.strip(width)
	if s.exhibit != nil {
		return strip
	}
	var name text.Line
	if !s.taskOpen() { // A practice deployment is named after the fault that the learner is to find.
		name = text.Muted(strings.TrimPrefix(s.Name(), "example:") + " ")
	}
	tabs := s.TabBar(width)
	return append(strip, text.Spread(tabs, name.Clip(width-tabs.Width()-1), width))
}

// View returns any exhibit, or else the card's screen.
func (s *stage) View() *table.View { return cmp.Or(s.exhibit, s.Card.View()) }

// Unsaved leaves out a fix that the tour has asked for, so that the learner can go on without a question.
func (s *stage) Unsaved() bool { return s.current().task == nil && s.Card.Unsaved() }

// Back takes the narration away, and leaves the scene's card to be explored.
func (s *stage) Back() action.Request {
	unveil := screens.Set(func(subject *screens.Subject) { subject.Veiled = [2]bool{} })
	unveil.Then = func(screens.Subject) action.Request { return s.tour.show(s.Card) }
	return action.All{action.Tell("Press : to take the tour up again."), unveil}
}

// Actions puts the tour's keys first. Only they have hints, so that the way on is plain.
func (s *stage) Actions() (actions []action.Action) {
	onward := "next"
	if s.asking() || s.taskOpen() {
		onward = "show me"
	}
	if s.asking() {
		for index := range s.current().question.options {
			actions = append(actions, action.Bind(letter(index)).Does("", s.answer(index)))
		}
	}
	previous := s.track.positions()[max(0, s.index()-1)]
	actions = append(actions,
		forward.Does("", action.Call(s.next)).Hinted(onward),
		backward.Does("", s.tour.moveTo(previous)).Hinted("back"),
		action.Back.Does("", s.Back()).Hinted("explore"),
		action.Named("Go to another lesson, or end the tour", action.Call(s.tour.lessonMenu)),
	)
	below := s.Card.Actions()
	if s.exhibit != nil {
		below = s.exhibit.Actions()
	}
	for _, offered := range below {
		actions = append(actions, offered.Hinted(""))
	}
	return actions
}

// taskOpen reports whether the slide waits for the learner to do its task.
func (s *stage) taskOpen() bool {
	task := s.current().task
	return task != nil && !s.asking() && !task.done(s.Subject())
}

// next is what space does. It settles an open question or task for the learner before it leaves the slide.
func (s *stage) next() action.Request {
	positions := s.track.positions()
	following := s.index() + 1
	switch {
	case s.asking():
		return s.answer(skipped)
	case s.taskOpen():
		task, _ := action.Lookup(s.Card.Actions(), s.current().task.key.Name())
		return action.All{screens.Goto{Tab: s.current().scene.Tab}, task.Do}
	case following < len(positions):
		return s.tour.moveTo(positions[following])
	}
	s.tour.finished[s.track] = true
	return s.tour.trackMenu("That was the end of this track. Take another?")
}

// answer closes the open question with a guess, which may be skipped.
func (s *stage) answer(guess int) action.Request {
	answered := s.position
	answered.guess = guess
	return s.tour.moveTo(answered)
}
