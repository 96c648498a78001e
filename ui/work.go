package ui

import (
	"context"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
)

// A workload is the jobs that are running, and what waits for them.
//
// One job at a time runs in the foreground. Keys that are pressed meanwhile wait their turn, so fast typing gives
// the same result on a big card as on a small one. Background jobs hold nothing up, but their results queue too.
type workload struct {
	foreground *task
	background []*task
	waiting    []turn
	spinner    spinnerState
	// writing is read-locked by every job that changes a file, so that the program can wait for them before it exits.
	writing *sync.RWMutex
}

func newWorkload() workload {
	return workload{spinner: spinnerState{after: tickAfter}, writing: new(sync.RWMutex)}
}

// A task is work that has been started.
type task struct {
	action.Work
	owner     places.Place // closing this place cancels the task
	stop      context.CancelFunc
	cancelled bool
	results   chan action.Request // of a stream; nil for a job
}

// A turn is something that waits for the foreground job: a key, a request, or the result of a background job.
type turn struct {
	key  string // the key's name, if the turn is a key
	take func()
}

// jobDone is the message that brings a job's result back.
type jobDone struct {
	task   *task
	result action.Request
	more   bool // the task is a stream that goes on
}

var cancelled = action.Tell("Cancelled.")

// turnFor returns a turn that makes a request, unless its place has been closed by then.
func (a *app) turnFor(owner places.Place, request action.Request) turn {
	return turn{take: func() {
		if a.from(owner) != nil {
			a.handle(owner, request)
		}
	}}
}

// begin starts a job as a Bubble Tea command.
func (a *app) begin(owner places.Place, work action.Work) {
	if !work.Background && a.work.foreground != nil { // only one job runs in the foreground
		a.handleInOrder(owner, action.All{work})
		return
	}
	ctx, stop := context.WithCancel(a.ctx)
	started := &task{Work: work, owner: owner, stop: stop}
	if work.Background {
		a.work.background = append(a.work.background, started)
	} else {
		a.work.foreground = started
	}
	writing := a.work.writing
	a.run(func() tea.Msg {
		if work.Writes {
			writing.RLock()
			defer writing.RUnlock()
		}
		return jobDone{task: started, result: work.Job(ctx)}
	})
}

// follow starts a stream, in the stead of any other that its place has.
func (a *app) follow(owner places.Place, stream action.Stream) {
	for _, running := range a.work.tasks() {
		if running.owner == owner && running.results != nil {
			running.Cancelled = nil
			a.work.cancel(running)
		}
	}
	ctx, stop := context.WithCancel(a.ctx)
	work := action.Work{Doing: stream.Doing, Progress: stream.Progress, Cancelled: stream.Cancelled}
	started := &task{Work: work, owner: owner, stop: stop, results: make(chan action.Request)}
	a.work.background = append(a.work.background, started)
	a.run(func() tea.Msg {
		go func() {
			defer close(started.results)
			stream.Run(ctx, func(result action.Request) {
				select {
				case started.results <- result:
				case <-ctx.Done():
				}
			})
		}()
		return started.await()
	})
}

// await waits for a stream's next result.
func (t *task) await() tea.Msg {
	result, more := <-t.results
	return jobDone{task: t, result: result, more: more}
}

// finish takes a result in. A stream's next one is awaited only after this one has had its turn.
func (a *app) finish(done jobDone) {
	ended := done.task
	inForeground := ended == a.work.foreground
	if !done.more {
		a.work.remove(ended)
		ended.stop()
	}
	switch {
	case inForeground:
		a.handle(ended.owner, done.result)
	case done.more:
		goOn := action.Call(func() action.Request {
			if ended.cancelled {
				return nil
			}
			return action.All{done.result, action.Change(func() { a.run(ended.await) })}
		})
		a.work.waiting = append(a.work.waiting, a.turnFor(ended.owner, goOn))
	case !ended.cancelled || ended.Writes: // A file may have been written despite the cancellation.
		a.work.waiting = append(a.work.waiting, a.turnFor(ended.owner, done.result))
	}
}

func (w *workload) remove(ended *task) {
	if w.foreground == ended {
		w.foreground = nil
	}
	w.background = slices.DeleteFunc(w.background, func(t *task) bool { return t == ended })
}

// cancel gives a task up at once. Its goroutine ends when the job next looks at its context.
func (w *workload) cancel(running *task) {
	w.remove(running)
	running.stop()
	running.cancelled = true
	if running.Cancelled != nil {
		running.Cancelled()
	}
}

// tasks lists everything that runs, the foreground job first.
func (w *workload) tasks() []*task {
	if w.foreground == nil {
		return slices.Clone(w.background)
	}
	return append([]*task{w.foreground}, w.background...)
}

// visible returns the task that the spinner stands for, or nil.
func (w *workload) visible() *task {
	for _, running := range w.tasks() {
		if running.Doing != "" {
			return running
		}
	}
	return nil
}

// waitForWrites returns once no file is being written. The jobs' context must have been cancelled.
func (w *workload) waitForWrites() {
	w.writing.Lock()
	defer w.writing.Unlock()
}

// cancelForeground gives up the foreground job, and the keys that were pressed in the hope of its result.
func (a *app) cancelForeground() {
	a.work.cancel(a.work.foreground)
	a.dropWaitingKeys()
	a.handle(a.top(), cancelled)
}

// cancelBackground gives up the background job that the spinner stands for, and reports whether there was one.
func (a *app) cancelBackground() bool {
	running := a.work.visible()
	if running != nil {
		a.work.cancel(running)
	}
	return running != nil
}

func (a *app) cancelWorkOf(owner places.Place) {
	for _, running := range a.work.tasks() {
		if running.owner == owner {
			a.work.cancel(running)
		}
	}
}
