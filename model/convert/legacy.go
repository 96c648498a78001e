package convert

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

const legacyKey = "authentication"

func translateAuthentication(w *work) {
	legacy := meaning.LegacyAuthenticationOf(w.doc)
	if legacy.Value == nil {
		return
	}
	current, unreadable := requirementsOf(w.doc, meaning.Declared(w.doc))
	if unreadable {
		return
	}
	if schemes := w.doc.Get(schemesKey); schemes != nil && schemes.Kind != model.Object {
		legacy.Other = append(legacy.Other, legacy.HTTP...) // there is nowhere to declare them
		legacy.HTTP = nil
	}
	overruled := len(current) > 0
	if !overruled && len(legacy.HTTP) > 0 { // beside requirements, more alternatives would let more callers in
		w.requireHTTP(legacy)
	}
	if len(legacy.Other) == 0 && (legacy.Open || len(legacy.HTTP) > 0) {
		w.accountForLegacy(legacy, overruled)
		w.doc = w.doc.Without(legacyKey)
		return
	}
	w.lose(legacy.Value, "no 0.3 or 1.0 client reads it, and it lacks the details that a scheme needs; the key stays")
	switch {
	case overruled || legacy.Open:
	case len(legacy.HTTP) == 0:
		w.note(Warning, legacy.Value, "CLIENTS SEE NO AUTHENTICATION REQUIREMENT "+
			"until someone writes this as a scheme in securitySchemes and requires it")
	default:
		w.note(Warning, legacy.Value,
			"clients see only Bearer and Basic until someone writes the other schemes in securitySchemes")
	}
}

// accountForLegacy reports the parts of an authentication key that become no scheme.
func (w *work) accountForLegacy(legacy meaning.LegacyAuthentication, overruled bool) {
	switch {
	case len(legacy.HTTP)+len(legacy.None) == 0:
		w.note(Mended, legacy.Value, "removed: it names no scheme")
	case overruled:
		for _, name := range slices.Concat(legacy.HTTP, legacy.None) {
			w.lose(name, brief(name)+" gives way to the card's own security requirements")
		}
	case !legacy.Open:
		const wayOut = "to admit callers without, add {} to the requirements"
		for _, name := range legacy.None {
			w.lose(name, brief(name)+" is no scheme, so the card now asks every caller for credentials; "+wayOut)
		}
	case len(legacy.HTTP) > 0:
		for _, name := range legacy.None {
			w.note(Moved, name, "to the requirement {}, which admits callers without credentials")
		}
	default:
		for _, name := range legacy.None {
			w.note(Mended, name, brief(name)+" removed: a card without requirements is open")
		}
	}
	for _, m := range legacy.Value.Entries() {
		if m.Key != "schemes" && !m.Value.Empty() && !slices.Contains(legacy.None, m.Value) {
			w.lose(m.Value, "it goes with the authentication key, which no 0.3 or 1.0 client reads")
		}
	}
}

// requireHTTP declares an HTTP scheme for each name, and requires any one of them unless the key says "open".
func (w *work) requireHTTP(legacy meaning.LegacyAuthentication) {
	schemes, taken := or(w.doc.Get(schemesKey), model.NewObject()), w.takenNames()
	scheme := meaning.Scheme{Kind: meaning.KindNamed("http")}
	var alternatives meaning.Alternatives
	var done []string
	for _, name := range legacy.HTTP {
		lower := strings.ToLower(name.Text)
		w.note(Moved, name, "to an HTTP scheme and a requirement")
		if slices.Contains(done, lower) {
			continue
		}
		done = append(done, lower)
		key := claimName(taken, lower)
		schemes = schemes.With(key, w.writeScheme(model.NewObject(), scheme, model.NewObject(member("scheme", name))))
		alternatives = append(alternatives, meaning.Requirement{Needs: []meaning.Need{{Name: key, Scopes: model.NewArray()}}})
	}
	if legacy.Open {
		alternatives = append(alternatives, meaning.Requirement{})
	}
	w.doc = w.writeRequirements(w.doc.With(schemesKey, schemes, legacyKey), alternatives)
}
