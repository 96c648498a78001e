package interop_test

import (
	"context"
	"errors"
	"iter"
	"sync/atomic"
	"testing"

	a2a03 "github.com/a2aproject/a2a-go/a2a"
	server03 "github.com/a2aproject/a2a-go/a2asrv"
	"github.com/a2aproject/a2a-go/a2asrv/eventqueue"
	a2a10 "github.com/a2aproject/a2a-go/v2/a2a"
	server10 "github.com/a2aproject/a2a-go/v2/a2asrv"
)

// The executors here and in serve.js answer with a text that holds answerWord.
const (
	answerWord = "tide"
	answerText = "The tide is high."
)

// An agent holds what a test has told the executor of a running Go server.
type agent struct {
	t       *testing.T
	mayWork atomic.Bool
	// skipsTask makes the 1.0 executor start with a status update, which only the 0.3 SDK allows.
	skipsTask atomic.Bool
}

// noteWork fails a test that has not allowed work.
func (a *agent) noteWork() {
	if !a.mayWork.Load() {
		a.t.Error("the agent was asked to start or cancel work")
	}
}

type executor03 struct{ *agent }

func (e executor03) Execute(ctx context.Context, request *server03.RequestContext, queue eventqueue.Queue) error {
	e.noteWork()
	completed := a2a03.NewStatusUpdateEvent(request, a2a03.TaskStateCompleted, nil)
	completed.Final = true
	events := []a2a03.Event{
		a2a03.NewSubmittedTask(request, request.Message),
		a2a03.NewArtifactEvent(request, a2a03.TextPart{Text: answerText}),
		completed,
	}
	for _, event := range events {
		if err := queue.Write(ctx, event); err != nil {
			return err
		}
	}
	return nil
}

func (e executor03) Cancel(context.Context, *server03.RequestContext, eventqueue.Queue) error {
	e.noteWork()
	return errors.ErrUnsupported
}

type executor10 struct{ *agent }

func (e executor10) Execute(_ context.Context, request *server10.ExecutorContext) iter.Seq2[a2a10.Event, error] {
	e.noteWork()
	events := []a2a10.Event{
		a2a10.NewSubmittedTask(request, request.Message),
		a2a10.NewArtifactEvent(request, a2a10.NewTextPart(answerText)),
		a2a10.NewStatusUpdateEvent(request, a2a10.TaskStateCompleted, nil),
	}
	if e.skipsTask.Load() {
		events[0] = a2a10.NewStatusUpdateEvent(request, a2a10.TaskStateSubmitted, nil)
	}
	return func(yield func(a2a10.Event, error) bool) {
		for _, event := range events {
			if !yield(event, nil) {
				return
			}
		}
	}
}

func (e executor10) Cancel(context.Context, *server10.ExecutorContext) iter.Seq2[a2a10.Event, error] {
	e.noteWork()
	return func(yield func(a2a10.Event, error) bool) { yield(nil, errors.ErrUnsupported) }
}
