package deployment

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A run is one probe. A chain of background jobs listens to it, and the screen shows its progress after each of them.
type run struct {
	source *load.Result
	ctx    context.Context // the requests outlive any one job, so they cannot use a job's context
	cancel context.CancelFunc

	ended chan *model.Exchange // each request that has ended; closed once the result or the error is set
	found *probe.Result
	err   error
}

// walk makes the probe's requests. It has a goroutine of its own.
func (r *run) walk() {
	defer close(r.ended)
	progress := func(e *model.Exchange) {
		select {
		case r.ended <- e:
		case <-r.ctx.Done():
		}
	}
	r.found, r.err = probe.Run(r.ctx, r.source, probe.Options{Progress: progress})
}

// startProbe clears the answers on the screen, and starts a probe.
func (s *Screen) startProbe() screen.Request {
	const backlog = 256 // requests that can end while the explorer is busy, without waiting for it
	if s.running != nil {
		return nil
	}
	r := &run{source: s.settled.source, ended: make(chan *model.Exchange, backlog)}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	s.running = r
	s.Title = snapshot{probing: true}.title()
	return s.step(r, func() (snapshot, screen.Request) {
		go r.walk()
		known := unprobed(r.source)
		known.probing = true
		return known, s.listen(r, known)
	})
}

// step returns the work of one link of the chain. The link runs in the background, and must not touch the screen.
// It returns what is known afterwards, and the request that carries on.
func (s *Screen) step(r *run, link func() (snapshot, screen.Request)) screen.Request {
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

// listen waits for a request to end, and takes all the others that have ended with it.
func (s *Screen) listen(r *run, known snapshot) screen.Request {
	return s.step(r, func() (snapshot, screen.Request) {
		known.exchanges = slices.Clone(known.exchanges) // what is on the screen must not change
		for exchange := range r.ended {
			known.exchanges = append(known.exchanges, exchange)
			if len(r.ended) == 0 {
				return known, s.listen(r, known)
			}
		}
		return known, s.adopt(r)
	})
}

// adopt returns the request that makes a finished probe part of the subject.
func (s *Screen) adopt(r *run) screen.Request {
	if r.err != nil {
		fail := func() screen.Request {
			s.end(r)
			return screen.Fail("The probe did not finish", r.err)
		}
		return screen.Work{Job: func(context.Context) screen.Finish { return fail }}
	}
	return screen.Revise{
		Doing: "listing the answers",
		Change: func(_ context.Context, subject screen.Subject) (screen.Subject, error) {
			// The answers do not hold for a card that was reloaded in the meantime.
			if subject.Served().Card.Result == r.source {
				subject = subject.Probed(&analysis.Probe{Result: r.found})
			}
			return subject, nil
		},
		Then: func(screen.Subject) screen.Request {
			s.end(r)
			s.Select(0)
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
