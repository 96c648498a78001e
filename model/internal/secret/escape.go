package secret

import (
	"html"
	"sort"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// An escaping is one way in which a server or a message may respell a secret.
type escaping struct {
	mark byte // starts each escape
	// read returns what the escape at the start of the text stands for, and its size. The size is 0 if it is no escape.
	read func(text string) (meaning string, size int)
}

// escapings are undone in this order. Backslashes come twice, because a message may quote JSON that quotes a secret.
var escapings = []escaping{{'\\', readBackslash}, {'\\', readBackslash}, {'&', readEntity}, {'%', readPercent}}

// readBackslash reads an escape of JSON or of Go.
func readBackslash(text string) (meaning string, size int) {
	if strings.HasPrefix(text, `\/`) || strings.HasPrefix(text, `\'`) {
		return text[1:2], 2
	}
	const surrogatePair = len(`\ud83c\udf0a`)
	if len(text) >= surrogatePair && strings.EqualFold(text[:3], `\ud`) && text[3] >= '8' {
		if pair, err := jsontext.AppendUnquote(nil, `"`+text[:surrogatePair]+`"`); err == nil {
			return string(pair), surrogatePair
		}
	}
	character, _, rest, err := strconv.UnquoteChar(text, '"')
	if err != nil {
		return "", 0
	}
	return string(character), len(text) - len(rest)
}

// readEntity reads a character reference of HTML, such as &amp;.
func readEntity(text string) (meaning string, size int) {
	const longest = len("&#x10ffff;")
	head := text[:min(len(text), longest)]
	entity := head[:strings.IndexByte(head, ';')+1] // empty if there is no semicolon
	meaning = html.UnescapeString(entity)
	if meaning == entity {
		return "", 0
	}
	return meaning, len(entity)
}

// readPercent reads an escape of a URL, such as %2F.
func readPercent(text string) (meaning string, size int) {
	if len(text) < 3 {
		return "", 0
	}
	value, err := strconv.ParseUint(text[1:3], 16, 8)
	if err != nil {
		return "", 0
	}
	return string([]byte{byte(value)}), 3
}

// A shift pairs the offset just after an undone escape with the offset just after the escape itself.
type shift struct{ plain, escaped int32 }

// shifts has one item for each escape that was undone in a text, in order.
type shifts []shift

// original turns an offset in the text without escapes into one in the text with them.
func (s shifts) original(offset int) int {
	after := sort.Search(len(s), func(i int) bool { return int(s[i].plain) > offset })
	if after == 0 {
		return offset
	}
	return offset + int(s[after-1].escaped-s[after-1].plain)
}

// undo returns the text without escapes of this kind. There are no shifts if it had none.
func (e escaping) undo(text string) (string, shifts) {
	var plain strings.Builder
	var moved shifts
	copied := 0
	for at := indexFrom(text, 0, e.mark); at >= 0; {
		meaning, size := e.read(text[at:])
		if size > 0 {
			plain.WriteString(text[copied:at])
			plain.WriteString(meaning)
			copied = at + size
			moved = append(moved, shift{int32(plain.Len()), int32(copied)})
		}
		at = indexFrom(text, at+max(size, 1), e.mark)
	}
	if moved == nil {
		return text, nil
	}
	plain.WriteString(text[copied:])
	return plain.String(), moved
}

// indexFrom returns the first offset of a byte at or after another offset, or -1.
func indexFrom(text string, from int, c byte) int {
	if i := strings.IndexByte(text[from:], c); i >= 0 {
		return from + i
	}
	return -1
}
