package screen

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// An Entry is one row of a [Sheet].
type Entry struct {
	Line    text.Line
	Prose   text.Line                 // follows Line, and wraps beside it while the screen has lines to spare
	Draw    func(width int) text.Line // if set, it draws the row, and Line serves only for searching
	Focus   Focus
	Enter   func() Request // what enter does on this row, or nil
	Actions []Action       // keys that work only on this row
	Heading bool           // the cursor passes over it
}

// lines draws the entry on one line, or on more if no more than the spare ones hold all its prose.
func (e Entry) lines(width, spare int) []text.Line {
	const narrowest = 24
	if e.Draw != nil {
		return []text.Line{e.Draw(width)}
	}
	room := width - e.Line.Width()
	if room >= narrowest && e.Prose.Width() <= room*(spare+1) { // prose that cannot fit is not worth wrapping
		lines := text.Hang(e.Line, e.Prose, width)
		if len(lines) <= spare+1 {
			return lines
		}
	}
	return []text.Line{text.Join(e.Line, e.Prose)}
}

// Heading returns a row that titles those below it.
func Heading(line text.Line) Entry { return Entry{Line: line, Heading: true} }

// Details adapts lines that are known in advance.
func Details(lines ...text.Line) func(bool) []text.Line {
	return func(bool) []text.Line { return lines }
}

// A Sheet is a screen that is a flat list with a detail pane. Most screens are one.
type Sheet struct {
	Title     text.Line
	EnterHint string // what enter does on the rows that have an Enter, in a word or two

	entries []Entry // never changed, since a search may be reading them
	cursor  Cursor
	landed  int // where the cursor last rested, to know which way it is going
}

// Set replaces the rows, and keeps the cursor's place.
func (s *Sheet) Set(entries []Entry) {
	s.entries = entries
	s.cursor.Count = len(entries)
	s.Select(s.cursor.At)
}

// Select moves the cursor to a row or, if that is a heading, to the first row below it.
func (s *Sheet) Select(row int) {
	s.cursor.To(row)
	s.landed = s.cursor.At
	s.leaveHeading()
}

// leaveHeading takes the cursor on to a row that it can rest on, in the direction that it was moving if there is one.
func (s *Sheet) leaveHeading() {
	direction := 1
	if s.cursor.At < s.landed {
		direction = -1
	}
	for _, step := range []int{direction, -direction} {
		for row := s.cursor.At; row >= 0 && row < len(s.entries); row += step {
			if !s.entries[row].Heading {
				s.cursor.To(row)
				s.landed = row
				return
			}
		}
	}
}

// Fit scrolls the cursor into sight.
func (s *Sheet) Fit(size Size) Request {
	s.FitRows(size.RowRoom())
	return nil
}

// FitRows is Fit for a screen that shares out its lines by itself.
func (s *Sheet) FitRows(room int) {
	s.leaveHeading()
	selectable := func(e Entry) bool { return !e.Heading }
	if !slices.ContainsFunc(s.entries[:s.cursor.At], selectable) {
		s.cursor.top = 0 // the cursor cannot rest on the headings above, so they would stay out of sight
	}
	s.cursor.Fit(room)
}

// Selected returns the index of the cursor's row.
func (s *Sheet) Selected() int { return s.cursor.At }

func (s *Sheet) current() Entry {
	if len(s.entries) == 0 {
		return Entry{}
	}
	return s.entries[s.cursor.At]
}

// Actions lists the current row's keys, then those that move.
func (s *Sheet) Actions() (actions []Action) {
	entry := s.current()
	if entry.Enter != nil {
		actions = append(actions, Bind("enter", s.EnterHint, s.EnterHint, entry.Enter))
	}
	return slices.Concat(actions, entry.Actions, s.cursor.Actions())
}

// Focus returns the current row's.
func (s *Sheet) Focus() Focus { return s.current().Focus }

// Find looks in each row's text and path.
func (s *Sheet) Find(query Query, direction int) Request {
	entries := s.entries
	return s.cursor.Find(query, direction, func(row int) bool {
		e := entries[row]
		return !e.Heading && query.In(text.Join(e.Line, e.Prose).String(), e.Focus.Path)
	})
}

// View draws the sheet.
func (s *Sheet) View(size Size) []text.Line {
	panes := s.Panes(size, size.RowRoom())
	// A short list leaves its spare lines to the detail.
	needed := max(len(panes.Rows), size.Height-ruleLines-mostDetail)
	return panes.Split(size, min(needed, size.RowRoom()))
}

// Panes draws the visible rows in a number of lines, and the current row's detail.
func (s *Sheet) Panes(size Size, room int) Panes {
	panes := Panes{Top: text.Rule(s.Title, size.Width)}
	if detail := s.Focus().Detail; detail != nil {
		panes.Detail = detail(false)
	}
	from, to := s.cursor.Window()
	spare := room - (to - from)
	for row := from; row < to; row++ {
		entry := s.entries[row]
		if entry.Heading {
			panes.Rows = append(panes.Rows, text.Join(text.Space(1), entry.lines(size.Width-1, 0)[0]))
			continue
		}
		lines := text.Indent(1, entry.lines(size.Width-Margins, spare)...)
		panes.Rows = append(panes.Rows, s.cursor.Draw(row, lines[0], size.Width))
		for _, line := range text.Indent(1, lines[1:]...) {
			if row == s.cursor.At {
				line = line.Fit(size.Width).Selected()
			}
			panes.Rows = append(panes.Rows, s.cursor.Clickable(row, line))
			spare--
		}
	}
	panes.Beyond = s.cursor.Beyond()
	return panes
}
