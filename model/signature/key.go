package signature

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"fmt"
	"slices"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Key is a public key, and perhaps its private half. Printing one shows no key material.
type Key struct {
	ID string
	// NamedByCard is set for a key from the card's own jku. A match with it proves only self-consistency.
	NamedByCard bool

	public    crypto.PublicKey
	private   crypto.Signer
	algorithm string // what a JWK restricts it to
	purpose   purpose
}

// IsPrivate reports whether the key can sign.
func (k Key) IsPrivate() bool { return k.private != nil }

// String describes the key.
func (k Key) String() string {
	kind := "Ed25519"
	switch public := k.public.(type) {
	case *ecdsa.PublicKey:
		kind = "EC " + public.Params().Name
	case *rsa.PublicKey:
		kind = fmt.Sprintf("RSA %d", public.N.BitLen())
	}
	if k.ID == "" {
		return kind + " key"
	}
	return fmt.Sprintf("%s key %q", kind, phrase.Shorten(k.ID, 120))
}

// GoString keeps %#v from printing the private half.
func (k Key) GoString() string { return k.String() }

const leastRSABits = 2048 // RFC 7518, section 3.3

// algorithms returns what the key may sign or verify with, the usual one first.
func (k Key) algorithms() (fitting []jose.SignatureAlgorithm) {
	switch public := k.public.(type) {
	case ed25519.PublicKey:
		fitting = []jose.SignatureAlgorithm{jose.EdDSA}
	case *ecdsa.PublicKey:
		byCurve := map[string][]jose.SignatureAlgorithm{
			"P-256": {jose.ES256},
			"P-384": {jose.ES384},
			"P-521": {jose.ES512},
		}
		fitting = byCurve[public.Params().Name]
	case *rsa.PublicKey:
		if bits := public.N.BitLen(); bits >= leastRSABits && bits <= mostRSABits {
			fitting = []jose.SignatureAlgorithm{jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512}
		}
	}
	return slices.DeleteFunc(fitting, func(a jose.SignatureAlgorithm) bool {
		return k.algorithm != "" && k.algorithm != string(a)
	})
}

// misfit says why the key cannot be used with an algorithm, or "" if it can.
func (k Key) misfit(algorithm jose.SignatureAlgorithm) string {
	public, isRSA := k.public.(*rsa.PublicKey)
	if algorithm == namedEd25519 {
		algorithm = jose.EdDSA
	}
	switch {
	case slices.Contains(k.algorithms(), algorithm):
		return ""
	case isRSA && public.N.BitLen() < leastRSABits:
		return fmt.Sprintf("the %s is too short: RSA needs at least %d bits", k, leastRSABits)
	case isRSA && public.N.BitLen() > mostRSABits:
		return fmt.Sprintf("the %s is longer than the limit of %d bits", k, mostRSABits)
	case slices.Contains(Key{public: k.public}.algorithms(), algorithm):
		return "the " + k.String() + " is marked for " + phrase.Quote(k.algorithm) + " only, not " + string(algorithm)
	}
	return "the " + k.String() + " is the wrong type for " + string(algorithm)
}
