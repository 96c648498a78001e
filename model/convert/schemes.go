package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

const schemesKey = "securitySchemes"

// editSchemes replaces each entry of securitySchemes by those that edit returns.
func (c *conversion) editSchemes(edit func(model.Member, meaning.Scheme) []model.Member) {
	schemes := c.doc.Get(schemesKey)
	if !schemes.Is(model.Object) {
		return
	}
	var members []model.Member
	for _, m := range schemes.Members {
		members = append(members, edit(m, meaning.SchemeOf(m.Value))...)
	}
	c.doc = c.doc.With(schemesKey, schemes.WithMembers(members))
}

// rewriteSchemes writes each security scheme in the target's form. In 0.3 a scheme is flat, with a "type" as its
// label. In 1.0 its members are inside a wrapper, such as apiKeySecurityScheme. A dual card has both forms.
func rewriteSchemes(c *conversion) {
	c.editSchemes(func(m model.Member, scheme meaning.Scheme) []model.Member {
		if scheme.Kind.Type == "" {
			c.note(Warning, m.Value, "its kind cannot be told, so it stays as it is, and "+rejectedUntilRewritten)
			return []model.Member{m}
		}
		label := m.Value.Get("type")
		body := c.mergeHalves(scheme)
		body = c.withScopes(scheme, body)
		c.accountForLabel(label, scheme, body)
		scheme.Extras = c.withoutSecondLocation(scheme, body)
		body, scheme.Extras = c.hoistVendorKeys(scheme, body)
		rewritten := c.writeScheme(m.Value, scheme, body)
		form := "rewritten as " + c.formOf(scheme.Kind)
		switch {
		case rewritten == m.Value:
		case scheme.Wrapped != nil || label.Str() == scheme.Kind.Type:
			c.note(Moved, m.Value, form)
		case label == nil:
			c.note(Mended, m.Value, "it has no type, and only "+scheme.Kind.Type+" has these members; "+form)
		default:
			c.note(Mended, m.Value, "the type "+brief(label)+" can only mean "+scheme.Kind.Type+"; "+form)
		}
		return []model.Member{member(m.Key, rewritten)}
	})
}

// accountForLabel reports a "type" that says something else than the rest of its scheme.
func (c *conversion) accountForLabel(label *model.Value, scheme meaning.Scheme, body *model.Value) {
	name := phrase.Fold(label.Str())
	namesHTTPScheme := (name == "bearer" || name == "basic") && scheme.Flat.Get("scheme") != label
	switch {
	case label.Set() && meaning.KindNamed(name) != scheme.Kind:
		c.lose(label, brief(label)+" disagrees with "+scheme.Kind.Wrapper+", which wins")
	case namesHTTPScheme && name != phrase.Fold(body.Get("scheme").Str()):
		c.lose(label, brief(label)+` disagrees with "scheme", which wins`)
	}
}

// withScopes writes out the empty scopes that ProtoJSON leaves out and 0.3 JSON requires.
func (c *conversion) withScopes(scheme meaning.Scheme, body *model.Value) *model.Value {
	if !c.for03() || scheme.Flat != nil && c.card.Wire == nil {
		return body
	}
	for _, flow := range scheme.Flows() {
		if flow.Value.Kind == model.Object && flow.Value.Get("scopes") == nil {
			c.notePath(Defaulted, flow.Value.Path()+"/scopes", "set to {}, because 0.3 requires the key")
			completed := flow.Value.With("scopes", model.NewObject())
			flows := body.Get("flows").With(flow.Key, completed)
			body = body.With("flows", flows)
		}
	}
	return body
}

// withoutSecondLocation returns the scheme's extras without an "in" that stands beside "location".
func (c *conversion) withoutSecondLocation(scheme meaning.Scheme, body *model.Value) []model.Member {
	return slices.DeleteFunc(scheme.Extras, func(m model.Member) bool {
		second := m.Key == "in" && scheme.Kind.Type == "apiKey"
		if second {
			c.supersede(m.Value, body.Get("location"), "location")
		}
		return second
	})
}

