package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// member returns corrected JSON for one key, or "" if it is too long to be of use: cut short, it would not be JSON.
func member(key string, value *model.Value) string {
	const longest = 2000
	json := string(model.AppendQuoted(nil, key)) + ": " + withoutCredentials(value).JSON()
	if len(json) > longest {
		return ""
	}
	return json
}

func stringMember(key, text string) string { return member(key, model.NewString(text)) }

// quoteAll returns the words in quotes, as a list in a sentence.
func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = phrase.Quote(word)
	}
	return phrase.Enumerate(quoted)
}

// A wordSet collects distinct words, in the order in which they first come.
type wordSet struct {
	words []string
	seen  map[string]bool
}

func (d *wordSet) add(word string) (isNew bool) {
	if d.seen[word] {
		return false
	}
	if d.seen == nil {
		d.seen = map[string]bool{}
	}
	d.seen[word] = true
	d.words = append(d.words, word)
	return true
}

// everyClient is [sdk.Clients], copied once.
var everyClient = sdk.Clients()

// nameClients names current clients, or their generation where all of its clients are among them.
// After a probe, "all" leaves out the clients that were not walked.
func nameClients(clients []sdk.Client, probed bool) string {
	var names []string
	wholeGenerations := 0
	for _, g := range schema.Generations() {
		elsewhere := func(c sdk.Client) bool { return c.Generation != g || !c.Current }
		named := slices.DeleteFunc(slices.Clone(clients), elsewhere)
		unnamed := func(c sdk.Client) bool {
			counts := !elsewhere(c) && (!probed || c.Walked())
			return counts && !slices.Contains(named, c)
		}
		if slices.ContainsFunc(everyClient, unnamed) {
			names = append(names, sdk.Names(named)...)
		} else {
			names = append(names, "all "+string(g)+" clients")
			wholeGenerations++
		}
	}
	switch {
	case wholeGenerations == len(schema.Generations()):
		return "all clients"
	case len(names) < 2:
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}

// nouns gives the words with which messages name each kind of object.
var nouns = map[string]string{
	"AgentCard":           "the card",
	"AgentSkill":          "a skill",
	"AgentInterface":      "an interface",
	"AgentProvider":       "the provider",
	"AgentExtension":      "an extension",
	"AgentCapabilities":   "capabilities",
	"AgentCardSignature":  "a signature",
	"SecurityRequirement": "a requirement",
}

// nounOf names the kind of object that has a role. Every role that is not listed belongs to a security scheme.
func nounOf(role string) string {
	if strings.Contains(role, "Flow") {
		return "an OAuth flow"
	}
	return cmp.Or(nouns[role], "a scheme")
}
