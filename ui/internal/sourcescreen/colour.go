package sourcescreen

import (
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// Brackets, separators and comments recede, so that keys and values stand out.
const (
	punctuation = theme.Muted
	comment     = theme.Muted
)

// A colourer gives each byte of a text its tone. The text has been parsed already, so a colourer
// checks nothing, and a mistake of its own costs only a colour.
type colourer struct {
	content string
	tones   []theme.Tone
}

// colour returns the tone of each byte.
func colour(content string, format model.Format) []theme.Tone {
	c := colourer{content: content, tones: make([]theme.Tone, len(content))}
	if format == model.FormatYAML {
		c.yaml()
	} else {
		c.tokens(0, len(content))
	}
	return c.tones
}

func (c colourer) paint(start, end int, tone theme.Tone) {
	for offset := start; offset < end; offset++ {
		c.tones[offset] = tone
	}
}

// tokens colours JSON, protobuf text or YAML's flow style, which are alike enough for one scanner.
func (c colourer) tokens(start, limit int) {
	for start < limit {
		end := start + 1
		switch c.content[start] {
		case ' ', '\t', '\r', '\n':
		case '{', '}', '[', ']', ',', ':':
			c.tones[start] = punctuation
		case '#':
			end = lineEnd(c.content[:limit], start)
			c.paint(start, end, comment)
		case '"', '\'':
			end = quotedEnd(c.content[:limit], start)
			c.paintUnlessKey(start, end, limit, theme.JSONString)
		default:
			end = wordEnd(c.content[:limit], start)
			c.paintUnlessKey(start, end, limit, toneOfWord(c.content[start:end]))
		}
		start = end
	}
}

// paintUnlessKey gives a token a tone, or that of a key if a colon follows it or, in protobuf text, a brace.
func (c colourer) paintUnlessKey(start, end, limit int, tone theme.Tone) {
	next := skipBlanks(c.content[:limit], end)
	if next < limit && (c.content[next] == ':' || c.content[next] == '{') {
		tone = theme.JSONKey
	}
	c.paint(start, end, tone)
}

// toneOfWord returns the tone of a value that has no quotes.
func toneOfWord(word string) theme.Tone {
	switch word {
	case "true", "false", "null", "~":
		return theme.JSONLiteral
	}
	startsLikeNumber := word != "" && strings.ContainsRune("-0123456789", rune(word[0]))
	if !startsLikeNumber {
		return theme.JSONString
	}
	if _, err := strconv.ParseFloat(word, 64); err != nil { // such as a version, 2.0.0
		return theme.JSONString
	}
	return theme.JSONNumber
}

// yaml colours YAML's block style, line by line.
func (c colourer) yaml() {
	const none = -1
	scalarDepth := none // A line that is indented further than this goes on with a scalar.
	for start := 0; start < len(c.content); {
		end := lineEnd(c.content, start)
		first := skipBlanks(c.content[:end], start)
		switch {
		case first == end:
		case scalarDepth != none && first-start > scalarDepth:
			c.paint(first, end, theme.JSONString)
		default:
			scalarDepth = none
			owner, opensScalar := c.yamlLine(first, end)
			if opensScalar {
				scalarDepth = owner - start
			}
		}
		start = end + 1
	}
}

// yamlLine colours a line from its first character on. It reports whether the line starts a block scalar,
// and returns the offset of the key or the dash to which that scalar belongs.
func (c colourer) yamlLine(at, end int) (owner int, opensScalar bool) {
	line := c.content[:end]
	owner = at
	for strings.HasPrefix(line[at:], "- ") || line[at:] == "-" {
		owner = at
		c.tones[at] = punctuation
		at = skipBlanks(line, at+1)
	}
	if colon, found := yamlKeyEnd(line, at); found {
		owner = at
		c.paint(at, colon, theme.JSONKey)
		c.tones[colon] = punctuation
		at = skipBlanks(line, colon+1)
	}
	switch {
	case at == end:
	case line[at] == '|' || line[at] == '>':
		c.paint(at, end, punctuation)
		return owner, true
	case line[at:] == "---":
		c.paint(at, end, punctuation)
	case strings.ContainsRune(`{}[]"'#`, rune(line[at])):
		c.tokens(at, end)
	default:
		value, _, _ := strings.Cut(line[at:], " #")
		c.paint(at, at+len(value), toneOfWord(strings.TrimSpace(value)))
		c.paint(at+len(value), end, comment)
	}
	return owner, false
}

// yamlKeyEnd returns the offset of the colon after a key that starts at an offset of a line.
func yamlKeyEnd(line string, start int) (colon int, found bool) {
	if start == len(line) || strings.ContainsRune("{[#", rune(line[start])) {
		return 0, false
	}
	if line[start] == '"' || line[start] == '\'' {
		colon = quotedEnd(line, start)
		return colon, strings.HasPrefix(line[colon:], ":")
	}
	uncommented, _, _ := strings.Cut(line[start:], " #")
	key, _, found := strings.Cut(uncommented+" ", ": ")
	return start + len(key), found
}

// lineEnd returns the offset of the next line break, or the end of the text.
func lineEnd(content string, from int) int {
	if length := strings.IndexAny(content[from:], "\r\n"); length >= 0 {
		return from + length
	}
	return len(content)
}

// skipBlanks returns the first offset at or after another that holds no space and no tab.
func skipBlanks(content string, from int) int {
	for from < len(content) && (content[from] == ' ' || content[from] == '\t') {
		from++
	}
	return from
}

// quotedEnd returns the offset after the quote that closes the one at the start.
func quotedEnd(content string, start int) int {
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

// wordEnd returns the offset after a token that has no quotes. The colon of a URL does not end it.
func wordEnd(content string, start int) int {
	for at := start + 1; at < len(content); at++ {
		switch content[at] {
		case ' ', '\t', '\r', '\n', '{', '}', '[', ']', ',':
			return at
		case ':':
			if !strings.HasPrefix(content[at:], "://") {
				return at
			}
		}
	}
	return len(content)
}
