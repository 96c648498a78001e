package signature

import (
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/pem"
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/go-json-experiment/json"
)

const (
	mostRSABits = 16384
	mostKeys    = 1000 // in one file
)

// A keyTally bounds the work of reading one file of keys. Reading a private RSA
// key takes time by the cube of its size, so it is measured before it is read.
type keyTally struct {
	keys int
	work float64 // in private RSA keys of the largest size
}

// add counts one key, with its size in bits if it is a private RSA key.
func (t *keyTally) add(privateBits int) error {
	const mostWork = 4
	t.keys++
	t.work += math.Pow(float64(privateBits)/mostRSABits, 3)
	switch {
	case t.keys > mostKeys:
		return fmt.Errorf("it holds more than the limit of %d keys", mostKeys)
	case t.work > mostWork:
		return errors.New("its private RSA keys are too large or too many to read; " +
			"verifying needs only the public ones")
	}
	return nil
}

// privateBitsOfJWK returns the size of a private RSA key by its largest number, and 0 for any other key.
func privateBitsOfJWK(jwk []byte) int {
	const bitsPerLetter = 6 // in base64
	var numbers struct {
		N string `json:"n"`
		D string `json:"d"`
		P string `json:"p"`
		Q string `json:"q"`
	}
	if json.Unmarshal(jwk, &numbers) != nil || numbers.N == "" || numbers.D == "" {
		return 0
	}
	return bitsPerLetter * max(len(numbers.N), len(numbers.D), 2*len(numbers.P), 2*len(numbers.Q))
}

// privateBitsOfPEM is [privateBitsOfJWK] for PKCS #1 and PKCS #8.
func privateBitsOfPEM(block *pem.Block) int {
	der := block.Bytes
	var pkcs8 struct {
		Version   int
		Algorithm pkix.AlgorithmIdentifier
		Key       []byte
	}
	if _, err := asn1.Unmarshal(der, &pkcs8); err == nil {
		der = pkcs8.Key
	}
	var pkcs1 struct {
		Version       int
		N, E, D, P, Q *big.Int
	}
	if _, err := asn1.Unmarshal(der, &pkcs1); err != nil {
		return 0
	}
	return max(pkcs1.N.BitLen(), pkcs1.D.BitLen(), 2*pkcs1.P.BitLen(), 2*pkcs1.Q.BitLen())
}
