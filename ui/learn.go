package ui

import (
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/tour"
)

func (a *app) learn() screen.Request {
	if a.tour == nil {
		a.tour = tour.New(a, 0)
	}
	return a.tour.Resume()
}

// Perform puts a scene of the tour on the real screens.
func (a *app) Perform(scene tour.Scene, card *study.Study) {
	d := newDesk(card, Options{})
	a.desk, a.overlays, a.touring = d, nil, true
	d.fields.Veiled = scene.Veiled
	d.fields.ReadAs(scene.Protobuf)
	d.fields.Hold(scene.Path, scene.Filtered)
	d.switchTo(scene.Tab)
	if scene.Tab == screen.Convert {
		d.convert.Go(scene.Step, scene.Target)
	}
}

// Leave hides the tour. At its end, whatever was open before comes back.
func (a *app) Leave(finished bool) {
	a.touring, a.desk.fields.Veiled = false, [2]bool{}
	if finished {
		a.tour, a.desk = nil, a.lastOpened
	}
}
