package sourcescreen

import (
	"context"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

const (
	tab         = "  " // what a tab is shown as
	indentWidth = 2    // of each level of minified text, and of the further rows of a line that wraps
)

// A row is one line of the screen. It ends where the next one starts.
type row struct {
	start   int32
	indent  uint8 // cells that are added before the text
	wrapped bool  // the row goes on with the line of the row before it
}

// A layout is a document cut into rows for one width. It never changes.
type layout struct {
	*document
	rows        []row
	numberWidth int // of the line numbers
}

// marginWidth is the room for the cursor, a finding's mark, a space, and the bar after the line number.
const marginWidth = 6

// layOut cuts a document into rows. It returns early, with too few rows, if the job is cancelled.
func layOut(ctx context.Context, d *document, width int) layout {
	const narrowest = 8
	l := layout{document: d, numberWidth: d.numberWidth()}
	c := cutter{
		document: d,
		room:     max(narrowest, width-marginWidth-l.numberWidth),
		widths:   map[rune]int{},
	}
	if d.minified {
		c.cutAtMembers(ctx)
	} else {
		c.cutAtLineEnds(ctx)
	}
	l.rows = c.rows
	return l
}

// numberWidth returns the room for a line number, which in minified text is followed by a column.
func (d *document) numberWidth() int {
	width := len(strconv.Itoa(d.text.Position(len(d.content)).Line))
	if !d.minified {
		return max(2, width)
	}
	longest := 0
	for line := range strings.Lines(d.content) {
		longest = max(longest, len(line))
	}
	return width + len(":") + len(strconv.Itoa(longest))
}

// bounds returns the offsets between which a row's text lies.
func (l layout) bounds(index int) (start, end int) {
	if index+1 < len(l.rows) {
		return int(l.rows[index].start), int(l.rows[index+1].start)
	}
	return int(l.rows[index].start), len(l.content)
}

// rowAt returns the row that holds a byte.
func (l layout) rowAt(offset int) int {
	after := sort.Search(len(l.rows), func(i int) bool { return int(l.rows[i].start) > offset })
	return max(0, after-1)
}

// lineBounds returns the offsets of the whole line of which a row is a part.
func (l layout) lineBounds(index int) (start, end int) {
	first := index
	for l.rows[first].wrapped {
		first--
	}
	last := index
	for last+1 < len(l.rows) && l.rows[last+1].wrapped {
		last++
	}
	start, _ = l.bounds(first)
	_, end = l.bounds(last)
	return start, end
}

// A cutter makes the rows of a layout.
type cutter struct {
	*document
	room   int
	rows   []row
	widths map[rune]int // of the characters that are not plain ASCII, which are slow to measure
}

// cutAtLineEnds keeps the text's own lines. As in a position, LF, CRLF and CR each end one.
func (c *cutter) cutAtLineEnds(ctx context.Context) {
	for start := 0; start < len(c.content) && ctx.Err() == nil; {
		end := lineEnd(c.content, start)
		ownIndent := skipBlanks(c.content[:end], start) - start
		c.add(start, end, 0, ownIndent)
		start = end + 1
		if strings.HasPrefix(c.content[end:], "\r\n") {
			start++
		}
	}
}

// cutAtMembers gives each member of minified JSON a line of its own, and indents it by its depth.
func (c *cutter) cutAtMembers(ctx context.Context) {
	depth := 0
	for start := c.skipSpace(0); start < len(c.content) && ctx.Err() == nil; {
		if isCloser(c.punctuationAt(start)) {
			depth = max(0, depth-1)
		}
		end, opens := c.memberEnd(start)
		c.add(start, end, depth*indentWidth, 0)
		if opens {
			depth++
		}
		start = c.skipSpace(end)
	}
}

// memberEnd returns where the line that starts at an offset of minified JSON ends,
// and reports whether it ends with a bracket that opens an object or a list.
func (c *cutter) memberEnd(start int) (end int, opens bool) {
	for at := start; at < len(c.content); at++ {
		mark := c.punctuationAt(at)
		switch {
		case mark == ',':
			return at + 1, false
		case c.content[at] == '\n' || c.content[at] == '\r' || isCloser(mark) && at > start:
			return at, false
		case mark == '{' || mark == '[':
			next := skipBlanks(c.content, at+1)
			if !isCloser(c.punctuationAt(next)) {
				return at + 1, true
			}
			at = next // An empty object or list stays on its line.
		}
	}
	return len(c.content), false
}

func isCloser(mark byte) bool { return mark == '}' || mark == ']' }

// skipSpace returns the first offset at or after another that holds no white space.
func (c *cutter) skipSpace(from int) int {
	return len(c.content) - len(strings.TrimLeft(c.content[from:], " \t\r\n"))
}

// add makes the rows of one line. The indent is added to the line, and ownIndent is the one that its text has.
func (c *cutter) add(start, end, indent, ownIndent int) {
	const deepest = 100 // which a row's indent can hold
	next := row{start: int32(start), indent: uint8(min(indent, c.room/2, deepest))}
	hanging := uint8(min(indent+ownIndent+indentWidth, c.room/2, deepest))
	for {
		c.rows = append(c.rows, next)
		start = c.fit(start, end, c.room-int(next.indent))
		if start >= end {
			return
		}
		next = row{start: int32(start), indent: hanging, wrapped: true}
	}
}

// fit returns the offset up to which text fits a number of cells. It prefers to stop after a space.
func (c *cutter) fit(start, end, room int) int {
	mostBytes := 16 * room // Combining marks have no width, and must not make a row endless.
	used := 0
	afterSpace := 0
	for at := start; at < end; {
		width, size := c.measure(at)
		if at > start && (used+width > room || at-start > mostBytes) {
			if afterSpace > 0 {
				return afterSpace
			}
			return at
		}
		used += width
		if c.content[at] == ' ' && used > room/2 {
			afterSpace = at + 1
		}
		at += size
	}
	return end
}

// measure returns the cells that the character at an offset takes on the screen, and its size in bytes.
func (c *cutter) measure(offset int) (width, size int) {
	const emojiStyle = '\ufe0f' // It widens the character before it.
	first := c.content[offset]
	switch {
	case first == ':' && c.gapAfter(offset):
		return 2, 1
	case first == '\t':
		return len(tab), 1
	case first >= ' ' && first <= '~':
		return 1, 1
	}
	character, size := utf8.DecodeRuneInString(c.content[offset:])
	if character == emojiStyle {
		return 1, size
	}
	width, known := c.widths[character]
	if !known {
		width = text.Plain(c.content[offset : offset+size]).Width()
		c.widths[character] = width
	}
	return width, size
}

// gapAfter reports whether a space is shown after the byte at an offset, as it is after a colon of minified JSON.
func (d *document) gapAfter(offset int) bool {
	return d.minified && d.punctuationAt(offset) == ':' && !strings.HasPrefix(d.content[offset+1:], " ")
}
