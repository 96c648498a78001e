package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// mouse handles the left button and the wheel.
func (a *app) mouse(event tea.MouseMsg) {
	if event.Button == tea.MouseButtonLeft && event.Action == tea.MouseActionPress {
		a.click(event.X, event.Y)
		return
	}
	a.wheel(event.Button)
}

// click does what the text under the pointer stands for. Unlike a key, a click never waits for a job,
// because the job may put something else under the pointer. A question is answered only by typing.
func (a *app) click(x, y int) {
	lines := a.lines()
	if a.work.foreground != nil || a.prompt != nil || y < 0 || y >= len(lines) {
		return
	}
	target := lines[y].TargetAt(x)
	if target.Select == nil && target.Key == "" {
		return
	}
	a.status = nil
	a.copying = false
	key := target.Key
	if target.Select != nil {
		wasSelected := target.Select()
		if wasSelected && key == "" {
			key = "enter"
		}
		a.fit() // the keys that work depend on the row
	}
	a.act(key)
}

var wheelKeys = map[tea.MouseButton]string{tea.MouseButtonWheelUp: "up", tea.MouseButtonWheelDown: "down"}

// wheel scrolls the top screen, unless a job is about to change it.
func (a *app) wheel(button tea.MouseButton) {
	const rowsPerNotch = 3
	action, bound := screen.Lookup(a.top().screen().Actions(), wheelKeys[button])
	if !bound || a.work.foreground != nil {
		return
	}
	for range rowsPerNotch {
		a.handle(a.top().owner(), action.Do())
	}
}
