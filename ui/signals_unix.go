//go:build unix

package ui

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	tea "github.com/charmbracelet/bubbletea"
)

// followSignals answers the signals that would leave the terminal in raw mode, until the context ends.
// Bubble Tea's own handler knows only two, starts late, and on SIGINT closes its reader in the middle of a read.
func (t *terminal) followSignals(ctx context.Context, program *tea.Program) {
	signals := make(chan os.Signal, 4)
	signal.Notify(signals,
		syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGTSTP, syscall.SIGCONT)
	go func() {
		defer signal.Stop(signals)
		for {
			select {
			case <-ctx.Done():
				return
			case received := <-signals:
				t.answer(received, program)
			}
		}
	}()
}

// answer handles one signal. It sends to the program from a new goroutine, since sending blocks while the terminal is
// lent out.
func (t *terminal) answer(received os.Signal, program *tea.Program) {
	lent := t.lent.Load()
	switch {
	case received == syscall.SIGTSTP && lent:
		_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP) // a process may always signal itself
	case received == syscall.SIGTSTP:
		go program.Send(continuation((*app).suspend))
	case received == syscall.SIGCONT:
		expected := t.suspended.Swap(false)
		if !lent && !expected { // something else stopped the process, with a SIGSTOP
			go program.Send(continuation((*app).retakeTerminal))
		}
	case received == syscall.SIGHUP, received == syscall.SIGTERM, !lent: // The keyboard's are for any editor.
		go program.Quit()
	}
}

// suspend gives the terminal back to the shell, and stops the whole job until the shell continues it.
func (a *app) suspend() {
	a.withoutTerminal(func() error {
		continued := make(chan os.Signal, 1)
		signal.Notify(continued, syscall.SIGCONT)
		defer signal.Stop(continued)
		a.terminal.suspended.Store(true)
		if err := syscall.Kill(0, syscall.SIGTSTP); err != nil {
			return err
		}
		<-continued
		return nil
	})
}

// retakeTerminal sets the terminal up again after a SIGSTOP, during which the shell has had it.
func (a *app) retakeTerminal() { a.withoutTerminal(func() error { return nil }) }
