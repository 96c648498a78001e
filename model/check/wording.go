package check

import (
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
	if json := string(model.AppendQuoted(nil, key)) + ": " + withoutCredentials(value).JSON(); len(json) <= longest {
		return json
	}
	return ""
}

func stringMember(key, text string) string { return member(key, model.NewString(text)) }

func quoteAll(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = phrase.Quote(word)
	}
	return phrase.Enumerate(quoted)
}

// distinct collects words in the order in which they first come.
type distinct struct {
	words []string
	seen  map[string]bool
}

func (d *distinct) add(word string) (isNew bool) {
	if d.seen[word] {
		return false
	}
	if d.seen == nil {
		d.seen = map[string]bool{}
	}
	d.seen[word], d.words = true, append(d.words, word)
	return true
}

var everyClient = sdk.Clients()

// nameClients names current clients, or their generation where all of its clients are among them.
// After a probe, "all" leaves out the clients that were not walked.
func nameClients(clients []sdk.Client, probed bool) string {
	var names []string
	wholeGenerations := 0
	for _, g := range schema.Generations() {
		elsewhere := func(c sdk.Client) bool { return c.Generation != g || !c.Current }
		named := slices.DeleteFunc(slices.Clone(clients), elsewhere)
		unnamed := func(c sdk.Client) bool { return !elsewhere(c) && !slices.Contains(named, c) && (!probed || c.Walked()) }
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
