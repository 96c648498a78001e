package report

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// sarifFingerprints lets code scanning know a result again after its card is reformatted or reordered.
type sarifFingerprints struct {
	Place string `json:"cardscopePlace/v1"`
	// LineHash repeats Place under the only name that GitHub reads.
	LineHash string `json:"primaryLocationLineHash"`
}

// fingerprints counts the results of one file by what they are about, so that equal ones can be told apart.
type fingerprints map[[sha256.Size]byte]int

func (seen fingerprints) next(uri, agent, rule string, places []string) sarifFingerprints {
	digest := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q", uri, agent, rule, slices.Min(places)))
	seen[digest]++
	place := fmt.Sprintf("%x:%d", digest[:16], seen[digest])
	return sarifFingerprints{Place: place, LineHash: place}
}
