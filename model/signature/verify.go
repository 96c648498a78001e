package signature

import (
	"fmt"
	"slices"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// MaxSignatures is the most that are verified on one card, since each may hash it several times.
const MaxSignatures = 64

// A Status is the result of checking one signature.
type Status string

// The statuses.
const (
	Valid   Status = "valid"
	Invalid Status = "invalid"
	NoKey   Status = "no-key"
)

// A Result is one signature, checked.
type Result struct {
	Signature
	Status     Status
	Why        string // unless it is valid
	Key        Key    // that it verifies with
	Forms      []Form
	AcceptedBy []string // the SDKs
	Uncovered  []string // paths
}

// Verify checks each signature of the card under every form. A key without an ID is tried for any.
// Signatures and keys that would take more than a second or so to try give a [*model.Error].
func (s *Set) Verify(keys []Key) ([]Result, error) {
	signatures := Of(s.card)
	if len(signatures) > MaxSignatures {
		return nil, tooMany("has")
	}
	// The user's own keys come first, since a match with one of them proves more.
	keys = slices.SortedStableFunc(slices.Values(keys), byTrust)
	c := s.newChecker()
	results := make([]Result, len(signatures))
	for i, signature := range signatures {
		results[i] = c.verify(signature, keys)
		if err := c.err(); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// tooMany returns the error for a card that "has" or "would have" too many signatures.
func tooMany(verb string) error {
	message := fmt.Sprintf("the card %s more than the limit of %d signatures", verb, MaxSignatures)
	return &model.Error{Message: message, Blame: model.BlameLimit}
}

// verify tries a signature with each key in turn. If no key makes it valid, the result has the most telling reason.
func (c *checker) verify(signature Signature, keys []Key) Result {
	if signature.Refusal != "" {
		return Result{Signature: signature, Status: Invalid, Why: signature.Refusal}
	}
	result := Result{Signature: signature, Status: NoKey, Why: "no key has the id " + phrase.Quote(signature.KeyID)}
	if len(keys) == 0 {
		result.Why = "there are no keys to check it with"
	}
	matchesBarredKey := false
	for _, key := range keys {
		if c.err() != nil {
			break
		}
		if key.ID != "" && signature.KeyID != "" && key.ID != signature.KeyID {
			continue
		}
		if why := key.misfit(jose.SignatureAlgorithm(signature.Algorithm)); why != "" {
			if result.Status == NoKey {
				result.Status = Invalid
				result.Why = why
			}
			continue
		}
		payload := c.signed(signature, key)
		barred := key.barred()
		result.Status = Invalid
		switch {
		case payload != nil && barred == "":
			return c.validResult(signature, key, payload)
		case payload != nil:
			matchesBarredKey = true
			result.Why = "it matches the card, but " + barred
		case !matchesBarredKey:
			result.Why = "it matches no form of this card under the " + key.String() +
				": the card has changed, another key signed it, or the signer has a form of its own"
		}
	}
	return result
}

// validResult says what a valid signature covers, and which SDKs accept it.
func (c *checker) validResult(signature Signature, key Key, payload *Payload) Result {
	result := Result{
		Signature: signature,
		Status:    Valid,
		Key:       key,
		Forms:     c.Equal(payload.Bytes),
		Uncovered: payload.Uncovered(),
	}
	for _, path := range result.Uncovered {
		c.spend(pathByteWork * len(path))
	}
	for _, verifier := range c.verifiers() {
		if slices.Contains(result.Forms, verifier.Form) && verifier.takes(signature) {
			result.AcceptedBy = append(result.AcceptedBy, verifier.Name)
		}
	}
	return result
}

// byTrust orders the user's own keys before those that the card names.
func byTrust(a, b Key) int {
	switch {
	case a.NamedByCard == b.NamedByCard:
		return 0
	case a.NamedByCard:
		return 1
	}
	return -1
}
