package ui

import (
	"cmp"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
)

// mouse handles the left button and the wheel.
func (a *app) mouse(event tea.MouseMsg) {
	if event.Button == tea.MouseButtonLeft && event.Action == tea.MouseActionPress {
		a.click(event.X, event.Y)
		return
	}
	a.wheel(event.Button)
}

// click does what the text under the pointer stands for. Unlike a key, a click never waits for a job, because the
// job may put something else under the pointer. While a prompt is open, only the prompt takes clicks.
func (a *app) click(x, y int) {
	lines := a.lines()
	if y < 0 || y >= len(lines) {
		return
	}
	target := lines[y].TargetAt(x)
	footer := len(lines) - 1
	switch {
	case a.work.foreground != nil:
		if y == footer && action.Back.Matches(target.Key) {
			a.cancelForeground()
		}
	case a.prompt != nil:
		inBox := y < footer && y >= footer-len(a.prompt.Draw(a.bodySize(a.header())))
		if inBox && target.Select != nil && target.Select() {
			a.press(tea.KeyMsg{Type: tea.KeyEnter})
		}
	default:
		// A click on the selected row opens it. A button in the row, such as a fold, works at once.
		a.status = nil
		if target.Select != nil && target.Select() {
			target.Key = cmp.Or(target.Key, action.Open.Name())
		}
		a.act(target.Key)
	}
}

var wheelKeys = map[tea.MouseButton]string{tea.MouseButtonWheelUp: "up", tea.MouseButtonWheelDown: "down"}

// wheel scrolls the table in sight, unless a job is about to change it.
func (a *app) wheel(button tea.MouseButton) {
	const rowsPerNotch = 3
	if a.work.foreground != nil || a.prompt != nil {
		return
	}
	for range rowsPerNotch {
		a.act(wheelKeys[button])
	}
}
