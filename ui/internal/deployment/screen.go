package deployment

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Screen is the Deployment screen. It contacts nothing until a key asks it to.
type Screen struct {
	screen.Sheet
	probe   *analysis.Probe // the subject's
	settled listing         // what the subject says, which the screen shows while no probe is running
	running *run            // nil unless a probe is running
}

// New returns an empty screen. Its requests follow the options that the card itself was loaded with.
func New() *Screen {
	s := new(Screen)
	s.EnterHint = "open"
	return s
}

// Show tells how a fetched card was found, and what any probe learned. It ends a probe of another card.
func (s *Screen) Show(subject screen.Subject, _ screen.Target) screen.Job {
	subject = subject.Served() // a server knows nothing of an edit
	source := subject.Card.Result
	if source.Trail == nil || source == s.settled.source && subject.Probe == s.probe {
		return screen.Unchanged
	}
	return func(ctx context.Context) screen.Finish {
		settled := snapshotOf(ctx, subject).list(ctx)
		return screen.Local(func() {
			s.probe = subject.Probe
			s.settled = settled
			if s.running == nil {
				s.display(settled)
			} else if s.running.source != source {
				s.end(s.running)
			}
		})
	}
}

// snapshotOf returns what a subject knows of its deployment.
func snapshotOf(_ context.Context, subject screen.Subject) snapshot {
	if subject.Probe == nil {
		return unprobed(subject.Card.Result)
	}
	return snapshot{
		source:     subject.Card.Result,
		trail:      subject.Probe.Trail,
		interfaces: subject.Probe.Trail.Interfaces,
		exchanges:  subject.Probe.Trail.Exchanges,
		result:     subject.Probe.Result,
		remedies:   findings.TryFixes(subject.Card),
	}
}

// unprobed returns what is known from fetching the card alone.
func unprobed(source *load.Result) snapshot {
	return snapshot{
		source:     source,
		trail:      source.Trail,
		interfaces: check.Interfaces(source.Card),
	}
}

// display puts a listing on the screen, and keeps the cursor's place.
func (s *Screen) display(l listing) {
	s.Title = l.title
	s.Set(l.entries)
}

// rowRoom leaves a third of the screen to the detail, which must hold a cause, its fix and the server's reply.
func rowRoom(size screen.Size) int {
	const rules, mostDetail = 2, 8
	return max(0, size.Height-rules-min(size.Height/3, mostDetail))
}

// Fit scrolls the cursor into sight.
func (s *Screen) Fit(size screen.Size) screen.Request {
	s.FitRows(rowRoom(size))
	return nil
}

// View draws the visible rows, and the detail of the selected one.
func (s *Screen) View(size screen.Size) []text.Line {
	room := rowRoom(size)
	return s.Panes(size, room).Split(size, room)
}

// Actions adds the keys that use the network.
func (s *Screen) Actions() []screen.Action {
	const probeHelp = "probe: follow each client from the URL to one call that changes nothing"
	const extendedHelp = "fetch the extended card, and compare it with this one"
	return slices.Concat(
		[]screen.Action{screen.Bind("p", probeHelp, "probe", s.startProbe)},
		s.Sheet.Actions(),
		[]screen.Action{screen.Bind("E", extendedHelp, "extended", s.openExtended)},
	)
}

// openExtended fetches the extended card, and compares it with the public card.
func (s *Screen) openExtended() screen.Request {
	source := s.settled.source
	if source.Public != nil {
		return compareWith(source.Public)
	}
	fetch := func(ctx context.Context) screen.Finish {
		extended, err := source.Extended(ctx)
		if err != nil {
			return screen.Send(screen.Fail("Could not load it; the open card is unchanged", err))
		}
		return screen.Send(screen.Inspect{Card: extended, Older: source, Over: true})
	}
	return screen.Work{Doing: "loading the extended card", Job: fetch, Background: true}
}

// compareWith returns the request to show how the open card differs from an older one.
func compareWith(older *load.Result) screen.Request {
	return screen.Revise{
		Doing: "comparing",
		Change: func(_ context.Context, subject screen.Subject) (screen.Subject, error) {
			subject.Older = older
			return subject, nil
		},
		Then: func(screen.Subject) screen.Request { return screen.Goto{Tab: screen.Comparison} },
	}
}
