// Package secret finds secrets in text: the credentials that the user gave, and those that any URL carries.
// It works on text, not on parsed URLs, since the addresses that need quoting are often those that no parser accepts.
//
// Start with [Find]. It searches for the registered credentials (credential.go) and for the secrets of URLs (url.go),
// and then searches again with each kind of escape undone (escape.go), since a server may repeat a secret escaped.
package secret

import (
	"cmp"
	"slices"
	"strings"
)

// Hidden stands for a secret in any output.
const Hidden = "REDACTED"

// cutMark is what stands where text has been shortened.
const cutMark = "…"

// A Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int }

// Find returns where the text holds a registered credential and, if asked, whatever else looks like
// a secret: a long piece of a credential, a secret of a URL, or an issued key.
// The spans are in order and do not overlap.
func Find(text string, lookalikes bool) []Span {
	credentials := registered()
	if len(credentials.whole) == 0 && !lookalikes {
		return nil
	}
	spans := find(text, credentials, lookalikes, escapings)
	if len(spans) < 2 {
		return spans
	}
	slices.SortFunc(spans, func(a, b Span) int { return cmp.Compare(a.Start, b.Start) })
	merged := spans[:1]
	for _, span := range spans[1:] {
		last := &merged[len(merged)-1]
		if span.Start <= last.End {
			last.End = max(last.End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

// find searches the text as it is, and again each time that one more kind of escape has been undone.
func find(text string, credentials known, lookalikes bool, remaining []escaping) (spans []Span) {
	for _, credential := range credentials.whole {
		spans = appendCredential(spans, text, credential)
	}
	if lookalikes {
		spans = appendUsers(spans, text)
		spans = appendParameters(spans, text)
		spans = appendKeys(spans, text)
		spans = appendLongPieces(spans, text, credentials)
	}
	for i, kind := range remaining {
		plain, shifts := kind.undo(text)
		if shifts == nil {
			continue
		}
		for _, span := range find(plain, credentials, lookalikes, remaining[i+1:]) {
			spans = append(spans, Span{shifts.original(span.Start), shifts.original(span.End)})
		}
		break // the recursive call has tried the remaining kinds
	}
	return spans
}

// Replace returns the text with [Hidden] in place of each span.
func Replace(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	var out strings.Builder
	copied := 0
	for _, span := range spans {
		out.WriteString(text[copied:span.Start])
		out.WriteString(Hidden)
		copied = span.End
	}
	out.WriteString(text[copied:])
	return out.String()
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
