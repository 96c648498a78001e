package sdk

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Recognize finds the errors of the clients in a message, a log line or a whole traceback, the best match first.
// The result repeats nothing from the text but the names of a card's fields, so the text may hold secrets.
//
// People paste only a part of an error, so a template need not be there in full. Where several templates claim the
// same words, the one with the most words in the text wins.
func Recognize(text string) (recognized KnownErrors) {
	paste := NewPaste(text)
	var matches []match
	for _, p := range patterns() {
		if m, ok := p.match(paste); ok {
			matches = append(matches, m)
		}
	}
	matches = without(matches, match.outdoneBy)
	matches = without(matches, match.lessSpecificThan)
	slices.SortStableFunc(matches, func(a, b match) int { return b.score - a.score })
	for _, m := range matches {
		m.Doubtful = !pointsToA2A().MatchString(paste.words)
		m.refine(paste.detailsAround(m.at))
		recognized = append(recognized, m.KnownError)
	}
	return recognized
}

// pointsToA2A matches the words that suggest that an error has to do with A2A at all.
var pointsToA2A = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`a2a|agent|card|transport|securi|scope|oauth|skill|apikey`)
})

// detailsAround returns the squeezed text in which the details of an error are looked for.
func (p Paste) detailsAround(at int) string {
	const before, after = 60, 4000
	offset := p.offsets[at]
	return p.squeezed[max(0, offset-before):min(len(p.squeezed), offset+after)]
}

// A pattern is the template of a known error, cut into phrases at each clause and at each part that varies.
type pattern struct {
	known    KnownError
	openings []string // labels and wrapping clauses, which a program may leave out
	phrases  []string // the rest, of which the first is the key and must be in the text
}

// wrappingClauses lists the clauses that an SDK puts before many errors, and that so tell none of them apart.
var wrappingClauses = []string{"card parsing failed", "Could not unmarshal agent card response", "Failed to parse JSON"}

// patterns has one entry for each known error. Each depends on its own template alone.
var patterns = sync.OnceValue(func() (all []pattern) {
	boundary := regexp.MustCompile(`\[?…|: |\. | \(| Caused by: `)
	label := regexp.MustCompile(`^(\w*(error|exception)|\w{1,5})$`) // as in "TypeError: " and "json: "
	wrappers := phrasesOf(wrappingClauses)
	for _, e := range slices.Concat(cardErrors, otherErrors) {
		phrases := phrasesOf(boundary.Split(e.Message, -1))
		key := 0
		for key < len(phrases)-1 && (label.MatchString(phrases[key]) || slices.Contains(wrappers, phrases[key])) {
			key++
		}
		all = append(all, pattern{known: e, openings: phrases[:key], phrases: phrases[key:]})
	}
	return all
})

// A match is a known error whose key is in the text. Of its phrases, it lists only those that count as evidence.
type match struct {
	KnownError
	sighting
	score    int // the length of those phrases
	openings int // the number of its openings that the text has
}

// match looks for the pattern in a text, and reports whether there is enough of it.
func (p pattern) match(paste Paste) (match, bool) {
	seen, ok := paste.find(p.phrases)
	if !ok {
		return match{}, false
	}
	m := match{KnownError: p.known, sighting: seen}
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
	return m, len(m.found) > 1 || isEnough(before, key, after)
}

// isEnough reports whether a key identifies its error without any other phrase. It must be long or stand near the
// name of a field, and it must not be a mere name that any error may hold.
func isEnough(before, key, after string) bool {
	const shortestAlone, reach = 18, 24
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
	covered := func(phrase string) bool {
		return slices.ContainsFunc(other.found, func(longer string) bool { return strings.Contains(longer, phrase) })
	}
	better := cmp.Or(other.score-m.score, m.missing-other.missing, other.openings-m.openings) > 0
	sameWords := other.at == m.at || !slices.ContainsFunc(m.found, func(phrase string) bool { return !covered(phrase) })
	return better && sameWords
}

// lessSpecificThan reports whether the match is only the wrapping of another error from the same client.
func (m match) lessSpecificThan(other match) bool {
	wraps := func(m match) bool { return strings.HasSuffix(m.Message, ": …") }
	sameClient := slices.ContainsFunc(m.Clients, other.printedBy)
	return wraps(m) && !wraps(other) && sameClient && (other.at > m.at || other.score > m.score)
}
