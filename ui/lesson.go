package ui

import (
	"cmp"
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/tour"
)

// A lesson is the place of the tour: an open card with the tour's narration in place of its header.
type lesson struct {
	*openCard
	tour *tour.Tour
}

// screen returns the exhibit of an open question if there is one, since the card's screens would show the answer.
func (l *lesson) screen() screen.Screen {
	if exhibit := l.tour.Exhibit(); exhibit != nil {
		return exhibit
	}
	return l.openCard.screen()
}

func (l *lesson) header(size screen.Size) []text.Line {
	strip := l.tour.Strip(size.Width)
	if l.tour.Exhibit() != nil {
		return strip
	}
	var name text.Line
	if !l.tour.TaskOpen() { // a practice deployment is named after the fault that the learner is to find
		name = text.Join(text.Muted(l.subject.Card.Name), l.unsavedMark(), text.Space(1))
	}
	return append(strip, l.tabBar(name, nil, size.Width)) // an alarm would give answers away
}

// actions puts the tour's keys first, so that they win over those of the screen below the narration.
func (l *lesson) actions() []screen.Action {
	own := screen.Task("In the tour").Group(l.tour.Actions()...)
	if exhibit := l.tour.Exhibit(); exhibit != nil {
		return append(own, exhibit.Actions()...)
	}
	return append(own, l.openCard.actions()...)
}

// unsaved leaves out a fix that the tour has asked for, so that the learner can go on without a question.
func (l *lesson) unsaved() int {
	if l.tour.HasTask() {
		return 0
	}
	return l.openCard.unsaved()
}

// learn returns to the tour, or offers its tracks.
func (a *app) learn() screen.Request {
	if a.tour == nil {
		a.tour = tour.New(a, tour.Start{})
	}
	return a.tour.Resume()
}

// Perform puts a scene of the tour on the real screens, over whatever the user had open.
func (a *app) Perform(scene tour.Scene, card *analysis.Analysis, shown func()) screen.Request {
	describe := func(context.Context) screen.Subject {
		return screen.Subject{Card: card, Signatures: analysis.Verify(card.Card, nil), Veiled: scene.Veiled}
	}
	first := screen.Goto{
		Tab: cmp.Or(scene.Tab, screen.Fields),
		Target: screen.Target{
			Path:   scene.Path,
			Step:   scene.Step,
			Layout: scene.Target,
			Pose:   &screen.Pose{Protobuf: scene.Protobuf, OnlyDifferences: scene.Filtered},
		},
	}
	perform := a.build("preparing the lesson", describe, first, func(card *openCard) {
		shown()
		a.uncover()
		a.close(a.tourCard)
		a.tourCard = card
		a.places = append(a.places, &lesson{openCard: card, tour: a.tour})
	})
	return discard{from: a.tourCard, and: "go on with the tour", then: screen.Send(perform)}
}

// Subject returns the card of the tour's scene, with whatever the learner has done to it.
func (a *app) Subject() screen.Subject { return a.tourCard.subject }

// Press goes to a screen of the scene's card, and does what a key does there.
func (a *app) Press(tab screen.Tab, key string) screen.Request {
	card := a.tourCard
	press := func() screen.Request {
		action, bound := screen.Lookup(card.actions(), key)
		if !bound {
			return nil
		}
		return action.Do()
	}
	return card.show(card.subject, tabTitled(tab), screen.Target{}, press)
}

// Pause takes the narration away, and leaves the scene's card to be explored.
func (a *app) Pause() screen.Request {
	a.places[len(a.places)-1] = a.tourCard
	return screen.Revise{
		Doing: "leaving the tour",
		Change: func(_ context.Context, subject screen.Subject) (screen.Subject, error) {
			subject.Veiled = [2]bool{}
			return subject, nil
		},
	}
}

// End closes the tour, and says its last words. Whatever was open before comes back.
func (a *app) End(farewell text.Line) screen.Request {
	end := func() screen.Request {
		a.close(a.tourCard)
		a.tour = nil
		a.tourCard = nil
		return screen.Say(farewell)
	}
	return discard{from: a.tourCard, and: "end the tour", then: end}
}
