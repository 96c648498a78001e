package list

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A filter is the terms that a card must all meet.
type filter []term

// A term is one word of a filter, such as "billing", "layout:0.3" or "-client:python".
type term struct {
	matches func(c *card, word string) bool
	word    string
	negated bool
}

var fields = map[string]func(*card, string) bool{
	"name":   matchesName,
	"rule":   matchesRule,
	"layout": matchesLayout,
	"client": matchesClient,
}

var layoutWords = []string{"0.2", "0.3", "1.0", "dual"}

func parseFilter(typed string) (terms filter) {
	words := strings.Fields(strings.ToLower(typed))
	for i := 0; i < len(words); i++ {
		word, negated := strings.CutPrefix(words[i], "-")
		next := term{matches: matchesAnything, word: word, negated: negated}
		if field, value, found := strings.Cut(word, ":"); found && fields[field] != nil {
			next.matches = fields[field]
			next.word = value
		} else if slices.Contains(layoutWords, word) { // half of all messages name a version
			next.matches = matchesLayout
		}
		if i+1 < len(words) && namesClient(next.word+" "+words[i+1]) {
			i++
			next.matches = matchesClient
			next.word += words[i]
		}
		if next.word != "" {
			terms = append(terms, next)
		}
	}
	return terms
}

// namesClient reports whether two words are the start of a client's name, as "python 1" is.
func namesClient(words string) bool {
	return slices.ContainsFunc(sdk.Names(sdk.Clients()), func(name string) bool {
		return strings.HasPrefix(strings.ToLower(name), words)
	})
}

func (f filter) passes(c *card) bool {
	return !slices.ContainsFunc(f, func(t term) bool { return t.matches(c, t.word) == t.negated })
}

func matchesAnything(c *card, word string) bool { return strings.Contains(c.words, word) }

func matchesName(c *card, word string) bool {
	return strings.Contains(strings.ToLower(c.label+"\n"+c.agent), word)
}

func matchesRule(c *card, word string) bool {
	return slices.ContainsFunc(c.ruleNames(), func(rule string) bool { return strings.Contains(rule, word) })
}

func matchesLayout(c *card, word string) bool { return strings.HasPrefix(string(c.Layout), word) }

var withoutGaps = strings.NewReplacer(" ", "", "-", "")

// matchesClient reports whether a client of that name cannot use the card.
func matchesClient(c *card, word string) bool {
	word = withoutGaps.Replace(word)
	return slices.ContainsFunc(c.stoppedClients(), func(name string) bool {
		return strings.Contains(withoutGaps.Replace(strings.ToLower(name)), word)
	})
}
