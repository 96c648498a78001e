package signature_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"slices"
	"strings"
	"testing"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestEachAlgorithmSignsFromPEMAndJWK(t *testing.T) {
	for algorithm, private := range privateKeys() {
		for format, text := range map[string]string{"PEM": privatePEM(private), "JWK": jwkOf(jose.JSONWebKey{Key: private})} {
			t.Run(algorithm+" "+format, func(t *testing.T) {
				card, _ := sign(
					t,
					cardWith(t, ""),
					signature.Options{Key: keyIn(text, "k"), JKU: "https://keys.invalid"},
				)
				result := verify(t, card, keyIn(publicPEM(private), ""))[0]
				if want := `{"alg":"` + algorithm + `","jku":"https://keys.invalid","kid":"k","typ":"JOSE"}`; result.Header != want ||
					len(result.AcceptedBy) != 4 {
					t.Errorf("%s is %s, for %v", result.Header, result.Status, result.AcceptedBy)
				}
			})
		}
	}
}

func TestTheFewestSignaturesSatisfyEveryone(t *testing.T) {
	for _, test := range []struct {
		fact string
		card *model.Card
		want []string // the forms of each signature
	}{
		{"one where all agree", cardWith(t, ""), []string{"spec raw pruned pruned-python"}},
		{"two for a bearer token", cardWith(t, bearer), []string{"spec raw", "pruned pruned-python"}},
		{"two for a vendor's key", cardWith(t, `"x":1`), []string{"spec pruned pruned-python", "raw"}},
		{"two for an accent", cardWith(t, `"name":"é"`), []string{"spec raw pruned", "pruned-python"}},
		{"four for all of that", cardWith(t, bearer+`,"x":1,"name":"é"`), []string{"spec", "raw", "pruned", "pruned-python"}},
		{"Python's own for 0.3", fixture.Card(t, "decode/load/examples/tide.json"), []string{"spec", "raw", "pruned pruned-python pruned-no-schemes", "python-0.3"}},
	} {
		t.Run(test.fact, func(t *testing.T) {
			card, _ := sign(t, test.card, signature.Options{Key: ourKey()})
			var got []string
			for _, result := range verify(t, card, ourKey()) {
				got = append(got, names(result.Forms))
			}
			if !slices.Equal(got, test.want) || !card.Doc.Without("signatures").Equal(test.card.Doc) {
				t.Errorf("got %q in %s", got, card.Doc.JSON())
			}
		})
	}
}

func TestOneFormCanBeAskedFor(t *testing.T) {
	unsigned := cardWith(t, bearer+`,"x":1,"name":"é","url":"https://tide.invalid"`)
	for _, form := range signature.Forms() {
		card, _ := sign(t, unsigned, signature.Options{Key: ourKey(), Form: form})
		if results := verify(t, card, ourKey()); len(results) != 1 || names(results[0].Forms) != string(form) ||
			form.About() == "" {
			t.Errorf("for %s got %+v", form, results)
		}
	}
}

func TestEarlierSignaturesStayIfTheyCouldBeOfUse(t *testing.T) {
	by := func(key signature.Key, members string, form signature.Form) string {
		_, signed := sign(t, cardWith(t, members), signature.Options{Key: key, Form: form})
		return signed.Doc.Get("signatures").Items()[0].JSON()
	}
	for _, test := range []struct{ fact, earlier, removed string }{
		{"another signer's", by(keyIn(privatePEM(newEd25519()), "theirs"), bearer, signature.Raw), ""},
		{"one by a key of another type with our id", by(keyIn(privatePEM(privateKeys()["ES256"]), "ours"), bearer, signature.Raw), ""},
		{"ours, of a form that is not signed now", by(ourKey(), bearer, signature.PrunedNoSchemes), ""},
		{"ours, of the same bytes", by(ourKey(), bearer, signature.Raw), "replaces it"},
		{"ours, of an older card", by(ourKey(), `"version":"0"`, signature.Raw), "no longer verifies"},
		{"one that is malformed", `{"protected":"!"}`, "malformed"},
		{"one that signs nothing", entry(`{"alg":"none"}`), "nothing was signed"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			card, signed := sign(t, cardWith(t, bearer+","+signatures(test.earlier)), signature.Options{Key: ourKey()})
			all := signature.Of(card)
			stays := test.removed == ""
			if (signed.Kept == 1) != stays || len(all) != signed.Kept+2 ||
				stays && all[0].Value.JSON() != test.earlier ||
				!strings.Contains(strings.Join(signed.Removed, ""), test.removed) {
				t.Errorf("%d signatures, %d kept, removed %q", len(all), signed.Kept, signed.Removed)
			}
		})
	}
}

// mismatched returns a private JWK with another key's public half.
func mismatched() string {
	key := *privateKeys()["ES256"].(*ecdsa.PrivateKey)
	key.PublicKey = must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)).PublicKey
	return jwkOf(jose.JSONWebKey{Key: &key})
}

func TestWhatCannotBeSignedIsRefused(t *testing.T) {
	private := privateKeys()["ES256"]
	crowd := signatures(slices.Repeat([]string{entry(`{"alg":"ES256","kid":"theirs"}`)}, signature.MaxSignatures)...)
	for _, test := range []struct {
		fact, members string
		options       signature.Options
		want          string
	}{
		{"with a public key", "", signature.Options{Key: keyIn(publicPEM(private), "k")}, "is public"},
		{"with no id", "", signature.Options{Key: keyIn(privatePEM(private), "")}, "--kid"},
		{"with a short RSA key", "", signature.Options{Key: keyIn(privatePEM(must(rsa.GenerateKey(rand.Reader, 1024))), "k")}, "at least 2048 bits"},
		{"with a key for encryption", "", signature.Options{Key: keyIn(jwkOf(jose.JSONWebKey{Key: private, Use: "enc"}), "k")}, "for encryption only"},
		{"with halves of two keys", "", signature.Options{Key: keyIn(mismatched(), "k")}, "is damaged"},
		{"in a form for other cards", "", signature.Options{Key: ourKey(), Form: signature.Python03}, "does not apply"},
		{"over something else called signatures", `"signatures":{"a":1}`, signature.Options{Key: ourKey()}, "not a list"},
		{"past what verify would check", crowd, signature.Options{Key: ourKey()}, "limit of 64"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			if _, err := setOf(t, cardWith(t, test.members)).Sign(test.options); err == nil ||
				!strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v", err)
			}
		})
	}
}
