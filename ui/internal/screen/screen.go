// Package screen is what the explorer and its screens agree on. A screen draws
// itself and lists its keys; anything beyond itself, it asks for with a [Request].
package screen

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Size is room on the terminal, in cells.
type Size struct{ Width, Height int }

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
	Focus() Focus
	// Find moves to the next match forwards (1) or backwards (-1), and says whether there is one.
	Find(query Query, direction int) Request
}

// A Switcher is a screen with a setting to show in the header. The line is a [Choice].
type Switcher interface{ Setting() text.Line }

// A Marked screen has marks to explain in the footer.
type Marked interface{ Legend() text.Line }

// A Focus is what is under the cursor. Any part may be missing. Its functions may be called from a [Job].
type Focus struct {
	Path   string
	Value  func() string // to copy
	Line   int           // in the source
	Topic  string        // for explain
	Detail func(whole bool) []text.Line
	Byte   func() (offset int, known bool) // where the row lies in the card's protobuf bytes
}

// An Action is what some keys do.
type Action struct {
	Keys []string // as Bubble Tea names them
	Help string
	Hint string // a word or two for the footer; "" to leave it out
	Do   func() Request
}

// Bind returns an action for keys that are separated by spaces.
func Bind(keys, help, hint string, do func() Request) Action {
	return Action{strings.Fields(keys), help, hint, do}
}

// Local adapts something that concerns only the screen itself.
func Local(do func()) func() Request {
	return func() Request {
		do()
		return nil
	}
}

// Send adapts a request that is known in advance.
func Send(request Request) func() Request { return func() Request { return request } }

// Lookup returns the first action for a key.
func Lookup(actions []Action, key string) (Action, bool) {
	i := slices.IndexFunc(actions, func(a Action) bool { return slices.Contains(a.Keys, key) })
	if i < 0 {
		return Action{}, false
	}
	return actions[i], true
}

// Choice shows a setting's options, the chosen one in brackets.
func Choice(label string, options [2]string, chosen int, key string) text.Line {
	line := text.Muted(label + " ")
	for i, option := range options {
		if i == chosen {
			line = text.Join(line, text.Strong("["+option+"] "))
		} else {
			line = text.Join(line, text.Muted(option+" "))
		}
	}
	return text.Join(line, text.Accent("("+key+")"))
}
