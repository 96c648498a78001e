package decode

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// maxScopes bounds the scopes in all of a card's requirements, since each can be a finding.
const maxScopes = 100_000

// limitScopes refuses a card that has more than [maxScopes].
func limitScopes(card *model.Card) error {
	if countScopes(card.Doc, false) > maxScopes {
		return model.OverLimit("the card's security requirements hold more than the limit of %d scopes", maxScopes)
	}
	return nil
}

// countScopes counts the strings that lie below a key for requirements, in any spelling.
func countScopes(v *model.Value, inRequirements bool) (count int) {
	if inRequirements && v.Kind == model.String {
		return 1
	}
	for _, m := range v.Members {
		count += countScopes(m.Value, inRequirements || namesRequirements(m.Key))
	}
	return count
}

func namesRequirements(key string) bool {
	return strings.EqualFold(key, "security") ||
		strings.EqualFold(key, "securityRequirements") ||
		key == "security_requirements"
}
