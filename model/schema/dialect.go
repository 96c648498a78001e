package schema

import "slices"

// 0.3 JSON is not the ProtoJSON of the 0.3 proto. This file holds the difference.

// A SchemeKind is one kind of security scheme in both of its spellings.
type SchemeKind struct {
	Type    string // the value of "type" in 0.3 JSON
	Wrapper string // the key that holds the scheme in ProtoJSON
}

// SchemeKinds lists the five kinds of security scheme.
func SchemeKinds() []SchemeKind {
	return []SchemeKind{
		{"apiKey", "apiKeySecurityScheme"},
		{"http", "httpAuthSecurityScheme"},
		{"oauth2", "oauth2SecurityScheme"},
		{"openIdConnect", "openIdConnectSecurityScheme"},
		{"mutualTLS", "mtlsSecurityScheme"},
	}
}

// Key03 returns the field's key in 0.3 JSON.
func (f *Field) Key03() string {
	if f.Name == "location" && f.Parent.Role == "APIKeySecurityScheme" {
		return "in"
	}
	return f.JSONName
}

// jsonOnly03 holds, for a message, the member of 0.3 JSON that the 0.3 proto gives no number.
var jsonOnly03 = map[string]Field{
	"AgentCard":         {Name: "icon_url", JSONName: "iconUrl", Type: String},
	"AgentCapabilities": {Name: "state_transition_history", JSONName: "stateTransitionHistory", Type: Bool},
}

// required03 holds the keys that the JSON Schema of 0.3 requires in each message.
var required03 = map[string][]string{
	"AgentCard": {
		"name", "description", "url", "version", "protocolVersion", "capabilities",
		"defaultInputModes", "defaultOutputModes", "skills",
	},
	"AgentSkill":                  {"id", "name", "description", "tags"},
	"AgentInterface":              {"url", "transport"},
	"AgentProvider":               {"organization", "url"},
	"AgentExtension":              {"uri"},
	"APIKeySecurityScheme":        {"location", "name"},
	"HTTPAuthSecurityScheme":      {"scheme"},
	"OAuth2SecurityScheme":        {"flows"},
	"OpenIdConnectSecurityScheme": {"openIdConnectUrl"},
	"AuthorizationCodeOAuthFlow":  {"authorizationUrl", "tokenUrl", "scopes"},
	"ClientCredentialsOAuthFlow":  {"tokenUrl", "scopes"},
	"ImplicitOAuthFlow":           {"authorizationUrl", "scopes"},
	"PasswordOAuthFlow":           {"tokenUrl", "scopes"},
}

// applyDialect03 adds the two tables above to a definition of generation 0.3.
func applyDialect03(d *Definition) {
	for _, m := range d.Messages {
		for _, f := range m.Fields {
			f.RequiredInJSON = f.Required || slices.Contains(required03[m.Role], f.JSONName)
		}
		if f, ok := jsonOnly03[m.Role]; ok && m.ByKey(f.JSONName) == nil {
			m.addJSONOnly(f)
		}
	}
}
