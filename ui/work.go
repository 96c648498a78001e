package ui

import (
	"context"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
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
	screen.Work
	owner     place // closing this place cancels the task
	stop      context.CancelFunc
	cancelled bool
}

// A turn is something that waits for the foreground job: a key, a request, or the result of a background job.
type turn struct {
	key  string // the key's name, if the turn is a key
	take func()
}

// jobDone is the message that brings a job's result back.
type jobDone struct {
	task   *task
	finish screen.Finish
}

var cancelled = screen.Say(text.Plain("cancelled"))

// turnFor returns a turn that makes a request, unless its place has been closed by then.
func (a *app) turnFor(owner place, request func() screen.Request) turn {
	return turn{take: func() {
		if a.isOpen(owner) {
			a.handle(owner, request())
		}
	}}
}

// begin starts a job as a Bubble Tea command.
func (a *app) begin(owner place, work screen.Work) {
	if !work.Background && a.work.foreground != nil { // only one job runs in the foreground
		a.handleInOrder(owner, screen.All{work})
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
		return jobDone{task: started, finish: work.Job(ctx)}
	})
}

// finish takes a job's result in.
func (a *app) finish(done jobDone) {
	ended := done.task
	inForeground := ended == a.work.foreground
	a.work.remove(ended)
	ended.stop()
	switch {
	case inForeground:
		a.handle(ended.owner, done.finish())
	case !ended.cancelled:
		a.work.waiting = append(a.work.waiting, a.turnFor(ended.owner, done.finish))
	case ended.Writes: // the file may have been written despite the cancellation, so the user must hear of it
		tell := func() { a.handle(a.top().owner(), done.finish()) }
		a.work.waiting = append(a.work.waiting, turn{take: tell})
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
	a.status = text.Line(cancelled)
}

// cancelBackground gives up the background job that the spinner stands for, and reports whether there was one.
func (a *app) cancelBackground() bool {
	running := a.work.visible()
	if running != nil {
		a.work.cancel(running)
	}
	return running != nil
}

func (a *app) cancelWorkOf(owner place) {
	for _, running := range a.work.tasks() {
		if running.owner == owner {
			a.work.cancel(running)
		}
	}
}
