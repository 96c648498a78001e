package deployment

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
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
		settled := knowledgeOf(subject).list(ctx)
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

func knowledgeOf(subject screen.Subject) knowledge {
	if subject.Probe == nil {
		return unprobed(subject.Card.Result)
	}
	return knowledge{
		source:     subject.Card.Result,
		survey:     subject.Probe.Survey,
		interfaces: subject.Probe.Interfaces,
		exchanges:  subject.Probe.Exchanges,
		result:     subject.Probe.Result,
	}
}

func unprobed(source *load.Result) knowledge {
	return knowledge{source: source, survey: &model.Survey{Trail: source.Trail}, interfaces: probe.Declared(source.Trail)}
}

func (s *Screen) display(l listing) {
	s.Title = l.title
	s.Set(l.entries)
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
