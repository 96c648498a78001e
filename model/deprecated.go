package model

import "github.com/a2a-cardscope/cardscope/model/phrase"

// Shorten cuts text to at most this many bytes.
//
// Deprecated: Use [phrase.Shorten].
func Shorten(text string, most int) string { return phrase.Shorten(text, most) }

// Quote returns text as a message quotes it.
//
// Deprecated: Use [phrase.Quote].
func Quote(text string) string { return phrase.Quote(text) }

// Count returns "1 skill" or "3 skills".
//
// Deprecated: Use [phrase.Count].
func Count(n int, noun string) string { return phrase.Count(n, noun) }

// Enumerate returns "a, b and c".
//
// Deprecated: Use [phrase.Enumerate].
func Enumerate(words []string) string { return phrase.Enumerate(words) }

// Fold keeps only a name's letters and digits, in lower case.
//
// Deprecated: Use [phrase.Fold].
func Fold(name string) string { return phrase.Fold(name) }

// Similar returns the candidates that a word could be a misspelling of.
//
// Deprecated: Use [phrase.Similar].
func Similar(word string, candidates []string) []string { return phrase.Similar(word, candidates) }

// MaxValues was the limit on the JSON values in an input.
//
// Deprecated: Decoding stops before this number. Look for an [Error] whose Blame is [BlameLimit].
const MaxValues = 500_000

// MaxPaths was the limit on the bytes in the paths of all values together.
//
// Deprecated: Decoding stops before this number. Look for an [Error] whose Blame is [BlameLimit].
const MaxPaths = 64 << 20
