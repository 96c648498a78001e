package check

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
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
		quoted[i] = model.Quote(word)
	}
	return model.Enumerate(quoted)
}

// clientsOf returns "0.3 clients", or "clients" for both generations.
func clientsOf(generations []schema.Generation) string {
	if len(generations) == 1 {
		return string(generations[0]) + " clients"
	}
	return "clients"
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
