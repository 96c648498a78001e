// Package ui is the explorer's root model.
//
// Start with app.go. It keeps a stack of places (stack.go). A key (input.go) or a click (mouse.go) runs one of the top
// place's actions (actions.go), which makes a request for the root model to carry out. Whatever grows with the card
// is a job (work.go), which runs as a command and can be cancelled, so Update never waits. frame.go puts the header,
// the table, any prompt and the footer together.
package ui

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"slices"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/tour"
)

// Options say what the explorer opens with. The zero value gives the start screen.
type Options struct {
	Sources []string        // one card, an old and a new one to compare, or cards and folders to list
	Load    load.Options    // how the sources are loaded
	Exclude []string        // globs for what a folder leaves out
	Pair    schema.Pair     // the two definitions to show; a side that is nil gets the usual one
	Keys    []signature.Key // the keys that verify the cards' signatures
	Tour    bool            // open the tour, on its menu of tracks unless Track or Lesson is set
	Track   string          // open the tour on this track, named as in cardscope learn
	Lesson  int             // open the tour on this lesson, from 1; it wins over Track
	Theme   string          // auto, dark, light or none; the default is auto
	Watch   bool            // load the sources again whenever they change
	NoMouse bool            // leave the mouse to the terminal, so that it selects text
}

func (o Options) tourStart() tour.Start { return tour.Start{Track: o.Track, Lesson: o.Lesson} }

func (o Options) session() *places.Session {
	for side, usual := range schema.DefaultPair() {
		o.Pair[side] = cmp.Or(o.Pair[side], usual)
	}
	return &places.Session{
		Sources: o.Sources, Exclude: o.Exclude, Load: o.Load, Pair: o.Pair, Keys: o.Keys, Watch: o.Watch,
	}
}

// Run takes over the terminal until the user quits.
func Run(ctx context.Context, options Options) error {
	if err := options.tourStart().Check(); err != nil {
		return err
	}
	options.Load.Network.AddCredentials(options.Sources...)
	themeName := cmp.Or(options.Theme, theme.Names()[0])
	colours, err := theme.New(themeName, lipgloss.NewRenderer(os.Stdout))
	if err != nil {
		return err
	}
	if err := bufferStdin(&options); err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	settings := []tea.ProgramOption{
		tea.WithAltScreen(), tea.WithContext(ctx), tea.WithFPS(120), tea.WithoutSignalHandler(),
	}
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
	return err
}

// bufferStdin reads a card that is piped in, before Bubble Tea starts to read keys from the terminal.
func bufferStdin(options *Options) error {
	stdin := options.Load.Stdin
	if stdin == nil || !slices.ContainsFunc(options.Sources, load.IsStream) {
		return nil
	}
	// One byte beyond the limit is enough for the loader to refuse the input.
	data, err := io.ReadAll(io.LimitReader(stdin, model.MaxInput+1))
	if err != nil {
		return err
	}
	options.Load.Stdin = bytes.NewReader(data)
	return nil
}
