package bytesscreen

import (
	"context"
	"fmt"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Screen is the Bytes screen. Its zero value is ready for [Screen.Show].
type Screen struct {
	encoding
	cursor   screen.Cursor
	followed string // the path of the row on another screen that the cursor was last moved to
}

// Show opens on the first byte at which a side gives up, or follows the row that the user comes from.
// For a later version of the card, it keeps the cursor's row.
func (s *Screen) Show(subject screen.Subject, target screen.Target) screen.Job {
	old := s.encoding
	row := s.cursor.At
	// The cursor follows each row once, so that going to another screen and back does not lose its place.
	follows := target.Path == "" && target.From.Byte != nil && target.From.Path != s.followed
	return func(ctx context.Context) screen.Finish {
		next := old
		if card := subject.Staged(); card != old.card {
			next = encode(card, card.Writer())
		}
		offset, fails := next.failure()
		if fails && old.card == nil {
			row = next.rowAt(offset)
		}
		switch {
		case target.Path != "":
			next = next.asWritten()
			row = next.rowOf(ctx, target.Path)
		case follows:
			if offset, known := target.From.Byte(); known {
				next = next.asWritten()
				row = next.rowAt(offset)
			}
		}
		return screen.Local(func() {
			s.take(next, row)
			if follows {
				s.followed = target.From.Path
			}
		})
	}
}

// take puts an encoding on the screen, with the cursor on a row.
func (s *Screen) take(next encoding, row int) {
	s.encoding = next
	s.cursor.Count = next.rowCount()
	s.cursor.To(row)
}

// Setting shows which definition encoded a JSON card.
func (s *Screen) Setting() text.Line {
	if s.card.Card.Wire != nil {
		return nil
	}
	writers := [2]string{s.card.Pair[0].Name, s.card.Pair[1].Name}
	return screen.Choice("written by", writers, s.writer, "w")
}

// Legend explains the marks.
func (*Screen) Legend() text.Line { return legend() }

// Actions lists the screen's keys.
func (s *Screen) Actions() []screen.Action {
	showField := func() screen.Request { return screen.ShowField(s.Focus().Path) }
	return append([]screen.Action{
		screen.Bind("]", "next problem", "next problem", func() screen.Request { return s.nextProblem(1) }),
		screen.Bind("[", "previous problem", "", func() screen.Request { return s.nextProblem(-1) }),
		screen.Bind("w", "encode a JSON card under the other definition", "", s.switchWriter),
		screen.Bind("enter", "go to this field", "field", showField),
	}, s.cursor.Actions()...)
}

// switchWriter encodes a JSON card under the other definition.
func (s *Screen) switchWriter() screen.Request {
	if s.card.Card.Wire != nil {
		return screen.Say(text.Plain("these are the input's own bytes"))
	}
	old := s.encoding
	encodeAgain := func(context.Context) encoding { return encode(old.card, 1-old.writer) }
	return screen.Compute("encoding", encodeAgain, func(next encoding) screen.Request {
		s.take(next, s.cursor.At)
		return nil
	})
}

func (s *Screen) nextProblem(direction int) screen.Request {
	none := screen.Say(text.Plain("both sides read every byte as it was meant"))
	return s.cursor.Seek(direction, s.table.startsProblem, nil, none)
}

// Find looks in what the sides read, and in the hex.
func (s *Screen) Find(query screen.Query, direction int) screen.Request {
	t := s.table
	return s.cursor.Find(query, direction, func(row int) bool {
		start, end := t.bounds(row)
		data := t.data[start:end]
		return query.In(t.meaning(row, 0).String(), t.meaning(row, 1).String(), string(data), fmt.Sprintf("% x", data))
	})
}

// Focus describes the cursor's bytes.
func (s *Screen) Focus() screen.Focus {
	if s.cursor.Count == 0 {
		return screen.Focus{}
	}
	t := s.table
	row := s.cursor.At
	start, end := t.bounds(row)
	focus := screen.Focus{
		Value:  func() string { return fmt.Sprintf("% x", t.data[start:end]) },
		Detail: func(whole bool) []text.Line { return t.detail(row, whole) },
	}
	if node := s.writtenNode(row); node != nil {
		card := s.card.Card
		focus.Path = node.Path()
		written := card.Doc.Nearest(focus.Path)
		focus.Line = card.Position(int(written.Origin.KeyStart)).Line
		if node.Field != nil {
			focus.Topic = fmt.Sprintf("%s.%d", node.Field.Parent.Name, node.Number)
		}
	}
	return focus
}

// rows returns the layout of the table's rows at a size.
func (s *Screen) rows(size screen.Size) screen.WrappingRows {
	t := s.table
	widths := t.columnsFor(size.Width)
	draw := func(row int, whole bool) []text.Line {
		if size.Stacked() {
			return t.stacked(row, size.Width, whole)
		}
		return t.beside(row, widths, whole)
	}
	return screen.WrappingRows{
		Cursor: &s.cursor,
		Room:   size.RowRoom(),
		Usual:  func(row int) []text.Line { return draw(row, row == s.cursor.At) },
		Whole:  func(row int) []text.Line { return draw(row, true) },
		Urgent: t.startsProblem,
	}
}

// Fit scrolls the cursor into sight.
func (s *Screen) Fit(size screen.Size) screen.Request {
	if s.fault != nil {
		return s.fault.Fit(size)
	}
	s.rows(size).Fit()
	return nil
}

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	if s.fault != nil {
		return s.fault.View(size)
	}
	t := s.table
	panes := screen.Panes{Top: text.Rule(t.origin, size.Width)}
	if s.cursor.Count == 0 {
		panes.Rows = []text.Line{text.Muted(" No bytes: this definition reads nothing from the card.")}
		return panes.Lines(size)
	}
	panes.Rows = s.rows(size).Draw(size.Width)
	panes.Detail = t.detail(s.cursor.At, false)
	panes.Beyond = s.cursor.Beyond()
	if size.Stacked() {
		return panes.Filled(size, nil)
	}
	widths := t.columnsFor(size.Width)
	panes.Top = widths.rule(t.origin, t.headlines, "┬")
	panes.Bottom = widths.rule(nil, [2]text.Line{}, "┴")
	bars := text.Join(text.Space(1), widths.join(nil, nil, nil))
	return panes.Filled(size, bars)
}
