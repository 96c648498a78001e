package sdk

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A pattern is the template of a known error, cut into phrases at each part that varies.
type pattern struct {
	known    KnownError
	origin   origin
	openings []string // labels and wrapping clauses, which a program may leave out
	phrases  []string // the rest, of which the first is the key and must be in the text
}

// An origin is the kind of list that a pattern comes from. Only an error about a card may be pasted in part.
type origin uint8

const (
	fromCard origin = iota
	fromRefusal
	fromSymptom
)

// shortestAlone is the length of a key that identifies its error without any other phrase.
const shortestAlone = 18

// wrappingClauses lists the clauses that an SDK puts before many errors, and that so tell none of them apart.
var wrappingClauses = []string{
	"card parsing failed", "Could not unmarshal agent card response", "Failed to parse JSON",
	"result violates A2A spec - could not determine type",
}

// patterns has one entry for each known error, and for each sign of a symptom.
var patterns = sync.OnceValue(func() []pattern {
	return slices.Concat(
		clientPatterns(fromCard, slices.Concat(cardErrors, otherErrors)),
		clientPatterns(fromRefusal, refusalErrors()),
		symptomPatterns(Telling, slices.Concat(serverSymptoms, taskSymptoms, replySymptoms, upgradeSymptoms)),
		symptomPatterns(Plain, slices.Concat(frameworkSymptoms, networkSymptoms)),
		symptomPatterns(Faint, faintSymptoms),
	)
})

// clientPatterns cuts templates at each clause too, and sets their openings apart.
func clientPatterns(from origin, list KnownErrors) (all []pattern) {
	boundary := regexp.MustCompile(`\[?…|: |\. | \(| Caused by: `)
	label := regexp.MustCompile(`^(\w*(error|exception)|\w{1,5})$`) // as in "TypeError: " and "json: "
	wrappers := phrasesOf(wrappingClauses)
	for _, e := range list {
		phrases := phrasesOf(boundary.Split(e.Message, -1))
		if phrases == nil {
			continue
		}
		key := 0
		for key < len(phrases)-1 && (label.MatchString(phrases[key]) || slices.Contains(wrappers, phrases[key])) {
			key++
		}
		switch {
		case from != fromRefusal:
		case label.MatchString(phrases[key]):
			e.Clue = Wrapping
		case len(phrases[key]) < shortestAlone:
			e.Clue = min(e.Clue, Faint)
		}
		all = append(all, pattern{e, from, phrases[:key], phrases[key:]})
	}
	return all
}

func symptomPatterns(clue Clue, list []symptom) (all []pattern) {
	for _, s := range list {
		for _, sign := range s.signs {
			e := KnownError{Message: sign, Causes: s.causes, Next: s.next, Clue: clue}
			all = append(all, pattern{e, fromSymptom, nil, phrasesOf(strings.Split(sign, "…"))})
		}
	}
	return all
}
