package ui

import (
	"context"
	"fmt"

	"github.com/charmbracelet/x/ansi"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// askWhatToCopy makes the next key choose between the value and the path.
func (a *app) askWhatToCopy() screen.Request {
	a.copying = true
	return screen.Say(text.Join(text.Plain("copy"), hint("y", "the value"), hint("p", "the path")))
}

// copy copies the focused row's value after y, or its path after p. It asks the terminal to set the clipboard (OSC
// 52), which also works over SSH.
func (a *app) copy(key string) screen.Request {
	if key != "y" && key != "p" {
		return nil
	}
	focus := a.top().screen().Focus()
	output := a.terminal.output
	job := func(ctx context.Context) screen.Finish {
		content := ""
		if key == "p" {
			content = focus.Path
		} else if focus.Value != nil {
			content = focus.Value()
		}
		if content == "" || ctx.Err() != nil {
			return screen.Send(say("nothing to copy here"))
		}
		content = text.SafeLines(content) // it may well be pasted into a terminal
		fmt.Fprint(output, ansi.SetSystemClipboard(content))
		const longestEcho = 200
		return screen.Send(sayCopied(phrase.Shorten(content, longestEcho)))
	}
	return screen.Work{Doing: "copying", Job: job}
}

// copyExactly copies the program's own text, which needs no masking or escaping.
func (a *app) copyExactly(request screen.Copy) screen.Request {
	output := a.terminal.output
	job := func(context.Context) screen.Finish {
		fmt.Fprint(output, ansi.SetSystemClipboard(request.Text))
		return screen.Send(sayCopied(request.What))
	}
	return screen.Work{Doing: "copying", Job: job}
}

func sayCopied(what string) screen.Request {
	return screen.Say(text.Join(text.Good("copied "), text.Plain(what)))
}
