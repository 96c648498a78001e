package signature

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	_ "crypto/sha256" // for crypto.SHA256
	_ "crypto/sha512" // for crypto.SHA384 and crypto.SHA512
	"encoding/base64"
	"math/big"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// Work is counted in bytes hashed. Anything else counts as the bytes that take about as long to hash.
const (
	maxWork      = 768 << 20
	keyWork      = 1 << 10 // to see whether a key fits a signature
	ed25519Work  = 48 << 10
	pathByteWork = 64 // to report one byte of a path that a signature leaves uncovered
)

// work returns what it takes to check one signature with the key, apart from hashing.
func (k Key) work() int {
	switch public := k.public.(type) {
	case *rsa.PublicKey:
		bits := public.N.BitLen()
		return bits * bits / 64
	case *ecdsa.PublicKey:
		workByCurveSize := map[int]int{256: 48 << 10, 384: 512 << 10, 521: 1536 << 10}
		return workByCurveSize[public.Params().BitSize]
	}
	return ed25519Work
}

// A checker tries signatures on the payloads of a set, until it has done [maxWork].
// The JOSE library would encode and hash a payload again for every key.
type checker struct {
	*Set
	work     int
	distinct []*Payload // the first form of each run of bytes
	encoded  map[*Payload][]byte
	digests  map[signedText][]byte
}

// A signedText is what a signature is over. The header also decides the hash function.
type signedText struct {
	header  string
	payload *Payload
}

func (s *Set) newChecker() *checker {
	c := &checker{Set: s, encoded: map[*Payload][]byte{}, digests: map[signedText][]byte{}}
	for _, p := range s.Payloads {
		if s.Equal(p.Bytes)[0] == p.Form {
			c.distinct = append(c.distinct, p)
		}
	}
	return c
}

// spend counts work that is about to be done, and reports whether it may be.
func (c *checker) spend(work int) bool {
	if c.err() != nil {
		return false
	}
	c.work += work
	return c.work <= maxWork
}

// err says why the checker has stopped, if it has. Its answers mean nothing from then on.
func (c *checker) err() error {
	if c.work > maxWork {
		return &model.Error{
			Message: "trying every signature with every key that fits it would pass the limit on the work of verifying",
			Hint:    "give only the signer's key or keys with ids, or remove the signatures that are no longer needed",
			Blame:   model.BlameLimit,
		}
	}
	return nil
}

// signed returns the payload that a signature is over, or nil. The key must fit the signature's algorithm.
func (c *checker) signed(signature Signature, key Key) *Payload {
	for _, p := range c.distinct {
		if c.verifies(signature, p, key) {
			return p
		}
	}
	return nil
}

// verifies reports whether the key made this signature over this payload. It is false once the checker has stopped.
func (c *checker) verifies(signature Signature, payload *Payload, key Key) bool {
	if !c.spend(key.work() + len(signature.Header) + len(signature.bytes)) {
		return false
	}
	proof := []byte(signature.bytes)
	switch public := key.public.(type) {
	case ed25519.PublicKey: // it hashes the key along with the text, so no digest can be shared
		parts := c.textToHash(signature, payload)
		return parts != nil && ed25519.Verify(public, slices.Concat(parts...), proof)
	case *ecdsa.PublicKey:
		size := (public.Params().BitSize + 7) / 8
		if len(proof) != 2*size {
			return false
		}
		r := new(big.Int).SetBytes(proof[:size])
		s := new(big.Int).SetBytes(proof[size:])
		digest := c.digest(signature, payload)
		return digest != nil && ecdsa.Verify(public, digest, r, s)
	case *rsa.PublicKey:
		digest := c.digest(signature, payload)
		if strings.HasPrefix(signature.Algorithm, "PS") {
			return digest != nil && rsa.VerifyPSS(public, signature.hash(), digest, proof, nil) == nil
		}
		return digest != nil && rsa.VerifyPKCS1v15(public, signature.hash(), digest, proof) == nil
	}
	return false
}

// hash returns the hash function of an RSA or ECDSA signature.
func (s Signature) hash() crypto.Hash {
	switch {
	case strings.HasSuffix(s.Algorithm, "384"):
		return crypto.SHA384
	case strings.HasSuffix(s.Algorithm, "512"):
		return crypto.SHA512
	}
	return crypto.SHA256
}

// digest hashes a signed text once, whatever the number of keys. It returns nil if the checker has stopped.
func (c *checker) digest(signature Signature, payload *Payload) []byte {
	text := signedText{signature.Header, payload}
	if digest := c.digests[text]; digest != nil {
		return digest
	}
	parts := c.textToHash(signature, payload)
	if parts == nil {
		return nil
	}
	hash := signature.hash().New()
	for _, part := range parts {
		hash.Write(part)
	}
	c.digests[text] = hash.Sum(nil)
	return c.digests[text]
}

// textToHash returns the signing input of RFC 7515 in parts, or nil if there is no work left for hashing it.
func (c *checker) textToHash(signature Signature, payload *Payload) [][]byte {
	encoding := base64.RawURLEncoding
	if !c.spend(encoding.EncodedLen(len(signature.Header) + len(payload.Bytes))) {
		return nil
	}
	if c.encoded[payload] == nil {
		c.encoded[payload] = encoding.AppendEncode(nil, payload.Bytes)
	}
	return [][]byte{encoding.AppendEncode(nil, []byte(signature.Header)), []byte("."), c.encoded[payload]}
}
