package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/prompt"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/card"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/start"
	"github.com/a2a-cardscope/cardscope/ui/internal/places/tour"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// app is the root model. It keeps the stack of places, hands the keys to the top one, and carries out requests.
type app struct {
	ctx      context.Context
	session  *places.Session
	theme    *theme.Theme
	terminal *terminal
	size     table.Size

	start  *start.Start
	tour   *tour.Tour
	places []places.Place // the start screen comes first, and is never closed
	page   *page          // covers the top place, or is nil
	prompt *prompt.Model  // covers the lower part of the screen, or is nil
	status text.Line      // a message that stands in the footer until the next key
	work   workload

	first       action.Request // what the program opens with
	interrupted bool           // the latest key was ctrl+c
	noMouse     bool

	commands []tea.Cmd // for Bubble Tea, once this message is handled
}

// A page is text over a place.
type page struct {
	view    *table.View
	actions []action.Action
}

func newApp(ctx context.Context, options Options, colours *theme.Theme) *app {
	session := options.session()
	a := &app{
		ctx:      ctx,
		session:  session,
		theme:    colours,
		terminal: newTerminal(),
		size:     table.Size{Width: 80, Height: 24}, // A terminal may never report its size.
		start:    start.New(session),
		tour:     tour.New(session, options.tourStart()),
		work:     newWorkload(),
		noMouse:  options.NoMouse,
	}
	a.places = []places.Place{a.start}
	a.first = action.Call(a.start.OpenFirst)
	if options.Tour || options.tourStart() != (tour.Start{}) {
		a.first = places.Learn{}
	}
	return a
}

// Init opens the tour or the sources that the options name. Without either, the start screen stays.
func (a *app) Init() tea.Cmd {
	a.handle(a.start, a.first)
	return a.settle()
}

// Update handles one message, and returns the commands that handling it has started.
func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch m := message.(type) {
	case tea.WindowSizeMsg:
		if m.Width > 0 && m.Height > 0 {
			a.size = table.Size{Width: m.Width, Height: m.Height}
		}
	case tea.KeyMsg:
		for _, key := range split(m) {
			a.receive(key)
		}
	case tea.MouseMsg:
		a.mouse(m)
	case jobDone:
		a.finish(m)
	case spinnerTick:
		a.tick(m)
	case continuation:
		m(a)
	}
	return a, a.settle()
}

// A continuation is a message that does something on the explorer's goroutine.
type continuation func(*app)

// settle takes the turns that are waiting until one of them starts a job, and leaves the screen ready to be drawn.
func (a *app) settle() tea.Cmd {
	a.fit()
	for a.work.foreground == nil && len(a.work.waiting) > 0 {
		next := a.work.waiting[0]
		a.work.waiting = a.work.waiting[1:]
		next.take()
		a.fit()
	}
	a.timeSpinner()
	commands := a.commands
	a.commands = nil
	return tea.Batch(commands...)
}

// fit tells the table in sight how much room it has.
func (a *app) fit() { a.handle(a.top(), a.view().Fit(a.bodySize(a.header()))) }

// view returns the table in sight.
func (a *app) view() *table.View {
	if a.page != nil {
		return a.page.view
	}
	return a.top().View()
}

// run hands a command to Bubble Tea.
func (a *app) run(command tea.Cmd) { a.commands = append(a.commands, command) }

// handle carries out a request on behalf of a place. Many requests lead to another, so it calls itself. A request that
// only one kind of place understands goes to that place.
func (a *app) handle(owner places.Place, request action.Request) {
	switch r := request.(type) {
	case nil:
	case action.Call:
		a.handle(owner, r())
	case action.All:
		a.handleInOrder(owner, r)
	case action.Work:
		a.begin(owner, r)
	case action.Stream:
		a.follow(owner, r)
	case action.Say:
		a.status = text.Line(r)
	case action.Read:
		a.begin(owner, a.reading(r))
	case action.Close:
		a.page = nil
	case action.Prompt:
		a.ask(r)
	case action.Clip:
		a.begin(owner, a.terminal.clipping(r))
	case action.Run:
		a.lendTerminal(owner, r)
	case places.Enter:
		a.enter(r)
	case places.Discard:
		a.handle(owner, a.guard(r))
	case places.Ask:
		a.handle(owner, a.start.Ask("", owner))
	case places.Learn:
		a.handle(owner, a.tour.Resume())
	case screens.Inspect:
		a.handle(owner, card.Open(a.session, r, owner))
	default:
		a.handle(owner, owner.Serve(request))
	}
}

// handleInOrder puts requests at the front of the queue, so that each waits for any job that the one before it starts.
func (a *app) handleInOrder(owner places.Place, requests []action.Request) {
	turns := make([]turn, 0, len(requests)+len(a.work.waiting))
	for _, request := range requests {
		turns = append(turns, a.turnFor(owner, request))
	}
	a.work.waiting = append(turns, a.work.waiting...)
}

// reading returns the work of laying a page out, and then opening it.
func (a *app) reading(read action.Read) action.Work {
	return action.Slow("laying the page out", func(ctx context.Context) action.Request {
		view := table.View{}.Showing(ctx, table.Page(read.Title, read.Lines), "")
		return action.Change(func() { a.page = &page{view: view, actions: read.Actions} })
	})
}

func (a *app) ask(question action.Prompt) {
	if question.Grave {
		a.dropWaitingKeys()
	}
	a.prompt = prompt.New(question)
}
