package ui

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

// split undoes the merging of fast typing: "jjj" is three keys, and the letters "up" are not the arrow.
func split(key tea.KeyMsg) (keys []tea.KeyMsg) {
	if key.Type != tea.KeyRunes || key.Paste || len(key.Runes) < 2 {
		return []tea.KeyMsg{key}
	}
	for i, r := range key.Runes {
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: key.Alt && i == 0})
	}
	return keys
}

var wordKeys = []string{"alt+b", "alt+f", "alt+d", "alt+left", "alt+right", "alt+backspace", "alt+delete"}

func (a *app) press(key tea.KeyMsg) {
	typing := a.prompt != nil || a.desk == nil
	if key.Alt && (!typing || !slices.Contains(wordKeys, key.String())) { // esc and a quick next key arrive as one
		a.press(tea.KeyMsg{Type: tea.KeyEsc})
		key.Alt = false
	}
	name, copying := strings.Replace(key.String(), " ", "space", 1), a.copying
	a.status, a.copying = nil, false
	switch {
	case name == "ctrl+c":
		a.run(tea.Quit)
	case name == "ctrl+z":
		a.run(tea.Suspend)
	case name == "esc" && a.loading != nil:
		a.cancelLoad()
		a.status = text.Plain("cancelled")
	case a.prompt != nil:
		done, request := a.prompt.press(key)
		if done {
			a.prompt = nil
			a.handle(request)
		}
	case a.top() == screen.Screen(a.start) && a.start.takes(key, a.loading != nil):
		a.start.input.press(key)
	case copying:
		a.handle(a.copy(name))
	default:
		if action, bound := screen.Lookup(a.actions(), name); bound {
			a.handle(action.Do())
		}
	}
	if a.desk != nil {
		a.desk.refresh()
	}
}

func (a *app) wheel(button tea.MouseButton) {
	const rowsPerNotch = 3
	key := map[tea.MouseButton]string{tea.MouseButtonWheelUp: "up", tea.MouseButtonWheelDown: "down"}[button]
	if action, bound := screen.Lookup(a.top().Actions(), key); bound {
		for range rowsPerNotch {
			action.Do()
		}
	}
}

// An entry is a line being typed.
type entry struct{ textinput.Model }

func newEntry(initial string) *entry {
	input := textinput.New()
	input.KeyMap.Paste.SetEnabled(false) // it would run an outside program; the terminal's own paste works
	input.Cursor.SetMode(cursor.CursorStatic)
	input.SetValue(initial)
	input.Focus()
	return &entry{input}
}

func (e *entry) press(key tea.KeyMsg) { e.Model, _ = e.Update(key) }

// typed returns the text without the spaces or quotes that pasting a path brings along.
func (e *entry) typed() string { return strings.Trim(e.Value(), ` '"`) }

// draw keeps the cursor in sight.
func (e *entry) draw(width int) text.Line {
	runes := []rune(e.Value())
	at := min(e.Position(), len(runes))
	before := runes[max(0, at-max(0, width)):at]
	for len(before) > 0 && text.Plain(string(before)).Width() >= width {
		before = before[1:]
	}
	return text.Join(text.Plain(string(before)), text.In(theme.Accent, "▏"), text.Plain(string(runes[at:]))).Clip(width)
}

// A prompt is a question in the footer: for a line of text, or for a yes.
type prompt struct {
	ask     screen.Ask
	entry   *entry
	confirm *screen.Confirm
}

func newPrompt(ask screen.Ask) *prompt { return &prompt{ask: ask, entry: newEntry(ask.Initial)} }

func (p *prompt) press(key tea.KeyMsg) (done bool, request screen.Request) {
	switch {
	case p.confirm != nil && slices.Contains([]string{"y", "Y"}, key.String()):
		return true, p.confirm.Then()
	case p.confirm != nil && p.confirm.Otherwise != nil && key.Type != tea.KeyEsc:
		return true, p.confirm.Otherwise()
	case p.confirm != nil:
		return true, screen.Say(text.Plain("left as it was"))
	case key.Type == tea.KeyEsc, key.Type == tea.KeyEnter && p.entry.typed() == "":
		return true, nil
	case key.Type == tea.KeyEnter:
		return true, p.ask.Then(p.entry.typed())
	}
	p.entry.press(key)
	return false, nil
}

func (p *prompt) draw(width int) text.Line {
	if p.confirm != nil {
		return text.Join(text.Warn(" "+p.confirm.Question).Clip(width-6), text.Accent(" y/N"))
	}
	label := text.Accent(" " + p.ask.Label + ": ").Clip(width * 2 / 3)
	return text.Join(label, p.entry.draw(width-label.Width()))
}
