package ui

import (
	"cmp"
	"context"
	"io"
	"os"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/tour"
)

// app is the root model. It owns what is on top of the screens, and carries out their requests.
type app struct {
	ctx      context.Context
	options  Options
	theme    *theme.Theme
	terminal io.Writer // for what is no part of a frame
	size     screen.Size

	start    *start
	desk     *desk // nil on the start screen
	overlays []screen.Screen
	prompt   *prompt
	status   text.Line
	query    screen.Query
	copying  bool // y was pressed

	sources
	spinner spinner.Model

	tour       *tour.Tour
	touring    bool
	lastOpened *desk // by the user, to come back to after the tour

	commands []tea.Cmd // for Bubble Tea, once this message is handled
}

// A continuation is the part of some background work that has to run on the UI's goroutine.
type continuation func() screen.Request

func newApp(ctx context.Context, options Options, colours *theme.Theme) *app {
	for side, usual := range schema.DefaultPair() {
		options.Pair[side] = cmp.Or(options.Pair[side], usual)
	}
	return &app{
		ctx: ctx, options: options, theme: colours, terminal: os.Stdout, start: newStart(), spinner: spinner.New(spinner.WithSpinner(spinner.MiniDot)),
		size: screen.Size{Width: 80, Height: 24}, // a terminal may never report one
	}
}

func (a *app) Init() tea.Cmd {
	if a.options.Lesson > 0 {
		a.tour = tour.New(a, a.options.Lesson-1)
		a.handle(screen.Learn{})
	} else if len(a.options.Sources) > 0 {
		a.handle(a.openFirst())
	}
	return a.takeCommands()
}

func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch m := message.(type) {
	case tea.WindowSizeMsg:
		if m.Width > 0 && m.Height > 0 {
			a.size = screen.Size{Width: m.Width, Height: m.Height}
		}
	case tea.KeyMsg:
		for _, key := range split(m) {
			a.press(key)
		}
	case tea.MouseMsg:
		a.wheel(m.Button)
	case spinner.TickMsg:
		if a.loading != nil {
			var tick tea.Cmd
			a.spinner, tick = a.spinner.Update(m)
			a.run(tick)
		}
	case tea.ResumeMsg:
		a.applyMouse()
	case continuation:
		a.handle(m())
	}
	if a.desk != nil {
		a.desk.refresh()
	}
	return a, a.takeCommands()
}

func (a *app) run(command tea.Cmd) { a.commands = append(a.commands, command) }

func (a *app) takeCommands() tea.Cmd {
	commands := a.commands
	a.commands = nil
	return tea.Batch(commands...)
}

// top returns the screen that has the keys.
func (a *app) top() screen.Screen {
	switch {
	case len(a.overlays) > 0:
		return a.overlays[len(a.overlays)-1]
	case a.desk == nil:
		return a.start
	}
	return a.desk.screen()
}

func (a *app) handle(request screen.Request) {
	switch r := request.(type) {
	case screen.Say:
		a.status = text.Line(r)
	case screen.Read:
		a.overlays = append(a.overlays, screen.NewPage(r.Title, r.Lines))
	case screen.Choose:
		a.overlays = append(a.overlays, a.menu(r))
	case screen.Ask:
		a.prompt = newPrompt(r)
	case screen.Confirm:
		a.prompt = &prompt{confirm: &r}
	case screen.Await:
		a.run(func() tea.Msg { return continuation(r(a.ctx)) })
	case screen.Load:
		a.load(r)
	case screen.Open:
		a.handle(a.open(string(r)))
	case screen.Inspect:
		a.inspect(r.Card)
	case screen.Compare:
		a.compare(r.Old, r.New)
	case screen.ShowField:
		a.desk.showField(string(r))
	case screen.ShowStep:
		a.handle(a.desk.showStep(r))
	case screen.Learn:
		a.handle(a.learn())
	}
}

// menu returns a sheet that closes when one of its entries is chosen.
func (a *app) menu(choose screen.Choose) screen.Screen {
	sheet := &screen.Sheet{Title: text.Strong(choose.Title), EnterHint: "choose"}
	for i, entry := range choose.Entries {
		choose.Entries[i].Enter = func() screen.Request {
			a.overlays = a.overlays[:len(a.overlays)-1]
			return entry.Enter()
		}
	}
	sheet.Set(choose.Entries)
	sheet.Select(choose.Initial)
	return sheet
}
