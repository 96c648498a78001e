// Package meaning reads what the author of a card meant, in whichever layout or
// dialect it was written. Converting, checking and comparing all start from it.
//
// Its readers are tolerant: they accept any spelling that has only one meaning, and they return the card's own values,
// so that a caller can point at them. Start with endpoint.go. scheme.go, requirement.go and security.go read the
// authentication, and walk.go visits every object that the protocol defines.
package meaning

import (
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Place is one kind of object in a card, such as a skill, with the fields that either generation gives it.
type Place struct {
	Role   string // the name of its message, as in "AgentSkill"
	fields map[string]*schema.Field
	goKeys []string // the keys that Go clients read here
}

// Field returns the field that a key names here, in any generation or spelling, or nil.
func (p *Place) Field(key string) *schema.Field { return p.fields[key] }

// ProperCase returns the key that Go clients take a key for, since they ignore case. Any other key comes back as it is.
func (p *Place) ProperCase(key string) string {
	if p.fields[key] != nil {
		return key
	}
	for _, proper := range p.goKeys {
		if strings.EqualFold(key, proper) {
			return proper
		}
	}
	return key
}

// Keys returns every camelCase key that has a meaning here.
func (p *Place) Keys() (keys []string) {
	for key, field := range p.fields {
		if key == field.JSONName {
			keys = append(keys, key)
		}
	}
	return keys
}

// places returns every place by its role. It is built from the definitions when it is first needed.
var places = sync.OnceValue(func() map[string]*Place {
	all := map[string]*Place{}
	learn := func(role string, m *schema.Message) {
		if all[role] == nil {
			all[role] = &Place{Role: role, fields: map[string]*schema.Field{}}
		}
		for _, fields := range [][]*schema.Field{m.JSONOnly, m.Fields} {
			for _, f := range fields {
				all[role].fields[f.Name] = f
				all[role].fields[f.JSONName] = f
			}
		}
	}
	for _, g := range schema.Generations() {
		for _, m := range g.Definition().Messages {
			learn(m.Role, m)
		}
		// 0.3 JSON writes a scheme's members directly on the scheme.
		for _, wrapper := range g.Definition().Message("SecurityScheme").Fields {
			learn("SecurityScheme", wrapper.Message)
		}
	}
	for _, place := range all {
		place.goKeys = place.Keys()
	}
	all["SecurityScheme"].goKeys = append(all["SecurityScheme"].goKeys, "type", "in")
	// The fields of a release that no client ships yet are known too, but are not among the keys that Go reads.
	for _, g := range schema.Generations() {
		if latest := g.Latest(); latest != g.Definition() {
			for _, m := range latest.Messages {
				learn(m.Role, m)
			}
		}
	}
	return all
})

// PlaceOf returns the place for a message's role.
func PlaceOf(role string) *Place { return places()[role] }

// IsRequirements reports whether a field is a list of security requirements.
// Those come in too many shapes to walk; see [Requirements].
func IsRequirements(f *schema.Field) bool {
	return f != nil && f.Message != nil && f.Message.Role == "SecurityRequirement"
}

// Rewrite passes each object that a descriptor describes through edit, outermost
// first. It never enters vendor keys, params, header, scopes or requirements.
func Rewrite(doc *model.Value, edit func(*Place, *model.Value) *model.Value) *model.Value {
	return rewrite(PlaceOf("AgentCard"), doc, edit)
}

func rewrite(place *Place, object *model.Value, edit func(*Place, *model.Value) *model.Value) *model.Value {
	if object.Kind != model.Object {
		return object
	}
	return edit(place, object).Map(func(key string, v *model.Value) *model.Value {
		field := place.Field(key)
		if field == nil || field.Type != schema.Nested || IsRequirements(field) {
			return v
		}
		inner := PlaceOf(field.Message.Role)
		switch {
		case field.Shape == schema.Single, loneInterface(field, v):
			return rewrite(inner, v, edit)
		case field.Shape == schema.List && v.Kind == model.Array, field.Shape == schema.Map && v.Kind == model.Object:
			return v.Map(func(_ string, item *model.Value) *model.Value { return rewrite(inner, item, edit) })
		}
		return v
	})
}

// Walk visits what [Rewrite] would.
func Walk(doc *model.Value, visit func(*Place, *model.Value)) {
	Rewrite(doc, func(place *Place, object *model.Value) *model.Value {
		visit(place, object)
		return object
	})
}
