//go:build !unix

package ui

import (
	"context"
	"os"
	"os/signal"

	tea "github.com/charmbracelet/bubbletea"
)

// These systems have no job control, and no shell that could guard the terminal.

// followSignals leaves ctrl+c to any editor. The explorer itself gets it as a key.
func (*terminal) followSignals(context.Context, *tea.Program) { signal.Ignore(os.Interrupt) }

func (*app) suspend() {}

func guardTerminal() (dismiss func()) { return func() {} }
