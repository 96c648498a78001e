package screen

import (
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Cursor is a place in a list of rows, and the window onto that list.
type Cursor struct {
	At    int // the current row
	Count int // the number of rows
	// Scrolls makes movement move the window, for text that has no current row.
	Scrolls bool

	top    int // the window's first row
	height int // the number of rows in the window
	found  int // the last match, which a scrolling cursor may stop short of
}

// To moves to a row, or as near as there is one.
func (c *Cursor) To(row int) {
	last := c.Count - 1
	if c.Scrolls {
		last = c.Count - max(1, c.height)
	}
	c.At = max(0, min(row, last))
}

// Follow moves to a row of a list that has been rearranged. The cursor keeps its line on the screen.
func (c *Cursor) Follow(row, count int) {
	line := c.At - c.top
	c.Count = count
	c.To(row)
	c.top = max(0, c.At-line)
}

// Fit gives the window its height, and moves it so that a few rows stay in sight around the cursor.
func (c *Cursor) Fit(height int) {
	c.height = max(0, height)
	c.To(c.At)
	margin := min(2, max(0, c.height-1)/2)
	switch {
	case c.Scrolls:
		c.top = c.At
	case c.At < c.top-c.height || c.At > c.top+2*c.height: // after a jump, show both sides of it
		c.top = c.At - c.height/2
	default:
		c.top = min(c.top, c.At-margin)
		c.top = max(c.top, c.At+margin+1-c.height)
	}
	c.top = max(0, min(c.top, c.Count-c.height))
}

// Window returns the rows to draw.
func (c *Cursor) Window() (from, to int) { return c.top, min(c.Count, c.top+c.height) }

// Seek returns the work of moving to the nearest other row that matches, going round the end.
// It ends with one of two requests. The test runs as part of a [Job].
func (c *Cursor) Seek(direction int, matches func(row int) bool, ifFound, ifNot Request) Request {
	from := c.At
	if c.Scrolls && c.found > c.At && c.found < c.At+c.height { // the window could not scroll as far as the match
		from = c.found
	}
	count := c.Count
	search := func(ctx context.Context) int {
		for step := 1; step <= count && ctx.Err() == nil; step++ {
			row := (from + direction*step + count) % count
			if matches(row) {
				return row
			}
		}
		return -1
	}
	return Compute("searching", search, func(row int) Request {
		if row < 0 {
			return ifNot
		}
		c.found = row
		c.To(row)
		return ifFound
	})
}

// Find is [Cursor.Seek] for the user's query.
func (c *Cursor) Find(query Query, direction int, matches func(row int) bool) Request {
	return c.Seek(direction, matches, query.Found(), query.NotFound())
}

// Actions returns the keys that move.
func (c *Cursor) Actions() []Action {
	by := func(rows int) func() Request { return Local(func() { c.To(c.At + rows) }) }
	page := max(2, c.height)
	return Moving.Group(
		Bind("j down", "down, up", "", by(1)).Labelled("j k ↓ ↑"),
		Bind("k up", "", "", by(-1)),
		Bind("ctrl+d", "half a page", "", by(page/2)).Labelled("ctrl+d/u"),
		Bind("ctrl+u", "", "", by(-page/2)),
		Bind("pgdown", "a page", "", by(page)).Labelled("PgDn PgUp"),
		Bind("pgup", "", "", by(-page)),
		Bind("g home", "top, bottom", "", by(-c.Count)).Labelled("g G"),
		Bind("G end", "", "", by(c.Count)),
	)
}

// Draw returns a row as wide as the screen, behind the cursor's column. The row can be clicked.
func (c *Cursor) Draw(row int, line text.Line, width int) text.Line {
	if row != c.At {
		return c.Clickable(row, text.Join(text.Space(1), line).Clip(width))
	}
	return c.Clickable(row, text.Join(text.Strong(">"), line).Fit(width).Selected())
}

// Clickable returns a line on which a click moves the cursor to a row, or presses enter if the cursor is there
// already. [Cursor.Draw] calls it, so a screen needs it only for the further lines of a row that wraps.
func (c *Cursor) Clickable(row int, line text.Line) text.Line {
	return line.Selects(func() bool {
		wasSelected := c.At == row
		c.To(row)
		return wasSelected
	})
}

// Beyond says how many rows lie outside the window, or nothing if none do.
func (c *Cursor) Beyond() text.Line {
	return beyond(c.top, c.Count-c.top-c.height)
}
