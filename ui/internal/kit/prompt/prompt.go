// Package prompt is the one way in which the explorer asks something: for a choice, for a yes, or for a line of text.
package prompt

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/sahilm/fuzzy"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
)

// A Model is a prompt that is being answered.
type Model struct {
	action.Prompt
	input textinput.Model
	shown []action.Choice // those that the typed text leaves
	at    int             // the one under the cursor
}

// New opens a prompt.
func New(asked action.Prompt) *Model {
	m := &Model{Prompt: asked, input: textinput.New(), at: asked.Initial}
	m.input.KeyMap.Paste.SetEnabled(false) // It would run an outside program; the terminal's own paste works.
	m.input.Cursor.SetMode(cursor.CursorStatic)
	m.input.SetValue(asked.Text)
	m.input.Focus()
	m.filter()
	return m
}

// Press gives a key to the prompt, and reports whether that has closed it.
func (m *Model) Press(key tea.KeyMsg) (closed bool, request action.Request) {
	switch {
	case key.Type == tea.KeyEsc && m.Changed != nil:
		return true, m.Changed(m.Text)
	case key.Type == tea.KeyEsc:
		return true, nil
	case key.Type == tea.KeyEnter:
		return true, m.answer()
	case key.Type == tea.KeyDown:
		m.at = min(m.at+1, max(0, len(m.shown)-1))
	case key.Type == tea.KeyUp:
		m.at = max(m.at-1, 0)
	case m.ByLetter:
		return m.answerByLetter(strings.ToLower(key.String()))
	default:
		return false, m.edit(key)
	}
	return false, nil
}

func (m *Model) answer() action.Request {
	switch {
	case len(m.shown) > 0:
		return m.shown[m.at].Then
	case m.Typed != nil && m.typed() != "":
		return m.Typed(m.typed())
	}
	return nil
}

func (m *Model) answerByLetter(letter string) (closed bool, request action.Request) {
	i := slices.IndexFunc(m.Choices, func(c action.Choice) bool { return c.Label[:1] == letter })
	if i < 0 {
		return false, nil
	}
	return true, m.Choices[i].Then
}

func (m *Model) edit(key tea.KeyMsg) action.Request {
	if m.Secret && key.Paste { // The line break after a copied secret would become a space.
		key.Runes = []rune(strings.TrimRight(string(key.Runes), "\r\n"))
	}
	before := m.typed()
	m.input, _ = m.input.Update(key)
	if m.typed() == before {
		return nil
	}
	m.at = 0
	m.filter()
	if m.Changed == nil {
		return nil
	}
	return m.Changed(m.typed())
}

// typed returns the text without the spaces or quotes that pasting a path brings along. A secret keeps them.
func (m *Model) typed() string {
	if m.Secret {
		return m.input.Value()
	}
	return strings.Trim(m.input.Value(), ` '"`)
}

// filter keeps the choices that match the typed text, the best first. Text that is an answer itself leaves none.
func (m *Model) filter() {
	m.shown = nil
	switch {
	case m.typed() == "":
		m.shown = m.Choices
	case m.Typed == nil:
		labels := make([]string, len(m.Choices))
		for i, choice := range m.Choices {
			labels[i] = choice.Label
		}
		for _, match := range fuzzy.Find(m.typed(), labels) {
			m.shown = append(m.shown, m.Choices[match.Index])
		}
		// Whole words beat letters that are scattered over a label.
		slices.SortStableFunc(m.shown, func(a, b action.Choice) int { return m.holds(b) - m.holds(a) })
	}
}

// holds returns 1 if a choice's label has the typed text as it is, and otherwise 0.
func (m *Model) holds(choice action.Choice) int {
	return min(1, strings.Count(strings.ToLower(choice.Label), strings.ToLower(m.typed())))
}
