// Package help lays out the help page, so that it fits one screen.
//
// The page is a few bands, one below the other. A band holds groups of keys, or of other things to explain, and
// sets them in as many columns as the width allows. This file has the page, and columns.go has the layout.
package help

import (
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A Row explains one key, mark or example.
type Row struct {
	Label   text.Line
	Meaning string
}

// Explain returns the row for a label.
func Explain(label text.Line, meaning string) Row { return Row{Label: label, Meaning: meaning} }

// A Group is the rows under one title.
type Group struct {
	Title string
	Rows  []Row
}

// A Band draws one part of the page in a width.
type Band func(width int) []text.Line

// A Page is the help screen. It scrolls if the terminal is too small for it.
type Page struct {
	*screen.Page
	bands []Band
	width int // the width that the bands were drawn for
}

// NewPage returns a page with the bands from top to bottom.
func NewPage(bands ...Band) *Page {
	return &Page{Page: screen.NewPage(title, nil), bands: bands}
}

const title = "Help"

// Fit draws the bands again whenever the terminal's width has changed.
func (p *Page) Fit(size screen.Size) screen.Request {
	if p.width != size.Width {
		p.width = size.Width
		p.Page = screen.NewPage(title, p.draw(size.Width-screen.Margins))
	}
	return p.Page.Fit(size)
}

func (p *Page) draw(width int) (lines []text.Line) {
	for _, band := range p.bands {
		drawn := band(width)
		if len(lines) > 0 && len(drawn) > 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, drawn...)
	}
	return lines
}
