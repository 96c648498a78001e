package screen

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// A Page is text that scrolls. It wraps once for each width.
type Page struct {
	title   string
	lines   []text.Line
	wrapped []text.Line
	width   int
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
func (p *Page) Find(query Query, direction int) bool {
	return p.cursor.Seek(direction, func(row int) bool { return query.In(p.wrapped[row].String()) })
}

// Body returns the visible lines, and how many lie beyond them.
func (p *Page) Body(size Size) (lines []text.Line, beyond text.Line) {
	if p.width != size.Width {
		p.width, p.wrapped = size.Width, text.Wrap(p.lines, size.Width-2)
		p.cursor.Count = len(p.wrapped)
	}
	from, to := p.cursor.Window(size.Height)
	for _, line := range p.wrapped[from:to] {
		lines = append(lines, text.Join(text.Space(1), line))
	}
	return lines, p.cursor.Beyond()
}

// View draws the page under its title.
func (p *Page) View(size Size) []text.Line {
	body, beyond := p.Body(Size{size.Width, size.Height - 1})
	return append([]text.Line{text.Join(text.Rule(text.Strong(p.title), size.Width-beyond.Width()), beyond)}, body...)
}
