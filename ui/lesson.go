package ui

import (
	"cmp"
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/tour"
)

// A lesson is the place of the tour: an open card with the tour's narration in place of its header.
type lesson struct {
	*openCard
	tour *tour.Tour
}

func (l *lesson) header(size screen.Size) []text.Line {
	name := text.Join(text.Muted(l.subject.Card.Name), l.unsavedMark(), text.Space(1))
	return append(l.tour.Strip(size.Width), l.tabBar(name, nil, size.Width)) // an alarm would give answers away
}

func (l *lesson) keys() []keyGroup {
	return append([]keyGroup{{title: "The tour", actions: l.tour.Actions()}}, l.openCard.keys()...)
}

func (a *app) learn() screen.Request {
	if a.tour == nil {
		a.tour = tour.New(a, 0)
	}
	return a.tour.Resume()
}

// Perform puts a scene of the tour on the real screens, over whatever the user had open.
func (a *app) Perform(scene tour.Scene, card *study.Study, shown func()) screen.Request {
	describe := func(ctx context.Context) screen.Subject {
		return screen.Subject{Card: card, Signatures: study.Verify(ctx, card.Card, nil), Veiled: scene.Veiled}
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
