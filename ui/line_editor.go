package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A lineEditor holds a line that is being typed.
type lineEditor struct {
	textinput.Model
	hidden bool // the text is a secret, and is drawn as dots
}

func newLineEditor(initial string) *lineEditor {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // it would run an outside program; the terminal's own paste works
	input.Cursor.SetMode(cursor.CursorStatic)
	input.SetValue(initial)
	input.Focus()
	return &lineEditor{Model: input}
}

func (e *lineEditor) press(key tea.KeyMsg) {
	if e.hidden && key.Paste { // the line break after a copied secret would become a space
		key.Runes = []rune(strings.TrimRight(string(key.Runes), "\r\n"))
	}
	e.Model, _ = e.Update(key)
}

// typed returns the text without the spaces or quotes that pasting a path brings along. A secret keeps them.
func (e *lineEditor) typed() string {
	if e.hidden {
		return e.Value()
	}
	return strings.Trim(e.Value(), ` '"`)
}

// draw returns the line with its cursor. It cuts off as much of the start as keeps the cursor in sight.
func (e *lineEditor) draw(width int) text.Line {
	runes := []rune(e.Value())
	if e.hidden {
		runes = slices.Repeat([]rune{'•'}, len(runes))
	}
	at := min(e.Position(), len(runes))
	before := runes[max(0, at-max(0, width)):at]
	for len(before) > 0 && text.Plain(string(before)).Width() >= width {
		before = before[1:]
	}
	after := runes[at:]
	return text.Join(text.Plain(string(before)), text.Accent("▏"), text.Plain(string(after))).Clip(width)
}
