package text

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
)

// hidden reports whether a character acts on a terminal, or on the text around
// it, without being seen. The two joiners are spared: emoji and several scripts need them.
func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	isJoiner := r == '\u200c' || r == '\u200d'
	return !isJoiner && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Safe masks secrets, and writes control characters, bidirectional overrides and broken UTF-8 as visible escapes.
func Safe(s string) string { return visible(model.AllSecrets.Mask(s)) }

// visible writes the hidden characters and the broken bytes of a text as Go escapes them.
func visible(s string) string {
	if printable(s) || utf8.ValidString(s) && !strings.ContainsFunc(s, hidden) {
		return s
	}
	var out strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		isBroken := r == utf8.RuneError && size == 1
		if hidden(r) || isBroken {
			quoted := strconv.QuoteToASCII(s[:size])
			out.WriteString(strings.Trim(quoted, `"`))
		} else {
			out.WriteString(s[:size])
		}
		s = s[size:]
	}
	return out.String()
}

// SafeLines is Safe for text whose line ends are to stay. JSON stays JSON.
func SafeLines(s string) string {
	if jsontext.Value(s).IsValid(jsontext.AllowDuplicateNames(true)) {
		masked := MaskJSON([]byte(s), model.AllSecrets)
		return string(SafeJSON(masked))
	}
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = Safe(line)
	}
	return strings.Join(lines, "\n")
}

// SafeJSON escapes the hidden characters that JSON allows raw in a string, and the commands of a CI log.
// The value stays the same.
func SafeJSON(data []byte) []byte {
	data = withoutLogCommands(data)
	if bytes.ContainsRune(data, '\r') { // a lone carriage return would let one member overprint another
		data = bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	raw := func(r rune) bool { return r >= ' ' && hidden(r) }
	if !bytes.ContainsFunc(data, raw) {
		return data
	}
	out := make([]byte, 0, len(data))
	for _, r := range string(data) {
		if !raw(r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return out
}
