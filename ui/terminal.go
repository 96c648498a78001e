package ui

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// copy asks the terminal to set the clipboard (OSC 52), which also works over SSH.
func (a *app) copy(key string) screen.Request {
	focus, content := a.top().Focus(), ""
	switch {
	case key == "p":
		content = focus.Path
	case key != "y":
		return nil
	case focus.Value != nil:
		content = focus.Value()
	}
	if content == "" {
		return screen.Say(text.Plain("nothing to copy here"))
	}
	a.run(func() tea.Msg {
		fmt.Fprint(a.terminal, ansi.SetSystemClipboard(text.SafeLines(content))) // it may well be pasted into a terminal
		return nil
	})
	return screen.Say(text.Join(text.Good("copied "), text.Plain(model.Shorten(content, 200))))
}

// applyMouse is also needed whenever the terminal has been lent out.
func (a *app) applyMouse() {
	if a.options.NoMouse {
		a.run(tea.DisableMouse)
	} else {
		a.run(tea.EnableMouseCellMotion)
	}
}

func (a *app) toggleMouse() screen.Request {
	a.options.NoMouse = !a.options.NoMouse
	a.applyMouse()
	if a.options.NoMouse {
		return screen.Say(text.Plain("mouse off: the terminal selects text again"))
	}
	return screen.Say(text.Plain("mouse on: the wheel scrolls"))
}

func (a *app) edit() screen.Request {
	d := a.desk
	if d.study.File == "" || d.study.Card.Wire != nil {
		return screen.Say(text.Plain("only a JSON file can be edited; s on Convert saves one"))
	}
	line := max(1, a.top().Focus().Line)
	if d.staged() {
		line = 1
	}
	file, err := filepath.Abs(d.study.File) // so that it cannot pass for a flag
	if err != nil {
		return screen.Fail("Cannot edit", err)
	}
	a.run(tea.ExecProcess(editorCommand(cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), "vi"), file, line), func(err error) tea.Msg {
		return continuation(func() screen.Request {
			a.applyMouse()
			if err != nil {
				return screen.Fail("The editor failed", &model.Error{Message: err.Error(), Hint: "set EDITOR to the command of your editor"})
			}
			return a.reload()
		})
	}))
	return nil
}

func editorCommand(editor, file string, line int) *exec.Cmd {
	words := strings.Fields(editor)
	switch place := fmt.Sprintf("%s:%d", file, line); strings.TrimSuffix(filepath.Base(words[0]), ".exe") {
	case "code", "codium", "cursor":
		words = append(words, "--goto", place)
	case "subl", "zed", "hx":
		words = append(words, place)
	case "notepad":
		words = append(words, file)
	default:
		words = append(words, fmt.Sprintf("+%d", line), file)
	}
	return exec.Command(words[0], words[1:]...)
}
