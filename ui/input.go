package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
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
