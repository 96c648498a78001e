package model

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model/internal/secret"
)

// JSON returns v as JSON without any spacing, and "" for a value that is not there.
func (v *Value) JSON() string {
	if v == nil {
		return ""
	}
	return string(v.appendJSON(nil))
}

func (v *Value) appendJSON(out []byte) []byte {
	switch v.Kind {
	case String:
		return AppendQuoted(out, v.Text)
	case Array, Object:
		opening, closing := v.Brackets()
		out = append(out, opening...)
		for i, m := range v.Members {
			if i > 0 {
				out = append(out, ',')
			}
			if v.Kind == Object {
				out = append(AppendQuoted(out, m.Key), ':')
			}
			out = m.Value.appendJSON(out)
		}
		return append(out, closing...)
	default:
		return append(out, v.Text...)
	}
}

// Brackets returns what opens and closes a list or an object.
func (v *Value) Brackets() (opening, closing string) {
	if v.Kind == Array {
		return "[", "]"
	}
	return "{", "}"
}

// AppendQuoted appends text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
func AppendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // the error only reports that replacement
	return out
}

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
