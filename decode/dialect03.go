package decode

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// inDialect03 rewrites the ProtoJSON of a 0.3 definition as the JSON that 0.3 servers publish.
func inDialect03(doc *model.Value) *model.Value {
	return doc.Map(func(key string, v *model.Value) *model.Value {
		switch key {
		case "skills":
			return v.Map(func(_ string, skill *model.Value) *model.Value { return inDialect03(skill) })
		case "securitySchemes":
			return v.Map(func(_ string, scheme *model.Value) *model.Value { return unwrapScheme(scheme) })
		case "security":
			return v.Map(func(_ string, requirement *model.Value) *model.Value { return flatten(requirement) })
		}
		return v
	})
}

// flatten writes {"schemes": {"x": {"list": ["read"]}}} as {"x": ["read"]}.
func flatten(requirement *model.Value) *model.Value {
	schemes := model.NewObject(requirement.Get("schemes").Entries()...)
	return schemes.Map(func(_ string, scopes *model.Value) *model.Value {
		return model.NewArray(scopes.Get("list").Items()...)
	})
}

// unwrapScheme writes {"httpAuthSecurityScheme": {"scheme": …}} as {"type": "http", "scheme": …}.
func unwrapScheme(scheme *model.Value) *model.Value {
	for _, kind := range schema.SchemeKinds() {
		if body := scheme.Get(kind.Wrapper); body != nil {
			members := []model.Member{{Key: "type", Value: model.NewString(kind.Type)}}
			for _, m := range body.Members {
				switch m.Key {
				case "location":
					m.Key = "in"
				case "flows":
					m.Value = m.Value.Map(withScopes)
				}
				members = append(members, m)
			}
			return model.NewObject(members...)
		}
	}
	return scheme
}

// withScopes restores the empty map that 0.3 JSON requires and that leaves no trace on the wire.
func withScopes(_ string, flow *model.Value) *model.Value {
	if !flow.Is(model.Object) || flow.Get("scopes") != nil {
		return flow
	}
	return flow.With("scopes", model.NewObject())
}
