package theme

import "github.com/charmbracelet/lipgloss"

// colours gives each tone a colour by its number. The numbers up to 15 belong to the terminal's own palette, which
// its user has chosen to suit the background. A tone that is left out has the terminal's usual foreground.
type colours [toneCount]lipgloss.Color

// A palette is the colours of one theme.
type palette struct {
	text   colours
	cursor lipgloss.Color // the background of the selected row
}

// The colours that are the same in every theme, because they come with their own background.
const (
	white            lipgloss.Color = "231"
	reusedBackground lipgloss.Color = "127"
	badgeBackground  lipgloss.Color = "25"
)

var palettes = map[string]palette{
	// The default does not know the background. It takes only magenta from the terminal's palette. The rest of that
	// palette is unsafe: xterm's yellow, green and cyan vanish on white, its blue and red are dim on black, and some
	// terminals draw colour 8 in the background's colour. The fixed colours in their place favour a dark background
	// and still read on white. None is a grey, which tmux would round to white on an 8-colour terminal.
	"auto": {
		text: colours{
			Muted:       "103",
			Accent:      "33",
			Good:        "34",
			Warn:        "172",
			Bad:         "203",
			JSONKey:     "68",
			JSONString:  "71",
			JSONNumber:  "37",
			JSONLiteral: "37",
			Loud:        "13",
		},
		cursor: "24",
	},
	"dark": {
		text: colours{
			Muted:       "246",
			Accent:      "75",
			Good:        "78",
			Warn:        "214",
			Bad:         "203",
			JSONKey:     "110",
			JSONString:  "108",
			JSONNumber:  "73",
			JSONLiteral: "73",
			Loud:        "212",
		},
		cursor: "238",
	},
	"light": {
		text: colours{
			Muted:       "241",
			Accent:      "25",
			Good:        "28",
			Warn:        "94",
			Bad:         "124",
			JSONKey:     "24",
			JSONString:  "22",
			JSONNumber:  "23",
			JSONLiteral: "23",
			Loud:        "126",
		},
		cursor: "25",
	},
}

// onCursor holds the colours of the selected row. They are pale, since every theme gives that row a dark background.
var onCursor = colours{
	Plain:       white,
	Muted:       "152",
	Strong:      white,
	Accent:      "195",
	Good:        "157",
	Warn:        "223",
	Bad:         "224",
	JSONKey:     white,
	JSONString:  "194",
	JSONNumber:  "195",
	JSONLiteral: "195",
	Loud:        "225",
}
