package signature

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A reducer takes out of a card what one form leaves out, and notes why.
type reducer struct {
	*Payload
	generation schema.Generation
	prunes     bool         // whatever is empty goes, and whatever that leaves empty
	twice      *model.Value // a field that was there under another spelling already
}

// payloadOf returns the bytes that one form makes of a card, and any field that the card has under two spellings.
func payloadOf(doc *model.Value, form Form) (payload *Payload, twice *model.Value) {
	doc = doc.Without("signatures")
	r := &reducer{Payload: &Payload{Form: form}, generation: schema.Gen10, prunes: form != Spec}
	if form == Python03 {
		r.generation = schema.Gen03
	}
	if form == PrunedNoSchemes {
		r.omit(meaning.Get(doc, "securitySchemes"), "lost in the JS SDK's typed card", true)
		r.Omitted[0].stray = true
		doc = doc.Without("securitySchemes", "security_schemes")
	}
	if form != Raw && form != RawEscaped {
		doc = r.message(doc, r.generation.Definition().Card)
	}
	if form == PrunedPython || form == Python03 || form == RawEscaped {
		r.Bytes = appendPython(nil, doc, form == PrunedPython)
	} else {
		r.Bytes = canonical(doc)
	}
	return r.Payload, r.twice
}

// omit notes that a value is left out. It returns nil, which is what a reduction returns for such a value.
func (r *reducer) omit(v *model.Value, reason string, used bool) *model.Value {
	r.Omitted = append(r.Omitted, Omission{Value: v, Reason: reason, Used: used})
	return nil
}

// message keeps what a definition reads from an object, under the names that it writes.
func (r *reducer) message(object *model.Value, message *schema.Message) *model.Value {
	place := meaning.PlaceOf(message.Role)
	flat := false // the object is a 0.3 scheme, whose fields stand beside its "type"
	if r.generation == schema.Gen03 {
		switch message.Role {
		case "SecurityRequirement":
			return r.entries(object, bareName, r.scopes)
		case "SecurityScheme":
			message = schemeOfType(object.Get("type").Str())
			flat = true
		}
	}
	var kept []model.Member
	var seen []*schema.Field
	for _, m := range object.Members {
		field := message.ByKey(m.Key)
		if flat {
			field = flatField(message, m.Key)
		}
		if field != nil && slices.Contains(seen, field) {
			r.twice = m.Value
		} else if field != nil {
			seen = append(seen, field)
		}
		switch {
		case flat && m.Key == "type" && message != nil:
			r.omit(m.Value, "a default in Python 0.3", true)
		case field == nil:
			r.omit(m.Value, "unknown to "+string(r.generation), m.Value.Set() && readByClients(place, m.Key))
			r.Omitted[len(r.Omitted)-1].stray = place.ProperCase(m.Key) != m.Key
		case !m.Value.Set():
			r.omit(m.Value, "null", false)
		case r.isDefault(field, m.Value):
			r.omit(m.Value, "default", false)
		default:
			if v := r.field(m.Value, field); v != nil {
				kept = append(kept, model.Member{Key: r.keyOf(field, m), Value: v})
			}
		}
	}
	return object.WithMembers(kept)
}

// schemeOfType returns the message whose fields a 0.3 scheme has beside its type, or nil.
func schemeOfType(name string) *schema.Message {
	for _, kind := range schema.SchemeKinds() {
		if kind.Type == name {
			return schema.Gen03.Definition().Message("SecurityScheme").ByKey(kind.Wrapper).Message
		}
	}
	return nil
}

// flatField returns the field of a 0.3 scheme that a key names. Its JSON has "in" where its proto has "location".
func flatField(scheme *schema.Message, key string) *schema.Field {
	switch key {
	case "in":
		return scheme.ByKey("location")
	case "location":
		return nil
	}
	return scheme.ByKey(key)
}

// readByClients reports whether any generation reads a key here. Go's clients ignore its case.
func readByClients(place *meaning.Place, key string) bool {
	key = place.ProperCase(key)
	return place.Field(key) != nil || place.Role == "SecurityScheme" && (key == "type" || key == "in") ||
		place.Role == "SecurityRequirement" // in 0.3 each key of one is a scheme's name
}

// keyOf returns the key under which the form writes a field, and notes it if the card has another.
func (r *reducer) keyOf(field *schema.Field, m model.Member) string {
	key := field.JSONName
	if r.generation == schema.Gen03 {
		key = field.Key03()
	}
	if key != m.Key {
		r.renamed = append(r.renamed, model.Member{Key: key, Value: m.Value})
	}
	return key
}

// isDefault reports whether the form leaves a value out because an absent field means the same.
func (r *reducer) isDefault(field *schema.Field, v *model.Value) bool {
	if r.generation == schema.Gen03 {
		return field.Name == "protocol_version" && v.Text == "0.3.0" ||
			field.Name == "preferred_transport" && v.Text == meaning.JSONRPC
	}
	alwaysWritten := field.Optional || field.Required || field.Shape == schema.Single && field.Message != nil
	isFalse := field.Type == schema.Bool && v.Kind == model.Bool && !v.True()
	return !alwaysWritten && (v.Empty() || isFalse)
}

// field returns what is kept of a field's value, or nil.
func (r *reducer) field(v *model.Value, field *schema.Field) *model.Value {
	element := func(v *model.Value) *model.Value {
		switch {
		case field.Type != schema.Nested:
			return r.freeform(v)
		case v.Kind != model.Object:
			return r.omit(v, "not the message that belongs here", true)
		}
		return r.message(v, field.Message)
	}
	whole := element
	if field.Shape != schema.Single {
		reason := bareName
		if field.Shape == schema.List {
			reason = emptyItem
		}
		whole = func(v *model.Value) *model.Value { return r.entries(v, reason, element) }
	}
	// An empty field reads as an absent one does, unless being there is what chooses it.
	return r.prune(v, whole, whyEmpty(field), field.Oneof)
}
