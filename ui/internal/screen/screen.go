// Package screen is what the explorer and its screens agree on, and the parts that screens are built from.
//
// Start with screen.go. A [Screen] draws itself and lists its keys as actions (action.go). For anything beyond itself
// it returns a [Request] (request.go), and for anything slow that request is [Work] (work.go). A screen of an open
// card gets the card as a [Subject] (tab.go). Most screens are a [Sheet] of rows or a [Page] of text, and both move
// with a [Cursor].
package screen

import (
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Size is room on the terminal, in cells.
type Size struct{ Width, Height int }

// Margins is the number of cells that text leaves free on a line: one at either edge.
const Margins = 2

// Stacked reports whether there is too little room for two sides.
func (s Size) Stacked() bool { return s.Width < 80 }

// A Screen is something that fills the explorer between its header and its footer.
// No method may take long: whatever grows with the card is returned as [Work].
type Screen interface {
	// Actions lists the keys that work now. Handling keys, the footer and help all use it.
	Actions() []Action
	// Fit is called after every message, before View. It scrolls the cursor into sight.
	Fit(Size) Request
	// View draws the visible rows, and no others. It changes nothing.
	View(Size) []text.Line
	// Focus describes the row under the cursor, for the keys that work on every screen.
	Focus() Focus
	// Find moves to the next match forwards (1) or backwards (-1), and says whether there is one.
	Find(query Query, direction int) Request
}

// A Switcher is a screen with a setting to show in the header. The line is a [Choice], or nil.
type Switcher interface{ Setting() text.Line }

// A Marked screen has marks to explain in the footer.
type Marked interface{ Legend() text.Line }

// A Focus is what is under the cursor. Any part may be missing. Its functions may be called from a [Job].
type Focus struct {
	Path   string                          // a JSON Pointer into the card
	Value  func() string                   // the text that yy copies
	Line   int                             // the line in the card's source
	Topic  string                          // what x explains
	Detail func(whole bool) []text.Line    // the detail pane; whole asks for the longer form that z shows
	Byte   func() (offset int, known bool) // where the row lies in the card's protobuf bytes
}
