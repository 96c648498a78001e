package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// start is the place before any card: a prompt, the examples, the tour and the practice deployments.
type start struct {
	input   *lineEditor
	choices []screen.Entry // one without Enter is a heading
	cursor  screen.Cursor
	failure error // why the last load failed, or nil
}

// reopen is the request to return to the card that esc has just closed.
type reopen struct {
	screen.Request
	card *openCard
}

func newStart() *start {
	s := &start{input: newLineEditor("")}
	s.clear()
	return s
}

// choice returns a row of the start screen.
func choice(name, about string, request screen.Request) screen.Entry {
	const nameWidth = 22
	line := text.Join(text.Strong(" "+name).Pad(nameWidth), text.Plain(about))
	return screen.Entry{Line: line, Enter: screen.Send(request)}
}

// clear forgets what was typed, the last failure, and the card that was closed last.
func (s *start) clear() {
	s.input.Reset()
	s.failure = nil
	s.choices = nil
	for _, example := range load.Examples() {
		s.choices = append(s.choices, choice(example.Source, example.About, screen.Open(example.Source)))
	}
	const aboutTour = "three short tracks: field numbers, migrating, debugging"
	s.choices = append(s.choices, choice("the tour", aboutTour, screen.Learn{}))
	s.choices = append(s.choices, screen.Entry{Line: text.Plain("or debug an agent that runs on this machine")})
	for _, agent := range load.PracticeDeployments() {
		s.choices = append(s.choices, choice(agent.Source, agent.About, screen.Open(agent.Source)))
	}
	s.cursor = screen.Cursor{Count: len(s.choices)}
}

// offer puts a card or a list that has just been closed under the cursor, so that one esc too many loses nothing.
func (s *start) offer(closed place) {
	var back screen.Entry
	switch closed := closed.(type) {
	case *openCard:
		var open screen.Request = reopen{card: closed}
		if closed.subject.Unsaved() { // the user has agreed to drop those fixes
			open = screen.Inspect{Card: closed.subject.WithoutUnsaved()}
		}
		back = choice("back to", closed.subject.Card.Name, open)
	case *cardList:
		back = choice("back to", closed.shown.Title(), showList{list: closed})
	default:
		return
	}
	s.clear()
	s.choices = slices.Insert(s.choices, 0, back)
	s.cursor.Count++
}

func (s *start) screen() screen.Screen { return s }

func (s *start) owner() place { return s }

func (*start) header(screen.Size) []text.Line {
	return []text.Line{text.Join(badge, text.Muted(" a terminal explorer for A2A Agent Cards"))}
}

func (s *start) actions() []screen.Action {
	return screen.Task("Type a path, a URL or a host").Group(s.Actions()...)
}

func (*start) serve(screen.Request) screen.Request { return nil }

func (s *start) fail(failure screen.Failure) screen.Request {
	s.failure = failure.Err
	return nil
}

func (s *start) back() (screen.Request, bool) {
	s.failure = nil
	s.input.Reset()
	return nil, true
}

// takes reports whether a key is for the prompt. Until something is typed, q and ? keep their meaning.
func (s *start) takes(key tea.KeyMsg) bool {
	switch key.String() {
	case "enter", "esc", "up", "down", startLoginKey:
		return false
	case "q", "?":
		return s.input.Value() != ""
	}
	return true
}

// step moves the cursor by one choice. A heading is never the first row or the last.
func (s *start) step(direction int) {
	s.cursor.To(s.cursor.At + direction)
	if s.choices[s.cursor.At].Enter == nil {
		s.cursor.To(s.cursor.At + direction)
	}
}

// Actions lists the keys that are not typed into the prompt.
func (s *start) Actions() []screen.Action {
	move := func(direction int) func() screen.Request { return screen.Local(func() { s.step(direction) }) }
	return append(s.loginActions(),
		screen.Bind("enter", "open what is typed, or else the chosen example", "open", s.open),
		screen.Bind("down", "down, up", "choose", move(1)).Labelled("↓ ↑"),
		screen.Bind("up", "", "", move(-1)),
	)
}

func (s *start) open() screen.Request {
	typed := s.input.typed()
	if typed != "" {
		return screen.Open(screen.ExpandHome(typed))
	}
	return s.choices[s.cursor.At].Enter()
}

func (*start) Focus() screen.Focus { return screen.Focus{} }

func (*start) Find(query screen.Query, _ int) screen.Request { return query.NotFound() }

func (s *start) Fit(size screen.Size) screen.Request {
	s.cursor.Fit(size.Height - len(s.aboveChoices(size)))
	return nil
}

func (s *start) View(size screen.Size) []text.Line {
	lines := s.aboveChoices(size)
	from, to := s.cursor.Window()
	for i := from; i < to; i++ {
		switch {
		case s.choices[i].Enter == nil:
			lines = append(lines, text.Rule(s.choices[i].Line, size.Width))
		case s.input.Value() == "":
			lines = append(lines, s.cursor.Draw(i, s.choices[i].Line, size.Width))
		default: // enter will open what is typed, so no choice is selected
			lines = append(lines, text.Muted(" "+s.choices[i].Line.String()))
		}
	}
	return lines
}

// aboveChoices draws the introduction, the prompt and any failure.
func (s *start) aboveChoices(size screen.Size) []text.Line {
	reused := func(number string) text.Line { return text.In(theme.Reused, "≠"+number+" ") }
	intro := text.Join(
		text.Plain(" From A2A 0.3 to 1.0 the Agent Card's fields were renamed and moved, and numbers "),
		reused("3"), text.Space(1), reused("13"), text.Space(1), reused("14"),
		text.Plain(" changed meaning. See what each version makes of a card."),
	)
	const widestIntro = 100
	lines := intro.Wrap(min(size.Width, widestIntro) - 1)
	label := text.Accent(" A file, URL or host: ")
	lines = append(lines, text.Join(label, s.input.draw(size.Width-label.Width())))
	spare := size.Height - len(lines) - 1 - len(s.choices) // the 1 is the rule
	lines = spaced(lines, spare)
	if s.failure != nil {
		failure := text.Indent(1, text.Error(s.failure)...)
		lines = append(lines, text.Wrap(failure, size.Width-1)...)
		lines = append(lines, nil)
	}
	return append(lines, text.Rule(text.Plain("or open one of these"), size.Width))
}

// spaced adds as many blank lines as there is room for: above the last line, below it, and above the first.
func spaced(lines []text.Line, room int) []text.Line {
	if room >= 1 {
		lines = slices.Insert(lines, len(lines)-1, nil)
	}
	if room >= 2 {
		lines = append(lines, nil)
	}
	if room >= 3 {
		lines = slices.Insert(lines, 0, nil)
	}
	return lines
}
