package text

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
)

func TestSafe(t *testing.T) {
	for raw, want := range map[string]string{
		"plain 潮汐 👩‍🚀":     "plain 潮汐 👩‍🚀",
		"a\tb\r\n":         `a\tb\r\n`,
		"\x1b[2J\x7f":      `\x1b[2J\x7f`,
		"\u009b\u202e":     `\u009b\u202e`,
		"\u200b\U000e0041": `\u200b\U000e0041`,
		"\xff\xc3":         `\xff\xc3`,
	} {
		if got := Safe(raw); got != want {
			t.Errorf("Safe(%q) = %q, want %q", raw, got, want)
		}
	}
}

func TestSafeJSONEscapesWithoutChangingTheValue(t *testing.T) {
	if got, want := string(SafeJSON([]byte("{\n\t\"é\u202e\U000e0041\x7f\": 1}"))), "{\n\t\"é"+`\u202e\udb40\udc41\u007f": 1}`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSafeLinesKeepsLinesAndJSON(t *testing.T) {
	for raw, want := range map[string]string{"a\x1b\nb\r": "a\\x1b\nb\\r", "[\r\t\"\x7f\"]": "[\n\t\"\\u007f\"]"} {
		if got := SafeLines(raw); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestWidthsHoldForAnyText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "word", " ", " ", "潮", "🌊", "👩‍🚀", "é", "\t", "a-very-long-word-indeed"}
	for range 5000 {
		var line Line
		for range random.IntN(12) {
			line = Join(line, Plain(pieces[random.IntN(len(pieces))]))
		}
		width := 4 + random.IntN(20)
		if got := ansi.StringWidth(Join(line.Fit(width), Plain("|")).String()); got != width+1 {
			t.Fatalf("%q fitted to %d is %d wide", line, width, got-1)
		}
		var rejoined string
		for _, part := range line.Wrap(width) {
			if rejoined += part.String(); ansi.StringWidth(part.String()) > width {
				t.Fatalf("%q wrapped to %d has the line %q", line, width, part)
			}
		}
		if squeeze := strings.NewReplacer(" ", "").Replace; squeeze(rejoined) != squeeze(line.String()) {
			t.Fatalf("%q wrapped to %d became %q", line, width, rejoined)
		}
	}
}

func TestWrapKeepsWordsAndIndentation(t *testing.T) {
	var got []string
	for _, line := range Plain("  one two three four").Wrap(9) {
		got = append(got, line.String())
	}
	if want := "  one two|  three|  four"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
