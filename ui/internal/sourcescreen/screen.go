package sourcescreen

import (
	"context"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Screen shows a card's text. It has no rows until it has been fitted to a width.
type Screen struct {
	layout
	cursor screen.Cursor
	width  int // for which the rows were made, or are being made
	opened int // the offset at which the cursor starts
}

// New returns the screen of a card, with its cursor on what another screen has in focus.
// Edited says that the card has fixes. New takes as long as the card is big, so it belongs in a job.
func New(card *model.Card, report *check.Report, edited bool, from screen.Focus) *Screen {
	d := newDocument(card, report, edited)
	return &Screen{layout: layout{document: d}, opened: d.offsetOfFocus(from)}
}

// Fit cuts the text into rows whenever the width changes, and scrolls the cursor into sight.
func (s *Screen) Fit(size screen.Size) screen.Request {
	const short = 100_000 // bytes, which take a small part of a frame
	if s.width == size.Width {
		s.cursor.Fit(size.RowRoom())
		return nil
	}
	s.width = size.Width
	d := s.document
	cut := func(ctx context.Context) layout { return layOut(ctx, d, size.Width) }
	take := func(next layout) screen.Request {
		if s.width == size.Width { // The terminal may have been resized again since.
			s.take(next, size.RowRoom())
		}
		return nil
	}
	if len(d.content) <= short { // A job would show an empty screen for one frame.
		return take(cut(context.Background()))
	}
	return screen.Compute("laying the text out", cut, take)
}

// take puts new rows on the screen, with the cursor on the same text as before, in the middle of the window.
func (s *Screen) take(next layout, height int) {
	offset := s.opened
	if len(s.rows) > 0 {
		offset, _ = s.bounds(s.cursor.At)
	}
	s.layout = next
	s.cursor = screen.Cursor{At: height / 2}
	s.cursor.Follow(next.rowAt(offset), len(next.rows))
	s.cursor.Fit(height)
}

// View draws the visible rows, and the findings of the cursor's line.
func (s *Screen) View(size screen.Size) []text.Line {
	title := text.Strong("Source")
	if s.caption != "" {
		title = text.Join(title, text.Muted(" · "+s.caption))
	}
	panes := screen.Panes{Top: text.Rule(title, size.Width), Beyond: s.cursor.Beyond()}
	from, to := s.cursor.Window()
	for index := from; index < to; index++ {
		line := s.draw(index, size.Width-1)
		panes.Rows = append(panes.Rows, s.cursor.Draw(index, line, size.Width))
	}
	if len(s.rows) > 0 {
		panes.Detail = s.detail(s.cursor.At)
	}
	return panes.Lines(size)
}

// Actions lists the keys that move.
func (s *Screen) Actions() []screen.Action {
	next := screen.Bind("]", "next finding", "next finding", func() screen.Request { return s.nextFinding(1) })
	previous := screen.Bind("[", "previous finding", "", func() screen.Request { return s.nextFinding(-1) })
	return append([]screen.Action{next, previous}, s.cursor.Actions()...)
}

func (s *Screen) nextFinding(direction int) screen.Request {
	l := s.layout
	hasFinding := func(index int) bool { return len(l.remarksIn(l.bounds(index))) > 0 }
	return s.cursor.Seek(direction, hasFinding, nil, screen.Say(text.Plain("no line has a finding")))
}

// Find moves to the row on which a match starts. The match may go on in the next rows, but not in a secret.
func (s *Screen) Find(query screen.Query, direction int) screen.Request {
	l := s.layout
	startsMatch := func(index int) bool {
		start, end := l.bounds(index)
		reach := min(end+len(query)-1, len(l.content))
		return query.In(l.content[start:reach])
	}
	return s.cursor.Find(query, direction, startsMatch)
}

// Focus describes the cursor's line, and the value of the card that begins on it.
func (s *Screen) Focus() screen.Focus {
	if len(s.rows) == 0 {
		return screen.Focus{}
	}
	l := s.layout
	index := s.cursor.At
	start, end := l.lineBounds(index)
	focus := screen.Focus{
		Path:   l.valueIn(start, end).Path(),
		Value:  func() string { return strings.TrimSpace(l.content[start:end]) },
		Detail: func(bool) []text.Line { return l.detail(index) },
	}
	if worst := worstOf(l.remarksIn(start, end)); worst != nil {
		focus.Topic = worst.Rule
	}
	if l.isInput {
		focus.Line = l.text.Position(start).Line
	}
	return focus
}
