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
	"strings"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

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

// parseJWKs reads a JWKS or a single JWK. It fails only if no key in it can be used.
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
		key.private, _ = jwk.Key.(crypto.Signer)
		if key.public == nil {
			err = errors.New("it holds a symmetric key, and HMAC is refused: " +
				"whoever can check such a signature can forge one")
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

// parsePEM reads a public key, a private key or the key of a certificate.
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
		key.private = signer
		parsed = signer.Public()
	}
	key.public = parsed
	switch parsed.(type) {
	case *rsa.PublicKey, *ecdsa.PublicKey, ed25519.PublicKey:
		if err == nil {
			return key, nil
		}
	}
	return Key{}, fmt.Errorf("its PEM block %.40q is not an RSA, EC or Ed25519 key that can be read", block.Type)
}
