//go:build !unix

package ui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"
)

// These systems have no job control, and no shell that could guard the terminal.

func (*terminal) followSignals(context.Context, *tea.Program) {}

func (*app) suspend() {}

func guardTerminal() (dismiss func()) { return func() {} }
