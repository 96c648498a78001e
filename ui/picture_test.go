package ui

import (
	"fmt"
	"html"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"github.com/a2a-cardscope/cardscope/testdata/fixture"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

func colourful(t testing.TB) *theme.Theme {
	t.Helper()
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI256)
	colours, err := theme.New("auto", renderer)
	if err != nil {
		t.Fatal(err)
	}
	return colours
}

// TestPictures keeps the pictures in the docs true: each is a frame of the real program.
func TestPictures(t *testing.T) {
	for name, scene := range map[string]struct{ source, keys string }{
		"clients":  {"example:tide", "5"},
		"fields":   {"example:tide", ""},
		"bytes":    {"example:tide", "2"},
		"convert":  {"example:tide", "3"},
		"findings": {"example:looks-open", "4"},
	} {
		const width, height = 110, 30
		d := driveAt(t, Options{Sources: []string{scene.source}}, width, height).keys(scene.keys)
		d.theme = colourful(t)
		fixture.Golden(t, "docs/pictures/"+name+".svg", picture(d.View(), width, height))
	}
}

func TestPictureOfTheList(t *testing.T) {
	const width, height = 110, 30
	enterFleet(t)
	d := driveAt(t, Options{Sources: []string{"agents"}}, width, height).keys("j j")
	d.theme = colourful(t)
	fixture.Golden(t, "docs/pictures/list.svg", picture(d.View(), width, height))
}

const cellWidth, cellHeight = 9, 19

// picture draws a frame as SVG. Each word is placed on its own cells, so any monospace font lines up.
func picture(frame string, width, height int) string {
	var backgrounds, words strings.Builder
	for row, line := range strings.Split(frame, "\n") {
		column := 0
		for run := range strings.SplitSeq("m"+line, "\x1b[") {
			parameters, content, _ := strings.Cut(run, "m")
			colour, background, weight := styleOf(parameters)
			if background != "" {
				fmt.Fprintf(&backgrounds, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n",
					column*cellWidth, row*cellHeight, ansi.StringWidth(content)*cellWidth, cellHeight, background)
			}
			for word := range strings.SplitSeq(content, " ") {
				cells := ansi.StringWidth(word)
				if cells > 0 {
					fmt.Fprintf(
						&words,
						`<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`,
						column*cellWidth,
						row*cellHeight+14,
						cells*cellWidth,
						colour,
						weight,
						html.EscapeString(word),
					)
				}
				column += cells + 1
			}
			column--
		}
		words.WriteString("\n")
	}
	return fmt.Sprintf(
		`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-12 -12 %[1]d %[2]d" width="%[1]d" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">
<rect x="-12" y="-12" width="%[1]d" height="%[2]d" rx="8" fill="#1c1c1c"/>
<g shape-rendering="crispEdges">
%[3]s</g>
%[4]s</svg>
`,
		width*cellWidth+24,
		height*cellHeight+24,
		backgrounds.String(),
		words.String(),
	)
}

// paletteColours are the colours that the default theme leaves to the terminal, by their escape codes.
var paletteColours = map[string]string{"32": "#23d18b", "95": "#d670d6"}

func styleOf(parameters string) (colour, background, weight string) {
	colour = "#d0d0d0"
	codes := strings.Split(parameters, ";")
	for i := 0; i < len(codes); i++ {
		switch codes[i] {
		case "1":
			weight = ` font-weight="bold"`
		case "32", "95":
			colour = paletteColours[codes[i]]
		case "38":
			colour, i = indexed(codes[i+2]), i+2
		case "48":
			background, i = indexed(codes[i+2]), i+2
		}
	}
	return colour, background, weight
}

func indexed(code string) string {
	index, _ := strconv.Atoi(code)
	r, g, b, _ := ansi.IndexedColor(index).RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
