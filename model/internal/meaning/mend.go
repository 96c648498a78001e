package meaning

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Respelled returns the proper form of a member that an SDK's serializer wrote
// in its own way, in a scheme or in its flows. Other members come back as they are.
func Respelled(at *Place, m model.Member) (key string, value *model.Value) {
	switch {
	case isCaseObject(at, m):
		return m.Value.Get("$case").Str(), m.Value.Get("value")
	case at.Role == "APIKeySecurityScheme" && (m.Key == "in" || m.Key == "in_"):
		return "location", m.Value
	case at.Role == "SecurityScheme" && m.Key == "in_":
		return "in", m.Value
	case at.Role == "SecurityScheme" && isShortWrapper(at, m):
		return KindNamed(m.Key).Wrapper, m.Value
	}
	return m.Key, m.Value
}

// isCaseObject recognises how the JS SDK holds one of several alternatives: {"$case": KEY, "value": {…}}.
func isCaseObject(at *Place, m model.Member) bool {
	if m.Key != "scheme" && m.Key != "flow" {
		return false
	}
	if len(m.Value.Members) != 2 || !m.Value.Get("value").Is(model.Object) {
		return false
	}
	chosen := at.Field(m.Value.Get("$case").Str())
	return chosen != nil && chosen.Oneof
}

// isShortWrapper recognises a wrapper that is named after its kind, as the Go SDK writes it: {"apiKey": {…}}.
func isShortWrapper(at *Place, m model.Member) bool {
	if m.Value.Kind != model.Object || at.Field(m.Key) != nil {
		return false
	}
	// "bearer" and "basic" say more than the kind, so renaming them would lose something.
	return KindNamed(m.Key).Wrapper != "" && m.Key != "bearer" && m.Key != "basic"
}

// Mended returns a value in its field's type, if it has one possible meaning there. Otherwise it returns v.
func Mended(field *schema.Field, v *model.Value) *model.Value {
	switch {
	case field == nil || IsRequirements(field):
		return v
	case field.Shape == schema.List && field.Type == schema.String && v.Kind == model.String, loneInterface(field, v):
		return model.NewArray(v)
	case field.Shape == schema.List:
		return v
	case (field.Shape == schema.Map || field.Message != nil) && v.Kind == model.Array && v.Empty():
		return v.WithScalar(model.Object, "") // PHP and Lua write an empty object as [].
	case field.Shape == schema.Map:
		return v
	case field.Type == schema.String && v.Kind == model.Number:
		return v.WithScalar(model.String, v.Text)
	case field.Type == schema.Bool && (strings.EqualFold(v.Str(), "true") || strings.EqualFold(v.Str(), "false")):
		return v.WithScalar(model.Bool, strings.ToLower(v.Text))
	}
	return v
}

// loneInterface reports whether v is one interface where a list of them belongs.
func loneInterface(field *schema.Field, v *model.Value) bool {
	listsInterfaces := field.Shape == schema.List && field.Message != nil && field.Message.Role == "AgentInterface"
	return listsInterfaces && v.Get("url") != nil
}

// EmptyFor returns what a null stands for in a required list, or in capabilities. For other fields it returns nil.
func EmptyFor(field *schema.Field) *model.Value {
	switch {
	case field == nil || !field.Required || field.JSONName == "supportedInterfaces":
		return nil
	case field.Shape == schema.List:
		return model.NewArray()
	case field.JSONName == "capabilities":
		return model.NewObject()
	}
	return nil
}
