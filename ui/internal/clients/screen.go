package clients

import (
	"cmp"
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Screen is the Clients screen.
type Screen struct {
	table  *table
	staged bool // the table is of a conversion step, and not of the card itself
	cursor screen.Cursor
}

// Show opens on the first client that does not get through. For a later report the cursor stays on its client.
func (s *Screen) Show(subject screen.Subject, _ screen.Target) screen.Job {
	opening := s.table == nil
	return func(context.Context) screen.Finish {
		report := subject.Report()
		paths := subject.Paths()
		if subject.Stage != nil {
			paths = nil
			report = subject.Staged().Report()
		}
		next := newTable(report, paths)
		if subject.Stage == nil {
			next.remedies = findings.TryFixes(subject.Card)
		}
		return screen.Local(func() {
			s.table = next
			s.staged = subject.Stage != nil
			s.cursor.Count = len(next.rows)
			if opening {
				s.cursor.To(next.firstHurt(subject.Card.Card.Layout))
			}
		})
	}
}

// current returns the row under the cursor. The report on something that cannot be judged has no rows.
func (s *Screen) current() (current row, exists bool) {
	if s.cursor.At >= len(s.table.rows) {
		return row{}, false
	}
	return s.table.rows[s.cursor.At], true
}

// Actions lists the current row's keys, then those that move.
func (s *Screen) Actions() (actions []screen.Action) {
	r, _ := s.current()
	var cause screen.Entry
	if r.cause != nil {
		cause = findings.Entry(s.table.report, s.table.remedies, r.cause)
	}
	if path := r.path(); path != "" {
		enter := screen.Send(screen.ShowField(path))
		if r.cause != nil && r.cause.Elsewhere {
			enter = cause.Enter
		}
		actions = append(actions, screen.Bind("enter", "go to the field that decides the outcome", "the field", enter))
	}
	if !s.staged { // A step's findings name the steps of another conversion.
		actions = append(actions, cause.Actions...)
	}
	return slices.Concat(actions, s.cursor.Actions())
}

// Focus offers the client's error for copying or, if it has none, the address that it calls or why it does not.
func (s *Screen) Focus() screen.Focus {
	r, exists := s.current()
	if !exists {
		return screen.Focus{}
	}
	shown := s.table
	focus := screen.Focus{
		Path:   r.path(),
		Topic:  r.Client.Name,
		Value:  func() string { return cmp.Or(r.Best().Error, r.Error, r.URL, r.Why) },
		Detail: func(bool) []text.Line { return shown.detail(r) },
	}
	if r.cause != nil && !r.cause.Elsewhere && !s.staged {
		focus.Line = r.cause.Position.Line
	}
	return focus
}

// detailRoom returns how many lines the detail pane keeps, even if some clients must then scroll. It depends on the
// longest detail in the table, and not on the selected one, so that the pane stays still as the cursor moves.
func (s *Screen) detailRoom(size screen.Size) int {
	const least, most = 3, 5
	needed := least
	for _, r := range s.table.rows {
		if needed < most {
			needed = max(needed, s.table.essentialHeight(r, size.Width-screen.Margins))
		}
	}
	return min(needed, most, size.Height/3)
}

// rowRoom returns how many lines the rows get, and whether those include rules between the groups.
func (s *Screen) rowRoom(size screen.Size) (room int, divided bool) {
	const (
		rules       = 2
		roomyDetail = 5 // Rules between the groups may take only lines beyond these.
	)
	withDividers := len(s.table.rows) + s.table.dividers()
	if size.Height-rules-roomyDetail >= withDividers {
		return withDividers, true
	}
	free := size.Height - rules - s.detailRoom(size)
	return max(0, min(free, len(s.table.rows))), false
}

// beyond names the clients below the window, each with its mark, so that a small terminal still shows how every client
// fares. If the names do not fit, or if clients lie above the window too, it only counts the hidden rows.
func (s *Screen) beyond(width int) text.Line {
	from, to := s.cursor.Window()
	if from > 0 || to == len(s.table.rows) {
		return s.cursor.Beyond()
	}
	line := text.Muted(" ↓")
	for index := to; index < len(s.table.rows); index++ {
		r := s.table.rows[index]
		client := text.Join(r.standing().mark(), text.Muted(" "+r.Client.Name+" "))
		line = text.Join(line, text.Space(1), s.cursor.Clickable(index, client))
	}
	line = text.Join(line, text.Muted("─"))
	if line.Width() >= width-s.table.clientWidth() {
		return s.cursor.Beyond()
	}
	return line
}

// Fit scrolls the cursor into sight.
func (s *Screen) Fit(size screen.Size) screen.Request {
	room, _ := s.rowRoom(size)
	s.cursor.Fit(room)
	return nil
}

// View draws the table, and gives the lines that it leaves to the detail pane.
func (s *Screen) View(size screen.Size) []text.Line {
	room, divided := s.rowRoom(size)
	panes := screen.Panes{
		Top:    s.table.top(size.Width),
		Bottom: s.table.rule("┴", nil, size.Width),
		Beyond: s.beyond(size.Width),
	}
	from, to := s.cursor.Window()
	for index := from; index < to; index++ {
		if divided && s.table.startsGroup(index) {
			var note text.Line
			if !s.table.rows[index].Client.Current {
				note = text.Muted("not counted")
			}
			panes.Rows = append(panes.Rows, s.table.rule("┼", note, size.Width))
		}
		panes.Rows = append(panes.Rows, s.cursor.Draw(index, s.table.line(index, size.Width), size.Width))
	}
	if r, exists := s.current(); exists {
		panes.Detail = s.table.detail(r)
	}
	return panes.Split(size, room)
}
