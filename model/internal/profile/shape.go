package profile

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// A shape is the type that the SDKs give a value of the card. The shapes hold the JSON of both generations.
type shape struct {
	kind   shapeKind
	name   string  // of a record, and of any other shape that some SDK gives a type of its own
	item   *shape  // of a list or a table
	fields []field // of a record, in the order in which the SDKs declare them
	orList *shape  // what to read instead if the value is a list
	// inert is set if all parsers accept a flawless value of this shape, and nothing depends on its content.
	inert bool
}

type shapeKind uint8

const (
	aText shapeKind = iota
	aFlag
	aList
	aTable // an object whose keys the author chooses
	aRecord
	anything
	aScheme       // the parser's scheme dialect reads it
	aRequirements // the parser's form of requirements reads it
)

// jsonKind returns the JSON type that the shape asks for.
func (s *shape) jsonKind() model.Kind {
	switch s.kind {
	case aText:
		return model.String
	case aFlag:
		return model.Bool
	case aList, aRequirements:
		return model.Array
	}
	return model.Object
}

type field struct {
	key      string
	shape    *shape
	required bool
	only     fieldSet // zero if every parser knows the field
}

// A fieldSet names the parsers that know a field.
type fieldSet uint8

const (
	in03 fieldSet = 1 << iota
	in10
	inFallback // the 0.3 fields that a 1.0 parser with support for 0.3 adds
)

const (
	optional = false
	required = true
)

// match returns the field that a key could mean to some parser, and how the key is spelled.
func (s *shape) match(key string) (*field, spelling) {
	for i := range s.fields {
		if s.fields[i].key == key {
			return &s.fields[i], exact
		}
	}
	for i := range s.fields {
		if how := spellingOf(key, s.fields[i].key); how != unrelated {
			return &s.fields[i], how
		}
	}
	return nil, unrelated
}

// flawless reports whether a value has the shape with no oddity that any parser could mind.
func (s *shape) flawless(v *model.Value) bool {
	switch {
	case s.kind == anything:
		return true
	case v.Kind != s.jsonKind() || s.kind == aRequirements:
		return false
	case s.kind != aRecord:
		return !slices.ContainsFunc(v.Members, func(m model.Member) bool { return !s.item.flawless(m.Value) })
	}
	var seen uint32
	for _, m := range v.Members {
		f, how := s.match(m.Key)
		if f == nil {
			continue
		}
		bit := s.bit(f)
		if how != exact || seen&bit != 0 || !f.shape.flawless(m.Value) {
			return false
		}
		seen |= bit
	}
	for i := range s.fields {
		if s.fields[i].required && seen&(1<<i) == 0 {
			return false
		}
	}
	return true
}

// bit returns the place of one of a record's fields in a set of them.
func (s *shape) bit(f *field) uint32 {
	for i := range s.fields {
		if &s.fields[i] == f {
			return 1 << i
		}
	}
	return 0
}

var (
	text         = shape{kind: aText}
	flag         = shape{kind: aFlag}
	bindingName  = shape{kind: aText, name: "TransportProtocol"}
	versionName  = shape{kind: aText, name: "ProtocolVersion"}
	texts        = shape{kind: aList, item: &text, inert: true}
	freeObject   = shape{kind: aTable, item: &shape{kind: anything}}
	requirements = shape{kind: aRequirements}
	anyScheme    = shape{kind: aScheme, name: "SecurityScheme"}
)

var cardShape = shape{kind: aRecord, name: "AgentCard", fields: []field{
	{"name", &text, required, 0},
	{"description", &text, required, 0},
	{"url", &text, required, in03 | inFallback},
	{"version", &text, required, 0},
	{"protocolVersion", &versionName, optional, in03 | inFallback},
	{"supportedInterfaces", &shape{kind: aList, item: &interfaceShape}, required, in10},
	{"capabilities", &capabilitiesShape, required, 0},
	{"defaultInputModes", &texts, required, 0},
	{"defaultOutputModes", &texts, required, 0},
	{"skills", &skillsShape, required, 0},
	{"preferredTransport", &bindingName, optional, in03 | inFallback},
	{"additionalInterfaces", &shape{kind: aList, item: &additionalShape}, optional, in03 | inFallback},
	{"securitySchemes", &shape{kind: aTable, item: &anyScheme}, optional, 0},
	{"security", &requirements, optional, 0},
	{"securityRequirements", &requirements, optional, 0},
	{"provider", &providerShape, optional, 0},
	{"documentationUrl", &text, optional, 0},
	{"iconUrl", &text, optional, 0},
	{"signatures", &shape{kind: aList, item: &signatureShape, inert: true}, optional, 0},
	{"supportsAuthenticatedExtendedCard", &flag, optional, in03 | inFallback},
}}

var interfaceShape = shape{kind: aRecord, name: "AgentInterface", fields: []field{
	{"url", &text, required, 0},
	{"protocolBinding", &bindingName, required, 0},
	{"protocolVersion", &versionName, required, 0},
	{"tenant", &text, optional, 0},
}}

var additionalShape = shape{kind: aRecord, name: "AgentInterface", fields: []field{
	{"transport", &bindingName, required, 0},
	{"url", &text, required, 0},
}}

