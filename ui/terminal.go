package ui

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync/atomic"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
)

// A terminal is what the explorer knows of the terminal beyond its frames.
type terminal struct {
	output io.Writer
	lent   atomic.Bool // the terminal is in its usual state, for an editor or for the shell
	// suspended is set from a stop that the explorer chose until the SIGCONT that ends it.
	suspended atomic.Bool
}

func newTerminal() *terminal { return &terminal{output: os.Stdout} }

// clipping returns the work of asking the terminal to set the clipboard (OSC 52), which also works over SSH.
func (t *terminal) clipping(clip action.Clip) action.Work {
	return action.Slow("copying", func(context.Context) action.Request {
		fmt.Fprint(t.output, ansi.SetSystemClipboard(clip.Text))
		return action.Say(text.Join(text.Good("Copied "), text.Plain(clip.What)))
	})
}

// A loan is a time during which Bubble Tea gives the terminal back. It is a [tea.ExecCommand].
type loan struct {
	terminal *terminal
	command  *exec.Cmd // receives the terminal's streams
	run      func() error
}

func (l *loan) SetStdin(r io.Reader)  { l.command.Stdin = r }
func (l *loan) SetStdout(w io.Writer) { l.command.Stdout = w }
func (l *loan) SetStderr(w io.Writer) { l.command.Stderr = w }

func (l *loan) Run() error {
	l.terminal.lent.Store(true)
	defer l.terminal.lent.Store(false)
	return l.run()
}

// lendTerminal runs another program on the terminal.
func (a *app) lendTerminal(owner places.Place, request action.Run) {
	lent := &loan{terminal: a.terminal, command: request.Command, run: request.Command.Run}
	returned := func(err error) tea.Msg {
		return continuation(func(a *app) {
			a.applyMouse()
			a.work.waiting = append(a.work.waiting, a.turnFor(owner, request.Then(err)))
		})
	}
	a.run(tea.Exec(lent, returned))
}

// withoutTerminal restores the terminal, calls a function, and takes the terminal over again.
func (a *app) withoutTerminal(run func() error) {
	lent := &loan{terminal: a.terminal, command: new(exec.Cmd), run: run}
	a.run(tea.Exec(lent, func(error) tea.Msg { return continuation((*app).applyMouse) }))
}

// applyMouse tells the terminal whether to report the mouse. A terminal that has been lent out has forgotten that.
func (a *app) applyMouse() {
	if a.noMouse {
		a.run(tea.DisableMouse)
	} else {
		a.run(tea.EnableMouseCellMotion)
	}
}

func (a *app) toggleMouse() action.Request {
	a.noMouse = !a.noMouse
	a.applyMouse()
	if a.noMouse {
		return action.Tell("The mouse is off, so the terminal selects text again.")
	}
	return action.Tell("The mouse is on: click a tab, a row or a key.")
}
