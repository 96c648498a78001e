package theme

import (
	"math"
	"strconv"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
)

// luminance is WCAG's relative luminance of one of the 256 colours.
func luminance(colour lipgloss.Color) float64 {
	linear := func(channel uint32) float64 {
		value := float64(channel) / 0xffff
		if value <= 0.03928 {
			return value / 12.92
		}
		return math.Pow((value+0.055)/1.055, 2.4)
	}
	index, _ := strconv.Atoi(string(colour))
	r, g, b, _ := ansi.IndexedColor(index).RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

func contrast(a, b lipgloss.Color) float64 {
	ratio := (luminance(a) + 0.05) / (luminance(b) + 0.05)
	return max(ratio, 1/ratio)
}

func TestFixedColoursStandOutFromTheirBackground(t *testing.T) {
	const nearlyBlack = "234"
	check := func(name string, text colours, background lipgloss.Color, least float64) {
		for tone, colour := range text {
			index, _ := strconv.Atoi(string(colour))
			if index < 16 { // the terminal chooses these
				continue
			}
			if got := contrast(colour, background); got < least {
				t.Errorf("%s: tone %d has a contrast of %.1f, less than %.1f", name, tone, got, least)
			}
		}
	}
	check("auto on dark", palettes["auto"].text, nearlyBlack, 4.7)
	check("auto on white", palettes["auto"].text, white, 2.6)
	check("dark", palettes["dark"].text, nearlyBlack, 5.5)
	check("light", palettes["light"].text, white, 4.5)
	for name, palette := range palettes {
		check("the cursor of "+name, onCursor, palette.cursor, 4)
	}
}
