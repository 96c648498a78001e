package list

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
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

// fields maps the prefix of a term, as in "rule:url", to the place where the term looks.
var fields = map[string]func(*card, string) bool{
	"name":   matchesName,
	"rule":   matchesRule,
	"layout": matchesLayout,
	"client": matchesClient,
}

// layouts lists the words that mean a layout even without a prefix.
var layouts = []model.Layout{model.Layout03, model.Layout10, model.LayoutDual, model.LayoutLegacy}

// parseFilter reads what the user has typed so far. It never fails, since it runs after every key.
func parseFilter(typed string) (terms filter) {
	words := strings.Fields(strings.ToLower(typed))
	for i := 0; i < len(words); i++ {
		word, negated := strings.CutPrefix(words[i], "-")
		next := term{matches: matchesAnything, word: word, negated: negated}
		field, value, found := strings.Cut(word, ":")
		if found && fields[field] != nil {
			next.matches = fields[field]
			next.word = value
		} else if slices.Contains(layouts, model.Layout(word)) { // half of all messages name a version
			next.matches = matchesLayout
		}
		if i+1 < len(words) && namesClient(next.word+"-"+words[i+1]) { // "python 1.1" stands for "python-1.1"
			i++
			next.word += "-" + words[i]
		}
		if namesClient(next.word) && !strings.HasPrefix(word, "name:") {
			next.matches = matchesClient
		}
		if next.word != "" {
			terms = append(terms, next)
		}
	}
	return terms
}

// namesClient reports whether a word is a client's name with some of its version, as "python-1.1" is.
func namesClient(word string) bool {
	return slices.ContainsFunc(sdk.Clients(), func(client sdk.Client) bool {
		return strings.HasPrefix(client.Name, word) && len(word) > len(client.Family+"-")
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

// matchesClient reports whether a client of that name cannot use the card.
func matchesClient(c *card, word string) bool {
	return slices.ContainsFunc(c.stoppedClients(), func(name string) bool { return strings.HasPrefix(name, word) })
}
