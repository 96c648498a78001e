package bytesscreen

import (
	"context"
	"fmt"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Screen is the Bytes screen. Its zero value is ready for [Screen.Show].
type Screen struct {
	encoding
	cursor   screen.Cursor
	followed string // the path of the row on another screen that the cursor was last moved to
}

// Show opens on the first byte at which a side gives up. For a later version of the card it keeps the cursor's row.
func (s *Screen) Show(subject screen.Subject, target screen.Target) screen.Job {
	old := s.encoding
	row := s.cursor.At
	follows := target.Path == "" && target.From.Byte != nil && target.From.Path != s.followed
	return func(ctx context.Context) screen.Finish {
		next := old
		if card := subject.Staged(); card != old.card {
			next = encode(card, card.Writer())
		}
		if offset, fails := next.failure(); fails && old.card == nil {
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
	return screen.Choice("written by", [2]string{s.card.Pair[0].Name, s.card.Pair[1].Name}, s.writer, "w")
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

// startsProblem reports whether a row holds the first byte of something that either side has trouble with.
func (t *table) startsProblem(row int) bool {
	for side := range t.readings {
		span := t.span(row, side)
		troubled := span.Role == model.Broken || isField(span) && span.Node.Problem != nil
		if troubled && span.Start == t.starts[row] {
			return true
		}
	}
	return false
}

func isField(span model.Span) bool { return span.Role == model.Whole || span.Role == model.Header }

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
		focus.Line = card.Position(int(card.Doc.Nearest(focus.Path).Origin.KeyStart)).Line
		if node.Field != nil {
			focus.Topic = fmt.Sprintf("%s.%d", node.Field.Parent.Name, node.Number)
		}
	}
	return focus
}

// Fit scrolls the cursor into sight.
func (s *Screen) Fit(size screen.Size) screen.Request {
	if s.fault != nil {
		return s.fault.Fit(size)
	}
	room := size.RowRoom()
	if size.Stacked() {
		room /= 3 // each side gets a line of its own, under the bytes
	}
	s.cursor.Fit(room)
	return nil
}

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	if s.fault != nil {
		return s.fault.View(size)
	}
	var panes screen.Panes
	if size.Stacked() {
		panes = s.stacked(size.Width)
	} else {
		panes = s.sideBySide(size.Width)
	}
	if s.cursor.Count == 0 {
		panes.Rows = []text.Line{text.Muted(" No bytes: this definition reads nothing from the card.")}
	} else {
		panes.Detail = s.table.detail(s.cursor.At, false)
	}
	panes.Beyond = s.cursor.Beyond()
	return panes.Lines(size)
}

func (s *Screen) sideBySide(width int) screen.Panes {
	t := s.table
	widths := t.columnsFor(width)
	panes := screen.Panes{
		Top:    widths.rule(t.origin, t.headlines, "┬"),
		Bottom: widths.rule(nil, [2]text.Line{}, "┴"),
	}
	from, to := s.cursor.Window()
	for row := from; row < to; row++ {
		line, _ := t.bytes(row, int(t.starts[row]), widths, false)
		panes.Rows = append(panes.Rows, s.cursor.Draw(row, text.Join(line, t.sides(row, widths)), width))
	}
	return panes
}

func (s *Screen) stacked(width int) screen.Panes {
	t := s.table
	widths := t.columnsFor(width)
	widths.hex = max(3, width-widths.offset-4)
	panes := screen.Panes{Top: text.Rule(t.origin, width)}
	from, to := s.cursor.Window()
	for row := from; row < to; row++ {
		line, _ := t.bytes(row, int(t.starts[row]), widths, false)
		panes.Rows = append(panes.Rows, s.cursor.Draw(row, line, width))
		for side, definition := range s.card.Pair {
			panes.Rows = append(panes.Rows, text.Join(text.Muted("   "+definition.Name), t.cell(row, side)))
		}
	}
	return panes
}
