package convert

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

func translateAuthentication(w *work) {
	const key = "authentication"
	legacy := w.doc.Get(key)
	if legacy == nil {
		return
	}
	current, unreadable := requirementsOf(w.doc, meaning.Declared(w.doc))
	if unreadable {
		return
	}
	known, open, understood := sortLegacySchemes(legacy)
	if schemes := w.doc.Get(schemesKey); schemes != nil && schemes.Kind != model.Object && len(known) > 0 {
		known, understood = nil, false
	}
	if len(current) == 0 && len(known) > 0 { // beside requirements, more alternatives would let more callers in
		w.requireHTTP(known, key)
	}
	if !understood {
		w.lose(legacy, "no 0.3 or 1.0 client reads it, and it lacks the details that a scheme needs; the key stays")
		if len(current) == 0 && len(known) == 0 {
			w.note(Warning, legacy, "CLIENTS SEE NO AUTHENTICATION REQUIREMENT until someone writes this as a scheme in securitySchemes and requires it")
		} else if len(current) == 0 {
			w.note(Warning, legacy, "clients see only Bearer and Basic until someone writes the other schemes in securitySchemes")
		}
		return
	}
	w.accountForLegacy(legacy, known, open, len(current) > 0)
	w.doc = w.doc.Without(key)
}

// accountForLegacy reports the parts of an authentication key that become no scheme.
func (w *work) accountForLegacy(legacy *model.Value, known, open []*model.Value, overruled bool) {
	switch {
	case len(known)+len(open) == 0:
		w.note(Mended, legacy, "removed: it names no scheme")
	case overruled:
		for _, name := range slices.Concat(known, open) {
			w.lose(name, brief(name)+" gives way to the card's own security requirements")
		}
	case len(known) > 0:
		for _, name := range open {
			w.lose(name, brief(name)+" is no scheme, so the card now asks every caller for credentials; to admit callers without, add {} to the requirements")
		}
	default:
		for _, name := range open {
			w.note(Mended, name, brief(name)+" removed: a card without requirements is open")
		}
	}
	names := legacy.Get("schemes")
	for _, m := range legacy.Entries() {
		if m.Value != names && !m.Value.Empty() {
			w.lose(m.Value, "it goes with the authentication key, which no 0.3 or 1.0 client reads")
		}
	}
}

// sortLegacySchemes parts authentication.schemes into the names that can be translated and those that mean "open".
func sortLegacySchemes(legacy *model.Value) (known, open []*model.Value, understood bool) {
	names := legacy.Get("schemes")
	understood = legacy.Empty() || names.Is(model.Array) || names.Is(model.String)
	items := names.Items()
	if names.Is(model.String) {
		items = []*model.Value{names}
	}
	for _, name := range items {
		switch strings.ToLower(name.Str()) {
		case "bearer", "basic":
			known = append(known, name)
		case "none", "public":
			open = append(open, name)
		default:
			understood = false
		}
	}
	return known, open, understood
}

// requireHTTP declares an HTTP scheme for each name, and requires any one of them.
func (w *work) requireHTTP(names []*model.Value, after string) {
	schemes, taken := or(w.doc.Get(schemesKey), model.NewObject()), w.takenNames()
	scheme := meaning.Scheme{Kind: meaning.KindNamed("http")}
	var alternatives meaning.Alternatives
	var done []string
	for _, name := range names {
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
	w.doc = w.writeRequirements(w.doc.With(schemesKey, schemes, after), alternatives)
}
