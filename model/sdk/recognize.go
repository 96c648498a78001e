package sdk

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Recognize finds the known errors in a message, a log line or a whole traceback, the best match first. It returns only
// those with the best [Clue]. The result repeats nothing from the text but the names of a card's fields, so the text
// may hold secrets.
//
// People paste only a part of an error, so a template need not be there in full. Where several templates claim the
// same words, the one with the most words in the text wins.
func Recognize(text string) (recognized KnownErrors) {
	paste := NewPaste(text)
	matches := paste.matches()
	pointsToA2A := paste.PointsToA2A() || slices.ContainsFunc(matches, match.isOnlyA2A)
	for _, m := range without(matches, match.saysLessThan) {
		m.Doubtful = !pointsToA2A
		if m.OfCard {
			m.refine(paste.detailsAround(m.at), m.isOnlyA2A() || paste.mentionsCardNear(paste.offsets[m.at]))
		}
		if m.Clients == nil {
			m.Clients = printersOf(matches)
		}
		recognized = recognized.with(m.KnownError)
	}
	return recognized
}

// matches returns every match that no other accounts for, the longest first.
func (p Paste) matches() (matches []match) {
	for _, candidate := range patterns() {
		if m, ok := candidate.match(p); ok {
			matches = append(matches, m)
		}
	}
	matches = without(matches, match.outdoneBy)
	matches = without(matches, match.lessSpecificThan)
	slices.SortStableFunc(matches, func(a, b match) int { return b.score - a.score })
	if e, ok := p.statusError(); ok {
		matches = append(matches, match{KnownError: e})
	}
	return matches
}

// printersOf returns the clients of the best matches that have any, such as the error that wraps a server's words.
func printersOf(matches []match) []Client {
	var printed KnownErrors
	best := 0
	for _, m := range matches {
		if m.Clients != nil && !m.OfCard && m.score >= best {
			printed = append(printed, m.KnownError)
			best = m.score
		}
	}
	return printed.clients()
}

// with adds an error to a list. Errors that share a cause become one entry, but for different clients' errors
// about a card.
func (list KnownErrors) with(e KnownError) KnownErrors {
	for i, other := range list {
		isShared := slices.ContainsFunc(e.Causes, func(c Cause) bool { return slices.Contains(other.Causes, c) })
		if !isShared || e.Next == byChecking && !slices.Equal(e.Clients, other.Clients) {
			continue
		}
		list[i].Clients = KnownErrors{other, e}.clients()
		if len(e.Causes) > len(other.Causes) {
			list[i].Causes = e.Causes
		}
		return list
	}
	return append(list, e)
}

func (m match) isOnlyA2A() bool { return ownWords().MatchString(strings.Join(m.found, " ")) }

// ownWords matches the phrases of a template that only an A2A SDK prints.
var ownWords = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`a2a|agent|card|transport|securi|scopes|oauth|apikey|artifact|send(streaming)?message|` +
		`partkind|v03|v10|contextid|terminalstate|taskstate|neithertask|specifiedbutdoesnotexist`)
})

// detailsAround returns the squeezed text in which the details of an error are looked for.
func (p Paste) detailsAround(at int) string {
	const before, after = 60, 4000
	offset := p.offsets[at]
	return p.squeezed[max(0, offset-before):min(len(p.squeezed), offset+after)]
}

// A match is a known error whose key is in the text. Of its phrases, it lists only those that count as evidence.
type match struct {
	KnownError
	sighting
	origin   origin
	score    int // the length of those phrases
	openings int // the number of its openings that the text has
}

// match looks for the pattern in a text, and reports whether there is enough of it.
func (p pattern) match(paste Paste) (match, bool) {
	seen, ok := paste.find(p.phrases)
	if !ok || p.origin != fromCard && seen.missing > 0 {
		return match{}, false
	}
	if p.origin == fromRefusal && p.known.Clue != Wrapping && paste.mentionsCardNear(paste.offsets[seen.at]) {
		return match{}, false
	}
	m := match{KnownError: p.known, sighting: seen, origin: p.origin}
	key := p.phrases[0]
	before := paste.words[:m.at]
	after := paste.words[m.at+len(key):]
	if keyEnd := paste.offsets[m.at+len(key)-1]; keyEnd == len(paste.squeezed)-1 {
		m.missing = 0 // The text has been cut after the key, before even a full stop.
	}
	for _, phrase := range p.openings {
		if strings.Contains(before, phrase) {
			m.found = append(m.found, phrase)
			m.openings++
		}
	}
	const shortestEvidence = 5
	m.found = slices.DeleteFunc(m.found, func(phrase string) bool {
		return phrase != key && (len(phrase) < shortestEvidence || phrase == "error")
	})
	m.score = len(strings.Join(m.found, ""))
	switch p.origin {
	case fromSymptom:
		return m, true
	case fromRefusal:
		const shortestRefusal = 15
		return m, m.score >= shortestRefusal
	}
	return m, len(m.found) > 1 || isEnough(before, key, after)
}

// isEnough reports whether a key identifies its error without any other phrase. It must be long or stand near the
// name of a field, and it must not be a mere name that any error may hold.
func isEnough(before, key, after string) bool {
	const reach = 24
	near := before[max(0, len(before)-reach):] + " " + after[:min(len(after), reach)]
	return (len(key) >= shortestAlone || mentionsField(near)) && !partOfFieldName(key)
}

// without returns the matches that lose to no other.
func without(matches []match, losesTo func(m, other match) bool) []match {
	return slices.DeleteFunc(slices.Clone(matches), func(m match) bool {
		return slices.ContainsFunc(matches, func(other match) bool { return losesTo(m, other) })
	})
}

// outdoneBy reports whether another match accounts for the same words, and is the better one.
func (m match) outdoneBy(other match) bool {
	const clearLead = 12
	switch {
	case m.origin == other.origin && m.origin != fromSymptom:
	case m.origin == fromSymptom || other.origin == fromSymptom:
		if other.Clue < m.Clue || other.origin != fromSymptom {
			return false
		}
	case m.origin == fromCard && other.score-m.score < clearLead: // The words may be about a card or a reply.
		return false
	}
	covered := func(phrase string) bool {
		return slices.ContainsFunc(other.found, func(longer string) bool { return strings.Contains(longer, phrase) })
	}
	better := cmp.Or(other.score-m.score, m.missing-other.missing, other.openings-m.openings) > 0
	sameWords := other.at == m.at || !slices.ContainsFunc(m.found, func(phrase string) bool { return !covered(phrase) })
	return better && sameWords
}

// saysLessThan reports whether another match has a better clue. Of the poor clues, only the longest counts.
func (m match) saysLessThan(other match) bool {
	return other.Clue > m.Clue || other.Clue == m.Clue && m.Clue < Status && other.score > m.score
}

// lessSpecificThan reports whether the match is only the wrapping of another error from the same client.
func (m match) lessSpecificThan(other match) bool {
	wraps := func(m match) bool { return strings.HasSuffix(m.Message, ": …") }
	sameClient := slices.ContainsFunc(m.Clients, other.printedBy)
	return m.origin == fromCard && wraps(m) && !wraps(other) && sameClient && (other.at > m.at || other.score > m.score)
}
