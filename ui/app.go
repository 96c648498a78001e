package ui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/tour"
)

// app is the root model. It keeps the stack of places, hands the keys to the top one, and carries out requests.
type app struct {
	ctx      context.Context
	loader   *loader
	theme    *theme.Theme
	terminal *terminal
	size     screen.Size

	start  *start
	places []place // the start screen comes first, and is never closed
	work   workload

	prompt      *prompt      // the question in the footer, or nil
	status      text.Line    // a message that stands in the footer until the next key
	query       screen.Query // what n and N find
	copying     bool         // y was pressed, and the next key says what to copy
	lastKey     string       // the latest key, if it had an action
	interrupted bool         // the latest key was ctrl+c
	noMouse     bool

	tour     *tour.Tour // nil until the tour starts
	tourCard *openCard  // the card of the tour's latest scene

	commands []tea.Cmd // for Bubble Tea, once this message is handled
}

func newApp(ctx context.Context, options Options, colours *theme.Theme) *app {
	start := newStart()
	return &app{
		ctx:      ctx,
		loader:   newLoader(ctx, options),
		theme:    colours,
		terminal: newTerminal(),
		size:     screen.Size{Width: 80, Height: 24}, // a terminal may never report its size
		start:    start,
		places:   []place{start},
		work:     newWorkload(),
		noMouse:  options.NoMouse,
	}
}

// Init opens the tour or the sources that the options name. Without either, the start screen stays.
func (a *app) Init() tea.Cmd {
	options := a.loader.options
	start := options.tourStart()
	if options.Tour || start != (tour.Start{}) {
		a.tour = tour.New(a, start)
		a.handle(a.start, screen.Learn{})
	} else if len(options.Sources) > 0 {
		a.handle(a.start, a.loader.openFirst())
	}
	return a.settle()
}

// Update handles one message, and returns the commands that handling it has started.
func (a *app) Update(message tea.Msg) (tea.Model, tea.Cmd) {
	switch m := message.(type) {
	case tea.WindowSizeMsg:
		if m.Width > 0 && m.Height > 0 {
			a.size = screen.Size{Width: m.Width, Height: m.Height}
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

// fit tells the top screen how much room it has.
func (a *app) fit() {
	top := a.top()
	size := a.bodySize(a.header())
	a.handle(top.owner(), top.screen().Fit(size))
}

// run hands a command to Bubble Tea.
func (a *app) run(command tea.Cmd) { a.commands = append(a.commands, command) }

// handle carries out a request on behalf of a place. Many requests lead to another, so it calls itself. A request that
// only one kind of place understands goes to that place.
func (a *app) handle(owner place, request screen.Request) {
	switch r := request.(type) {
	case nil:
	case screen.Say:
		a.status = text.Line(r)
	case screen.Read:
		a.cover(screen.NewPage(r.Title, r.Lines), r.Choices...)
	case screen.Choose:
		a.cover(a.menu(r))
	case screen.Failure:
		a.handle(owner, a.top().fail(r))
	case screen.Ask:
		a.prompt = newPrompt(owner, r)
	case screen.Confirm:
		a.prompt = &prompt{owner: owner, confirm: &r}
	case screen.Consent:
		a.dropWaitingKeys()
		a.prompt = newConsent(owner, r)
	case screen.Work:
		a.begin(owner, r)
	case screen.All:
		a.handleInOrder(owner, r)
	case screen.Copy:
		a.handle(owner, a.copyExactly(r))
	case screen.Run:
		a.lendTerminal(owner, r)
	case screen.Open:
		a.handle(owner, a.loader.open(string(r)))
	case screen.Inspect:
		a.handle(owner, a.inspect(r))
	case screen.Learn:
		a.handle(owner, a.learn())
	case discard:
		a.handle(owner, a.guard(r))
	case showSource:
		a.coverWithSource(r)
	case showList:
		a.handle(owner, a.showList(r.list))
	case reopen:
		a.enter(r.card)
	default:
		a.handle(owner, owner.serve(request))
	}
}

// handleInOrder puts requests at the front of the queue, so that each waits for any job that the one before it starts.
func (a *app) handleInOrder(owner place, requests []screen.Request) {
	turns := make([]turn, 0, len(requests)+len(a.work.waiting))
	for _, request := range requests {
		turns = append(turns, a.turnFor(owner, screen.Send(request)))
	}
	a.work.waiting = append(turns, a.work.waiting...)
}
