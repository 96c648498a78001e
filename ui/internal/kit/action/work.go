package action

import "context"

// A Job is work that could take longer than a frame. It runs on a goroutine of its own, so it must read only
// values that never change, and must leave every change of a screen to the request that it returns.
type Job func(ctx context.Context) Request

// Work asks the explorer to run a job. Keys that are pressed meanwhile wait their turn,
// except those that cancel or quit.
type Work struct {
	Doing string // stands beside the spinner, as in "converting"; without it the user neither sees nor cancels the job
	Job   Job
	// Progress, if set, follows Doing. It is called while the job runs.
	Progress func() string
	// Background lets the keys go on working. It is for jobs that wait for a server.
	Background bool
	// Prompts says that the job may end in a prompt, so that a q which is typed meanwhile is text.
	Prompts bool
	// Writes marks a job that changes a file. Its result is carried out even after a cancellation, so that the
	// user learns what really happened, and the program does not exit in the middle of it.
	Writes    bool
	Cancelled func() // may be nil
}

// Slow returns the work of running a job in the foreground.
func Slow(doing string, job Job) Work { return Work{Doing: doing, Job: job} }

// A Stream is background work that has a result again and again, such as watching a file.
// A place has one stream at a time: a new one ends the last.
type Stream struct {
	Doing     string
	Progress  func() string // may be nil
	Run       func(ctx context.Context, send func(Request))
	Cancelled func() // may be nil
}

// Asking is [Slow] for a job that may end in a prompt.
func Asking(doing string, job Job) Work { return Work{Doing: doing, Job: job, Prompts: true} }
