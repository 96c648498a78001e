package signature

import (
	"encoding/base64"
	"slices"
	"strings"

	"github.com/go-jose/go-jose/v4"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Signature is one entry of a card's signatures, with its protected header decoded.
type Signature struct {
	Value                       *model.Value
	Header                      string // as JSON
	Algorithm, KeyID, Type, JKU string
	Refusal                     string // why it is not to be trusted under any key

	jws         *jose.JSONWebSignature // nil if the JOSE library cannot read the entry
	malformed   bool
	unprotected unprotected
}

// Of returns a card's signatures.
func Of(card *model.Card) (all []Signature) {
	for _, v := range card.Doc.Get("signatures").Items() {
		all = append(all, parse(v))
	}
	return all
}

// namedEd25519 is the other name of EdDSA on that curve, which WebCrypto uses.
const namedEd25519 = "Ed25519"

// accepted lists the algorithms that a signature may use.
var accepted = []jose.SignatureAlgorithm{
	jose.ES256, jose.ES384, jose.ES512, jose.RS256, jose.RS384, jose.RS512, jose.PS256, jose.PS384, jose.PS512,
	jose.EdDSA, namedEd25519,
}

// parse decodes one entry of a card's signatures. Whatever rules the entry out is put in its Refusal.
func parse(v *model.Value) Signature {
	var header struct {
		Alg  string         `json:"alg"`
		Kid  string         `json:"kid"`
		Typ  string         `json:"typ"`
		JKU  string         `json:"jku"`
		Crit jsontext.Value `json:"crit"`
		B64  jsontext.Value `json:"b64"`
	}
	s := Signature{Value: v, malformed: true}
	protected := v.Get("protected").Str()
	decoded, err := base64.RawURLEncoding.DecodeString(protected)
	if err != nil || json.Unmarshal(decoded, &header) != nil {
		s.Refusal = "its protected header is malformed: not base64url of a JSON object with each key once, " +
			"and strings for alg, kid, typ and jku"
		return s
	}
	s.Header = string(decoded)
	s.Algorithm = header.Alg
	s.KeyID = header.Kid
	s.Type = header.Typ
	s.JKU = header.JKU
	s.unprotected = readUnprotected(v.Get("header"), decoded)
	proof := v.Get("signature").Str()
	signature, err := base64.RawURLEncoding.DecodeString(proof)
	switch {
	case strings.EqualFold(s.Algorithm, "none"):
		s.Refusal = `alg "none" means that nothing was signed`
	case s.Algorithm == "":
		s.Refusal = "its protected header is malformed: it has no alg"
	case err != nil || len(signature) == 0:
		s.Refusal = "its signature is missing, or is not base64url"
	default:
		s.jws, _ = jose.ParseSignedCompact(protected+".."+proof, accepted) // The cases below say why it failed.
		s.malformed = false
	}
	switch {
	case s.malformed:
	case strings.HasPrefix(s.Algorithm, "HS"):
		s.Refusal = s.Algorithm + " is HMAC: whoever can check it can forge it"
	case !slices.Contains(accepted, jose.SignatureAlgorithm(s.Algorithm)):
		s.Refusal = "alg " + phrase.Quote(s.Algorithm) + " is not supported"
	case header.Crit != nil:
		s.Refusal = "its header has crit " + phrase.Shorten(string(header.Crit), 80) +
			", and an extension that is not understood must be refused"
	case header.B64 != nil:
		s.Refusal = "its header has b64, which the protocol does not use"
	case s.jws == nil:
		s.Refusal = "its protected header is malformed: its jwk, its x5c or another parameter cannot be read"
	default:
		s.Refusal = s.unprotected.refusal
	}
	return s
}
