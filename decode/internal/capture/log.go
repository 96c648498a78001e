package capture

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/go-json-experiment/json/jsontext"
)

var (
	// dataFile matches the start of JSON, perhaps under a comment or in a fence. What is wrong with such a file is
	// the user's news, so nothing is picked out of it.
	dataFile = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("^\\s*(\\[?\\s*[{\"']|//|/\\*|#|```|~~~|<[!a-zA-Z])")
	})
	objectStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\s*"`) })
	// notLogged matches what stands before an object that is code, a block of YAML, or a part of a document.
	notLogged = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("( :?= |\\(|return |: [|>][-+]?\\s+|```\\w*\\s+|(^|\n)\\s*#[^\n]*)$")
	})
	// encodedValue matches bytes in a line of a log: in quotes, in brackets, as pairs of digits, or as one long word.
	encodedValue = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bb'(?:[^'\\\n]|\\.)*'?|b?"[^"\\\n]*\\.(?:[^"\\\n]|\\.)*"?|` +
			`<Buffer [^>]*>?|[\[{]\s*-?\d[-\dxa-fA-F,\s]{16,}(?:[\]}]|\.\.\.)?|` +
			`\b[\da-fA-F]{2}(?:[ :][\da-fA-F]{2}\b){8,}|[\w+/-]{32,}=*`)
	})
)

// jsonAfter returns the function that finds the JSON objects in a text, after the first place that has a mark.
func jsonAfter(mark string) func([]byte) []Part {
	return func(data []byte) (parts []Part) {
		const lookBehind = 100
		_, rest, found := bytes.Cut(data, []byte(mark))
		if !found || dataFile().Match(data) {
			return nil
		}
		for {
			start := objectStart().FindIndex(rest)
			if start == nil || len(parts) > MaxParts {
				return parts
			}
			before := rest[max(0, start[0]-lookBehind):start[0]]
			object := rest[start[0]:]
			value, err := jsontext.NewDecoder(bytes.NewBuffer(object), jsontext.AllowDuplicateNames(true)).ReadValue()
			if err != nil { // Broken JSON ends with its line, unless it is laid out on many.
				value = object
				if end := bytes.IndexByte(object, '\n'); end > start[1]-start[0] {
					value = object[:end]
				}
			}
			if !notLogged().Match(before) {
				parts = append(parts, Part{Data: value})
			}
			rest = object[len(value):]
		}
	}
}

// curlLog returns the JSON that follows the replies in the output of curl -v, or else the last reply's status.
func curlLog(data []byte) []Part {
	const mark = "< HTTP/"
	at := bytes.LastIndex(data, []byte(mark))
	if at < 0 {
		return nil
	}
	var version string
	var last Part
	_, _ = fmt.Fscan(bytes.NewReader(data[at+len(mark):]), &version, &last.Status) // Without one it stays 0.
	return append(jsonAfter(mark)(data), last)
}

// encodedValues finds what may be bytes inside a text. A text that is one such value is left to its own wrapper.
func encodedValues(data []byte) (parts []Part) {
	const longestHash = 64 // A lock file has thousands, and they are too short to hold a card in turn.
	if len(data) <= longestHash || dataFile().Match(data) {
		return nil
	}
	for _, value := range encodedValue().FindAll(data, -1) {
		if len(value) < len(bytes.TrimSpace(data)) {
			parts = append(parts, Part{Data: value})
		}
	}
	return parts
}

// MayBeIn reports whether a string of a document may have encoded bytes in it. It is quick, since a document may have
// thousands of strings.
func MayBeIn(text string) bool {
	const shortestWord = 32
	word := 0
	for i := range len(text) {
		word++
		if c := text[i]; c == ' ' || c == '.' || c == '\n' {
			word = 0
		}
		if word == shortestWord {
			return true
		}
	}
	return strings.Contains(text, `\x`) || strings.Contains(text, "0a ") || strings.Contains(text, "[10")
}
