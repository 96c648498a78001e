package convert

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
)

// legacyKey is where a 0.1 card names its authentication.
const legacyKey = "authentication"

// translateAuthentication turns the authentication key of 0.1 into schemes and requirements.
// If any part of the key cannot be translated, the key stays in the card and is reported as lost.
func translateAuthentication(c *conversion) {
	legacy := meaning.LegacyAuthenticationOf(c.doc)
	if legacy.Value == nil {
		return
	}
	current, unreadable := requirementsOf(c.doc, meaning.Declared(c.doc))
	if unreadable {
		return
	}
	if schemes := c.doc.Get(schemesKey); schemes != nil && schemes.Kind != model.Object {
		legacy.Other = append(legacy.Other, legacy.HTTP...) // there is nowhere to declare them
		legacy.HTTP = nil
	}
	// The card's own requirements overrule the old key, since more alternatives would let more callers in.
	overruled := len(current) > 0
	if !overruled && len(legacy.HTTP) > 0 {
		c.requireHTTP(legacy)
	}
	if len(legacy.Other) == 0 && (legacy.Open || len(legacy.HTTP) > 0) {
		c.accountForLegacy(legacy, overruled)
		c.doc = c.doc.Without(legacyKey)
		return
	}
	c.lose(legacy.Value, "no 0.3 or 1.0 client reads it, and it lacks the details that a scheme needs; the key stays")
	switch {
	case overruled || legacy.Open:
	case len(legacy.HTTP) == 0:
		c.note(Warning, legacy.Value, "CLIENTS SEE NO AUTHENTICATION REQUIREMENT "+
			"until someone writes this as a scheme in securitySchemes and requires it")
	default:
		c.note(Warning, legacy.Value,
			"clients see only Bearer and Basic until someone writes the other schemes in securitySchemes")
	}
}

// accountForLegacy reports the parts of an authentication key that become no scheme.
func (c *conversion) accountForLegacy(legacy meaning.LegacyAuthentication, overruled bool) {
	switch {
	case len(legacy.HTTP)+len(legacy.None) == 0:
		c.note(Mended, legacy.Value, "removed: it names no scheme")
	case overruled:
		for _, name := range slices.Concat(legacy.HTTP, legacy.None) {
			c.lose(name, brief(name)+" gives way to the card's own security requirements")
		}
	case !legacy.Open:
		const wayOut = "to admit callers without any, add {} to the requirements"
		for _, name := range legacy.None {
			c.lose(name, brief(name)+" is no scheme, so the card now asks every caller for credentials; "+wayOut)
		}
	case len(legacy.HTTP) > 0:
		for _, name := range legacy.None {
			c.note(Moved, name, "to the requirement {}, which admits callers without credentials")
		}
	default:
		for _, name := range legacy.None {
			c.note(Mended, name, brief(name)+" removed: a card without requirements is open")
		}
	}
	for _, m := range legacy.Value.Entries() {
		if m.Key != "schemes" && !m.Value.Empty() && !slices.Contains(legacy.None, m.Value) {
			c.lose(m.Value, "it goes with the authentication key, which no 0.3 or 1.0 client reads")
		}
	}
}

// requireHTTP declares an HTTP scheme for each name, and requires any one of them unless the key says "open".
func (c *conversion) requireHTTP(legacy meaning.LegacyAuthentication) {
	schemes := cmp.Or(c.doc.Get(schemesKey), model.NewObject())
	taken := c.takenNames()
	scheme := meaning.Scheme{Kind: meaning.KindNamed("http")}
	var alternatives meaning.Alternatives
	var done []string
	for _, name := range legacy.HTTP {
		lower := strings.ToLower(name.Text)
		c.note(Moved, name, "to an HTTP scheme and a requirement")
		if slices.Contains(done, lower) {
			continue
		}
		done = append(done, lower)
		key := claimName(taken, lower)
		body := model.NewObject(member("scheme", name))
		schemes = schemes.With(key, c.writeScheme(model.NewObject(), scheme, body))
		need := meaning.Need{Name: key, Scopes: model.NewArray()}
		alternatives = append(alternatives, meaning.Requirement{Needs: []meaning.Need{need}})
	}
	if legacy.Open {
		alternatives = append(alternatives, meaning.Requirement{})
	}
	c.doc = c.doc.With(schemesKey, schemes, legacyKey)
	c.doc = c.writeRequirements(c.doc, alternatives)
}
