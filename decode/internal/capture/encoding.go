package capture

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

var (
	withoutHexMarks = strings.NewReplacer("0x", "", `\x`, "", ":", "", ",", "")
	inPlainBase64   = strings.NewReplacer("-", "+", "_", "/", "=", "", "\n", "", "\r", "")
)

// Hex decodes hex as people paste it: with or without prefixes and separators.
func Hex(text string) ([]byte, error) {
	text = withoutHexMarks.Replace(text)
	return hex.DecodeString(strings.Join(strings.Fields(text), ""))
}

// Base64 decodes either alphabet, padded or not. Part of a byte at the end is left out.
func Base64(text string) ([]byte, error) {
	text = inPlainBase64.Replace(strings.TrimSpace(text))
	if len(text)%4 == 1 {
		text = text[:len(text)-1]
	}
	return base64.RawStdEncoding.DecodeString(text)
}

// asWhole returns the function that undoes an encoding of all the data.
func asWhole(decode func(string) ([]byte, error)) func([]byte) []Part {
	return func(data []byte) []Part {
		text, cut := withoutEllipsis(string(data))
		decoded, err := decode(unindented(text))
		endsInsideByte := errors.Is(err, hex.ErrLength)
		if err != nil && !endsInsideByte {
			return nil
		}
		return one(decoded, cut || endsInsideByte)
	}
}

// unindented joins the lines of a text, each without the spaces at its ends.
func unindented(text string) string {
	var joined strings.Builder
	for line := range strings.Lines(text) {
		joined.WriteString(strings.TrimSpace(line))
	}
	return joined.String()
}

// withoutEllipsis takes off the mark with which a logger ends what it has shortened, as in "... 95 more bytes".
func withoutEllipsis(text string) (rest string, cut bool) {
	const longestRemark = 30
	tail := max(0, len(text)-longestRemark)
	for _, mark := range []string{"...", "…"} {
		if at := strings.Index(text[tail:], mark); at >= 0 {
			return text[:tail+at], true
		}
	}
	return text, false
}

// nodeBuffer reads what Node prints for a Buffer.
func nodeBuffer(data []byte) []Part {
	digits, found := bytes.CutPrefix(bytes.TrimSpace(data), []byte("<Buffer "))
	if !found {
		return nil
	}
	return asWhole(Hex)(bytes.TrimSuffix(digits, []byte(">")))
}

// listStart matches a list of numbers up to the first, with any type before it, as in "[]byte{" or "Uint8Array(9) [".
var listStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^.{0,40}?[\[{]\s*(-?\d)`) })

// byteList reads bytes that are listed as numbers, as Go, Node, Java and Rust print them.
func byteList(data []byte) []Part {
	start := listStart().FindSubmatchIndex(bytes.TrimSpace(data))
	if start == nil {
		return nil
	}
	list := strings.TrimRight(string(bytes.TrimSpace(data)[start[2]:]), "]}); \r\n")
	list, cut := withoutEllipsis(list)
	var decoded []byte
	for word := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		number, err := strconv.ParseInt(word, 0, 16)
		if err != nil || number < math.MinInt8 || number > math.MaxUint8 {
			return nil
		}
		decoded = append(decoded, byte(number))
	}
	return one(decoded, cut)
}

// literal reads a string or bytes in quotes, with the escapes that Python, Go and JSON share.
func literal(data []byte) []Part {
	text := strings.TrimPrefix(strings.TrimSpace(string(data)), "b")
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return nil
	}
	quote := text[0]
	text = text[1:]
	var decoded []byte
	for text != "" && text[0] != quote {
		character, isRune, rest, err := strconv.UnquoteChar(text, quote)
		switch {
		case err != nil && len(text) < len(`\x00`): // The text ends inside an escape.
			return one(decoded, true)
		case err != nil:
			return nil
		case isRune:
			decoded = utf8.AppendRune(decoded, character)
		default:
			decoded = append(decoded, byte(character))
		}
		text = rest
	}
	if len(text) > 1 {
		return nil
	}
	return one(decoded, text == "")
}
