// Package ui is the explorer: a Bubble Tea program with a screen for each view of a card.
//
// The root model keeps a stack of places (place.go), of which an open card (card.go) has the screens that
// tabs.go lists. A screen draws itself, and returns a request for anything more. Whatever grows with the
// card is a job (work.go), which runs as a command and can be cancelled, so Update never waits.
package ui

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/tour"
)

// Options say what the explorer opens with. The zero value gives the start screen.
type Options struct {
	Sources []string // one card, an old one and a new one to compare, or any number of cards and folders to list
	Load    load.Options
	Pair    schema.Pair
	Keys    []signature.Key
	Tour    bool   // open the tour, on its menu of tracks unless Track or Lesson is set
	Track   string // open the tour on the track of this name, as cardscope learn takes it
	Lesson  int    // open the tour on this lesson, from 1; it wins over Track
	Theme   string
	Watch   bool
	NoMouse bool
}

func (o Options) tourStart() tour.Start { return tour.Start{Track: o.Track, Lesson: o.Lesson} }

// Run takes over the terminal until the user quits.
func Run(ctx context.Context, options Options) error {
	if err := options.tourStart().Check(); err != nil {
		return err
	}
	options.Load.Network.AddCredentials(options.Sources...)
	colours, err := theme.New(cmp.Or(options.Theme, theme.Names()[0]), lipgloss.NewRenderer(os.Stdout))
	if err != nil {
		return err
	}
	// Keys come from the terminal even when a card is piped in, so that has to be read first.
	if stdin := options.Load.Stdin; stdin != nil && slices.ContainsFunc(options.Sources, fleet.IsStdin) {
		data, err := io.ReadAll(io.LimitReader(stdin, model.MaxInput+1))
		if err != nil {
			return err
		}
		options.Load.Stdin = bytes.NewReader(data)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	settings := []tea.ProgramOption{tea.WithAltScreen(), tea.WithContext(ctx), tea.WithFPS(120)}
	if !options.NoMouse {
		settings = append(settings, tea.WithMouseCellMotion())
	}
	explorer := newApp(ctx, options, colours)
	program := tea.NewProgram(explorer, settings...)
	explorer.terminal.followSignals(ctx, program)
	dismissGuard := guardTerminal()
	_, err = program.Run()
	dismissGuard()
	cancel()
	explorer.work.waitForWrites()
	if errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return err
}
