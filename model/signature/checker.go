package signature

import (
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/rsa"
	"encoding/base64"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model"
)

// Work is counted in bytes hashed. Anything else counts as the bytes that take about as long to hash.
const (
	maxWork        = 768 << 20
	headerByteWork = 32 // to parse one byte of a protected header
	ed25519Work    = 48 << 10
	pathByteWork   = 64 // to report one byte of a path that a signature leaves uncovered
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
type checker struct {
	*Set
	work     int
	distinct []*Payload // the first form of each run of bytes
}

func (s *Set) newChecker() *checker {
	c := &checker{Set: s}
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
	hashed := base64.RawURLEncoding.EncodedLen(len(payload.Bytes))
	if signature.jws == nil || !c.spend(key.work()+hashed+headerByteWork*len(signature.Header)) {
		return false
	}
	public := key.public
	if edwards, isEd25519 := public.(ed25519.PublicKey); isEd25519 && signature.Algorithm == namedEd25519 {
		public = namedEd25519Key(edwards)
	}
	return signature.jws.DetachedVerify(payload.Bytes, public) == nil
}

// A namedEd25519Key verifies under the algorithm [namedEd25519], which the JOSE library does not know.
type namedEd25519Key ed25519.PublicKey

// VerifyPayload implements [jose.OpaqueVerifier].
func (k namedEd25519Key) VerifyPayload(input, proof []byte, _ jose.SignatureAlgorithm) error {
	if !ed25519.Verify(ed25519.PublicKey(k), input, proof) {
		return jose.ErrCryptoFailure
	}
	return nil
}
