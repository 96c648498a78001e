package ui

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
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
	lines := make([]text.Line, a.size.Height)
	footer := len(lines) - 1
	if a.atStart() && a.work.foreground != nil && a.prompt == nil { // The start screen would only flash by.
		lines[footer] = a.work.progress(a.size.Width)
		return lines
	}
	header := a.header()
	size := a.bodySize(header)
	copy(lines, slices.Concat(header, a.view().Draw(size)))
	if a.prompt != nil {
		box := a.prompt.Draw(size)
		copy(lines[max(0, footer-len(box)):], box)
	}
	lines[footer] = a.footer()
	return lines
}

// header returns the top place's header, cut to half of the terminal. A page leaves only its title.
func (a *app) header() []text.Line {
	header := a.top().Header(a.size.Width)
	if a.page != nil {
		return header[:1]
	}
	return header[:min(len(header), a.size.Height/2)]
}

// bodySize returns the room between a header and the footer.
func (a *app) bodySize(header []text.Line) table.Size {
	return table.Size{Width: a.size.Width, Height: a.size.Height - len(header) - 1}
}

// footer returns the most urgent of these: the spinner, a message, and the keys.
func (a *app) footer() text.Line {
	progress := a.work.progress(a.size.Width)
	switch {
	case progress != nil && (a.work.foreground != nil || a.status == nil):
		return progress
	case a.status != nil:
		return text.Join(text.Space(1), a.status)
	case a.prompt != nil:
		return spaced(a.prompt.Hints()...)
	}
	return a.hints()
}

// hints draws as many of the keys that have a hint as there is room for, and then those that are never left out.
func (a *app) hints() text.Line {
	last := []text.Line{text.Hint(":", "more"), text.Hint("?", "help"), text.Hint("q", "quit")}
	hints := []text.Line{text.Join(text.Accent("↑↓"), text.Muted(" move"))}
	var taken []*action.Key
	for _, offered := range a.actions() {
		if offered.Key == nil || slices.Contains(taken, offered.Key) {
			continue
		}
		taken = append(taken, offered.Key)
		if offered.Hint == "" {
			continue
		}
		hint := text.Hint(offered.Key.Name(), offered.Hint)
		if spaced(slices.Concat(hints, last, []text.Line{hint})...).Width() <= a.size.Width {
			hints = append(hints, hint)
		}
	}
	return spaced(slices.Concat(hints, last)...)
}

func spaced(hints ...text.Line) text.Line {
	return text.Join(text.Space(1), text.JoinWith(text.Space(2), hints...))
}
