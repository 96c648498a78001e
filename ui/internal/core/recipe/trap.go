package recipe

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A Trap is a mistake that is easy to make with an SDK.
type Trap struct {
	Mistake string // Mistake says what the server's author did.
	Effect  string // Effect says what goes wrong, and for whom.
	// Errors are the messages that the mistake causes. An ellipsis stands for a part that varies.
	Errors []string
	// Code is a part of the snippet's line that avoids the mistake. [Recipe.Line] finds that line.
	Code string
	// Step is the number of the step that avoids the mistake, counted from 1. It is set only if Code is not,
	// and neither is set if only the client can avoid the mistake.
	Step int

	unless string // unless is a phrase that shows that an error has another cause.
}

// TrapsIn returns the traps whose errors are in a message, a log or a traceback.
func (r Recipe) TrapsIn(pasted string) []Trap {
	words := bareWords(pasted)
	isInText := func(message string) bool { return patternOf(message).MatchString(words) }
	var found []Trap
	for _, trap := range r.Traps {
		ruledOut := trap.unless != "" && isInText(trap.unless)
		if !ruledOut && slices.ContainsFunc(trap.Errors, isInText) {
			found = append(found, trap)
		}
	}
	return found
}

// patternOf matches the bare words of an error, with a name or a short list in the place of each ellipsis.
func patternOf(message string) *regexp.Regexp {
	var phrases []string
	for phrase := range strings.SplitSeq(message, "…") {
		phrases = append(phrases, regexp.QuoteMeta(bareWords(phrase)))
	}
	return regexp.MustCompile(strings.Join(phrases, `[^\]]{0,200}`))
}

// bareWords keeps only the letters, the digits and the square brackets of a text, in lower case.
// Logs wrap, quote and colour an error, and none of that changes its bare words.
func bareWords(text string) string {
	escapes := regexp.MustCompile(`(\x1b|\\u001[bB])\[[0-9;]*m|\\[nrt]|\\u00[0-9a-fA-F]{2}|&(quot|#\d+);`)
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '[' || r == ']' {
			return unicode.ToLower(r)
		}
		return -1
	}, escapes.ReplaceAllString(text, ""))
}
