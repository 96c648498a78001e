package signature

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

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
		fitting = map[string][]jose.SignatureAlgorithm{"P-256": {jose.ES256}, "P-384": {jose.ES384}, "P-521": {jose.ES512}}[public.Params().Name]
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

// ParseKeys reads a JWKS, a JWK, or PEM keys and certificates. Its errors never quote the input.
func ParseKeys(text []byte) ([]Key, error) {
	if strings.HasPrefix(strings.TrimSpace(string(text)), "{") {
		return parseJWKs(text)
	}
	var keys []Key
	var tally keyTally
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "EC PARAMETERS" { // openssl ecparam writes these before the key
			continue
		}
		if err := tally.add(privateBitsOfPEM(block)); err != nil {
			return nil, err
		}
		key, err := parsePEM(block)
		if err != nil {
			return nil, err
		}
		keys = append(keys, key)
	}
	if keys == nil {
		return nil, errors.New("it holds no key: expected a JWKS, a JWK or PEM")
	}
	return keys, nil
}

func parseJWKs(text []byte) (keys []Key, err error) {
	var set struct {
		Keys []jsontext.Value `json:"keys"`
	}
	if json.Unmarshal(text, &set) != nil {
		return nil, errors.New("it is not valid JSON, or not a JWKS or a JWK")
	}
	if set.Keys == nil {
		set.Keys = []jsontext.Value{text}
	}
	err = errors.New("it holds no RSA, EC or Ed25519 key that can be read")
	var tally keyTally
	for _, raw := range set.Keys { // RFC 7517 says to skip the keys that one does not understand
		if err := tally.add(privateBitsOfJWK(raw)); err != nil {
			return nil, err
		}
		var jwk jose.JSONWebKey
		if jwk.UnmarshalJSON(raw) != nil {
			continue
		}
		key := Key{ID: jwk.KeyID, algorithm: jwk.Algorithm, public: jwk.Public().Key}
		if key.private, _ = jwk.Key.(crypto.Signer); key.public == nil {
			err = errors.New("it holds a symmetric key, and HMAC is refused: whoever can check such a signature can forge one")
			continue
		}
		key.purpose = purposeOfJWK(raw, key.IsPrivate())
		if len(jwk.Certificates) > 0 {
			key.purpose.limitTo(jwk.Certificates[0])
		}
		if key.algorithm == namedEd25519 {
			key.algorithm = string(jose.EdDSA)
		}
		keys = append(keys, key)
	}
	if keys == nil {
		return nil, err
	}
	return keys, nil
}

func parsePEM(block *pem.Block) (key Key, err error) {
	var parsed crypto.PublicKey // or a private key
	switch {
	case strings.Contains(block.Type+block.Headers["Proc-Type"], "ENCRYPTED"):
		return key, errors.New("the key is encrypted; pass it as <(openssl pkey -in FILE)")
	case block.Type == "PUBLIC KEY":
		parsed, err = x509.ParsePKIXPublicKey(block.Bytes)
	case block.Type == "RSA PUBLIC KEY":
		parsed, err = x509.ParsePKCS1PublicKey(block.Bytes)
	case block.Type == "PRIVATE KEY":
		parsed, err = x509.ParsePKCS8PrivateKey(block.Bytes)
	case block.Type == "RSA PRIVATE KEY":
		parsed, err = x509.ParsePKCS1PrivateKey(block.Bytes)
	case block.Type == "EC PRIVATE KEY":
		parsed, err = x509.ParseECPrivateKey(block.Bytes)
	case block.Type == "CERTIFICATE":
		var certificate *x509.Certificate
		if certificate, err = x509.ParseCertificate(block.Bytes); err == nil {
			parsed = certificate.PublicKey
			key.purpose.limitTo(certificate)
		}
	}
	if signer, private := parsed.(crypto.Signer); private && err == nil {
		key.private, parsed = signer, signer.Public()
	}
	switch key.public = parsed; parsed.(type) {
	case *rsa.PublicKey, *ecdsa.PublicKey, ed25519.PublicKey:
		if err == nil {
			return key, nil
		}
	}
	return Key{}, fmt.Errorf("its PEM block %.40q is not an RSA, EC or Ed25519 key that can be read", block.Type)
}
