package signature

import (
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// unprotected is what matters about the "header" of a signature, which anyone can change.
type unprotected struct {
	notObject bool
	repeated  string // a parameter that is also in the protected header, with the same value
	refusal   string
}

// readUnprotected holds the unprotected header to RFC 7515. A repeated parameter is refused only if its
// values differ, since only then can two verifiers read different headers.
func readUnprotected(header *model.Value, protectedJSON []byte) (found unprotected) {
	found.notObject = header != nil && !header.Is(model.Object)
	if len(header.Entries()) == 0 {
		return found
	}
	var protected map[string]jsontext.Value
	_ = json.Unmarshal(protectedJSON, &protected) // the caller has read it as an object already
	for _, m := range header.Entries() {
		signed, repeated := protected[m.Key]
		switch {
		case m.Key == "crit" || m.Key == "b64":
			found.refusal = "its unprotected header has " + m.Key + ", which may stand only in the protected one"
			return found
		case !repeated:
		case signed.Canonicalize() != nil || !slices.Equal([]byte(signed), canonical(m.Value)):
			found.refusal = "its two headers give different values for " + phrase.Quote(m.Key) +
				", and RFC 7515 allows a parameter in only one"
			return found
		case found.repeated == "":
			found.repeated = m.Key
		}
	}
	return found
}

// Warnings says what is wrong with the headers of a signature that can still be checked.
func (s Signature) Warnings() (warnings []string) {
	if s.Refusal != "" {
		return nil
	}
	header := s.Value.Get("header")
	switch {
	case s.KeyID != "":
	case header.Get("kid") != nil:
		warnings = append(warnings, "kid is only in the unprotected header, and section 8.4.2 requires it "+
			"in the protected one; Go and JS reject the signature")
	default:
		warnings = append(warnings, "the protected header has no kid, which section 8.4.2 requires; "+
			"Go and JS reject the signature")
	}
	if s.Type == "" {
		warnings = append(warnings, `the protected header has no typ, which should be "JOSE"; JS rejects the signature`)
	}
	if s.unprotected.repeated != "" {
		warnings = append(warnings, phrase.Quote(s.unprotected.repeated)+" is in both the protected and the "+
			"unprotected header, which RFC 7515 forbids; JS rejects the signature")
	}
	if s.unprotected.notObject {
		warnings = append(warnings, "the unprotected header is not an object; JS rejects the signature")
	}
	if s.JKU == "" && header.Get("jku") != nil {
		warnings = append(warnings, "jku is only in the unprotected header, where anyone can change it, "+
			"so it is not followed")
	}
	if s.Algorithm == namedEd25519 {
		warnings = append(warnings, `of the SDKs only JS is known to take alg "Ed25519"; all three take "EdDSA"`)
	}
	return warnings
}
