package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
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
			w.note(Warning, m.Value, "its kind cannot be told, so it stays as it is, and Go clients reject the card until someone rewrites it")
			return []model.Member{m}
		}
		label := m.Value.Get("type")
		if label.Set() && meaning.KindNamed(label.Str()) != scheme.Kind {
			w.lose(label, brief(label)+" disagrees with "+scheme.Kind.Wrapper+", which wins")
		}
		rewritten := w.writeScheme(m.Value, scheme, w.mergeHalves(scheme))
		switch {
		case rewritten == m.Value:
		case scheme.Wrapped == nil && label.Str() != scheme.Kind.Type:
			w.note(Mended, m.Value, "taken for "+scheme.Kind.Type+", which its label and members can only mean")
		default:
			w.note(Moved, m.Value, "rewritten as "+w.formOf(scheme.Kind))
		}
		return []model.Member{member(m.Key, rewritten)}
	})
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
	if in := body.Get("in"); in != nil && body.Get("location") == nil && scheme.Kind.Type == "apiKey" {
		body = body.Renamed("in", "location")
	}
	if scheme.Wrapped == nil {
		return body
	}
	for _, m := range scheme.Flat.Entries() {
		switch winner := body.Get(m.Key); {
		case scheme.FlatKind != scheme.Kind && m.Key != "description":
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
	extras := scheme.Extras
	if !w.for10() { // the wrapper goes, so its vendor keys move up
		extras = append(slices.Clone(extras), slices.DeleteFunc(slices.Clone(body.Members), func(m model.Member) bool {
			return meaning.Message(scheme.Kind).ByKey(m.Key) != nil
		})...)
	}
	values := map[string]*model.Value{}
	for _, m := range wanted {
		values[m.Key] = m.Value
	}
	for _, extra := range extras {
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
