package screen

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Query is text to find, in lower case.
type Query string

// In reports whether any of the texts holds the query, in any case.
func (q Query) In(texts ...string) bool {
	return slices.ContainsFunc(texts, func(s string) bool { return strings.Contains(strings.ToLower(s), string(q)) })
}

// Found is what to say when a search has moved the cursor.
func (q Query) Found() Request {
	keys := text.Join(text.Hint("n", "next"), text.Space(2), text.Hint("N", "previous"))
	return Say(text.Join(text.Plain(`found "`+q.short()+`"  `), keys))
}

// NotFound is what to say when a search has found nothing.
func (q Query) NotFound() Request { return Say(text.Warn(`no match for "` + q.short() + `"`)) }

// short leaves room in the footer beside a query that was pasted.
func (q Query) short() string { return text.Plain(string(q)).Clip(48).String() }
