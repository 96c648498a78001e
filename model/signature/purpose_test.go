package signature_test

import (
	"crypto/rand"
	"crypto/x509"
	"strings"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model/signature"
)

func TestAKeyIsUsedOnlyForWhatItIsMeantFor(t *testing.T) {
	private := privateKeys()["EdDSA"]
	certificate := func(fromYears, untilYears int, usage x509.KeyUsage) []byte {
		template := &x509.Certificate{
			NotBefore: time.Now().AddDate(fromYears, 0, 0),
			NotAfter:  time.Now().AddDate(untilYears, 0, 0),
			KeyUsage:  usage,
		}
		return must(x509.CreateCertificate(rand.Reader, template, template, private.Public(), private))
	}
	withOperations := func(key jose.JSONWebKey, list string) string {
		return `{"key_ops":` + list + "," + jwkOf(key)[1:]
	}
	public := jose.JSONWebKey{Key: private.Public()}
	expired := certificate(-2, -1, 0)
	chained := public
	chained.Certificates = []*x509.Certificate{must(x509.ParseCertificate(expired))}
	current := pemOf("CERTIFICATE", certificate(-1, 1, x509.KeyUsageDigitalSignature))
	card, _ := sign(t, cardWith(t, ""), signature.Options{Key: ourKey()})
	for _, test := range []struct{ fact, keys, why string }{
		{"a current certificate", current, ""},
		{"an expired certificate", pemOf("CERTIFICATE", expired), "expired on"},
		{"an expired one, then another key", pemOf("CERTIFICATE", expired) + publicPEM(newEd25519()), "expired on"},
		{"an expired certificate, then its renewal", pemOf("CERTIFICATE", expired) + current, ""},
		{"a future certificate", pemOf("CERTIFICATE", certificate(1, 2, 0)), "not valid before"},
		{"one for key agreement", pemOf("CERTIFICATE", certificate(-1, 1, x509.KeyUsageKeyAgreement)), "key usage"},
		{"an expired x5c", jwkOf(chained), "expired on"},
		{"a JWK for verifying", withOperations(public, `["verify"]`), ""},
		{"a JWK for deriving", withOperations(public, `["deriveKey"]`), `lacks "verify"`},
		{"a JWK for nothing", withOperations(public, `[]`), `lacks "verify"`},
		{"a JWK whose operations are no list", withOperations(public, `"verify"`), "not a list"},
		{"a private JWK for signing", withOperations(jose.JSONWebKey{Key: private}, `["sign"]`), ""},
	} {
		t.Run(test.fact, func(t *testing.T) {
			result := verify(t, card, must(signature.ParseKeys([]byte(test.keys)))...)[0]
			if (result.Status == signature.Valid) != (test.why == "") || !strings.Contains(result.Why, test.why) {
				t.Errorf("it is %s: %s", result.Status, result.Why)
			}
		})
	}
	key := keyIn(withOperations(jose.JSONWebKey{Key: private}, `["verify"]`), "k")
	_, err := setOf(t, card).Sign(signature.Options{Key: key})
	if err == nil || !strings.Contains(err.Error(), `without "sign"`) {
		t.Errorf("signing with a key that is only for verifying gives %v", err)
	}
}
