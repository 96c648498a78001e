package convertscreen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

const (
	listWidth      = 27
	twoColumnWidth = 90 // the narrowest body that shows before and after side by side
)

// bodySize returns the room that the list of steps leaves for the page.
func bodySize(size screen.Size) screen.Size {
	if size.Stacked() {
		return screen.Size{Width: size.Width, Height: size.RowRoom() - 1}
	}
	return screen.Size{Width: size.Width - listWidth - 1, Height: size.RowRoom()}
}

// Fit lays the page out, and scrolls its step into sight.
func (s *Screen) Fit(size screen.Size) screen.Request {
	if s.recipe != nil {
		return s.recipe.FitBody(screen.Size{Width: size.Width, Height: size.RowRoom()})
	}
	s.list.Fit(size.RowRoom())
	body := bodySize(size)
	if s.result != nil {
		return s.result.FitBody(body)
	}
	s.twoColumns = body.Width >= twoColumnWidth
	if s.twoColumns {
		s.scroll.Count = len(s.page().beside)
		s.scroll.Fit(body.Height - 1) // the columns have titles
	} else {
		s.scroll.Count = len(s.page().diff)
		s.scroll.Fit(body.Height)
	}
	return nil
}

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	if s.recipe != nil {
		return s.recipe.view(size)
	}
	body, beyond := s.body(bodySize(size))
	panes := screen.Panes{Top: s.title(size.Width), Detail: s.detail(), Beyond: beyond}
	if size.Stacked() {
		panes.Rows = append([]text.Line{s.list.Draw(s.at, s.labels[s.at], size.Width)}, body...)
		return panes.Lines(size)
	}
	from, to := s.list.Window()
	for i := range size.RowRoom() {
		var left, right text.Line
		if from+i < to {
			left = s.list.Draw(from+i, s.labels[from+i], listWidth)
		}
		if i < len(body) {
			right = body[i]
		}
		panes.Rows = append(panes.Rows, text.Join(left.Fit(listWidth), text.Muted("│"), right))
	}
	return panes.Lines(size)
}

// detail returns the page's explanation. On the overview, what the conversion takes from a probe comes first.
func (s *Screen) detail() []text.Line {
	if s.at > 0 || s.seen == "" || len(s.migration.Options.Probed) == 0 {
		return s.page().detail
	}
	probed := text.Join(text.Accent("probed: "), text.Plain(s.seen))
	return append([]text.Line{probed}, s.page().detail...)
}

func (s *Screen) title(width int) text.Line {
	done := s.done()
	total := len(s.migration.Edits)
	settings := text.Join(
		text.Strong(s.migration.Route()), text.Accent(" (t)"),
		text.Muted("  the server speaks "), s.speaks(), text.Accent(" (p)"),
	)
	settings = text.Join(settings, s.only10(width-settings.Width()))
	progress := text.Join(
		text.Plain(fmt.Sprintf(" step %d of %d ", done, total)),
		text.Accent(strings.Repeat("●", done)),
		text.Muted(strings.Repeat("○", total-done)+" ─"),
	)
	if settings.Width()+progress.Width()+3 > width {
		progress = text.Plain(fmt.Sprintf(" %d/%d ", done, total))
	}
	return text.Join(text.Rule(settings, width-progress.Width()), progress)
}

// only10 names what is for 1.0 only or, in too little room, counts it.
func (s *Screen) only10(room int) text.Line {
	const forProgress = 12
	names := s.migration.Options.Only10
	if len(names) == 0 {
		return nil
	}
	setting := func(value string) text.Line {
		return text.Join(text.Muted("  1.0 only: "), text.Strong(value), text.Accent(" (O)"))
	}
	if named := setting(strings.Join(names, ", ")); named.Width() <= room-forProgress {
		return named
	}
	return setting(strconv.Itoa(len(names)))
}

func (s *Screen) speaks() text.Line {
	switch stated := s.migration.Options.Speaks; {
	case len(s.migration.Options.Probed) > 0:
		return text.Strong("as probed")
	case len(stated) == 1:
		return text.Strong(string(stated[0]))
	case len(stated) > 1:
		return text.Strong("1.0 and 0.3")
	case s.migration.Assumed:
		return text.Warn("(not stated)")
	}
	return text.Plain("as declared")
}

func (s *Screen) body(size screen.Size) (lines []text.Line, beyond text.Line) {
	switch {
	case s.result != nil:
		return s.result.Body()
	case len(s.page().diff) == 0:
		return []text.Line{text.Muted(" No JSON changes here.")}, nil
	case s.twoColumns:
		return s.diffInTwoColumns(size), s.scroll.Beyond()
	}
	from, to := s.scroll.Window()
	for _, line := range s.page().diff[from:to] {
		lines = append(lines, text.Join(text.Space(1), line.draw()).Clip(size.Width))
	}
	return lines, s.scroll.Beyond()
}

func (s *Screen) diffInTwoColumns(size screen.Size) []text.Line {
	half := (size.Width - 3) / 2
	row := func(left, right text.Line) text.Line {
		return text.Join(text.Space(1), left.Fit(half), text.Muted("│ "), right.Clip(half))
	}
	p := s.page()
	lines := []text.Line{row(text.Strong("before"), text.Strong("after"))}
	from, to := s.scroll.Window()
	for _, pair := range p.beside[from:to] {
		var sides [2]text.Line
		for side, index := range pair {
			if index >= 0 {
				sides[side] = p.diff[index].draw()
			}
		}
		lines = append(lines, row(sides[0], sides[1]))
	}
	for len(lines) < size.Height {
		lines = append(lines, row(nil, nil))
	}
	return lines
}
