package phrase

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Fold keeps only a name's letters and digits, in lower case, so that all its spellings are equal.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Similar returns the candidates that a word could be a misspelling of, likeliest first.
// Case and punctuation make no difference.
func Similar(word string, candidates []string) []string {
	word = Fold(word)
	allowed := min(len(word)/5, 2) // one edit for every five letters, and two at most
	distances := map[string]int{}
	var near []string
	for _, candidate := range candidates {
		folded := Fold(candidate)
		if len(folded) > len(word)+allowed || len(word) > len(folded)+allowed {
			continue // the lengths alone differ by too many edits
		}
		distance := editDistance(word, folded)
		if distance <= allowed {
			distances[candidate] = distance
			near = append(near, candidate)
		}
	}
	slices.SortFunc(near, func(a, b string) int { return cmp.Or(distances[a]-distances[b], strings.Compare(a, b)) })
	return slices.Compact(near)
}

// editDistance returns how many bytes must be inserted, deleted or replaced to turn a into b.
// A swap of two neighbours counts as one edit.
func editDistance(a, b string) int {
	// These are the last three rows of the table of distances between the starts of a and of b.
	twoAbove := make([]int, len(b)+1)
	above := make([]int, len(b)+1)
	row := make([]int, len(b)+1)
	for j := range above {
		above[j] = j
	}
	for i := range len(a) {
		row[0] = i + 1
		for j := range len(b) {
			replace := above[j]
			if a[i] != b[j] {
				replace++
			}
			row[j+1] = min(replace, row[j]+1, above[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], twoAbove[j-1]+1)
			}
		}
		twoAbove, above, row = above, row, twoAbove
	}
	return above[len(b)]
}
