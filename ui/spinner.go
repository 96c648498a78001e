package ui

import (
	"time"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// spinnerDelay is how long work may take before the footer shows it. The spinner then turns at the same pace.
const spinnerDelay = 100 * time.Millisecond

// spinnerState times one busy period: a stretch during which some job is always running.
type spinnerState struct {
	period int // counts the busy periods, so that a tick of an earlier one is ignored
	busy   bool
	ticks  int
	after  func(spinnerTick) tea.Cmd // delivers a tick after the delay
}

// A spinnerTick is the message that the delay has passed once more in a busy period.
type spinnerTick struct{ period int }

func tickAfter(tick spinnerTick) tea.Cmd {
	return tea.Tick(spinnerDelay, func(time.Time) tea.Msg { return tick })
}

// showing reports whether the work has lasted long enough for the user to notice it.
func (s *spinnerState) showing() bool { return s.ticks > 0 }

// timeSpinner starts or ends a busy period.
func (a *app) timeSpinner() {
	s := &a.work.spinner
	busy := a.work.foreground != nil || a.work.visible() != nil
	if busy == s.busy {
		return
	}
	s.busy = busy
	s.period++
	s.ticks = 0
	if busy {
		a.run(s.after(spinnerTick{period: s.period}))
	}
}

// tick turns the spinner. From the first tick on, esc and q no longer wait for the job.
func (a *app) tick(tick spinnerTick) {
	s := &a.work.spinner
	if tick.period != s.period {
		return
	}
	s.ticks++
	a.run(s.after(tick))
	a.answerUrgentKeys()
}

// progress returns the spinner and what it stands for, or nil if there is nothing to show.
func (w *workload) progress(width int) text.Line {
	running := w.visible()
	if running == nil || !w.spinner.showing() {
		return nil
	}
	doing := running.Doing
	if running.Progress != nil {
		doing += ": " + running.Progress()
	}
	frames := spinner.MiniDot.Frames
	line := text.Join(text.Accent(" "+frames[w.spinner.ticks%len(frames)]), text.Plain(" "+doing))
	return text.Spread(line, text.Hint("esc", "cancel"), width-1)
}
