package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// rejectedUntilRewritten ends the warning about a value that cannot be mended.
const rejectedUntilRewritten = "clients that check types reject the card until someone rewrites it"

// mendTypes corrects each value of the wrong type that can mean only one thing, and warns of the others.
func mendTypes(c *conversion) {
	c.doc = meaning.Rewrite(c.doc, func(at *meaning.Place, object *model.Value) *model.Value {
		return object.Map(func(key string, v *model.Value) *model.Value {
			field := fieldOf(at, key)
			mended := meaning.Mended(field, v)
			if mended != v {
				c.note(Mended, v, brief(v)+" is now "+brief(mended))
			}
			if wrong, want := misfit(field, mended); wrong != nil {
				fault := "it is " + wrong.Kind.String() + " where " + want.String() + " belongs"
				c.note(Warning, wrong, fault+", so "+rejectedUntilRewritten)
			}
			return mended
		})
	})
}

// checkedLater lists the fields in which a later step removes or reports a wrong type.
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
	switch field.Shape {
	case schema.Single:
		want = element
	case schema.List:
		want = model.Array
	case schema.Map:
		want = model.Object
	}
	if v.Kind != want {
		return v, want
	}
	if field.Shape != schema.Single && field.JSONName != schemesKey {
		for _, m := range v.Members {
			if m.Value.Set() && m.Value.Kind != element {
				return m.Value, element
			}
		}
	}
	return nil, 0
}

// fieldOf returns the field that a key stands for. It also knows the two keys that are another name for a field.
func fieldOf(at *meaning.Place, key string) *schema.Field {
	switch {
	case at.Role == "SecurityScheme" && key == "in":
		return at.Field("location")
	case at.Role == "AgentCard" && key == "supportsExtendedAgentCard":
		return at.Field("supportsAuthenticatedExtendedCard")
	}
	return at.Field(key)
}
