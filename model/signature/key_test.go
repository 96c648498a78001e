package signature_test

import (
	"crypto/ecdsa"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model/signature"
)

func TestKeysAreReadInTheShapesThatToolsWrite(t *testing.T) {
	ec, rs := privateKeys()["ES256"].(*ecdsa.PrivateKey), privateKeys()["RS256"].(*rsa.PrivateKey)
	certificate := must(x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, ec.Public(), ec))
	for _, test := range []struct {
		fact, text, want string
		private          bool
	}{
		{"openssl ecparam", pemOf("EC PARAMETERS", []byte{6, 0}) + pemOf("EC PRIVATE KEY", must(x509.MarshalECPrivateKey(ec))), "[EC P-256 key]", true},
		{"PKCS 1, private", pemOf("RSA PRIVATE KEY", x509.MarshalPKCS1PrivateKey(rs)), "[RSA 2048 key]", true},
		{"PKCS 1, public", pemOf("RSA PUBLIC KEY", x509.MarshalPKCS1PublicKey(&rs.PublicKey)), "[RSA 2048 key]", false},
		{"a certificate", pemOf("CERTIFICATE", certificate), "[EC P-256 key]", false},
		{"several blocks", publicPEM(ec) + "a comment\n" + publicPEM(rs), "[EC P-256 key RSA 2048 key]", false},
		{
			"a JWKS with keys that are of no use", `{"keys":[{"kty":"new"},{"kty":"oct","k":"AAAA"},` + jwkOf(jose.JSONWebKey{Key: ec.Public(), KeyID: "k"}) + `]}`,
			`[EC P-256 key "k"]`, false,
		},
	} {
		t.Run(test.fact, func(t *testing.T) {
			if keys, err := signature.ParseKeys([]byte(test.text)); err != nil || fmt.Sprint(keys) != test.want ||
				keys[0].IsPrivate() != test.private {
				t.Errorf("got %v, %v", keys, err)
			}
		})
	}
}

func TestWebCryptosNameForEdDSAIsUnderstood(t *testing.T) {
	key := keyIn(jwkOf(jose.JSONWebKey{Key: privateKeys()["EdDSA"], Algorithm: "Ed25519"}), "k")
	card, _ := sign(t, cardWith(t, ""), signature.Options{Key: key})
	if result := verify(t, card, key)[0]; result.Status != signature.Valid || result.Algorithm != "EdDSA" {
		t.Errorf("%s is %s", result.Algorithm, result.Status)
	}
}

// leaks reports whether output repeats any stretch of the base64 in a key file.
func leaks(output, file string) bool {
	for _, run := range regexp.MustCompile(`[\w+/]{12}`).FindAllString(file, -1) {
		if strings.Contains(output, run) {
			return true
		}
	}
	return false
}

func TestABadKeyFileIsRefusedWithoutBeingQuoted(t *testing.T) {
	private := privateKeys()["ES256"]
	der, jwk := must(x509.MarshalPKCS8PrivateKey(private)), jwkOf(jose.JSONWebKey{Key: private})
	for _, test := range []struct{ fact, text, want string }{
		{"an empty file", "", "no key"},
		{"PEM without its last line", strings.Split(privatePEM(private), "-----END")[0], "no key"},
		{"a block cut short", pemOf("PRIVATE KEY", der[:60]), "can be read"},
		{"a block under the wrong label", pemOf("RSA PRIVATE KEY", der), "can be read"},
		{"an SSH key", pemOf("OPENSSH PRIVATE KEY", der), "OPENSSH"},
		{"an encrypted key", pemOf("ENCRYPTED PRIVATE KEY", der), "encrypted"},
		{"a JWK cut short", jwk[:len(jwk)-5], "not valid JSON"},
		{"a JWK on the wrong curve", strings.Replace(jwk, "P-256", "P-384", 1), "no RSA, EC or Ed25519 key"},
		{"a shared secret", `{"kty":"oct","k":"c2hhcmVkIHNlY3JldCBvZiBvdXJz"}`, "HMAC is refused"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			if _, err := signature.ParseKeys([]byte(test.text)); err == nil || !strings.Contains(err.Error(), test.want) ||
				leaks(err.Error(), test.text) {
				t.Errorf("got %v", err)
			}
		})
	}
}

func TestNoKeyMaterialIsPrintedOrStored(t *testing.T) {
	for algorithm, private := range privateKeys() {
		jwk := jwkOf(jose.JSONWebKey{Key: private})
		key := keyIn(jwk, "k")
		card, _ := sign(t, cardWith(t, ""), signature.Options{Key: key})
		if printed := fmt.Sprintf("%v|%+v|%#v", key, key, key); printed != strings.Repeat(key.String()+"|", 2)+key.String() {
			t.Errorf("%s prints as %s", algorithm, printed)
		}
		if stored := card.Doc.JSON() + signature.Of(card)[0].Header; leaks(stored, jwk) {
			t.Errorf("%s is in %s", algorithm, stored)
		}
	}
}
