package diff

import (
	"regexp"
	"sync"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

// token matches the parts of a line that have a colour. JSON, YAML and protobuf text are alike enough for one pattern.
// The text has been parsed already, so a mistake here costs only a colour.
var token = sync.OnceValue(func() *regexp.Regexp {
	const quoted = `"(?:[^"\\]|\\.)*"`
	return regexp.MustCompile(`(` + quoted + `|^[ -]*[\w.-]+)\s*:(?:\s|$)|(` + quoted + `)|\b(true|false|null)\b`)
})

// tokenTones has the tone of each group in [token].
var tokenTones = []theme.Tone{theme.JSONKey, theme.JSONString, theme.JSONLiteral}

// coloured gives the keys and values of a safe line their colours.
func coloured(content string) (line text.Line) {
	done := 0
	for _, match := range token().FindAllStringSubmatchIndex(content, -1) {
		for group, tone := range tokenTones {
			start := match[2*group+2]
			end := match[2*group+3]
			if start >= 0 {
				line = text.Join(line, text.Plain(content[done:start]), text.In(tone, content[start:end]))
				done = end
			}
		}
	}
	return text.Join(line, text.Plain(content[done:]))
}
