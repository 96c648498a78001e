package preview

import (
	"bytes"
	"encoding/json"
	"strings"
)

// isMinified reports whether a text's lines are on average too long to read.
func isMinified(content string) bool {
	const longestAverage = 160 // bytes
	return len(content) > longestAverage*(1+strings.Count(strings.TrimSpace(content), "\n"))
}

// layOut gives each member a line of its own, and changes nothing but white space.
func layOut(content string) string {
	var out bytes.Buffer
	if json.Indent(&out, []byte(content), "", "  ") != nil {
		return content
	}
	return out.String()
}

// lineAfter finds a place of the original text in the laid-out one, and returns its line. The start is the original
// up to that place. The two texts differ only in white space, so counting the other bytes is enough.
func lineAfter(start, laidOut string) int {
	isSpace := func(b byte) bool { return b == ' ' || b == '\n' || b == '\r' || b == '\t' }
	toPass := 0
	for i := range len(start) {
		if !isSpace(start[i]) {
			toPass++
		}
	}
	number := 1
	for i := range len(laidOut) {
		switch {
		case laidOut[i] == '\n':
			number++
		case isSpace(laidOut[i]):
		case toPass == 0:
			return number
		default:
			toPass--
		}
	}
	return number
}
