package signature

import (
	"context"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// MaxSignatures is the most that are verified on one card, since each may hash it several times.
const MaxSignatures = 64

// A Signature is one entry of a card's signatures, with its protected header decoded.
type Signature struct {
	Value                       *model.Value
	Header                      string // as JSON
	Algorithm, KeyID, Type, JKU string
	Refusal                     string // why it is not to be trusted under any key

	bytes       string // the signature itself, decoded
	malformed   bool
	unprotected unprotected
}

// Of returns a card's signatures.
func Of(card *model.Card) (all []Signature) {
	for _, v := range card.Doc.Get("signatures").Items() {
		all = append(all, parse(v))
	}
	return all
}

// namedEd25519 is the other name of EdDSA on that curve, which WebCrypto uses.
const namedEd25519 = "Ed25519"

var accepted = []jose.SignatureAlgorithm{
	jose.ES256, jose.ES384, jose.ES512, jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512,
	jose.EdDSA, namedEd25519,
}

func parse(v *model.Value) Signature {
	var header struct {
		Alg  string         `json:"alg"`
		Kid  string         `json:"kid"`
		Typ  string         `json:"typ"`
		JKU  string         `json:"jku"`
		Crit jsontext.Value `json:"crit"`
		B64  jsontext.Value `json:"b64"`
	}
	s := Signature{Value: v, malformed: true}
	decoded, err := base64.RawURLEncoding.DecodeString(v.Get("protected").Str())
	if err != nil || json.Unmarshal(decoded, &header) != nil {
		s.Refusal = "its protected header is malformed: not base64url of a JSON object with each key once, and strings for alg, kid, typ and jku"
		return s
	}
	s.Header, s.Algorithm, s.KeyID, s.Type, s.JKU = string(decoded), header.Alg, header.Kid, header.Typ, header.JKU
	s.unprotected = readUnprotected(v.Get("header"), decoded)
	signature, err := base64.RawURLEncoding.DecodeString(v.Get("signature").Str())
	switch {
	case strings.EqualFold(s.Algorithm, "none"):
		s.Refusal = `alg "none" means that nothing was signed`
	case s.Algorithm == "":
		s.Refusal = "its protected header is malformed: it has no alg"
	case err != nil || len(signature) == 0:
		s.Refusal = "its signature is missing, or is not base64url"
	default:
		s.bytes = string(signature)
		s.malformed = false
	}
	switch {
	case s.malformed:
	case strings.HasPrefix(s.Algorithm, "HS"):
		s.Refusal = s.Algorithm + " is HMAC: whoever can check it can forge it"
	case !slices.Contains(accepted, jose.SignatureAlgorithm(s.Algorithm)):
		s.Refusal = "alg " + phrase.Quote(s.Algorithm) + " is not supported"
	case header.Crit != nil:
		s.Refusal = "its header has crit " + phrase.Shorten(string(header.Crit), 80) + ", and an extension that is not understood must be refused"
	case header.B64 != nil:
		s.Refusal = "its header has b64, which the protocol does not use"
	default:
		s.Refusal = s.unprotected.refusal
	}
	return s
}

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
func (s *Set) Verify(keys []Key) ([]Result, error) {
	return s.VerifyContext(context.Background(), keys)
}

// VerifyContext is [Set.Verify], except that it ends early with the context's error.
// Signatures and keys that would take more than a second or so to try give a [*model.Error].
func (s *Set) VerifyContext(ctx context.Context, keys []Key) ([]Result, error) {
	signatures := Of(s.card)
	if len(signatures) > MaxSignatures {
		return nil, tooMany("has")
	}
	// The user's own keys come first, since a match with one of them proves more.
	keys = slices.SortedStableFunc(slices.Values(keys), byTrust)
	c := s.newChecker(ctx)
	results := make([]Result, len(signatures))
	for i, signature := range signatures {
		results[i] = c.verify(signature, keys)
		if err := c.err(); err != nil {
			return nil, err
		}
	}
	return results, nil
}

func tooMany(verb string) error {
	return &model.Error{Message: fmt.Sprintf("the card %s more than the limit of %d signatures", verb, MaxSignatures), Blame: model.BlameLimit}
}

func (c *checker) verify(signature Signature, keys []Key) Result {
	result := Result{Signature: signature, Status: Invalid, Why: signature.Refusal}
	if signature.Refusal != "" {
		return result
	}
	result.Status, result.Why = NoKey, "no key has the id "+phrase.Quote(signature.KeyID)
	if len(keys) == 0 {
		result.Why = "there are no keys to check it with"
	}
	matchesBarredKey := false
	for _, key := range keys {
		if !c.spend(keyWork) {
			break
		}
		if key.ID != "" && signature.KeyID != "" && key.ID != signature.KeyID {
			continue
		}
		if why := key.misfit(jose.SignatureAlgorithm(signature.Algorithm)); why != "" {
			if result.Status == NoKey {
				result.Status, result.Why = Invalid, why
			}
			continue
		}
		payload := c.signed(signature, key)
		if barred := key.barred(); payload == nil || barred != "" {
			result.Status = Invalid
			switch {
			case payload != nil:
				matchesBarredKey = true
				result.Why = "it matches the card, but " + barred
			case !matchesBarredKey:
				result.Why = "it matches no form of this card under the " + key.String() +
					": the card has changed, another key signed it, or the signer has a form of its own"
			}
			continue
		}
		result = Result{Signature: signature, Status: Valid, Key: key, Forms: c.Equal(payload.Bytes), Uncovered: payload.Uncovered()}
		for _, path := range result.Uncovered {
			c.spend(pathByteWork * len(path))
		}
		for _, verifier := range c.verifiers() {
			if slices.Contains(result.Forms, verifier.Form) && verifier.takes(signature) {
				result.AcceptedBy = append(result.AcceptedBy, verifier.Name)
			}
		}
		break
	}
	return result
}

func byTrust(a, b Key) int {
	switch {
	case a.NamedByCard == b.NamedByCard:
		return 0
	case a.NamedByCard:
		return 1
	}
	return -1
}
