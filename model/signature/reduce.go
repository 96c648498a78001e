package signature

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A reducer takes out of a card what one form leaves out, and notes why.
type reducer struct {
	*Payload
	generation schema.Generation
}

func payloadOf(doc *model.Value, form Form) (*Payload, error) {
	r := reducer{&Payload{Form: form}, schema.Gen10}
	if form == Python03 {
		r.generation = schema.Gen03
	}
	if form == PrunedNoSchemes {
		r.omit(meaning.Get(doc, "securitySchemes"), "lost in the JS SDK's typed card", true)
		doc = doc.Without("securitySchemes", "security_schemes")
	}
	if form != Raw {
		doc = r.message(doc, r.generation.Definition().Card)
	}
	if form != Raw && form != Spec {
		doc = r.prune(doc)
	}
	var err error
	if form == PrunedPython || form == Python03 {
		r.Bytes = appendPython(nil, doc, form == PrunedPython)
	} else {
		r.Bytes, err = canonical(doc)
	}
	return r.Payload, err
}

func (r reducer) omit(v *model.Value, reason string, used bool) *model.Value {
	r.Omitted = append(r.Omitted, Omission{v, reason, used})
	return nil
}

// message keeps what a definition reads from an object, under the names that it writes.
func (r reducer) message(object *model.Value, message *schema.Message) *model.Value {
	if r.generation == schema.Gen03 && message.Role == "SecurityRequirement" {
		return object
	}
	place := meaning.PlaceOf(message.Role)
	kind := meaning.KindNamed(object.Get("type").Str())
	typed := r.generation == schema.Gen03 && message.Role == "SecurityScheme" && kind.Type != ""
	if typed {
		message = message.ByKey(kind.Wrapper).Message
	}
	var kept []model.Member
	for _, m := range object.Members {
		field := message.ByKey(m.Key)
		if typed && m.Key == "in" {
			field = message.ByKey("location")
		}
		switch {
		case typed && m.Key == "type":
			r.omit(m.Value, "a default in Python 0.3", false)
		case field == nil:
			used := place.Field(m.Key) != nil || place.Role == "SecurityRequirement" || place.Role == "SecurityScheme" && (m.Key == "type" || m.Key == "in")
			r.omit(m.Value, "unknown to "+string(r.generation), used && m.Value.Set())
		case !m.Value.Set():
			r.omit(m.Value, "null", false)
		case r.isDefault(field, m.Value):
			r.omit(m.Value, "default", false)
		default:
			if m.Key = field.JSONName; typed {
				m.Key = field.Key03()
			}
			if m.Value = r.field(m.Value, field); m.Value != nil {
				kept = append(kept, m)
			}
		}
	}
	return object.WithMembers(kept)
}

func (r reducer) isDefault(field *schema.Field, v *model.Value) bool {
	if r.generation == schema.Gen03 {
		return field.Name == "protocol_version" && v.Text == "0.3.0" || field.Name == "preferred_transport" && v.Text == meaning.JSONRPC
	}
	present := field.Optional || field.Required || field.Shape == schema.Single && field.Message != nil
	return !present && (v.Empty() || v.Kind == model.Bool && !v.True())
}

func (r reducer) field(v *model.Value, field *schema.Field) *model.Value {
	if field.Type != schema.Nested {
		return v
	}
	nested := func(_ string, item *model.Value) *model.Value {
		if item.Kind != model.Object {
			return r.omit(item, "not the message that belongs here", true)
		}
		return r.message(item, field.Message)
	}
	if field.Shape == schema.Single {
		return nested("", v)
	}
	return v.Map(nested)
}

// prune removes every empty string, list, object and null, and whatever that leaves empty.
func (r reducer) prune(v *model.Value) *model.Value {
	return v.Map(func(_ string, child *model.Value) *model.Value {
		noted := len(r.Omitted)
		pruned := r.prune(child)
		if !pruned.Empty() {
			return pruned
		}
		r.Omitted = r.Omitted[:noted] // one line for the whole of it
		return r.omit(child, whyPruned(child), saysSomething(child))
	})
}

func whyPruned(v *model.Value) string {
	if saysSomething(v) {
		return "nothing in it but a name, so it counts as empty"
	}
	var field *schema.Field
	for _, m := range schema.Gen10.Definition().Messages {
		if found := m.ByKey(v.InputKey()); found != nil && (field == nil || found.Required) {
			field = found
		}
	}
	switch {
	case model.Under(v.Path(), "/capabilities/extensions") && v.Origin.Parent.Get("uri") == nil:
		return "empty, inside params"
	case field != nil && field.Optional:
		return "empty, although optional and set"
	case field != nil && field.Required:
		return "empty, although required"
	}
	return "empty"
}

// saysSomething reports whether a value that prunes to nothing still matters: a scheme or a requirement needs no more than its name.
func saysSomething(v *model.Value) bool {
	for at := v; at.Origin.Parent != nil; at = at.Origin.Parent {
		switch at.InputKey() {
		case "security", "securityRequirements", "security_requirements":
			return at != v && v.InputKey() != "list" || len(v.Members) > 0
		case "securitySchemes", "security_schemes":
			return at == v && len(v.Members) > 0 || v.Origin.Parent == at
		}
	}
	return false
}
