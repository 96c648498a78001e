package screen

import "context"

// A Job is work that could take longer than a frame. It runs on a goroutine of its own, so it must read only
// values that never change, and must leave every change of a screen to the [Finish] that it returns.
type Job func(ctx context.Context) Finish

// A Finish takes a job's result into a screen. It runs on the explorer's goroutine, unless the job was cancelled.
type Finish func() Request

// Work asks the explorer to run a job. Keys that are pressed meanwhile wait their turn,
// except those that cancel or quit.
type Work struct {
	Doing string // stands beside the spinner, as in "converting"; without it the user neither sees nor cancels the job
	Job   Job
	// Background lets the keys go on working. It is for jobs that wait for a server, or for the user's editor.
	Background bool
	// Writes marks a job that changes a file. Its Finish runs even after a cancellation, so that the
	// user learns what really happened, and the program does not exit in the middle of it.
	Writes bool
	// Cancelled, if set, runs in place of the job's Finish.
	Cancelled func()
}

// Compute returns the work of calculating one value and then using it.
func Compute[T any](doing string, calculate func(context.Context) T, use func(T) Request) Work {
	job := func(ctx context.Context) Finish {
		value := calculate(ctx)
		return func() Request { return use(value) }
	}
	return Work{Doing: doing, Job: job}
}

// Unchanged is the job of a screen that is up to date already.
func Unchanged(context.Context) Finish { return Send(nil) }
