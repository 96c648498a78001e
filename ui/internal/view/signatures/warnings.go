package signatures

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/signature"
)

const (
	disagreeWarning = "one key's signatures disagree: the card has probably been changed, " +
		"in a part that the valid ones do not cover"
	outsideSpecWarning = "it verifies only outside the specification's form, " +
		"so a verifier that follows section 8.4.1 rejects it"
	ownKeyWarning = "the key came from the card's own jku, which proves only self-consistency: " +
		"whoever can change the card can change that"
	uncoveredWarning = "no valid signature covers all that clients use; what is not covered can be changed unnoticed"
	prunedWarning    = "the pruned form leaves out a requirement without scopes, so the removal of one cannot be seen"
	resolverWarning  = "through its resolver, JS 1.3.0 checks this card without its schemes, " +
		"and rejects good signatures (a2a-js issue 663)"
)

// Warnings returns what "valid" alone would hide.
func Warnings(set *signature.Set, results []signature.Result) (warnings []string) {
	valid := validOnes(results)
	if oneKeyDisagrees(results, valid) {
		warnings = append(warnings, disagreeWarning)
	}
	for _, r := range results {
		for _, warning := range r.Warnings() {
			warnings = append(warnings, r.Value.Path()+": "+warning)
		}
	}
	if len(valid) == 0 {
		return warnings
	}
	return slices.Concat(warnings, weaknesses(set, valid), obstacles(set))
}

// validOnes returns the results of the signatures that verified.
func validOnes(results []signature.Result) []signature.Result {
	notValid := func(r signature.Result) bool { return r.Status != signature.Valid }
	return slices.DeleteFunc(slices.Clone(results), notValid)
}

// oneKeyDisagrees reports whether the same key has made both a valid signature and one that does not match the card.
func oneKeyDisagrees(results, valid []signature.Result) bool {
	for _, failed := range results {
		mismatched := failed.Status == signature.Invalid && failed.Refusal == ""
		sameKey := func(r signature.Result) bool { return r.KeyID == failed.KeyID }
		if mismatched && slices.ContainsFunc(valid, sameKey) {
			return true
		}
	}
	return false
}

// weaknesses says what a card's valid signatures, taken together, still do not prove.
func weaknesses(set *signature.Set, valid []signature.Result) (warnings []string) {
	verifiesAs := map[signature.Form]bool{}
	var byUsersKey, coversAll bool
	for _, r := range valid {
		for _, form := range r.Forms {
			verifiesAs[form] = true
		}
		byUsersKey = byUsersKey || !r.Key.NamedByCard
		coversAll = coversAll || len(r.Uncovered) == 0
	}
	if !verifiesAs[signature.Spec] {
		warnings = append(warnings, outsideSpecWarning)
	}
	if !byUsersKey {
		warnings = append(warnings, ownKeyWarning)
	}
	if !coversAll {
		warnings = append(warnings, uncoveredWarning)
	}
	if verifiesAs[signature.Pruned] && !verifiesAs[signature.Raw] && set.Get(signature.PrunedNoSchemes) != nil {
		warnings = append(warnings, prunedWarning)
	}
	if verifiesAs[signature.Pruned] && !verifiesAs[signature.PrunedNoSchemes] && set.LosesSchemesInResolver() {
		warnings = append(warnings, resolverWarning)
	}
	return warnings
}

// obstacles says which SDKs no signature can satisfy, and why.
func obstacles(set *signature.Set) (warnings []string) {
	for _, verifier := range set.Verifiers() {
		if verifier.Obstacle != "" {
			warnings = append(warnings, verifier.Name+" "+verifier.Obstacle)
		}
	}
	return warnings
}
