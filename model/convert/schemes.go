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
func (w *work) editSchemes(edit func(model.Member, meaning.Scheme) []model.Member) {
	schemes := w.doc.Get(schemesKey)
	if !schemes.Is(model.Object) {
		return
	}
	var members []model.Member
	for _, m := range schemes.Members {
		members = append(members, edit(m, meaning.SchemeOf(m.Value))...)
	}
	w.doc = w.doc.With(schemesKey, schemes.WithMembers(members))
}

func rewriteSchemes(w *work) {
	w.editSchemes(func(m model.Member, scheme meaning.Scheme) []model.Member {
		if scheme.Kind.Type == "" {
			w.note(Warning, m.Value, "its kind cannot be told, so it stays as it is, and typed clients reject the card until someone rewrites it")
			return []model.Member{m}
		}
		label := m.Value.Get("type")
		body := w.withScopes(scheme, w.mergeHalves(scheme))
		w.accountForLabel(label, scheme, body)
		scheme.Extras = w.withoutSecondLocation(scheme, body)
		body, scheme.Extras = w.hoistVendorKeys(scheme, body)
		rewritten := w.writeScheme(m.Value, scheme, body)
		switch form := "rewritten as " + w.formOf(scheme.Kind); {
		case rewritten == m.Value:
		case scheme.Wrapped != nil || label.Str() == scheme.Kind.Type:
			w.note(Moved, m.Value, form)
		case label == nil:
			w.note(Mended, m.Value, "it has no type, and only "+scheme.Kind.Type+" has these members; "+form)
		default:
			w.note(Mended, m.Value, "the type "+brief(label)+" can only mean "+scheme.Kind.Type+"; "+form)
		}
		return []model.Member{member(m.Key, rewritten)}
	})
}

// accountForLabel reports a "type" that says something else than the rest of its scheme.
func (w *work) accountForLabel(label *model.Value, scheme meaning.Scheme, body *model.Value) {
	name := phrase.Fold(label.Str())
	switch {
	case label.Set() && meaning.KindNamed(name) != scheme.Kind:
		w.lose(label, brief(label)+" disagrees with "+scheme.Kind.Wrapper+", which wins")
	case (name == "bearer" || name == "basic") && scheme.Flat.Get("scheme") != label && name != phrase.Fold(body.Get("scheme").Str()):
		w.lose(label, brief(label)+` disagrees with "scheme", which wins`)
	}
}

// withScopes writes out the empty scopes that ProtoJSON leaves out and 0.3 JSON requires.
func (w *work) withScopes(scheme meaning.Scheme, body *model.Value) *model.Value {
	if !w.for03() || scheme.Flat != nil && w.card.Wire == nil {
		return body
	}
	for _, flow := range scheme.Flows() {
		if flow.Value.Kind == model.Object && flow.Value.Get("scopes") == nil {
			w.notes = append(w.notes, Note{Defaulted, flow.Value.Path() + "/scopes", "{}, which protobuf leaves out and 0.3 JSON requires"})
			body = body.With("flows", body.Get("flows").With(flow.Key, flow.Value.With("scopes", model.NewObject())))
		}
	}
	return body
}

// withoutSecondLocation returns the scheme's extras without an "in" that stands beside "location".
func (w *work) withoutSecondLocation(scheme meaning.Scheme, body *model.Value) []model.Member {
	return slices.DeleteFunc(scheme.Extras, func(m model.Member) bool {
		second := m.Key == "in" && scheme.Kind.Type == "apiKey"
		if second {
			w.supersede(m.Value, body.Get("location"), "location")
		}
		return second
	})
}

// hoistVendorKeys moves the vendor keys inside a wrapper up to the scheme, when the wrapper is about to go.
// A comparison does so too, since it must find them in one place whatever the layout.
func (w *work) hoistVendorKeys(scheme meaning.Scheme, body *model.Value) (*model.Value, []model.Member) {
	if w.for10() && !w.comparing {
		return body, scheme.Extras
	}
	message, at, extras := meaning.Message(scheme.Kind), meaning.PlaceOf("SecurityScheme"), scheme.Extras
	body = body.Map(func(key string, v *model.Value) *model.Value {
		switch m := member(key, v); {
		case message.ByKey(key) != nil:
			return v
		case key != "type" && at.ProperCase(key) == key && fieldOf(at, key) == nil && respell(at, m).Key == key:
			extras = append(extras, m)
		case key == "type" && v.Str() == scheme.Kind.Type:
		case w.comparing:
			return v
		default:
			w.lose(v, "outside "+scheme.Kind.Wrapper+" this key would mean something else")
		}
		return nil
	})
	return body, extras
}

func (w *work) formOf(kind schema.SchemeKind) string {
	switch w.Target {
	case model.Layout10:
		return kind.Wrapper
	case model.Layout03:
		return `"type": "` + kind.Type + `"`
	}
	return `both "type": "` + kind.Type + `" and ` + kind.Wrapper
}

// mergeHalves returns a scheme's members when it is written in both dialects. The wrapper wins.
func (w *work) mergeHalves(scheme meaning.Scheme) *model.Value {
	body := scheme.Body()
	if scheme.Wrapped == nil {
		return body
	}
	for _, m := range scheme.Flat.Entries() {
		switch winner := body.Get(m.Key); {
		case meaning.Message(scheme.Kind).ByKey(m.Key) == nil:
			w.lose(m.Value, "it belongs to another kind of scheme than "+scheme.Kind.Wrapper+", which wins")
		case winner.Empty() && !m.Value.Empty():
			body = body.With(m.Key, m.Value)
		case !m.Value.Empty() && !m.Value.Equal(winner):
			w.supersede(m.Value, winner, scheme.Kind.Wrapper)
		}
	}
	return body
}

// writeScheme returns the scheme with this body in the target's form, changing as little of it as it can.
func (w *work) writeScheme(original *model.Value, scheme meaning.Scheme, body *model.Value) *model.Value {
	var wanted []model.Member
	if w.for03() {
		wanted = append(wanted, member("type", model.NewString(scheme.Kind.Type)))
		for _, m := range body.Members {
			if field := meaning.Message(scheme.Kind).ByKey(m.Key); field != nil {
				wanted = append(wanted, member(field.Key03(), m.Value))
			}
		}
	}
	if w.for10() {
		wanted = append(wanted, member(scheme.Kind.Wrapper, body))
	}
	values := map[string]*model.Value{}
	for _, m := range wanted {
		values[m.Key] = m.Value
	}
	for _, extra := range scheme.Extras {
		if taken := values[extra.Key]; taken != nil {
			w.supersede(extra.Value, taken, "the scheme's own "+extra.Key)
			continue
		}
		wanted, values[extra.Key] = append(wanted, extra), extra.Value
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
		switch value := values[m.Key]; {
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
	return object.WithMembers(slices.Insert(kept, gap, slices.DeleteFunc(wanted, func(m model.Member) bool { return had[m.Key] })...))
}
