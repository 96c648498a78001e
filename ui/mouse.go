package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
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

// click does what the text under the pointer stands for. Unlike a key, a click never waits for a job, because the
// job may put something else under the pointer. A question in the footer is answered only by typing.
func (a *app) click(x, y int) {
	lines := a.lines()
	if a.prompt != nil || y < 0 || y >= len(lines) {
		return
	}
	target := lines[y].TargetAt(x)
	inFooter := y == len(lines)-1
	switch {
	case target.Key == "ctrl+c":
		a.quitNow()
	case a.work.foreground != nil:
		if inFooter && target.Key == "esc" {
			a.cancelForeground()
		}
	case target.Select != nil:
		a.clickRow(target)
	case target.Key != "":
		if y < len(a.header()) { // the header belongs to the place below any overlays
			a.uncover()
		}
		a.act(target.Key)
	}
}

// clickRow selects a row, or opens it if it is selected already. A button in the row, such as a fold, works at once.
func (a *app) clickRow(target text.Target) {
	a.status = nil
	a.copying = false
	wasSelected := target.Select()
	a.fit() // the keys that work depend on the row
	switch {
	case target.Key != "":
		a.act(target.Key)
	case wasSelected:
		a.act("enter")
	}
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
