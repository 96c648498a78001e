package signature_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// manySignatures is a card of about 100 KB with 64 signatures that no key verifies.
func manySignatures(t *testing.T) *signature.Set {
	t.Helper()
	return setOf(t, fixture.Parse(t, fixture.ShapeNamed("signatures").Build(100<<10)))
}

// keysWithoutIDs returns keys that each fit every one of [manySignatures].
func keysWithoutIDs(count int) []signature.Key {
	return slices.Repeat([]signature.Key{keyIn(publicPEM(privateKeys()["ES256"]), "")}, count)
}

func TestEverySignatureWithEveryKeyIsRefusedByALimit(t *testing.T) {
	set := manySignatures(t)
	if results, err := set.Verify(keysWithoutIDs(2)); err != nil || len(results) != signature.MaxSignatures {
		t.Errorf("two keys give %d results and %v", len(results), err)
	}
	results, err := set.Verify(keysWithoutIDs(100))
	if failure, ok := errors.AsType[*model.Error](err); !ok || failure.Blame != model.BlameLimit || results != nil {
		t.Errorf("100 keys give %d results and %v", len(results), err)
	}
}

func TestEveryAlgorithmAgreesWithTheJOSELibrary(t *testing.T) {
	keys := privateKeys()
	for algorithm, private := range map[jose.SignatureAlgorithm]crypto.Signer{
		jose.ES256: keys["ES256"], jose.ES384: keys["ES384"], jose.EdDSA: keys["EdDSA"],
		jose.ES512: must(ecdsa.GenerateKey(elliptic.P521(), rand.Reader)),
		jose.RS256: keys["RS256"], jose.RS384: keys["RS256"], jose.RS512: keys["RS256"],
		jose.PS256: keys["RS256"], jose.PS384: keys["RS256"], jose.PS512: keys["RS256"],
	} {
		signer := must(jose.NewSigner(jose.SigningKey{Algorithm: algorithm, Key: private}, nil))
		jws := must(signer.Sign(setOf(t, cardWith(t, "")).Get(signature.Spec).Bytes))
		protected, mark, _ := strings.Cut(must(jws.DetachedCompactSerialize()), "..")
		list := signatures(fmt.Sprintf(`{"protected":%q,"signature":%q}`, protected, mark))
		key := keyIn(publicPEM(private), "")
		if got := verify(t, cardWith(t, list), key)[0]; got.Status != signature.Valid {
			t.Errorf("%s is %s: %s", algorithm, got.Status, got.Why)
		}
		if got := verify(t, cardWith(t, `"name":"Changed",`+list), key)[0]; got.Status != signature.Invalid {
			t.Errorf("%s on a changed card is %s", algorithm, got.Status)
		}
	}
}

func TestKeysThatWouldTakeTooLongAreRefused(t *testing.T) {
	huge := base64.RawURLEncoding.EncodeToString([]byte(strings.Repeat("\xff", 64<<10)))
	for want, text := range map[string]string{
		"limit of 1000 keys": strings.Repeat(publicPEM(privateKeys()["ES256"]), 1001),
		"too large":          fmt.Sprintf(`{"kty":"RSA","e":"AQAB","n":%q,"d":%[1]q,"p":%[1]q,"q":%[1]q}`, huge),
	} {
		if _, err := signature.ParseKeys([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	long := &rsa.PublicKey{N: new(big.Int).SetBit(big.NewInt(1), 20_000, 1), E: 65537}
	key := keyIn(pemOf("RSA PUBLIC KEY", x509.MarshalPKCS1PublicKey(long)), "")
	if got := verify(t, cardWith(t, signatures(entry(`{"alg":"RS256"}`))), key)[0]; !strings.Contains(got.Why, "limit of 16384 bits") {
		t.Errorf("it is %s: %s", got.Status, got.Why)
	}
}
