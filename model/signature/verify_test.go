package signature_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/go-jose/go-jose/v4"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func TestASignatureThatNoKeyCouldRedeemIsRefused(t *testing.T) {
	for _, test := range []struct{ fact, entry, want string }{
		{"alg none", entry(`{"alg":"none"}`), "nothing was signed"},
		{"alg nOnE", entry(`{"alg":"nOnE"}`), "nothing was signed"},
		{"HMAC", entry(`{"alg":"HS256","kid":"ours"}`), "HS256 is HMAC"},
		{"an unknown alg", entry(`{"alg":"ES256K"}`), `"ES256K" is not supported`},
		{"an unknown crit", entry(`{"alg":"EdDSA","crit":["exp"],"exp":1}`), `crit ["exp"]`},
		{"an unencoded payload", entry(`{"alg":"EdDSA","b64":false}`), "b64"},
		{"a chain that is no list", entry(`{"alg":"EdDSA","x5c":"a"}`), "its x5c"},
		{"no alg", entry(`{"kid":"ours"}`), "it has no alg"},
		{"two algs", entry(`{"alg":"none","alg":"EdDSA"}`), "each key once"},
		{"a kid that is a number", entry(`{"alg":"EdDSA","kid":1}`), "strings for alg, kid"},
		{"a header that is not JSON", entry(`alg`), "malformed"},
		{"a header that is not base64url", `{"protected":"e30=","signature":"AAAA"}`, "malformed"},
		{"an entry that is no object", `"text"`, "malformed"},
		{"no signature", strings.Replace(entry(`{"alg":"EdDSA"}`), "AAAA", "", 1), "signature is missing"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			result := verify(t, cardWith(t, signatures(test.entry)), ourKey())[0]
			if result.Status != signature.Invalid || result.Why != result.Refusal ||
				!strings.Contains(result.Why, test.want) {
				t.Errorf("it is %s: %s", result.Status, result.Why)
			}
		})
	}
}

func TestTheKeyIsChosenByIDAndType(t *testing.T) {
	private := privateKeys()["RS256"]
	card, _ := sign(t, cardWith(t, ""), signature.Options{Key: keyIn(privatePEM(private), "k")})
	right, wrongType := keyIn(publicPEM(private), "k"), keyIn(publicPEM(privateKeys()["ES256"]), "k")
	for _, test := range []struct {
		fact   string
		keys   []signature.Key
		status signature.Status
		why    string
	}{
		{"no keys", nil, signature.NoKey, "no keys"},
		{"another id", []signature.Key{keyIn(publicPEM(private), "other")}, signature.NoKey, `no key has the id "k"`},
		{"the wrong type", []signature.Key{wrongType}, signature.Invalid, `the EC P-256 key "k" is the wrong type for RS256`},
		{"the wrong type, then the right one", []signature.Key{wrongType, right}, signature.Valid, ""},
		{"one for another alg", []signature.Key{keyIn(jwkOf(jose.JSONWebKey{Key: private.Public(), Algorithm: "PS256"}), "k")}, signature.Invalid, `for "PS256" only`},
		{"one for encryption", []signature.Key{keyIn(jwkOf(jose.JSONWebKey{Key: private.Public(), Use: "enc"}), "k")}, signature.Invalid, "encryption only"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			if result := verify(t, card, test.keys...)[0]; result.Status != test.status ||
				!strings.Contains(result.Why, test.why) {
				t.Errorf("it is %s: %s", result.Status, result.Why)
			}
		})
	}
}

func TestTheUsersKeyIsPreferredToTheCardsOwn(t *testing.T) {
	card, _ := sign(t, cardWith(t, ""), signature.Options{Key: ourKey()})
	own := ourKey()
	own.NamedByCard = true
	if alone, both := verify(t, card, own)[0], verify(t, card, own, ourKey())[0]; !alone.Key.NamedByCard ||
		both.Status != signature.Valid ||
		both.Key.NamedByCard {
		t.Errorf("alone %+v, and together %+v", alone, both)
	}
}

func TestAnSDKThatRefusesTheHeaderIsNotSaidToAccept(t *testing.T) {
	private := privateKeys()["RS256"]
	for _, test := range []struct {
		fact      string
		algorithm jose.SignatureAlgorithm
		header    *jose.SignerOptions
		refuser   string
	}{
		{"JS without typ", jose.RS256, new(jose.SignerOptions).WithHeader("kid", "k"), "JS 1.3.0"},
		{"Go without kid", jose.RS256, new(jose.SignerOptions).WithType("JOSE"), "Go 2.7.0"},
		{"Go with RSA-PSS", jose.PS256, new(jose.SignerOptions).WithType("JOSE").WithHeader("kid", "k"), "Go 2.7.0"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			signer := must(jose.NewSigner(jose.SigningKey{Algorithm: test.algorithm, Key: private}, test.header))
			jws := must(signer.Sign(setOf(t, cardWith(t, "")).Get(signature.Spec).Bytes))
			protected, mark, _ := strings.Cut(must(jws.DetachedCompactSerialize()), "..")
			result := verify(t, cardWith(t, signatures(`{"protected":"`+protected+`","signature":"`+mark+`"}`)), keyIn(publicPEM(private), ""))[0]
			if result.Status != signature.Valid || slices.Contains(result.AcceptedBy, test.refuser) {
				t.Errorf("it is %s, for %v", result.Status, result.AcceptedBy)
			}
		})
	}
}

func TestACardWithoutOneCanonicalFormIsRefusedAtItsLine(t *testing.T) {
	for _, test := range []struct{ fact, second, want string }{
		{"a duplicate key", `"name":"b"`, `duplicate key "name"`},
		{"a duplicate key in another escape", `"x":{"a":1,"\u0061":2}`, `duplicate key "a"`},
		{"two spellings", `"iconUrl":"a","icon_url":"b"`, "two spellings"},
		{"two spellings, one of them empty", `"securityRequirements":[{}],"security_requirements":[]`, "two spellings"},
		{"a number too large", `"x":1e999`, "cannot hold the number 1e999 at /x"},
		{"a number too small", `"x":1e-999`, "cannot hold"},
		{"a whole number that a double rounds", `"x":9007199254740993`, "cannot hold"},
		{"more digits than a double has", `"x":0.1234567890123456789`, "cannot hold"},
	} {
		t.Run(test.fact, func(t *testing.T) {
			_, err := signature.Payloads(fixture.Parse(t, "{\"name\":\"a\",\n"+test.second+"}"))
			failure, ok := errors.AsType[*model.Error](err)
			if !ok || !strings.Contains(failure.Message, test.want) || failure.Position.Line != 2 ||
				failure.Hint == "" ||
				failure.Blame != model.BlameCard {
				t.Errorf("got %#v", err)
			}
		})
	}
}

func TestNumbersThatADoubleHoldsAreSigned(t *testing.T) {
	set := setOf(t, fixture.Parse(t, `{"x":[9007199254740992,0.10000000000000001,1E3,-0.0,1.50]}`))
	if got := string(set.Get(signature.Raw).Bytes); got != `{"x":[9007199254740992,0.1,1000,0,1.5]}` {
		t.Errorf("got %s", got)
	}
}

func TestTooManySignaturesAreNotChecked(t *testing.T) {
	card := cardWith(t, signatures(slices.Repeat([]string{`{}`}, signature.MaxSignatures+1)...))
	_, err := setOf(t, card).Verify(nil)
	if failure, ok := errors.AsType[*model.Error](err); !ok || failure.Blame != model.BlameLimit {
		t.Errorf("got %v", err)
	}
}
