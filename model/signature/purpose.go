package signature

import (
	"crypto/x509"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
)

// A purpose is what a JWK or a certificate says about how its key may be used.
type purpose struct {
	notForVerifying string // the reason, as the rest of a sentence about the key
	notForSigning   string
	from, until     time.Time // zero without a certificate
}

// purposeOfJWK reads "use" and "key_ops". A private key that may sign has a public half that may verify.
func purposeOfJWK(jwk []byte, private bool) (p purpose) {
	var marks struct {
		Use        string   `json:"use"`
		Operations []string `json:"key_ops"`
	}
	err := json.Unmarshal(jwk, &marks)
	switch {
	case err != nil:
		p.forbid(`has a "key_ops" that is not a list of strings`)
	case marks.Use == "enc":
		p.forbid(`is marked by its "use" for encryption only`)
	case marks.Operations != nil:
		signs := slices.Contains(marks.Operations, "sign")
		if !signs {
			p.notForSigning = `has a "key_ops" without "sign"`
		}
		verifies := slices.Contains(marks.Operations, "verify") || private && signs
		if !verifies {
			p.notForVerifying = `is not for verifying: its "key_ops" lacks "verify"`
		}
	}
	return p
}

func (p *purpose) forbid(reason string) {
	p.notForVerifying = reason
	p.notForSigning = reason
}

// limitTo adds a certificate's dates and key usage. Its issuer is not checked: the user chose to trust it.
func (p *purpose) limitTo(certificate *x509.Certificate) {
	p.from = certificate.NotBefore
	p.until = certificate.NotAfter
	const signing = x509.KeyUsageDigitalSignature | x509.KeyUsageContentCommitment
	if certificate.KeyUsage != 0 && certificate.KeyUsage&signing == 0 {
		p.forbid("has a certificate whose key usage does not include signatures")
	}
}

// barred says why no signature is valid under the key at present, or "" if one can be.
func (k Key) barred() string {
	const layout = "2006-01-02 15:04 UTC"
	now := time.Now()
	switch {
	case k.purpose.notForVerifying != "":
		return "the " + k.String() + " " + k.purpose.notForVerifying
	case !k.purpose.until.IsZero() && now.After(k.purpose.until):
		return "the certificate of the " + k.String() + " expired on " + k.purpose.until.UTC().Format(layout)
	case now.Before(k.purpose.from):
		return "the certificate of the " + k.String() + " is not valid before " + k.purpose.from.UTC().Format(layout)
	}
	return ""
}
