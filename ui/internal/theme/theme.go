// Package theme gives each kind of text its colour.
//
// It must import nothing of ours: its init has to run before Bubble Tea's.
package theme

import (
	"fmt"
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
	Plain Tone = iota
	Muted
	Strong
	Accent
	Good
	Warn
	Bad
	JSONKey     // the name of a member of an object
	JSONString  // a string value
	JSONNumber  // a number
	JSONLiteral // true, false or null
	Loud        // the name of a reused number
	Reused      // a field number that changed meaning: the loudest thing on the screen
	Badge
	toneCount

	// Selected is added to the tones of the cursor's row.
	Selected Tone = 1 << 7
)

// A palette holds 256-colour codes. "" is the terminal's own foreground.
type palette struct {
	text, selected [toneCount]lipgloss.Color
	cursor         lipgloss.Color
}

var onBlue = [toneCount]lipgloss.Color{Plain: "231", Muted: "152", Strong: "231", Accent: "195", Good: "194", Warn: "230", Bad: "231", JSONKey: "231", JSONString: "194", JSONNumber: "195", JSONLiteral: "195", Loud: "225"}

var palettes = map[string]palette{
	// Middle tones, which read on any background, and still do when tmux rounds them to eight colours.
	"auto":  {[toneCount]lipgloss.Color{Muted: "66", Accent: "30", Good: "28", Warn: "130", Bad: "167", JSONString: "2", JSONNumber: "6", JSONLiteral: "6", Loud: "164"}, onBlue, "24"},
	"dark":  {[toneCount]lipgloss.Color{Muted: "246", Accent: "75", Good: "78", Warn: "214", Bad: "203", JSONString: "108", JSONNumber: "116", JSONLiteral: "180", Loud: "212"}, onBlue, "238"},
	"light": {[toneCount]lipgloss.Color{Muted: "241", Accent: "25", Good: "22", Warn: "94", Bad: "124", JSONString: "22", JSONNumber: "24", JSONLiteral: "94", Loud: "126"}, onBlue, "25"},
}

// Names lists the themes.
func Names() []string { return []string{"auto", "dark", "light", "none"} }

// A Theme holds the escape sequences of each tone, worked out once. The zero Theme adds none.
type Theme struct {
	plain, selected [toneCount]sequences
}

type sequences struct{ on, off string }

// New returns the named theme, with as much colour as the output takes.
func New(name string, output *lipgloss.Renderer) (*Theme, error) {
	t := new(Theme)
	colours, known := palettes[name]
	if !known && name != "none" {
		return nil, fmt.Errorf("no theme is called %q; the themes are %s", name, strings.Join(Names(), ", "))
	}
	if !known || output.ColorProfile() == termenv.Ascii {
		return t, nil
	}
	base := output.NewStyle()
	for tone := range toneCount {
		style := base.Bold(tone == Strong || tone == Accent || tone >= Loud)
		plain, selected := style.Foreground(colours.text[tone]), style.Foreground(colours.selected[tone]).Background(colours.cursor)
		if background, boxed := map[Tone]lipgloss.Color{Reused: "127", Badge: "25"}[tone]; boxed {
			plain = style.Foreground(lipgloss.Color("231")).Background(background)
			selected = plain
		}
		t.plain[tone], t.selected[tone] = sequencesOf(plain), sequencesOf(selected)
	}
	return t, nil
}

func sequencesOf(style lipgloss.Style) sequences {
	on, off, _ := strings.Cut(style.Render("|"), "|")
	return sequences{on, off}
}

// Sequences returns what turns a tone on and off.
func (t *Theme) Sequences(tone Tone) (on, off string) {
	s := t.plain[tone&^Selected]
	if tone&Selected != 0 {
		s = t.selected[tone&^Selected]
	}
	return s.on, s.off
}
