// Package signature makes the canonical forms of a card that the specification and
// the SDKs sign, and verifies and adds signatures under them.
//
// These calls are promised to other programs:
//
//   - [Payloads] makes the [Set] of a card's forms.
//   - [ParseKeys] reads keys from a JWKS, a JWK or PEM.
//   - [Set.Verify] checks each of the card's signatures with those keys.
//   - [Set.Unprotected] names the addresses and the authentication that the valid signatures do not cover.
//   - [Set.Sign] adds signatures.
//
// A signature covers bytes, and the SDKs disagree on how a card becomes bytes. Each way is a [Form]. Read form.go
// first: [Payloads] makes the bytes of every form, by leaving values out (reduce.go, prune.go) and by writing the rest
// (serialize.go). verify.go and sign.go then work on that [Set], and leave the cryptography to go-jose.
package signature

import (
	"bytes"
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Form is one answer to "which bytes are signed?".
type Form string

// The forms.
const (
	Spec            Form = "spec"
	Raw             Form = "raw"
	Pruned          Form = "pruned"
	PrunedPython    Form = "pruned-python"
	Python03        Form = "python-0.3"
	PrunedNoSchemes Form = "pruned-no-schemes"
	RawEscaped      Form = "raw-escaped"
)

// Forms lists every form.
func Forms() []Form {
	return []Form{Spec, Raw, Pruned, PrunedPython, Python03, PrunedNoSchemes, RawEscaped}
}

// About says whose form it is and what it signs.
func (f Form) About() string {
	return map[Form]string{
		Spec:            "section 8.4.1: 1.0 fields only, without defaults unless required or optional",
		Raw:             "a2a-go 2.7.0: the JSON as received",
		Pruned:          "JS 1.3.0: 1.0 fields only, without defaults or anything empty",
		PrunedPython:    "Python 1.1.0: pruned, with non-ASCII escaped and numbers as floats",
		Python03:        "Python 0.3.26: 0.3 fields only, pruned and escaped, without its defaults",
		PrunedNoSchemes: "JS 1.3.0 through its resolver: pruned, without securitySchemes",
		RawEscaped:      "crewAI: the JSON as received, with non-ASCII escaped",
	}[f]
}

// A Payload is the bytes that a form signs, and what it leaves out.
type Payload struct {
	Form    Form
	Bytes   []byte
	Omitted []Omission

	renamed []model.Member // values of the card, each with the key that it has here instead
}

// An Omission is a value of the card that is not in a payload.
type Omission struct {
	Value  *model.Value
	Reason string
	Used   bool // clients act on it, so it can be changed to some effect

	pruned bool // for being empty
	stray  bool // clients read it under a spelling, or at a stage, that the form misses
}

// Uncovered returns the paths that clients use and the payload leaves out.
func (p *Payload) Uncovered() (paths []string) {
	for _, o := range p.Omitted {
		if o.Used {
			paths = append(paths, o.Value.Path())
		}
	}
	return paths
}

// A Set is a card under every form that applies to it.
type Set struct {
	Payloads  []*Payload
	card      *model.Card
	verifiers func() []Verifier
}

// Payloads makes the forms of a card. The error is a [*model.Error] if the card has no canonical form.
func Payloads(card *model.Card) (*Set, error) {
	doc := card.Doc
	if err := canonicalizable(card, doc); err != nil {
		return nil, err
	}
	set := &Set{card: card}
	set.verifiers = sync.OnceValue(set.listVerifiers)
	for _, form := range Forms() {
		if !set.applies(form) {
			continue
		}
		payload, twice := payloadOf(doc, form)
		if twice != nil {
			const twoSpellings = " is there under two spellings, so the card has no canonical form"
			return nil, refusal(card, twice, phrase.Quote(twice.InputKey())+twoSpellings, "keep the camelCase one")
		}
		if form == RawEscaped && set.Equal(payload.Bytes) != nil {
			continue // no SDK uses this form, so it is worth a mention only where it has bytes of its own
		}
		set.Payloads = append(set.Payloads, payload)
	}
	return set, nil
}

// applies reports whether any SDK could make this form of the card.
func (s *Set) applies(form Form) bool {
	switch form {
	case Python03:
		return s.card.Layout.Addresses(schema.Gen03)
	case PrunedNoSchemes:
		return len(meaning.Declared(s.card.Doc)) > 0
	}
	return true
}

// Get returns one form's payload, or nil if the form does not apply to the card.
func (s *Set) Get(form Form) *Payload {
	if i := slices.IndexFunc(s.Payloads, func(p *Payload) bool { return p.Form == form }); i >= 0 {
		return s.Payloads[i]
	}
	return nil
}

// Equal returns the forms whose payload is these bytes.
func (s *Set) Equal(payload []byte) (forms []Form) {
	for _, p := range s.Payloads {
		if bytes.Equal(p.Bytes, payload) {
			forms = append(forms, p.Form)
		}
	}
	return forms
}

// Needed returns the fewest payloads that satisfy the specification and the Go, JS and Python SDKs.
func (s *Set) Needed() (needed []*Payload) {
	for _, form := range []Form{Spec, Raw, Pruned, s.pythonForm()} {
		p := s.Get(form)
		if !slices.ContainsFunc(needed, func(earlier *Payload) bool { return bytes.Equal(earlier.Bytes, p.Bytes) }) {
			needed = append(needed, p)
		}
	}
	return needed
}

// pythonForm returns the form that a Python SDK can verify on this card.
func (s *Set) pythonForm() Form {
	if s.card.Layout == model.Layout03 || s.card.Layout == model.LayoutLegacy {
		return Python03 // Python 1.x converts such a card first, and so never sees what was signed
	}
	return PrunedPython
}
