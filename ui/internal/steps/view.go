package steps

import (
	"fmt"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

func (s *Screen) detail(whole bool) []text.Line {
	m := s.migration
	now := standing("Now ", m, s.done())
	switch edit := s.edit(); {
	case edit != nil:
		notes := s.page().notes
		if !whole {
			notes = notes[:min(len(notes), 12)]
		}
		return append([]text.Line{why(edit.Step), now}, notes...)
	case m.Refusal != nil:
		return []text.Line{text.Bad("This conversion cannot keep its promises, so it is refused. t and p choose another.")}
	case len(m.Edits) == 0:
		return []text.Line{text.Good("There is nothing to change: the card has this layout, and needs no repair."), now}
	case s.atResult():
		return []text.Line{now, text.Plain("s saves the result: as JSON, or as protobuf under a name that ends in .binpb.")}
	}
	return []text.Line{
		text.Plain("This is the whole change. → takes it in " + model.Count(len(m.Edits), "step") + "; Fields and Bytes follow."),
		standing("Before: ", m, 0), standing("After:  ", m, len(m.Edits)),
	}
}

func (s *Screen) title(width int) text.Line {
	m := s.migration
	speaks := text.Plain("as declared")
	switch stated := m.Options.Speaks; {
	case len(stated) == 1:
		speaks = text.Strong(string(stated[0]))
	case len(stated) > 1:
		speaks = text.Strong("1.0 and 0.3")
	case m.Assumed:
		speaks = text.Warn("(not stated)")
	}
	progress := text.Join(text.Plain(fmt.Sprintf(" step %d of %d ", s.done(), len(m.Edits))),
		text.Accent(strings.Repeat("●", s.done())), text.Muted(strings.Repeat("○", len(m.Edits)-s.done())+" ─"))
	settings := text.Join(text.Strong(m.Route()), text.Accent(" (t)"), text.Muted("  the server speaks "), speaks, text.Accent(" (p)"))
	if settings.Width()+progress.Width()+3 > width {
		progress = text.Plain(fmt.Sprintf(" %d/%d ", s.done(), len(m.Edits)))
	}
	return text.Join(text.Rule(settings, width-progress.Width()), progress)
}

func (s *Screen) stop(index int) text.Line {
	switch m := s.migration; {
	case index == 0:
		return text.Plain("    Overview")
	case index <= len(m.Edits):
		return text.Join(sign(m.Edits[index-1]), text.Muted(fmt.Sprintf("%2d ", index)), text.Plain(m.Edits[index-1].Step.Title))
	case m.Refusal != nil:
		return text.Bad("✗   Refused")
	}
	return text.Strong("    Result")
}

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	const listWidth = 27
	room := size.RowRoom()
	panes := screen.Panes{Top: s.title(size.Width), Detail: s.detail(false)}
	if size.Stacked() {
		panes.Rows, panes.Beyond = s.body(screen.Size{Width: size.Width, Height: room - 1})
		panes.Rows = append([]text.Line{s.list.Draw(s.list.At, s.stop(s.list.At), size.Width)}, panes.Rows...)
		return panes.Lines(size)
	}
	body, beyond := s.body(screen.Size{Width: size.Width - listWidth - 1, Height: room})
	from, to := s.list.Window(room)
	for i := range room {
		var left, right text.Line
		if from+i < to {
			left = s.list.Draw(from+i, s.stop(from+i), listWidth)
		}
		if i < len(body) {
			right = body[i]
		}
		panes.Rows = append(panes.Rows, text.Join(left.Fit(listWidth), text.Muted("│"), right))
	}
	panes.Beyond = beyond
	return panes.Lines(size)
}

func (s *Screen) body(size screen.Size) (lines []text.Line, beyond text.Line) {
	p := s.page()
	s.twoColumns = size.Width >= 90
	switch {
	case p.result != nil:
		return p.result.Body(size)
	case len(p.diff) == 0:
		return []text.Line{text.Muted(" No JSON changes here.")}, nil
	case !s.twoColumns:
		s.scroll.Count = len(p.diff)
		from, to := s.scroll.Window(size.Height)
		for _, line := range p.diff[from:to] {
			lines = append(lines, text.Join(text.Space(1), line.draw()).Clip(size.Width))
		}
		return lines, s.scroll.Beyond()
	}
	half := (size.Width - 3) / 2
	row := func(left, right text.Line) text.Line {
		return text.Join(text.Space(1), left.Fit(half), text.Muted("│ "), right.Clip(half))
	}
	lines, s.scroll.Count = []text.Line{row(text.Strong("before"), text.Strong("after"))}, len(p.beside)
	from, to := s.scroll.Window(size.Height - 1)
	for _, pair := range p.beside[from:to] {
		var sides [2]text.Line
		for side, i := range pair {
			if i >= 0 {
				sides[side] = p.diff[i].draw()
			}
		}
		lines = append(lines, row(sides[0], sides[1]))
	}
	for len(lines) < size.Height {
		lines = append(lines, row(nil, nil))
	}
	return lines, s.scroll.Beyond()
}
