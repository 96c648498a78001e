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
	known, open, understood := sortLegacySchemes(legacy)
	current, _ := meaning.Requirements(or(w.doc.Get(requirementsKey), w.doc.Get(oldRequirementsKey)), meaning.Declared(w.doc))
	schemes := w.doc.Get(schemesKey)

	switch {
	case len(current) > 0: // more alternatives would let more callers in
		for _, name := range known {
			w.lose(name, "the card has requirements of its own, which win")
		}
	case schemes != nil && schemes.Kind != model.Object:
		understood = understood && len(known) == 0
	case len(known) > 0:
		w.requireHTTP(known, key)
	}
	if !understood {
		w.lose(legacy, "no client reads it, and it lacks the details that a scheme needs; the key stays")
		if len(current) == 0 && len(known) == 0 {
			w.note(Warning, legacy, "CLIENTS SEE NO AUTHENTICATION REQUIREMENT until someone writes this as a scheme in securitySchemes and requires it")
		} else if len(current) == 0 {
			w.note(Warning, legacy, "clients see only Bearer and Basic until someone writes the other schemes in securitySchemes")
		}
		return
	}
	for _, name := range open {
		if len(known) > 0 {
			w.lose(name, "it becomes nothing, so the card now asks every caller for credentials")
		} else {
			w.note(Mended, name, "removed: a card without requirements is open")
		}
	}
	for _, m := range legacy.Entries() {
		if m.Key != "schemes" && !m.Value.Empty() {
			w.lose(m.Value, "a scheme has no place for it")
		}
	}
	w.doc = w.doc.Without(key)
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
