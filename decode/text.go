package decode

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
)

// whitespace holds the characters that JSON allows between tokens.
const whitespace = " \t\r\n"

func startsWithAny(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// skipSpace returns the first offset, from the given one on, that is not whitespace.
func skipSpace(content string, from int) int {
	return len(content) - len(strings.TrimLeft(content[from:], whitespace))
}

func isWordByte(c byte) bool {
	return c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9'
}

// offsetOf is the reverse of [model.Text.Position].
func offsetOf(content string, position model.Position) int {
	offset := 0
	for range position.Line - 1 {
		offset = nextLine(content, offset)
	}
	for range position.Column - 1 {
		_, size := utf8.DecodeRuneInString(content[offset:])
		offset += size
	}
	return offset
}

// lineEnd returns the offset of the next line break, or the end of the content.
func lineEnd(content string, from int) int {
	if length := strings.IndexAny(content[from:], "\r\n"); length >= 0 {
		return from + length
	}
	return len(content)
}

// nextLine returns the offset after the next line break, or the end of the content.
func nextLine(content string, from int) int {
	end := lineEnd(content, from)
	if strings.HasPrefix(content[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(content))
}

// lineBefore returns the line that ends just before the start of another, without its line break.
func lineBefore(content string, lineStart int) string {
	above := strings.TrimSuffix(content[:lineStart], "\n")
	above = strings.TrimSuffix(above, "\r")
	return above[strings.LastIndexAny(above, "\r\n")+1:]
}

// filledLines yields the offset and the text of each line that is not blank.
func filledLines(content string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(content); start = nextLine(content, start) {
			line := content[start:lineEnd(content, start)]
			if strings.TrimLeft(line, whitespace) != "" && !yield(start, line) {
				return
			}
		}
	}
}