// hoistVendorKeys moves the vendor keys inside a wrapper up to the scheme, when the wrapper is about to go.
// A comparison does so too, since it must find them in one place whatever the layout.
func (c *conversion) hoistVendorKeys(scheme meaning.Scheme, body *model.Value) (*model.Value, []model.Member) {
	if c.for10() && !c.comparing {
		return body, scheme.Extras
	}
	message := meaning.Message(scheme.Kind)
	at := meaning.PlaceOf("SecurityScheme")
	extras := scheme.Extras
	body = body.Map(func(key string, v *model.Value) *model.Value {
		m := member(key, v)
		switch {
		case message.ByKey(key) != nil:
			return v
		case key != "type" && at.ProperCase(key) == key && fieldOf(at, key) == nil && respell(at, m).Key == key:
			extras = append(extras, m) // no client gives this key a meaning outside the wrapper
		case key == "type" && v.Str() == scheme.Kind.Type: // it only repeats the scheme's kind
		case c.comparing:
			return v
		default:
			c.lose(v, "outside "+scheme.Kind.Wrapper+" this key would mean something else")
		}
		return nil
	})
	return body, extras
}

// formOf names, for a note, the form that a kind of scheme has in the target.
func (c *conversion) formOf(kind schema.SchemeKind) string {
	switch c.Target {
	case model.Layout10:
		return kind.Wrapper
	case model.Layout03:
		return `"type": "` + kind.Type + `"`
	}
	return `both "type": "` + kind.Type + `" and ` + kind.Wrapper
}

// mergeHalves returns a scheme's members when it is written in both dialects. The wrapper wins.
func (c *conversion) mergeHalves(scheme meaning.Scheme) *model.Value {
	body := scheme.Body()
	if scheme.Wrapped == nil {
		return body
	}
	for _, m := range scheme.Flat.Entries() {
		winner := body.Get(m.Key)
		switch {
		case meaning.Message(scheme.Kind).ByKey(m.Key) == nil:
			c.lose(m.Value, "it belongs to another kind of scheme than "+scheme.Kind.Wrapper+", which wins")
		case winner.Empty() && !m.Value.Empty():
			body = body.With(m.Key, m.Value)
		case !m.Value.Empty() && !m.Value.Equal(winner):
			c.supersede(m.Value, winner, scheme.Kind.Wrapper)
		}
	}
	return body
}

// writeScheme returns the scheme with this body in the target's form, changing as little of it as it can.
func (c *conversion) writeScheme(original *model.Value, scheme meaning.Scheme, body *model.Value) *model.Value {
	var wanted []model.Member
	if c.for03() {
		wanted = append(wanted, member("type", model.NewString(scheme.Kind.Type)))
		for _, m := range body.Members {
			if field := meaning.Message(scheme.Kind).ByKey(m.Key); field != nil {
				wanted = append(wanted, member(field.Key03(), m.Value))
			}
		}
	}
	if c.for10() {
		wanted = append(wanted, member(scheme.Kind.Wrapper, body))
	}
	values := map[string]*model.Value{}
	for _, m := range wanted {
		values[m.Key] = m.Value
	}
	for _, extra := range scheme.Extras {
		if taken := values[extra.Key]; taken != nil {
			c.supersede(extra.Value, taken, "the scheme's own "+extra.Key)
			continue
		}
		wanted = append(wanted, extra)
		values[extra.Key] = extra.Value
	}
	return reshape(original, wanted, values)
}

// reshape gives an object exactly the wanted members. Those that it has stay where
// and as they are, and new ones take the place of the first that goes.
func reshape(object *model.Value, wanted []model.Member, values map[string]*model.Value) *model.Value {
	var kept []model.Member
	had := map[string]bool{}
	gap := -1
	for _, m := range object.Members {
		value := values[m.Key]
		switch {
		case value == nil && gap < 0:
			gap = len(kept)
		case value == nil:
		case value.Equal(m.Value):
			kept = append(kept, m)
		default:
			kept = append(kept, member(m.Key, value))
		}
		had[m.Key] = true
	}
	if gap < 0 {
		gap = len(kept)
	}
	added := slices.DeleteFunc(wanted, func(m model.Member) bool { return had[m.Key] })
	return object.WithMembers(slices.Insert(kept, gap, added...))
}
