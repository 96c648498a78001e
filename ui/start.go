package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// start is the screen before any card: a prompt, the examples and the tour.
type start struct {
	input   *entry
	choices []screen.Entry
	cursor  screen.Cursor
	failure error // of the last load
}

func newStart() *start {
	s := &start{input: newEntry("")}
	add := func(name, about string, request screen.Request) {
		s.choices = append(s.choices, screen.Entry{Line: text.Join(text.Strong(" "+name).Pad(21), text.Plain(about)), Enter: screen.Send(request)})
	}
	for _, example := range load.Examples() {
		add(example.Source, example.About, screen.Open(example.Source))
	}
	add("the tour", "learn the migration in ten minutes", screen.Learn{})
	s.cursor.Count = len(s.choices)
	return s
}

// takes reports whether a key is for the prompt. Until something is typed, q and ? keep their meaning.
func (s *start) takes(key tea.KeyMsg, busy bool) bool {
	name := key.String()
	return !busy && !slices.Contains([]string{"enter", "esc", "up", "down"}, name) && (s.input.Value() != "" || name != "q" && name != "?")
}

func (s *start) Actions() []screen.Action {
	move := func(rows int) func() screen.Request { return screen.Local(func() { s.cursor.To(s.cursor.At + rows) }) }
	return []screen.Action{
		screen.Bind("enter", "open what is typed, or else the chosen example", "open", func() screen.Request {
			if typed := s.input.typed(); typed != "" {
				return screen.Open(screen.ExpandHome(typed))
			}
			return s.choices[s.cursor.At].Enter()
		}),
		screen.Bind("down", "next example", "choose", move(1)),
		screen.Bind("up", "previous example", "", move(-1)),
	}
}

func (*start) Focus() screen.Focus { return screen.Focus{} }

func (*start) Find(screen.Query, int) bool { return false }

func (s *start) View(size screen.Size) []text.Line {
	reused := func(number string) text.Line { return text.In(theme.Reused, "≠"+number+" ") }
	intro := text.Join(text.Plain(" From A2A 0.3 to 1.0 the Agent Card's fields were renamed and moved, and numbers "),
		reused("3"), text.Space(1), reused("13"), text.Space(1), reused("14"), text.Plain(" changed meaning. See what each version makes of a card."))
	lines := slices.Concat([]text.Line{nil}, intro.Wrap(min(size.Width, 100)-1), []text.Line{nil})
	label := text.Accent(" A file, URL or host: ")
	lines = append(lines, text.Join(label, s.input.draw(size.Width-label.Width())), nil)
	if s.failure != nil {
		for _, line := range text.Error(s.failure) {
			lines = append(lines, text.Join(text.Space(1), line).Wrap(size.Width-1)...)
		}
		lines = append(lines, nil)
	}
	lines = append(lines, text.Rule(text.Plain("or open one of these"), size.Width))
	from, to := s.cursor.Window(size.Height - len(lines))
	for i := from; i < to; i++ {
		if s.input.Value() == "" {
			lines = append(lines, s.cursor.Draw(i, s.choices[i].Line, size.Width))
		} else {
			lines = append(lines, text.Muted(" "+s.choices[i].Line.String()))
		}
	}
	return lines
}
