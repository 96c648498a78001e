// Package phrase builds the parts that cardscope's messages share: counts, lists, quotations, and guesses at what a
// misspelt word meant. It is exported only because model, decode and ui all need it.
package phrase

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/model/internal/secret"
)

// Shorten cuts text to at most this many bytes, between characters, and marks the cut.
// It cuts before a password in a URL rather than inside it, where no masker could know it.
func Shorten(text string, most int) string {
	if len(text) <= most {
		return text
	}
	most = secret.SafeCut(text, most)
	for most > 0 && !utf8.RuneStart(text[most]) {
		most--
	}
	return text[:most] + "…"
}

// Quote returns text from a card as a message quotes it: in quotes, and not too long.
func Quote(text string) string { return `"` + Shorten(text, 120) + `"` }

// Count returns "1 skill" or "3 skills".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Enumerate returns "a, b and c". Past eight words it counts the rest.
func Enumerate(words []string) string {
	const most = 8
	switch {
	case len(words) > most:
		return strings.Join(words[:most-1], ", ") + " and " + strconv.Itoa(len(words)-most+1) + " more"
	case len(words) > 1:
		return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
	}
	return strings.Join(words, "")
}

// WithArticle puts "a" or "an" before the name of a type.
func WithArticle(name string) string {
	if strings.ContainsAny(name[:1], "AEIOaeio") { // not U, since it is "a uint32"
		return "an " + name
	}
	return "a " + name
}

// SnakeCase turns a key such as "messageId" into "message_id".
func SnakeCase(key string) string {
	var snake strings.Builder
	for _, letter := range key {
		if 'A' <= letter && letter <= 'Z' {
			snake.WriteByte('_')
		}
		snake.WriteRune(letter)
	}
	return strings.ToLower(snake.String())
}
