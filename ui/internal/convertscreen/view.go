package convertscreen

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

const (
	listWidth      = 28
	twoColumnWidth = 90 // the narrowest body that shows before and after side by side
)

// bodySize returns the room that the list of steps leaves for the page.
func bodySize(size screen.Size) screen.Size {
	if size.Stacked() {
		return screen.Size{Width: size.Width, Height: size.RowRoom() - 1}
	}
	return screen.Size{Width: size.Width - listWidth - 1, Height: size.RowRoom()}
}

// Fit turns to any step that was clicked, lays the page out, and scrolls the page's step into sight.
func (s *Screen) Fit(size screen.Size) screen.Request {
	if s.recipe != nil {
		return s.recipe.FitBody(screen.Size{Width: size.Width, Height: size.RowRoom()})
	}
	if clicked := s.list.At; clicked != s.at { // A click moves only the list's cursor.
		s.list.To(s.at)
		turning := s.turn(clicked - s.at)
		return screen.All{turning, s.fitPage(size)}
	}
	return s.fitPage(size)
}

func (s *Screen) fitPage(size screen.Size) screen.Request {
	s.list.Fit(size.RowRoom())
	body := bodySize(size)
	if s.result != nil {
		return s.result.FitBody(body)
	}
	left, right := s.page().columnWidths(body.Width)
	changesFit := s.page().widest[removed] <= left && s.page().widest[added] <= right
	s.twoColumns = body.Width >= twoColumnWidth && changesFit
	if s.twoColumns {
		s.scroll.Count = len(s.page().beside)
		s.scroll.Fit(body.Height - 1) // The columns have titles.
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
	if notes := s.notesBelowDiff(size, len(body)); notes != nil {
		body = append(body, notes...)
		panes.Detail = s.page().detailWithoutNotes
	}
	if size.Stacked() {
		panes.Rows = append([]text.Line{s.list.Draw(s.at, s.labels[s.at], size.Width)}, body...)
		return panes.Lines(size)
	}
	from, to := s.list.Window()
	for i := range size.RowRoom() {
		var left, right text.Line
		if from+i < to {
			left = s.list.Draw(from+i, s.labels[from+i].Pad(listWidth-1), listWidth)
		}
		if i < len(body) {
			right = body[i]
		}
		panes.Rows = append(panes.Rows, text.Join(left.Fit(listWidth), text.Muted("│"), right))
	}
	return panes.Lines(size)
}

// notesBelowDiff returns a step's notes for the empty room below a short diff, if they fit there and the detail pane
// is too small for them. Otherwise it returns nil.
func (s *Screen) notesBelowDiff(size screen.Size, diffHeight int) []text.Line {
	p := s.page()
	body := bodySize(size)
	spare := body.Height - diffHeight - 1 // A blank line sets the notes apart.
	if len(p.notes) == 0 || len(p.notes) > spare {
		return nil
	}
	if detail := text.Wrap(p.detail, size.Width-screen.Margins); len(detail) <= size.DetailRoom() {
		return nil
	}
	notes := text.Wrap(p.notes, body.Width-screen.Margins)
	if len(notes) > spare {
		return nil
	}
	return append([]text.Line{nil}, text.Indent(1, notes...)...)
}

// detail returns the page's explanation. On the overview, what the conversion takes from a probe comes first.
func (s *Screen) detail() []text.Line {
	if s.at > 0 || s.seen == "" || len(s.migration.Options.Probed) == 0 {
		return s.page().detail
	}
	probed := text.Join(text.Accent("probed: "), text.Plain(s.seen))
	return append([]text.Line{probed}, s.page().detail...)
}

// title shows the settings, and the progress in the longest form that fits beside them.
func (s *Screen) title(width int) text.Line {
	done := s.done()
	total := len(s.migration.Edits)
	target := setting(text.Strong(s.migration.Route()), "t")
	speaks := setting(text.Join(text.Muted("the server speaks "), s.speaks()), "p")
	settings := text.Join(target, text.Space(2), speaks)
	settings = text.Join(settings, s.only10(width-settings.Width()))
	progress := text.Join(
		text.Plain(fmt.Sprintf(" step %d of %d ", done, total)),
		text.Accent(strings.Repeat("●", done)),
		text.Muted(strings.Repeat("○", total-done)+" ─"),
	)
	if settings.Width()+progress.Width()+3 > width {
		progress = text.Join(text.Plain(fmt.Sprintf(" step %d of %d ", done, total)), text.Muted("─"))
	}
	if settings.Width()+progress.Width()+3 > width {
		progress = text.Plain(fmt.Sprintf(" %d/%d ", done, total))
	}
	return text.Join(text.Rule(settings, width-progress.Width()), progress)
}

// setting shows a choice with the key that opens its menu. A click on it presses that key.
func setting(choice text.Line, key string) text.Line {
	return text.Join(choice, text.Accent(" ("+key+")")).Presses(key)
}

// only10 names what is for 1.0 only or, in too little room, counts it.
func (s *Screen) only10(room int) text.Line {
	const forProgress = 12
	names := s.migration.Options.Only10
	if len(names) == 0 {
		return nil
	}
	show := func(value string) text.Line {
		return setting(text.Join(text.Muted("  1.0 only: "), text.Strong(value)), "O")
	}
	if named := show(strings.Join(names, ", ")); named.Width() <= room-forProgress {
		return named
	}
	return show(strconv.Itoa(len(names)))
}

// speaks says what the conversion takes the server to speak.
func (s *Screen) speaks() text.Line {
	stated := s.migration.Options.Speaks
	switch {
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

// body draws the visible part of the page's diff or summary, and says how many lines lie beyond it.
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

// columnWidths shares a body's width between the columns "before" and "after". They get half each, unless the changed
// lines of one column need more. Neither gets less than a third.
func (p *page) columnWidths(width int) (left, right int) {
	const margins = 3 // a space, and the bar with another space
	room := width - margins
	left = min(room/2, room-p.widest[added])
	left = max(left, p.widest[removed], room/3)
	left = min(left, room-room/3)
	return left, room - left
}

// diffInTwoColumns draws the card before the step on the left, and after the step on the right.
func (s *Screen) diffInTwoColumns(size screen.Size) []text.Line {
	p := s.page()
	leftWidth, rightWidth := p.columnWidths(size.Width)
	row := func(left, right text.Line) text.Line {
		return text.Join(text.Space(1), left.Fit(leftWidth), text.Muted("│ "), right.Clip(rightWidth))
	}
	lines := []text.Line{row(text.Strong("before"), text.Strong("after"))}
	from, to := s.scroll.Window()
	for _, pair := range p.beside[from:to] {
		var sides [2]text.Line
		for side, index := range pair {
			if index != none {
				sides[side] = p.diff[index].draw()
			}
		}
		lines = append(lines, row(sides[0], sides[1]))
	}
	return lines
}
