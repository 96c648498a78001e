package sdk

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Recognize finds the known errors in a message, a log or a traceback, the best match first.
//
// Logs wrap, escape, cut and decorate an error, so a template is not matched as a whole. It is cut into phrases,
// of which one, the key, must be in the text. Where several templates claim the same words, the one with the
// most words in the text wins.
func Recognize(pasted string) (recognized KnownErrors) {
	text := squeeze(pasted)
	lower := lowerASCII(text)
	var matches []match
	for _, p := range patterns() {
		if m, ok := p.match(lower); ok {
			matches = append(matches, m)
		}
	}
	matches = without(matches, match.outdoneBy)
	matches = without(matches, match.lessSpecificThan)
	slices.SortStableFunc(matches, func(a, b match) int { return b.score - a.score })
	for _, m := range matches {
		found := m.message
		found.Doubtful = m.doubtful
		start := max(0, m.at-detailsBefore)
		end := min(len(text), m.at+detailsAfter)
		found.refine(text[start:end])
		recognized = append(recognized, found)
	}
	return recognized
}

// The bytes around a key in which the details of its error are looked for.
const (
	detailsBefore = 60
	detailsAfter  = 4000
)

// decoration matches colour codes, raw or escaped, and the escapes that a JSON log makes of spaces and quotes.
var decoration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\x1b|\\u001[bB])\[[0-9;]*[a-zA-Z]|\\[nrt]|\\u00(22|27|60)|&(quot|#34|#39);`)
})

// squeeze drops what wrapping, quoting and framing add to an error or take from it.
func squeeze(text string) string {
	text = strings.ReplaceAll(decoration().ReplaceAllString(text, ""), `\u002B`, "+")
	return strings.Map(func(r rune) rune {
		boxDrawing := r >= '─' && r <= '╿'
		if unicode.IsSpace(r) || unicode.IsControl(r) || boxDrawing || strings.ContainsRune("'\"`\\‘’“”", r) {
			return -1
		}
		return r
	}, text)
}

// lowerASCII keeps every byte in its place, which [strings.ToLower] does not.
func lowerASCII(text string) string {
	return strings.Map(func(r rune) rune {
		if r > unicode.MaxASCII {
			return r
		}
		return unicode.ToLower(r)
	}, text)
}

// A pattern is a template in squeezed, lower-case phrases.
type pattern struct {
	message  KnownError
	prefixes []string // names of exceptions, and openings that many errors share; a program may leave them out
	key      string   // the first phrase after those
	rest     []string
}

// patterns cuts each template into phrases, and chooses its key. The work is done when it is first needed.
var patterns = sync.OnceValue(func() (all []pattern) {
	boundary := regexp.MustCompile(`…|: |\. | \(| Caused by: `)
	label := regexp.MustCompile(`^(\w*(error|exception)|\w{1,5})$`) // as in "TypeError: " and "json: "
	messages := slices.Concat(cardErrors, otherErrors)
	phrases := make([][]string, len(messages))
	uses := map[string]int{}
	for i, message := range messages {
		for _, piece := range boundary.Split(message.Message, -1) {
			phrase := strings.Trim(lowerASCII(squeeze(piece)), ".,:()[]")
			if phrase != "" {
				phrases[i] = append(phrases[i], phrase)
				uses[phrase]++
			}
		}
	}
	const usesOfAnOpening = 4
	for i, own := range phrases {
		key := 0
		for key < len(own)-1 && (label.MatchString(own[key]) || uses[own[key]] >= usesOfAnOpening) {
			key++
		}
		all = append(all, pattern{message: messages[i], prefixes: own[:key], key: own[key], rest: own[key+1:]})
	}
	return all
})

// A match is a pattern whose key is in the text.
type match struct {
	pattern
	at       int      // where the key is
	found    []string // the phrases that are in the text, the key among them
	score    int      // their length
	missing  int      // the phrases after the key that are not
	labels   int      // the prefixes that are in the text
	doubtful bool
}

// pointsToA2A matches the words that suggest that an error has to do with A2A at all.
var pointsToA2A = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`a2a|agent|card|transport|securi|scope|oauth|skill|apikey`)
})

// match looks for the pattern in a squeezed, lower-case text.
func (p pattern) match(text string) (match, bool) {
	// A traceback ends with the error, and may quote the line that raised it before that.
	at := strings.LastIndex(text, p.key)
	if at < 0 {
		return match{}, false
	}
	m := match{
		pattern:  p,
		at:       at,
		found:    []string{p.key},
		score:    len(p.key),
		doubtful: !pointsToA2A().MatchString(text),
	}
	before := text[:at]
	after := text[at+len(p.key):]
	after = after[:min(len(after), detailsAfter)]
	for _, prefix := range p.prefixes {
		if m.lookFor(prefix, before) {
			m.labels++
		}
	}
	for _, phrase := range p.rest {
		// A text that ends with the key has been cut there, so nothing counts as missing.
		if !m.lookFor(phrase, after) && after != "" {
			m.missing++
		}
	}
	return m, len(m.found) > 1 || p.keyIsEnough(before, after)
}

// lookFor reports whether a phrase is in a text. A phrase that is long enough to be evidence adds to the score.
func (m *match) lookFor(phrase, text string) bool {
	const shortestEvidence = 5
	present := strings.Contains(text, phrase)
	if present && len(phrase) >= shortestEvidence && phrase != "error" {
		m.found = append(m.found, phrase)
		m.score += len(phrase)
	}
	return present
}

// keyIsEnough reports whether the key identifies the error without any other phrase. It must be long or stand near
// the name of a field, and it must not be a mere name that any error may hold.
func (p pattern) keyIsEnough(before, after string) bool {
	const shortestKeyAlone = 18
	const reach = 24
	near := before[max(0, len(before)-reach):] + " " + after[:min(len(after), reach)]
	return (len(p.key) >= shortestKeyAlone || mentionsField(near)) && !partOfFieldName(p.key)
}

// without returns the matches that lose to no other.
func without(matches []match, losesTo func(m, other match) bool) []match {
	return slices.DeleteFunc(slices.Clone(matches), func(m match) bool {
		return slices.ContainsFunc(matches, func(other match) bool { return losesTo(m, other) })
	})
}

// outdoneBy reports whether another match accounts for the same words, and is the better one.
func (m match) outdoneBy(other match) bool {
	covered := func(phrase string) bool {
		return slices.ContainsFunc(other.found, func(longer string) bool { return strings.Contains(longer, phrase) })
	}
	better := cmp.Or(other.score-m.score, m.missing-other.missing, other.labels-m.labels) > 0
	sameWords := other.at == m.at || !slices.ContainsFunc(m.found, func(phrase string) bool { return !covered(phrase) })
	return better && sameWords
}

// lessSpecificThan reports whether the match is only the wrapping of another error from the same client.
func (m match) lessSpecificThan(other match) bool {
	wraps := func(m match) bool { return strings.HasSuffix(m.message.Message, ": …") }
	sameClient := slices.ContainsFunc(m.message.Clients, other.message.printedBy)
	return wraps(m) && !wraps(other) && sameClient && (other.at > m.at || other.score > m.score)
}
