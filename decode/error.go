package decode

import (
	"errors"
	"regexp"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// notACard returns the error for input that is no card, where no one place is at fault.
func notACard(message, hint string) error {
	return &model.Error{Message: message, Hint: hint, Blame: model.BlameInput}
}

// excerptReach is how many bytes an excerpt shows on either side of a fault, since a card may be one long line.
const excerptReach = 60

// faultAt returns an error that shows the line at an offset, and the line before it.
func faultAt(text *model.Text, at int, message, hint string) error {
	content := text.Content
	position := text.Position(at)
	fault := &model.Error{Message: message, Hint: hint, Position: position, Blame: model.BlameInput}

	lineStart := strings.LastIndexAny(content[:at], "\r\n") + 1
	if lineStart > 0 {
		_, above := blankAround("", lineBefore(content, lineStart))
		above = phrase.Shorten(above, 2*excerptReach)
		fault.Excerpt = append(fault.Excerpt, model.SourceLine{Number: position.Line - 1, Text: above})
	}
	left, right := blankAround(content[lineStart:at], content[at:lineEnd(content, at)])
	if len(left) > excerptReach {
		left = "…" + strings.ToValidUTF8(left[len(left)-excerptReach:], "")
	}
	right = phrase.Shorten(right, excerptReach)
	fault.Excerpt = append(fault.Excerpt, model.SourceLine{Number: position.Line, Text: left + right})
	fault.Caret = len(left)
	return fault
}

// blankAround returns the text near a place in a line, with its secrets blanked.
// That must be done before an excerpt is cut, since the middle of a secret cannot be recognised.
func blankAround(left, right string) (blankedLeft, blankedRight string) {
	const longestSecret = 16 << 10
	left = left[max(0, len(left)-longestSecret):]
	right = right[:min(len(right), longestSecret)]
	line := model.AllSecrets.Blank([]byte(left + right))
	for _, match := range headerValue().FindAllSubmatchIndex(line, -1) {
		copy(line[match[2]:], strings.Repeat("*", match[3]-match[2]))
	}
	return string(line[:len(left)]), string(line[len(left):])
}

// headerValue matches a header that holds a credential, as a log prints it, and any value of a header in a HAR file.
var headerValue = sync.OnceValue(func() *regexp.Regexp {
	const names = `authorization|cookie|(?:x-[\w-]*|api-)(?:key|token|secret|auth)|"value`
	return regexp.MustCompile(`(?i)(?:` + names + `)\\?["']?\s*[:=]\s*\[?\\?["']?([^"\r\n]+)`)
})

// unrelated marks the error about an input that has been read to its end, and holds no card.
func unrelated(err error) error {
	if failure, ok := errors.AsType[*model.Error](err); ok {
		failure.Unrelated = true
	}
	return err
}

// mayHoldCard reports whether a text that cannot be read was probably meant as a card, or to hold one.
func mayHoldCard(content string) bool { return model.WeighText(content, model.Unlabelled).IsCard() }

// unreadable marks the error about a text that cannot be read, if its keys show that it is something else than a card.
func unreadable(err error, content string) error {
	if mayHoldCard(content) {
		return err
	}
	return unrelated(err)
}
