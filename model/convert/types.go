package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

func mendTypes(w *work) {
	w.doc = meaning.Rewrite(w.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		return object.Map(func(key string, v *model.Value) *model.Value {
			field := fieldOf(at, key)
			mended := meaning.Mended(field, v)
			if mended != v {
				w.note(Mended, v, brief(v)+" is now "+brief(mended))
			}
			if wrong, want := misfit(field, mended); wrong != nil {
				w.note(Warning, wrong, "it is "+wrong.Kind.String()+" where "+want.String()+" belongs, so typed clients reject the card until someone rewrites it")
			}
			return mended
		})
	})
}

// Later steps remove or report a wrong type in these fields.
var checkedLater = []string{"protocolVersion", "additionalInterfaces", listKey, "stateTransitionHistory", "signatures"}

// misfit returns a field's value, or its first item, that is of the wrong type, and the type that belongs there.
func misfit(field *schema.Field, v *model.Value) (wrong *model.Value, want model.Kind) {
	if field == nil || meaning.IsRequirements(field) || slices.Contains(checkedLater, field.JSONName) {
		return nil, 0
	}
	element := model.Object
	switch field.Type {
	case schema.String:
		element = model.String
	case schema.Bool:
		element = model.Bool
	}
	want = [...]model.Kind{schema.Single: element, schema.List: model.Array, schema.Map: model.Object}[field.Shape]
	if v.Kind != want {
		return v, want
	}
	if field.Shape != schema.Single && field.JSONName != schemesKey {
		if i := slices.IndexFunc(v.Members, func(m model.Member) bool { return m.Value.Set() && m.Value.Kind != element }); i >= 0 {
			return v.Members[i].Value, element
		}
	}
	return nil, 0
}

// fieldOf also knows the two keys that are another name for a field.
func fieldOf(at *meaning.Place, key string) *schema.Field {
	switch {
	case at.Role == "SecurityScheme" && key == "in":
		return at.Field("location")
	case at.Role == "AgentCard" && key == "supportsExtendedAgentCard":
		return at.Field("supportsAuthenticatedExtendedCard")
	}
	return at.Field(key)
}
