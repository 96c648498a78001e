package phrase

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Fold keeps only a name's letters and digits, in lower case, so that its spellings meet.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Similar returns the candidates that a word could be a slip for, likeliest first.
// Case and punctuation make no difference.
func Similar(word string, candidates []string) []string {
	word = Fold(word)
	allowed := min(len(word)/5, 2)
	distances := map[string]int{}
	var near []string
	for _, candidate := range candidates {
		if folded := Fold(candidate); len(folded) <= len(word)+allowed && len(word) <= len(folded)+allowed {
			if d := editDistance(word, folded); d <= allowed {
				distances[candidate], near = d, append(near, candidate)
			}
		}
	}
	slices.SortFunc(near, func(a, b string) int { return cmp.Or(distances[a]-distances[b], strings.Compare(a, b)) })
	return slices.Compact(near)
}

// editDistance counts a swap of two neighbours as one edit.
func editDistance(a, b string) int {
	before, above, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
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
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
		before, above, row = above, row, before
	}
	return above[len(b)]
}
