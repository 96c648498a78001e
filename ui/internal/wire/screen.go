package wire

import (
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/study"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Screen is the Bytes screen.
type Screen struct {
	study  *study.Study
	writer int
	table  *table // nil with a fault
	fault  error
	cursor screen.Cursor
}

// New opens on the first byte at which a side gives up.
func New(card *study.Study) *Screen {
	s := new(Screen)
	s.Show(card)
	if s.table != nil {
		for _, reading := range s.table.readings {
			if failure := reading.Failure(); failure != nil {
				s.Go(failure.Offset)
			}
		}
	}
	return s
}

// Show replaces the card, and keeps the cursor's row.
func (s *Screen) Show(card *study.Study) {
	s.study = card
	s.write(card.Writer())
}

func (s *Screen) write(writer int) {
	var readings study.Readings
	s.writer, s.table, s.cursor.Count = writer, nil, 0
	if readings, s.fault = s.study.Wire(writer); s.fault == nil {
		s.table = newTable(readings, s.study.Card.Wire == nil)
		s.cursor.Count = len(s.table.starts)
	}
	s.cursor.To(s.cursor.At)
}

// Go moves to the row that holds a byte of the card as its own definition writes it.
func (s *Screen) Go(offset int) {
	if s.writer != s.study.Writer() {
		s.write(s.study.Writer())
	}
	if s.table != nil {
		s.cursor.To(s.table.rowAt(offset))
	}
}

// Setting shows which definition encoded a JSON card.
func (s *Screen) Setting() text.Line {
	if s.study.Card.Wire != nil {
		return nil
	}
	return screen.Choice("written by", [2]string{s.study.Pair[0].Name, s.study.Pair[1].Name}, s.writer, "w")
}

// Legend explains the marks.
func (*Screen) Legend() text.Line { return legend() }

// Actions lists the screen's keys.
func (s *Screen) Actions() []screen.Action {
	return append([]screen.Action{
		screen.Bind("]", "next problem", "next problem", func() screen.Request { return s.nextProblem(1) }),
		screen.Bind("[", "previous problem", "", func() screen.Request { return s.nextProblem(-1) }),
		screen.Bind("w", "encode a JSON card under the other definition", "", s.switchWriter),
		screen.Bind("enter", "go to this field", "field", screen.Send(screen.ShowField(s.Focus().Path))),
	}, s.cursor.Actions()...)
}

func (s *Screen) switchWriter() screen.Request {
	if s.study.Card.Wire != nil {
		return screen.Say(text.Plain("these are the input's own bytes"))
	}
	s.write(1 - s.writer)
	return nil
}

func (s *Screen) nextProblem(direction int) screen.Request {
	found := s.cursor.Seek(direction, func(row int) bool {
		return slices.ContainsFunc([]model.Span{s.table.span(row, 0), s.table.span(row, 1)}, func(span model.Span) bool {
			return span.Start == s.table.starts[row] && (span.Role == model.Broken || isField(span) && span.Node.Problem != nil)
		})
	})
	if found {
		return nil
	}
	return screen.Say(text.Plain("both sides read every byte as it was meant"))
}

func isField(span model.Span) bool { return span.Role == model.Whole || span.Role == model.Header }

// Find looks in what the sides read, and in the hex.
func (s *Screen) Find(query screen.Query, direction int) bool {
	return s.cursor.Seek(direction, func(row int) bool {
		start, end := s.table.bounds(row)
		data := s.table.data[start:end]
		return query.In(s.table.meaning(row, 0).String(), s.table.meaning(row, 1).String(), string(data), fmt.Sprintf("% x", data))
	})
}

// Focus describes the cursor's bytes.
func (s *Screen) Focus() screen.Focus {
	if s.cursor.Count == 0 {
		return screen.Focus{}
	}
	t, row := s.table, s.cursor.At
	start, end := t.bounds(row)
	focus := screen.Focus{
		Value:  func() string { return fmt.Sprintf("% x", t.data[start:end]) },
		Detail: func(whole bool) []text.Line { return s.detail(row, whole) },
	}
	side := max(0, slices.Index(s.study.Pair[:], t.readings[0].Wire.Writer))
	if n := t.span(row, side).Node; n != nil {
		focus.Path = n.Path()
		focus.Line = s.study.Card.Position(int(s.study.Card.Doc.Nearest(focus.Path).Origin.KeyStart)).Line
		if n.Field != nil {
			focus.Topic = fmt.Sprintf("%s.%d", n.Field.Parent.Name, n.Number)
		}
	}
	return focus
}

func (s *Screen) detail(row int, whole bool) (lines []text.Line) {
	t := s.table
	start, end := t.bounds(row)
	tagged := false
	for side := range t.readings {
		span := t.span(row, side)
		tagged = tagged || int(span.Start) == start && (isField(span) || span.Role == model.MapKey || span.Role == model.StrayTag || span.Role == model.Broken && span.Node.Offset == span.Start)
		for n := span.Node; n != nil; n = n.Parent {
			if n.Problem != nil {
				lines = append(lines, text.Plain(n.Problem.Message+"."))
				break
			}
		}
	}
	if b := t.data[start]; tagged && b < 0x80 {
		lines = append(lines, text.Join(text.Accent(fmt.Sprintf("As a tag, 0x%02x is %05b %03b: ", b, b>>3, b&7)), text.Plain(decode.DescribeTag(t.data[start:])+".")))
	} else if tagged {
		lines = append(lines, text.Join(text.Accent("A tag of several bytes: "), text.Plain(decode.DescribeTag(t.data[start:])+".")))
	}
	if !whole {
		return append(lines, t.dump(row, 160)...)
	}
	return append(lines, t.dump(row, end-start)...)
}

// View draws the screen.
func (s *Screen) View(size screen.Size) []text.Line {
	if s.fault != nil {
		return screen.NewPage("No bytes", text.Error(s.fault)).View(size)
	}
	t, room := s.table, size.RowRoom()
	c := t.columnsFor(size.Width)
	panes := screen.Panes{Top: c.rule(t.origin, t.headlines, "┬"), Bottom: c.rule(nil, [2]text.Line{}, "┴")}
	if size.Stacked() {
		panes, room, c.hex = screen.Panes{Top: text.Rule(t.origin, size.Width)}, room/3, max(3, size.Width-c.offset-4)
	}
	from, to := s.cursor.Window(room)
	for row := from; row < to; row++ {
		line, _ := t.bytes(row, int(t.starts[row]), c, false)
		if !size.Stacked() {
			panes.Rows = append(panes.Rows, s.cursor.Draw(row, text.Join(line, t.sides(row, c)), size.Width))
			continue
		}
		panes.Rows = append(panes.Rows, s.cursor.Draw(row, line, size.Width))
		for side, definition := range s.study.Pair {
			panes.Rows = append(panes.Rows, text.Join(text.Muted("   "+definition.Name), t.cell(row, side)))
		}
	}
	if s.cursor.Count == 0 {
		panes.Rows = []text.Line{text.Muted(" No bytes: this definition reads nothing from the card.")}
	} else {
		panes.Detail = s.detail(s.cursor.At, false)
	}
	panes.Beyond = s.cursor.Beyond()
	return panes.Lines(size)
}
