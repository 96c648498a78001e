package interop_test

import (
	"context"
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"path/filepath"
	"slices"
	"testing"

	a2a10 "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acrypto"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// A keyPair is one key as cardscope holds it and as the SDK does.
type keyPair struct {
	ours   signature.Key
	public crypto.PublicKey
}

func keyPairs(t *testing.T) map[string]keyPair {
	t.Helper()
	p256, err1 := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	p384, err2 := ecdsa.GenerateKey(elliptic.P384(), rand.Reader)
	rsa2048, err3 := rsa.GenerateKey(rand.Reader, 2048)
	_, edwards, err4 := ed25519.GenerateKey(rand.Reader)
	if err := errors.Join(err1, err2, err3, err4); err != nil {
		t.Fatal(err)
	}
	pairs := map[string]keyPair{}
	for algorithm, private := range map[string]crypto.Signer{"ES256": p256, "ES384": p384, "RS256": rsa2048, "EdDSA": edwards} {
		der, _ := x509.MarshalPKCS8PrivateKey(private) // ParseKeys would tell
		keys, err := signature.ParseKeys(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
		if err != nil {
			t.Fatal(err)
		}
		keys[0].ID = "interop"
		pairs[algorithm] = keyPair{keys[0], private.Public()}
	}
	return pairs
}

// agreeOnSignatures signs a card, and holds what we predict for each signature to what a2a-go does.
func agreeOnSignatures(t *testing.T, card *model.Card, set *signature.Set, key keyPair) {
	t.Helper()
	signed, err := set.Sign(signature.Options{Key: key.ours})
	if err != nil {
		t.Fatal(err)
	}
	published := decode.Print(card, signed.Doc)
	if set, err = signature.Payloads(fixture.Parse(t, string(published))); err != nil {
		t.Fatal(err)
	}
	results, err := set.Verify([]signature.Key{key.ours})
	if err != nil {
		t.Fatal(err)
	}
	resolve := func(context.Context, string) (crypto.PublicKey, error) { return key.public, nil }
	verifier := a2acrypto.NewVerifier(a2acrypto.VerifierConfig{KeyResolver: a2acrypto.KeyResolverFunc(resolve)})
	accepted := 0
	for _, result := range results[signed.Kept:] {
		var entry a2a10.AgentCardSignature
		if err := json.Unmarshal([]byte(result.Value.JSON()), &entry); err != nil {
			t.Fatal(err)
		}
		err := verifier.Verify(t.Context(), published, &entry)
		if predicted := slices.Contains(result.AcceptedBy, "Go 2.7.0"); predicted != (err == nil) {
			t.Errorf("for %v we predict %t, and a2a-go says %v", result.Forms, predicted, err)
		}
		if err == nil {
			accepted++
		}
	}
	if accepted != 1 {
		t.Errorf("a2a-go accepts %d of our signatures, want 1", accepted)
	}
}

func TestGoAcceptsEveryCardThatWeSign(t *testing.T) {
	key, count := keyPairs(t)["ES256"], 0
	for _, path := range slices.Concat(fixture.Own(t), fixture.Glob(t, "../shared/cards/public/*.json")) {
		card, err := decode.Card(fixture.Read(t, path), "")
		if err != nil || !card.Evidence().IsCard() {
			continue
		}
		set, err := signature.Payloads(card)
		if list := card.Doc.Get("signatures"); err != nil || list.Set() && !list.Is(model.Array) {
			t.Logf("%s cannot be signed (%v)", filepath.Base(path), err)
			continue
		}
		count++
		t.Run(filepath.Base(path), func(t *testing.T) { agreeOnSignatures(t, card, set, key) })
	}
	if t.Logf("%d cards signed", count); count < 200 {
		t.Error("that is too few")
	}
}

func TestGoAcceptsEachAlgorithmOnAwkwardText(t *testing.T) {
	card := fixture.Parse(t, `{"name":"Marée <&> \u2028\u007f\u0001\/","supportedInterfaces":[],
		"x":{"😀":1e21,"\ufb33":1E-7,"":-0.0,"a":[0.10,100000000000000000000,null]}}`)
	set, err := signature.Payloads(card)
	if err != nil {
		t.Fatal(err)
	}
	for algorithm, key := range keyPairs(t) {
		t.Run(algorithm, func(t *testing.T) { agreeOnSignatures(t, card, set, key) })
	}
}
