// Package table is the one table, of which every screen and every page is made.
//
// A [Table] is columns and a tree of rows, and never changes. A [View] (view.go) adds what the user does to it: the
// cursor, the folds (outline.go), searching (keys.go) and the detail pane (panes.go). [Print] draws the same table
// for a command. layout.go fits the cells of a row into a width.
package table

import (
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Size is room on the terminal, in cells.
type Size struct{ Width, Height int }

// A Table is what a screen shows.
type Table struct {
	Columns []Column
	Rows    []Row
	Legend  text.Line // stands in the bottom border
	Next    string    // the footer's hint for the key that goes to the next notable row, or ""

	// Start is the row on which the cursor opens, and Through a later one that is then in sight too.
	Start, Through int
	// Locate, if set, returns the way to the row for a path: its index on each level of the tree.
	Locate func(path string) []int
	// DetailLines is how many lines the detail pane keeps in a terminal of 24 lines. It grows with the terminal.
	DetailLines int

	prose bool // the rows are text, which scrolls without a cursor
}

// A Column is one column of a table.
type Column struct {
	Title text.Line // in too little room, it loses its last runs
	// Share is the column's part of the room that the others leave. Without one, it is as wide as its cells.
	Share int
	Least int // a width that it gets before any share, if it needs that much
	// Nests says that the column shows the tree, with indentation and the marks of folds.
	Nests bool
	// KeepsEnds says that a text which is too wide loses its middle, as suits a path.
	KeepsEnds bool
}

// A Row is one row of a table. Only the rows in sight are asked for their cells.
type Row interface {
	// ID tells the row from its siblings, in any version of the table. Rows without one go by their place.
	ID() string
	Traits() Traits
	// Cells returns a cell for each column, or one cell that spans them all.
	Cells(unfolded bool) []Cell
	Children() []Row
	Focus() Focus
}

// A Cell is text after a label. The texts of a column line up where there is room, and wrap beside their labels.
type Cell struct {
	Label, Text text.Line
	Flat        bool // it has no mark of a fold, although its row has one
}

// Traits say how a row behaves. They must be cheap to work out.
type Traits struct {
	Inside  int // about how many children the row has; 0 if it has none
	Opens   Opening
	Notable bool // it is a change or a problem, at which ] stops
	Quiet   bool // nothing inside it is notable
	Wraps   bool // it takes several lines rather than being cut
	Heading bool // it is drawn as a rule across the table
}

// An Opening says whether a row starts unfolded.
type Opening int

// The openings.
const (
	Never Opening = iota
	IfRoom
	Always
)

// A Focus is what the keys that work everywhere need to know of a row. Any part may be missing.
type Focus struct {
	Path  string        // a JSON Pointer into the card
	Line  int           // in the card's source
	Topic string        // what explains the row
	Value func() string // what is copied

	Detail []text.Line
	// More returns the rest of the detail. It runs as a job, so it may be slow.
	More    func(context.Context) []text.Line
	Actions []action.Action
}

// An Entry is a row whose parts are known in advance.
type Entry struct {
	Name    string // its ID
	Columns []Cell
	Rows    []Row
	Is      Traits
	About   Focus
}

// ID returns the entry's name.
func (e *Entry) ID() string { return e.Name }

// Traits returns the entry's traits, with the number of its rows.
func (e *Entry) Traits() Traits {
	traits := e.Is
	traits.Inside = len(e.Rows)
	return traits
}

// Cells returns the entry's columns.
func (e *Entry) Cells(bool) []Cell { return e.Columns }

// Children returns the entry's rows.
func (e *Entry) Children() []Row { return e.Rows }

// Focus returns what is known about the entry.
func (e *Entry) Focus() Focus { return e.About }

// Texts returns cells without labels.
func Texts(lines ...text.Line) []Cell {
	cells := make([]Cell, len(lines))
	for i, line := range lines {
		cells[i].Text = line
	}
	return cells
}

// Across returns a row that spans the table, and wraps.
func Across(label, line text.Line) *Entry {
	return &Entry{Columns: []Cell{{Label: label, Text: line}}, Is: Traits{Wraps: true}}
}

// Group returns a row that spans the table, and holds other rows.
func Group(name string, title text.Line, rows []Row) *Entry {
	return &Entry{Name: name, Columns: []Cell{{Label: title}}, Rows: rows}
}

// Page returns a table of text that scrolls. It takes as long as the text is long.
func Page(title string, lines []text.Line) Table {
	const longestRow = 1000 // cells, which a small screen holds
	page := Table{Columns: []Column{{Title: text.Strong(title), Share: 1}}, prose: true}
	for _, line := range text.Wrap(lines, longestRow) {
		row := Across(nil, line)
		row.About.Value = func() string { return text.String(lines) }
		page.Rows = append(page.Rows, row)
	}
	return page
}
