package analysis

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
)

// A Verification is a card's signatures, checked with the keys that the user has given so far.
type Verification struct {
	Card    *model.Card
	Keys    []signature.Key
	Set     *signature.Set // nil if the card is not signed, or Err is set
	Results []signature.Result
	Err     error // why nothing can be verified
}

// Verify checks a card's signatures, if it has any.
func Verify(card *model.Card, keys []signature.Key) *Verification {
	v := &Verification{Card: card, Keys: keys}
	if len(card.Doc.Get("signatures").Items()) == 0 {
		return v
	}
	set, err := signature.Payloads(card)
	if err == nil {
		v.Results, err = set.Verify(keys)
	}
	if err != nil {
		v.Err = err
		return v
	}
	v.Set = set
	return v
}

// Signed reports whether the card has any signature.
func (v *Verification) Signed() bool { return v.Set != nil || v.Err != nil }

// Uncovered returns the paths that clients use and a signature leaves out: by the
// forms that verify or, while none does, by the specification's.
func (v *Verification) Uncovered() []string {
	if v.Set == nil {
		return nil
	}
	paths := v.Set.Get(signature.Spec).Uncovered()
	verified := false
	for _, result := range v.Results {
		if result.Status == signature.Valid && (!verified || len(result.Uncovered) < len(paths)) {
			paths = result.Uncovered
			verified = true
		}
	}
	return paths
}
