package sdk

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

// A field is one key of a record, with the shape of its value.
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

// The shapes are compared by their addresses, so each type that some SDK treats in its own way has a variable.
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
	{key: "name", shape: &text, required: true},
	{key: "description", shape: &text, required: true},
	{key: "url", shape: &text, required: true, only: in03 | inFallback},
	{key: "version", shape: &text, required: true},
	{key: "protocolVersion", shape: &versionName, only: in03 | inFallback},
	{key: "supportedInterfaces", shape: &shape{kind: aList, item: &interfaceShape}, required: true, only: in10},
	{key: "capabilities", shape: &capabilitiesShape, required: true},
	{key: "defaultInputModes", shape: &texts, required: true},
	{key: "defaultOutputModes", shape: &texts, required: true},
	{key: "skills", shape: &skillsShape, required: true},
	{key: "preferredTransport", shape: &bindingName, only: in03 | inFallback},
	{key: "additionalInterfaces", shape: &shape{kind: aList, item: &additionalShape}, only: in03 | inFallback},
	{key: "securitySchemes", shape: &shape{kind: aTable, item: &anyScheme}},
	{key: "security", shape: &requirements},
	{key: "securityRequirements", shape: &requirements},
	{key: "provider", shape: &providerShape},
	{key: "documentationUrl", shape: &text},
	{key: "iconUrl", shape: &text},
	{key: "signatures", shape: &shape{kind: aList, item: &signatureShape, inert: true}},
	{key: "supportsAuthenticatedExtendedCard", shape: &flag, only: in03 | inFallback},
}}

var interfaceShape = shape{kind: aRecord, name: "AgentInterface", fields: []field{
	{key: "url", shape: &text, required: true},
	{key: "protocolBinding", shape: &bindingName, required: true},
	{key: "protocolVersion", shape: &versionName, required: true},
	{key: "tenant", shape: &text},
}}

var additionalShape = shape{kind: aRecord, name: "AgentInterface", fields: []field{
	{key: "transport", shape: &bindingName, required: true},
	{key: "url", shape: &text, required: true},
}}

var capabilitiesShape = shape{kind: aRecord, name: "AgentCapabilities", inert: true, fields: []field{
	{key: "streaming", shape: &flag},
	{key: "pushNotifications", shape: &flag},
	{key: "stateTransitionHistory", shape: &flag, only: in03},
	{key: "extensions", shape: &shape{kind: aList, item: &extensionShape}},
	{key: "extendedAgentCard", shape: &flag, only: in10},
}}

var extensionShape = shape{kind: aRecord, name: "AgentExtension", fields: []field{
	{key: "uri", shape: &text, required: true},
	{key: "description", shape: &text},
	{key: "required", shape: &flag},
	{key: "params", shape: &freeObject},
}}

var skillsShape = shape{kind: aList, item: &skillShape, inert: true}

var skillShape = shape{kind: aRecord, name: "AgentSkill", inert: true, fields: []field{
	{key: "id", shape: &text, required: true},
	{key: "name", shape: &text, required: true},
	{key: "description", shape: &text, required: true},
	{key: "tags", shape: &texts, required: true},
	{key: "examples", shape: &texts},
	{key: "inputModes", shape: &texts},
	{key: "outputModes", shape: &texts},
	{key: "security", shape: &requirements},
	{key: "securityRequirements", shape: &requirements},
}}

var providerShape = shape{kind: aRecord, name: "AgentProvider", inert: true, fields: []field{
	{key: "organization", shape: &text, required: true},
	{key: "url", shape: &text, required: true},
}}

var signatureShape = shape{kind: aRecord, name: "AgentCardSignature", fields: []field{
	{key: "protected", shape: &text, required: true},
	{key: "signature", shape: &text, required: true},
	{key: "header", shape: &freeObject},
}}

var (
	flatAPIKeyShape = shape{kind: aRecord, name: "APIKeySecurityScheme", fields: []field{
		{key: "name", shape: &text, required: true},
		{key: "in", shape: &text, required: true},
		{key: "description", shape: &text},
	}}
	apiKeyShape = shape{kind: aRecord, name: "APIKeySecurityScheme", fields: []field{
		{key: "location", shape: &text, required: true},
		{key: "name", shape: &text, required: true},
		{key: "description", shape: &text},
	}}
	httpShape = shape{kind: aRecord, name: "HTTPAuthSecurityScheme", inert: true, fields: []field{
		{key: "scheme", shape: &text, required: true},
		{key: "bearerFormat", shape: &text},
		{key: "description", shape: &text},
	}}
	oauthShape = shape{kind: aRecord, name: "OAuth2SecurityScheme", fields: []field{
		{key: "flows", shape: &flowsShape, required: true},
		{key: "oauth2MetadataUrl", shape: &text},
		{key: "description", shape: &text},
	}}
	openIDShape = shape{kind: aRecord, name: "OpenIdConnectSecurityScheme", inert: true, fields: []field{
		{key: "openIdConnectUrl", shape: &text, required: true},
		{key: "description", shape: &text},
	}}
	mutualTLSShape = shape{kind: aRecord, name: "MutualTLSSecurityScheme", fields: []field{
		{key: "description", shape: &text},
	}}
)

var offeredScopes = shape{kind: aTable, item: &text}

var flowsShape = shape{kind: aRecord, name: "OAuthFlows", inert: true, fields: []field{
	{key: "authorizationCode", shape: &authorizationCodeShape},
	{key: "clientCredentials", shape: &clientCredentialsShape},
	{key: "deviceCode", shape: &deviceCodeShape, only: in10},
	{key: "implicit", shape: &implicitShape},
	{key: "password", shape: &passwordShape},
}}

var (
	authorizationCodeShape = shape{kind: aRecord, name: "AuthorizationCodeOAuthFlow", fields: []field{
		{key: "authorizationUrl", shape: &text, required: true},
		{key: "tokenUrl", shape: &text, required: true},
		{key: "scopes", shape: &offeredScopes, required: true},
		{key: "refreshUrl", shape: &text},
		{key: "pkceRequired", shape: &flag, only: in10},
	}}
	clientCredentialsShape = shape{kind: aRecord, name: "ClientCredentialsOAuthFlow", fields: []field{
		{key: "tokenUrl", shape: &text, required: true},
		{key: "scopes", shape: &offeredScopes, required: true},
		{key: "refreshUrl", shape: &text},
	}}
	deviceCodeShape = shape{kind: aRecord, name: "DeviceCodeOAuthFlow", fields: []field{
		{key: "deviceAuthorizationUrl", shape: &text, required: true},
		{key: "tokenUrl", shape: &text, required: true},
		{key: "scopes", shape: &offeredScopes, required: true},
		{key: "refreshUrl", shape: &text},
	}}
	implicitShape = shape{kind: aRecord, name: "ImplicitOAuthFlow", fields: []field{
		{key: "authorizationUrl", shape: &text, required: true},
		{key: "scopes", shape: &offeredScopes, required: true},
		{key: "refreshUrl", shape: &text},
	}}
	passwordShape = shape{kind: aRecord, name: "PasswordOAuthFlow", fields: []field{
		{key: "tokenUrl", shape: &text, required: true},
		{key: "scopes", shape: &offeredScopes, required: true},
		{key: "refreshUrl", shape: &text},
	}}
)
