package prompt

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Draw returns the prompt in a box that is no taller than it has to be. It changes nothing.
func (m *Model) Draw(size table.Size) []text.Line {
	const borders, margins, leastChoices = 2, 4, 3
	width := size.Width - margins
	title := text.Strong(m.Question)
	above := m.Detail
	if title.Width() > width-borders { // A question is never cut: its end may name a host.
		above = slices.Concat([]text.Line{title}, above)
		title = nil
	}
	var input []text.Line
	if !m.ByLetter {
		input = []text.Line{text.Join(text.Space(1), m.drawInput(width))}
	}
	room := size.Height - borders - len(input)
	above = text.Wrap(above[:min(len(above), max(0, room))], width)
	above = above[:min(len(above), max(0, room-min(len(m.Choices), leastChoices)))]
	choices := m.drawChoices(width, room-len(above))
	return table.Box(title, slices.Concat(text.Indent(1, above...), choices, input), size.Width)
}

// Hints names the keys that work in the prompt.
func (m *Model) Hints() []text.Line {
	cancel := text.Hint("esc", "cancel")
	if m.ByLetter {
		return []text.Line{text.Hint("y", "yes"), text.Hint("n", "no"), cancel}
	}
	return []text.Line{text.Hint("enter", "go on"), cancel}
}

// drawInput returns the typed line with its cursor. It cuts off as much of the start as keeps the cursor in sight.
func (m *Model) drawInput(width int) text.Line {
	caret := text.Accent("▏")
	runes := []rune(m.input.Value())
	switch {
	case m.Secret:
		runes = slices.Repeat([]rune{'•'}, len(runes))
	case len(runes) > 0:
	case m.Typed == nil:
		return text.Join(caret, text.Muted("type to filter"))
	case m.Choices != nil:
		return text.Join(caret, text.Muted("type an answer, or choose one"))
	}
	at := min(m.input.Position(), len(runes))
	before := text.Plain(string(runes[:at])).ClipStart(width - 1)
	return text.Join(before, caret, text.Plain(string(runes[at:])))
}

// drawChoices draws as many of the choices as fit a number of lines, with the cursor's among them.
func (m *Model) drawChoices(width, room int) (lines []text.Line) {
	labelWidth := 0
	for _, choice := range m.Choices {
		labelWidth = max(labelWidth, text.Plain(choice.Label).Width()+2)
	}
	first := 0
	for i, choice := range m.shown {
		label := text.Plain(choice.Label).Pad(min(labelWidth, width*2/3))
		margin := text.Space(1)
		if i == m.at {
			margin = text.Strong(">")
		}
		for _, line := range text.Hang(label, choice.About, width) {
			line = text.Join(margin, line)
			if i == m.at {
				line = line.Fit(width + 2).Selected()
				first = max(0, len(lines)+1-room)
			}
			lines = append(lines, line.Selects(func() bool { return m.choose(i) }))
			margin = text.Space(1)
		}
	}
	return lines[min(first, len(lines)):min(first+max(0, room), len(lines))]
}

// choose moves the cursor to a choice, and reports whether it was there already.
func (m *Model) choose(index int) bool {
	was := m.at == index
	m.at = index
	return was
}
