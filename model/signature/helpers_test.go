package signature_test

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// must is for calls that fail only if the test itself is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// privateKeys holds a fresh key for each algorithm.
var privateKeys = sync.OnceValue(func() map[string]crypto.Signer {
	return map[string]crypto.Signer{
		"ES256": must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)),
		"ES384": must(ecdsa.GenerateKey(elliptic.P384(), rand.Reader)),
		"RS256": must(rsa.GenerateKey(rand.Reader, 2048)),
		"EdDSA": newEd25519(),
	}
})

func newEd25519() crypto.Signer {
	_, private, _ := ed25519.GenerateKey(rand.Reader) // the system's source never fails
	return private
}

func pemOf(kind string, der []byte) string {
	return string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
}

func privatePEM(key crypto.Signer) string {
	return pemOf("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(key)))
}

func publicPEM(key crypto.Signer) string {
	return pemOf("PUBLIC KEY", must(x509.MarshalPKIXPublicKey(key.Public())))
}

func jwkOf(key jose.JSONWebKey) string { return string(must(key.MarshalJSON())) }

func keyIn(text, id string) signature.Key {
	key := must(signature.ParseKeys([]byte(text)))[0]
	key.ID = id
	return key
}

// ourKey signs and verifies, and is quick at both.
func ourKey() signature.Key { return keyIn(privatePEM(privateKeys()["EdDSA"]), "ours") }

// cardWith returns a 1.0 card on which all forms agree, with these members set or replaced.
func cardWith(t testing.TB, members string) *model.Card {
	t.Helper()
	doc := fixture.Parse(t, `{"name":"Tide","description":"Tides","version":"1",
		"supportedInterfaces":[{"url":"https://tide.invalid","protocolBinding":"JSONRPC","protocolVersion":"1.0"}],
		"capabilities":{"streaming":true},"defaultInputModes":["text/plain"],"defaultOutputModes":["text/plain"],
		"skills":[{"id":"t","name":"T","description":"Tides","tags":["sea"]}]}`).Doc
	for _, m := range fixture.Parse(t, "{"+members+"}").Doc.Members {
		doc = doc.With(m.Key, m.Value)
	}
	return fixture.Parse(t, doc.JSON())
}

func withParams(params string) string {
	return `"capabilities":{"extensions":[{"uri":"u","params":` + params + `}]}`
}

const bearer = `"securitySchemes":{"b":{"httpAuthSecurityScheme":{"scheme":"bearer"}}},"securityRequirements":[{"schemes":{"b":{}}}]`

func setOf(t testing.TB, card *model.Card) *signature.Set {
	t.Helper()
	set, err := signature.Payloads(card)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// sign returns the signed card as a verifier would receive it.
func sign(t testing.TB, card *model.Card, options signature.Options) (*model.Card, *signature.Signed) {
	t.Helper()
	signed, err := setOf(t, card).Sign(options)
	if err != nil {
		t.Fatal(err)
	}
	return fixture.Parse(t, signed.Doc.JSON()), signed
}

func verify(t testing.TB, card *model.Card, keys ...signature.Key) []signature.Result {
	t.Helper()
	results, err := setOf(t, card).Verify(keys)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// entry returns a signature with this protected header, which signs nothing.
func entry(header string) string {
	return fmt.Sprintf(`{"protected":%q,"signature":"AAAA"}`, base64.RawURLEncoding.EncodeToString([]byte(header)))
}

func signatures(entries ...string) string { return `"signatures":[` + strings.Join(entries, ",") + `]` }

func names(forms []signature.Form) string { return strings.Trim(fmt.Sprint(forms), "[]") }
