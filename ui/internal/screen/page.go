package screen

import (
	"context"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Page is text that scrolls. It wraps once for each width.
type Page struct {
	title   string
	lines   []text.Line
	wrapped []text.Line
	width   int // that the lines are wrapped for, or are being wrapped for
	cursor  Cursor
}

// NewPage returns a page at its top.
func NewPage(title string, lines []text.Line) *Page {
	return &Page{title: title, lines: lines, cursor: Cursor{Scrolls: true}}
}

// Actions lists the keys that scroll.
func (p *Page) Actions() []Action { return p.cursor.Actions() }

// Focus offers the whole text for copying.
func (p *Page) Focus() Focus {
	return Focus{Value: func() string {
		var all strings.Builder
		for _, line := range p.lines {
			all.WriteString(line.String() + "\n")
		}
		return all.String()
	}}
}

// Find scrolls to a line.
func (p *Page) Find(query Query, direction int) Request {
	wrapped := p.wrapped
	return p.cursor.Find(query, direction, func(row int) bool { return query.In(wrapped[row].String()) })
}

// Fit lays the page out under its title.
func (p *Page) Fit(size Size) Request {
	return p.FitBody(Size{Width: size.Width, Height: size.Height - 1})
}

// FitBody lays the page out without a title.
func (p *Page) FitBody(size Size) Request {
	defer p.cursor.Fit(size.Height) // after any wrapping below, which changes the number of rows
	if p.width == size.Width {
		return nil
	}
	p.width = size.Width
	wrap := func() []text.Line { return text.Wrap(p.lines, size.Width-Margins) }
	show := func(wrapped []text.Line) {
		if p.width == size.Width { // a later resize makes this wrapping useless
			p.wrapped = wrapped
			p.cursor.Count = len(wrapped)
		}
	}
	if p.short() { // a job would show an empty page for one frame
		show(wrap())
		return nil
	}
	job := func(context.Context) Finish {
		wrapped := wrap()
		return Local(func() { show(wrapped) })
	}
	return Work{Doing: "laying the text out", Job: job, Cancelled: func() { show(p.lines) }}
}

// short reports whether wrapping the page takes a small part of a frame.
func (p *Page) short() bool {
	const (
		mostLines = 1000
		mostCells = 50_000
	)
	if len(p.lines) > mostLines {
		return false
	}
	cells := 0
	for _, line := range p.lines {
		cells += line.Width()
	}
	return cells <= mostCells
}

// Body returns the visible lines, and how many lie beyond them.
func (p *Page) Body() (lines []text.Line, beyond text.Line) {
	from, to := p.cursor.Window()
	return text.Indent(1, p.wrapped[from:to]...), p.cursor.Beyond()
}

// View draws the page under its title.
func (p *Page) View(size Size) []text.Line {
	body, beyond := p.Body()
	title := text.Join(text.Rule(text.Strong(p.title), size.Width-beyond.Width()), beyond)
	return append([]text.Line{title}, body...)
}
