package signature_test

import (
	"crypto/ed25519"
	"encoding/base64"
	"fmt"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

// signedWith returns the card with one Ed25519 signature over a payload, under these two headers.
func signedWith(t *testing.T, card *model.Card, payload, protected, unprotected string) *model.Card {
	t.Helper()
	encode := base64.RawURLEncoding.EncodeToString
	input := encode([]byte(protected)) + "." + encode([]byte(payload))
	proof := ed25519.Sign(privateKeys()["EdDSA"].(ed25519.PrivateKey), []byte(input))
	members := fmt.Sprintf(`"protected":%q,"signature":%q`, encode([]byte(protected)), encode(proof))
	if unprotected != "" {
		members += `,"header":` + unprotected
	}
	list := fixture.Parse(t, "{"+signatures("{"+members+"}")+"}").Doc.Get("signatures")
	return fixture.Parse(t, card.Doc.With("signatures", list).JSON())
}

const goodHeader = `{"alg":"EdDSA","typ":"JOSE","kid":"ours"}`

func TestAFaultyHeaderIsWarnedOfOrRefused(t *testing.T) {
	const (
		everyone = "Go 2.7.0, JS 1.3.0, JS 1.3.0's resolver, Python 1.1.0"
		notJS    = "Go 2.7.0, Python 1.1.0"
		noKid    = `{"alg":"EdDSA","typ":"JOSE"}`
	)
	card := cardWith(t, "")
	payload := string(setOf(t, card).Get(signature.Spec).Bytes)
	for _, test := range []struct{ fact, protected, unprotected, acceptedBy, said string }{
		{"no fault", goodHeader, `{"note":"x"}`, everyone, ""},
		{"no kid", noKid, "", "Python 1.1.0", "has no kid"},
		{"an unprotected kid", noKid, `{"kid":"ours"}`, "Python 1.1.0", "kid is only in the unprotected"},
		{"no typ", `{"alg":"EdDSA","kid":"ours"}`, "", notJS, "has no typ"},
		{"kid twice", goodHeader, `{"kid":"\u006furs"}`, notJS, `"kid" is in both`},
		{"typ twice", goodHeader, `{"typ":"JOSE"}`, notJS, `"typ" is in both`},
		{"a null header", goodHeader, `null`, notJS, "not an object"},
		{"an unprotected jku", goodHeader, `{"jku":"https://keys.invalid"}`, everyone, "is not followed"},
		{"Ed25519", `{"alg":"Ed25519","typ":"JOSE","kid":"ours"}`, "", "JS 1.3.0, JS 1.3.0's resolver", `"EdDSA"`},
		{"two kids", goodHeader, `{"kid":"theirs"}`, "", `different values for "kid"`},
		{"two algs", goodHeader, `{"kid":"ours","alg":"none"}`, "", `different values for "alg"`},
		{"an unprotected crit", goodHeader, `{"crit":["exp"]}`, "", "has crit"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			result := verify(t, signedWith(t, card, payload, test.protected, test.unprotected), ourKey())[0]
			accepted := strings.Join(result.AcceptedBy, ", ")
			if accepted != test.acceptedBy || (result.Status == signature.Valid) != (accepted != "") {
				t.Errorf("it is %s, for %q", result.Status, accepted)
			}
			said := result.Why + strings.Join(result.Warnings(), "\n")
			if !strings.Contains(said, test.said) || (said == "") != (test.said == "") {
				t.Errorf("it says %q", said)
			}
		})
	}
}

func TestTheRawCardWithNonASCIIEscapedVerifies(t *testing.T) {
	const payload = `{"name":"Troms\u00f8 \ud83c\udf0a","skills":[],"url":"u","x":1.0}`
	for name, want := range map[string]string{"Tromsø 🌊": "raw-escaped", "Tromsö 🌊": ""} {
		card := fixture.Parse(t, `{"url":"u","name":"`+name+`","x":1.0,"skills":[]}`)
		result := verify(t, signedWith(t, card, payload, goodHeader, ""), ourKey())[0]
		if names(result.Forms) != want || result.AcceptedBy != nil || result.Uncovered != nil {
			t.Errorf("%s verifies under %v for %v, without %v", name, result.Forms, result.AcceptedBy, result.Uncovered)
		}
	}
}

func TestAChangedCardIsInvalidUnderTheNameEd25519(t *testing.T) {
	payload := string(setOf(t, cardWith(t, "")).Get(signature.Spec).Bytes)
	changed := signedWith(t, cardWith(t, `"name":"Changed"`), payload, `{"alg":"Ed25519","kid":"ours"}`, "")
	if result := verify(t, changed, ourKey())[0]; result.Status != signature.Invalid {
		t.Errorf("it is %s", result.Status)
	}
}
