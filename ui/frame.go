package ui

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// View paints the frame, and changes nothing.
func (a *app) View() string {
	frame := make([]byte, 0, 2*a.size.Width*a.size.Height)
	for i, line := range a.lines() {
		if i > 0 {
			frame = append(frame, '\n')
		}
		frame = line.Clip(a.size.Width).Paint(frame, a.theme)
	}
	return string(frame)
}

// lines returns exactly as many lines as the terminal has, because Bubble Tea drops the top of a taller frame.
func (a *app) lines() []text.Line {
	header := a.header()
	body := a.body(a.bodySize(header))
	lines := make([]text.Line, a.size.Height)
	copy(lines, slices.Concat(header, body))
	lines[len(lines)-1] = a.footer()
	return lines
}

// header returns the top place's header, cut to half of the terminal.
func (a *app) header() []text.Line {
	header := a.top().header(a.size)
	return header[:min(len(header), headerRoom(a.size))]
}

// headerRoom returns how many lines a header may take. The footer always keeps its line.
func headerRoom(size screen.Size) int { return min(size.Height-1, max(1, size.Height/2)) }

// bodySize returns the room between a header and the footer.
func (a *app) bodySize(header []text.Line) screen.Size {
	return screen.Size{Width: a.size.Width, Height: a.size.Height - len(header) - 1}
}

func (a *app) body(size screen.Size) []text.Line {
	if a.atStart() && a.work.foreground != nil { // the start screen would only flash by
		return nil
	}
	return a.top().screen().View(size)
}

// footer returns the most urgent of these: a question, the spinner, a message, and the hints.
func (a *app) footer() text.Line {
	progress := a.work.progress()
	switch {
	case a.prompt != nil:
		return a.prompt.draw(a.size.Width)
	case progress != nil && (a.work.foreground != nil || a.status == nil):
		return text.Spread(progress, hint("esc", "cancel"), a.size.Width)
	case a.status != nil:
		return text.Join(text.Space(1), a.status)
	}
	return a.hints()
}

// hints draws the screen's legend, and as many of the keys that have a hint as there is room for.
func (a *app) hints() text.Line {
	legend, actions := a.footerContent()
	last := a.lastHints()
	room := a.size.Width - legend.Width()
	var hints text.Line
	for _, action := range actions {
		if action.Hint == "" {
			continue
		}
		more := hint(action.Keys[0], action.Hint)
		if hints.Width()+more.Width()+last.Width() > room {
			break
		}
		hints = text.Join(hints, more)
	}
	return text.Join(legend, text.Join(hints, last).Right(room))
}

// footerContent returns the screen's legend, if it has one, and the actions to draw hints for.
// In the tour only the tour's own keys have hints, so that the way on is plain.
func (a *app) footerContent() (legend text.Line, actions []screen.Action) {
	if touring, ok := a.top().(*lesson); ok {
		return nil, touring.tour.Actions()
	}
	marked, hasLegend := a.top().screen().(screen.Marked)
	if hasLegend && !a.size.Stacked() {
		legend = text.Join(text.Space(1), marked.Legend())
	}
	return legend, a.actions()
}

// lastHints are the hints that are never left out.
func (a *app) lastHints() text.Line {
	switch {
	case a.covered():
		return hint("q", "quit")
	case a.atStart() && a.start.input.Value() != "":
		return text.Join(hint("esc", "clear"), hint("ctrl+c", "quit"))
	}
	return text.Join(hint("?", "help"), hint("q", "quit"))
}

// hint returns a key with its meaning, after the gap that sets it apart from what comes before.
func hint(key, meaning string) text.Line {
	return text.Join(text.Space(2), text.Hint(key, meaning))
}

// say returns the request that puts a plain message in the footer.
func say(message string) screen.Request { return screen.Say(text.Plain(message)) }
