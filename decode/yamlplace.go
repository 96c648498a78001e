package decode

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

// A yamlCursor turns the library's lines and columns into offsets. It only moves forward, so a file is walked once.
type yamlCursor struct {
	content      string
	offset       int
	line, column int
}

func newYAMLCursor(content string) yamlCursor {
	return yamlCursor{content: content, line: 1, column: 1}
}

// seek moves forward to a line and a column, and returns their offset.
func (c *yamlCursor) seek(line, column int) int {
	for c.offset < len(c.content) && (c.line < line || c.line == line && c.column < column) {
		r, size := utf8.DecodeRuneInString(c.content[c.offset:])
		c.offset += size
		switch {
		case r == '\r' && strings.HasPrefix(c.content[c.offset:], "\n"):
		case isYAMLBreak(r):
			c.line++
			c.column = 1
		default:
			c.column++
		}
	}
	return c.offset
}

// isYAMLBreak reports whether the library ends a line at this character.
func isYAMLBreak(r rune) bool {
	return r == '\n' || r == '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}

// contentOf returns the offset at which a node starts, after any anchor and tag.
func (c *yamlCursor) contentOf(node *yaml.Node) int {
	at := c.seek(node.Line, node.Column)
	isEmpty := node.Kind == yaml.ScalarNode && node.Value == "" && node.Style&^yaml.TaggedStyle == 0
	if isEmpty || node.Anchor == "" && node.Style&yaml.TaggedStyle == 0 {
		return at
	}
	for range 2 { // an anchor and a tag, in either order
		if !startsWithAny(c.content[at:], "&", "!") {
			break
		}
		if length := strings.IndexAny(c.content[at:], whitespace+",]}"); length > 0 {
			at = skipComments(c.content, at+length)
		}
	}
	return at
}

// skipComments returns the next offset that is neither space nor in a comment.
func skipComments(content string, from int) int {
	at := skipSpace(content, from)
	for strings.HasPrefix(content[at:], "#") {
		at = skipSpace(content, lineEnd(content, at))
	}
	return at
}

// flowEnd returns the offset after the bracket that follows the last entry of a flow collection.
func flowEnd(content string, from int) int {
	from = min(from, len(content))
	at := skipComments(content, from)
	if strings.HasPrefix(content[at:], ",") {
		at = skipComments(content, at+1)
	}
	if startsWithAny(content[at:], "]", "}") {
		return at + 1
	}
	return from
}

// scalarEnd returns the offset after the scalar that starts at this offset.
func scalarEnd(content string, start int, node *yaml.Node) int {
	switch {
	case node.Style&yaml.DoubleQuotedStyle != 0:
		return quoteEnd(content, start)
	case node.Style&^yaml.TaggedStyle == 0:
		return align(content, start, node.Value, nil)
	}
	end := align(content, scalarBody(content, start), node.Value, nil)
	if node.Style&yaml.SingleQuotedStyle != 0 {
		return min(skipSpace(content, end)+1, len(content))
	}
	return end
}

// quoteEnd returns the offset after the string whose quote is at start, where a backslash escapes a character.
func quoteEnd(content string, start int) int {
	for at := start + 1; at < len(content); at++ {
		switch content[at] {
		case '\\':
			at++
		case content[start]:
			return at + 1
		}
	}
	return len(content)
}

// scalarBody returns the offset after a scalar's single quote, or after the header of its block.
func scalarBody(content string, start int) int {
	if strings.HasPrefix(content[start:], "'") {
		return start + 1
	}
	return lineEnd(content, start)
}

// align follows a scalar's value through the YAML that it was read from, and returns where it ends. Outside double
// quotes, the two differ only in their spacing and in doubled single quotes. matched may be nil.
func align(content string, from int, value string, matched func(inValue, inContent int)) int {
	inQuotes := strings.HasSuffix(content[:from], "'")
	for i := range len(value) {
		if strings.IndexByte(whitespace, value[i]) >= 0 {
			continue
		}
		at := from
		for at < len(content) && strings.IndexByte(whitespace, content[at]) >= 0 {
			at++
		}
		if at == len(content) || content[at] != value[i] {
			break
		}
		if matched != nil {
			matched(i, at)
		}
		from = at + 1
		if inQuotes && strings.HasPrefix(content[at:], "''") {
			from++
		}
	}
	return from
}

// scalarLocator returns a function that turns an offset in a scalar's value into one in the YAML.
func scalarLocator(content string, start int, value string) func(offset int) int {
	// From the offset "from" of the value on, the YAML lies "by" bytes further.
	type shift struct{ from, by int32 }
	shifts := sync.OnceValue(func() []shift {
		shifts := []shift{{0, int32(start)}}
		align(content, scalarBody(content, start), value, func(inValue, inContent int) {
			if by := int32(inContent - inValue); by != shifts[len(shifts)-1].by {
				shifts = append(shifts, shift{int32(inValue), by})
			}
		})
		return shifts
	})
	return func(offset int) int {
		all := shifts()
		passed := sort.Search(len(all), func(i int) bool { return int(all[i].from) > offset })
		return min(offset+int(all[max(passed-1, 0)].by), len(content))
	}
}
