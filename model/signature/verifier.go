package signature

import (
	"bytes"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Verifier is an SDK's way of checking a signature.
type Verifier struct {
	Name string
	Form Form
	// Obstacle says why the SDK rejects this card under a signature of any form, or is "".
	// It is the rest of a sentence that starts with the name.
	Obstacle string
	// MendedIn names the verifier of later releases, which replaced this one's form, or is "".
	MendedIn string

	family string // as in [sdk.Client]
}

// newerPython stands for the releases that write the pruned form by RFC 8785, of which the first is not known.
// It is listed only for a card on which that makes a difference.
const newerPython = "newer Python"

// Verifiers lists the SDKs, each with the form that it checks on this card.
func (s *Set) Verifiers() []Verifier { return slices.Clone(s.verifiers()) }

// listVerifiers works out [Set.Verifiers]. The verifiers of Go and JS take the JSON as it was fetched.
// The other two get only what a resolver has read.
func (s *Set) listVerifiers() []Verifier {
	results := sdk.Run(s.card, nil)
	unreadable := func(client string) string {
		rejects := func(r sdk.Result) bool { return r.Client.Name == client && r.Outcome == sdk.Rejects }
		if slices.ContainsFunc(results, rejects) {
			return "cannot read this card, and so never checks a signature; cardscope check says why"
		}
		return ""
	}
	resolver := Verifier{Name: "JS 1.3.0's resolver", Form: Pruned, Obstacle: unreadable("js-1.3.0"), family: "js"}
	if s.LosesSchemesInResolver() {
		resolver.Form = PrunedNoSchemes
	}
	python := Verifier{Name: "Python 1.1.0", Form: PrunedPython, Obstacle: unreadable("python-1.1.0"), family: "python"}
	if s.pythonForm() == Python03 {
		python.Name = "Python 0.3.26"
		python.Form = Python03
		python.Obstacle = unreadable("python-0.3.26")
	} else if python.Obstacle == "" {
		python.Obstacle = s.rewrittenByPython()
	}
	var later []Verifier
	followsRFC := bytes.Equal(s.Get(Pruned).Bytes, s.Get(PrunedPython).Bytes)
	if python.Form == PrunedPython && python.Obstacle == "" && !followsRFC {
		python.MendedIn = newerPython
		later = []Verifier{{Name: newerPython, Form: Pruned, family: "python"}}
	}
	return append([]Verifier{
		{Name: "Go 2.7.0", Form: Raw, family: "go"},
		{Name: "JS 1.3.0", Form: Pruned, family: "js"},
		resolver,
		python,
	}, later...)
}

// rewrittenByPython returns the obstacle if Python 1.1.0's resolver rewrites a 0.3 part of the card, so that its
// verifier checks other bytes than [PrunedPython]. Those bytes are not among the forms, because a card whose 1.0 keys
// were replaced or changed after signing would verify under them.
func (s *Set) rewrittenByPython() string {
	part := sdk.RewrittenByPython(s.card, func(doc *model.Value) bool {
		rewritten, _ := payloadOf(doc, PrunedPython)
		return !bytes.Equal(rewritten.Bytes, s.Get(PrunedPython).Bytes)
	})
	if part == "" {
		return ""
	}
	return "rewrites " + part + " into the 1.0 form before it verifies, and so checks other bytes; " +
		"make the 1.0 keys say the same, as cardscope convert does, and then sign"
}

// takes reports whether the SDK gets past the card and a signature's headers.
func (v Verifier) takes(s Signature) bool {
	switch {
	case v.Obstacle != "":
		return false
	case v.family == "go":
		return s.KeyID != "" && !strings.HasPrefix(s.Algorithm, "PS") && s.Algorithm != namedEd25519
	case v.family == "js":
		return s.KeyID != "" && s.Type != "" && s.unprotected.repeated == "" && !s.unprotected.notObject
	}
	return s.Algorithm != namedEd25519
}

// LosesSchemesInResolver reports whether the JS resolver checks the card without its schemes, and so rejects
// good signatures. It does that to a card that it takes for ProtoJSON.
func (s *Set) LosesSchemesInResolver() bool {
	return len(s.card.Doc.Get("securitySchemes").Entries()) > 0 && sdk.JSTakesForProtoJSON(s.card.Doc)
}
