package decode

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model"
)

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

// shiftLines renumbers the excerpt and the hint of an error in a text that starts some lines into the input.
func shiftLines(failure *model.Error, lines int) {
	for i := range failure.Excerpt {
		failure.Excerpt[i].Number += lines
	}
	advice, number, _ := strings.Cut(failure.Hint, " line ")
	if line, err := strconv.Atoi(number); err == nil {
		failure.Hint = advice + " line " + strconv.Itoa(line+lines)
	}
}

// withoutLineNumber cuts the line from a hint about a text whose lines are not those of the input.
func withoutLineNumber(hint string) string {
	for _, place := range []string{" at the end of line ", " on line "} {
		hint, _, _ = strings.Cut(hint, place)
	}
	return hint
}