var capabilitiesShape = shape{kind: aRecord, name: "AgentCapabilities", inert: true, fields: []field{
	{"streaming", &flag, optional, 0},
	{"pushNotifications", &flag, optional, 0},
	{"stateTransitionHistory", &flag, optional, in03},
	{"extensions", &shape{kind: aList, item: &extensionShape}, optional, 0},
	{"extendedAgentCard", &flag, optional, in10},
}}

var extensionShape = shape{kind: aRecord, name: "AgentExtension", fields: []field{
	{"uri", &text, required, 0},
	{"description", &text, optional, 0},
	{"required", &flag, optional, 0},
	{"params", &freeObject, optional, 0},
}}

var skillsShape = shape{kind: aList, item: &skillShape, inert: true}

var skillShape = shape{kind: aRecord, name: "AgentSkill", inert: true, fields: []field{
	{"id", &text, required, 0},
	{"name", &text, required, 0},
	{"description", &text, required, 0},
	{"tags", &texts, required, 0},
	{"examples", &texts, optional, 0},
	{"inputModes", &texts, optional, 0},
	{"outputModes", &texts, optional, 0},
	{"security", &requirements, optional, 0},
	{"securityRequirements", &requirements, optional, 0},
}}

var providerShape = shape{kind: aRecord, name: "AgentProvider", inert: true, fields: []field{
	{"organization", &text, required, 0},
	{"url", &text, required, 0},
}}

var signatureShape = shape{kind: aRecord, name: "AgentCardSignature", fields: []field{
	{"protected", &text, required, 0},
	{"signature", &text, required, 0},
	{"header", &freeObject, optional, 0},
}}

var (
	flatAPIKeyShape = shape{kind: aRecord, name: "APIKeySecurityScheme", fields: []field{
		{"name", &text, required, 0},
		{"in", &text, required, 0},
		{"description", &text, optional, 0},
	}}
	apiKeyShape = shape{kind: aRecord, name: "APIKeySecurityScheme", fields: []field{
		{"location", &text, required, 0},
		{"name", &text, required, 0},
		{"description", &text, optional, 0},
	}}
	httpShape = shape{kind: aRecord, name: "HTTPAuthSecurityScheme", inert: true, fields: []field{
		{"scheme", &text, required, 0},
		{"bearerFormat", &text, optional, 0},
		{"description", &text, optional, 0},
	}}
	oauthShape = shape{kind: aRecord, name: "OAuth2SecurityScheme", fields: []field{
		{"flows", &flowsShape, required, 0},
		{"oauth2MetadataUrl", &text, optional, 0},
		{"description", &text, optional, 0},
	}}
	openIDShape = shape{kind: aRecord, name: "OpenIdConnectSecurityScheme", inert: true, fields: []field{
		{"openIdConnectUrl", &text, required, 0},
		{"description", &text, optional, 0},
	}}
	mutualTLSShape = shape{kind: aRecord, name: "MutualTLSSecurityScheme", fields: []field{
		{"description", &text, optional, 0},
	}}
)

var offeredScopes = shape{kind: aTable, item: &text}

var flowsShape = shape{kind: aRecord, name: "OAuthFlows", inert: true, fields: []field{
	{"authorizationCode", &authorizationCodeShape, optional, 0},
	{"clientCredentials", &clientCredentialsShape, optional, 0},
	{"deviceCode", &deviceCodeShape, optional, in10},
	{"implicit", &implicitShape, optional, 0},
	{"password", &passwordShape, optional, 0},
}}

var (
	authorizationCodeShape = shape{kind: aRecord, name: "AuthorizationCodeOAuthFlow", fields: []field{
		{"authorizationUrl", &text, required, 0},
		{"tokenUrl", &text, required, 0},
		{"scopes", &offeredScopes, required, 0},
		{"refreshUrl", &text, optional, 0},
		{"pkceRequired", &flag, optional, in10},
	}}
	clientCredentialsShape = shape{kind: aRecord, name: "ClientCredentialsOAuthFlow", fields: []field{
		{"tokenUrl", &text, required, 0},
		{"scopes", &offeredScopes, required, 0},
		{"refreshUrl", &text, optional, 0},
	}}
	deviceCodeShape = shape{kind: aRecord, name: "DeviceCodeOAuthFlow", fields: []field{
		{"deviceAuthorizationUrl", &text, required, 0},
		{"tokenUrl", &text, required, 0},
		{"scopes", &offeredScopes, required, 0},
		{"refreshUrl", &text, optional, 0},
	}}
	implicitShape = shape{kind: aRecord, name: "ImplicitOAuthFlow", fields: []field{
		{"authorizationUrl", &text, required, 0},
		{"scopes", &offeredScopes, required, 0},
		{"refreshUrl", &text, optional, 0},
	}}
	passwordShape = shape{kind: aRecord, name: "PasswordOAuthFlow", fields: []field{
		{"tokenUrl", &text, required, 0},
		{"scopes", &offeredScopes, required, 0},
		{"refreshUrl", &text, optional, 0},
	}}
)
