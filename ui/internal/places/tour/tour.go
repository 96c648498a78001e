// Package tour is the guided tour: a strip of narration above the live explorer.
//
// Start with track.go. The tour has tracks, a track has lessons, and a lesson has slides. A slide is one scene of the
// explorer with its narration, and perhaps a question or a task (exercise.go). All are values, with a file for each
// track. They hold no answer and no figure: those are facts (facts.go) that come from the decoder, the clients'
// profiles, the fixes and the probe. tour.go moves from slide to slide, and strip.go draws the narration.
package tour

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/card"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// A Tour is a learner's place in the tracks.
type Tour struct {
	position // it has no track until the learner has chosen one
	session  *places.Session
	showing  places.Place // the latest scene, or its card if the learner has left to explore it
	finished map[*Track]bool
}

// New returns a tour at a start that has been checked. Resume shows it.
func New(session *places.Session, start Start) *Tour {
	return &Tour{session: session, position: start.position(), finished: map[*Track]bool{}}
}

// Resume shows the current slide, or else offers the tracks.
func (t *Tour) Resume() action.Request {
	if t.track == nil {
		return t.trackMenu("Choose a track of the tour. Each takes about five minutes.")
	}
	return t.moveTo(t.position)
}

// moveTo returns the work of putting a position's scene on the real screens, over whatever the user had open.
func (t *Tour) moveTo(next position) action.Request {
	scene := next.current().scene
	if next.asking() {
		scene.Veiled = next.current().question.veiled
	}
	prepare := action.Slow("preparing the lesson", func(ctx context.Context) action.Request {
		found, err := factsAt(ctx, next)
		if err != nil {
			return action.Fail("The tour cannot go on", err)
		}
		staged := &stage{tour: t, position: next, facts: found, exhibit: exhibitAt(ctx, next, found)}
		subject := screens.Subject{Card: found.Analysis, Settings: scene.Settings}
		first := screens.Goto{Tab: scene.Tab, Path: scene.Path}
		return card.New(t.session, subject, first, func(c *card.Card) action.Request {
			staged.Card = c
			t.position = next
			return t.show(staged)
		})
	})
	return places.Discard{From: t.showing, And: "go on with the tour", Then: prepare}
}

// show puts a place where the tour's last one was. With nil, it only closes that.
func (t *Tour) show(next places.Place) action.Request {
	enter := places.Enter{Place: next, Replaces: t.showing}
	t.showing = next
	return enter
}

// exhibitAt returns the page that stands in the place of a position's screens, or nil.
func exhibitAt(ctx context.Context, at position, f facts) *table.View {
	slide := at.current()
	var shown exhibit
	switch q := slide.question; {
	case slide.exhibit != nil:
		shown = slide.exhibit(f)
	case at.asking() && q.exhibit != nil:
		shown = q.exhibit(f)
		if !q.fitsStrip() {
			shown.lines = slices.Concat(shown.lines, []text.Line{nil}, q.optionLines())
		}
	default:
		return nil
	}
	return table.View{}.Showing(ctx, table.Page(shown.title, shown.lines), "")
}
