// Package theme gives each kind of text its colour.
//
// Screens mark their text with a [Tone], and never name a colour. A [Theme] turns tones into escape sequences, with
// the colours in palette.go. The package must import nothing of ours, because its init has to run before Bubble Tea's.
package theme

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Bubble Tea's init asks the terminal for its background, and waits five seconds
// for one that stays silent. Our import path sorts first, so this answers before it can.
func init() { lipgloss.SetHasDarkBackground(true) }

// A Tone is what a piece of text is to the reader.
type Tone uint8

// The tones. None carries meaning alone: a mark or a word always says the same.
const (
	Plain       Tone = iota
	Muted            // text that matters less, and rules
	Strong           // a heading or a name
	Accent           // a key to press, or a label
	Good             // something that works
	Warn             // something that is degraded or risky
	Bad              // something that fails
	JSONKey          // the name of a member of an object
	JSONString       // a string value
	JSONNumber       // a number
	JSONLiteral      // true, false or null
	Loud             // the name of a reused number
	Reused           // a field number that changed meaning: the loudest thing on the screen
	Badge            // a word on a coloured background, such as the program's name
	toneCount

	// Selected is added to the tones of the cursor's row.
	Selected Tone = 1 << 7
)

func (t Tone) bold() bool { return slices.Contains([]Tone{Strong, Accent, Loud, Reused, Badge}, t) }

// Names lists the themes. The first is the default.
func Names() []string { return []string{"auto", "dark", "light", "none"} }

// A Theme holds the escape sequences of each tone, worked out once. The zero Theme adds none.
type Theme struct {
	plain, selected [toneCount]sequences
}

// sequences are the escape sequences that turn a tone on and off.
type sequences struct{ on, off string }

// New returns the named theme, with as much colour as the output takes.
func New(name string, output *lipgloss.Renderer) (*Theme, error) {
	if !slices.Contains(Names(), name) {
		return nil, fmt.Errorf("no theme is called %q; the themes are %s", name, strings.Join(Names(), ", "))
	}
	t := new(Theme)
	chosen, hasColours := palettes[name]
	if !hasColours || output.ColorProfile() == termenv.Ascii {
		return t, nil
	}
	for tone := range toneCount {
		style := output.NewStyle().Bold(tone.bold())
		t.plain[tone] = sequencesOf(style.Foreground(chosen.text[tone]))
		t.selected[tone] = sequencesOf(style.Foreground(onCursor[tone]).Background(chosen.cursor))
	}
	boxed := output.NewStyle().Bold(true).Foreground(white)
	t.setEverywhere(Reused, boxed.Background(reusedBackground))
	t.setEverywhere(Badge, boxed.Background(badgeBackground))
	return t, nil
}

// setEverywhere gives a tone a style that the cursor's row does not change.
func (t *Theme) setEverywhere(tone Tone, style lipgloss.Style) {
	t.plain[tone] = sequencesOf(style)
	t.selected[tone] = t.plain[tone]
}

// sequencesOf finds a style's escape sequences by rendering one character. Rendering each piece of text would be slow.
func sequencesOf(style lipgloss.Style) sequences {
	on, off, _ := strings.Cut(style.Render("|"), "|")
	return sequences{on: on, off: off}
}

// Sequences returns what turns a tone on and off.
func (t *Theme) Sequences(tone Tone) (on, off string) {
	s := t.plain[tone&^Selected]
	if tone&Selected != 0 {
		s = t.selected[tone&^Selected]
	}
	return s.on, s.off
}
