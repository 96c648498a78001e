package deployment

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A run is one probe. It is a chain of background jobs, and the screen shows its progress after each of them.
type run struct {
	source *load.Result
	ctx    context.Context // the requests outlive any one job, so they cannot use a job's context
	cancel context.CancelFunc
}

// startProbe clears the answers on the screen, surveys how the card is served, and then asks each interface.
func (s *Screen) startProbe() screen.Request {
	if s.running != nil {
		return nil
	}
	known := s.settled.knowledge
	known.probing = true
	r := &run{source: known.source}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	s.running = r
	s.Title = known.title()
	return s.step(r, func() (knowledge, screen.Request) {
		known.interfaces = probe.Declared(known.survey.Trail)
		return known, s.survey(r, known)
	})
}

// step returns the work of one link of the chain. The link runs in the background, and must not touch the screen.
// It returns what is known afterwards, and the request that carries on.
func (s *Screen) step(r *run, link func() (knowledge, screen.Request)) screen.Request {
	job := func(ctx context.Context) screen.Finish {
		release := context.AfterFunc(ctx, r.cancel)
		defer release()
		known, next := link()
		progress := known.list(r.ctx)
		return func() screen.Request {
			if r.ctx.Err() != nil {
				s.end(r)
				return nil
			}
			s.display(progress)
			return next
		}
	}
	return screen.Work{Doing: "probing", Job: job, Background: true, Cancelled: func() { s.end(r) }}
}

func (s *Screen) survey(r *run, known knowledge) screen.Request {
	return s.step(r, func() (knowledge, screen.Request) {
		known.survey = r.source.Survey(r.ctx)
		known.interfaces = probe.Declared(known.survey.Trail)
		return known, s.listen(r, known, probe.Ask(r.ctx, r.source, known.interfaces))
	})
}

// listen waits for an answer, and takes all the others that have arrived with it.
func (s *Screen) listen(r *run, known knowledge, updates <-chan probe.Update) screen.Request {
	return s.step(r, func() (knowledge, screen.Request) {
		known.interfaces = slices.Clone(known.interfaces) // what is on the screen must not change
		for update := range updates {
			known.interfaces[update.Interface].Answers[update.Index] = update.Answer
			if len(updates) == 0 {
				return known, s.listen(r, known, updates)
			}
		}
		return known, s.judge(r, known)
	})
}

// judge returns the request that makes a finished probe part of the subject.
func (s *Screen) judge(r *run, known knowledge) screen.Request {
	return screen.Revise{
		Doing: "judging the answers",
		Change: func(_ context.Context, subject screen.Subject) (screen.Subject, error) {
			if subject.Card.Result == r.source { // the answers do not hold for a card that was reloaded meanwhile
				subject.Probe = subject.Card.Probed(known.survey, known.interfaces)
			}
			return subject, nil
		},
		Then: func(screen.Subject) screen.Request {
			s.end(r)
			return nil
		},
		Cancelled: func() { s.end(r) },
	}
}

// end stops a probe's requests, and puts what the subject says back on the screen.
func (s *Screen) end(r *run) {
	r.cancel()
	if s.running == r {
		s.running = nil
		s.display(s.settled)
	}
}
