package sdk

import (
	"github.com/a2a-cardscope/cardscope/model"
)

// A shape is the type that the SDKs give a value of the card. The shapes hold the JSON of both generations.
//
// They are not made from the definitions in package schema, because the SDKs' classes differ from those: they declare
// their fields in another order, require other fields, and give some strings and lists types of their own. All of that
// shows in their errors. A test makes sure that the shapes lack no field of the definitions.
type shape struct {
	kind   shapeKind
	name   string   // of a record, and of any other shape that some SDK gives a type of its own
	item   *shape   // of a list or a table
	fields []*field // of a record, in the order in which the SDKs declare them
	orList *shape   // what to read instead if the value is a list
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

func listOf(item *shape) *shape { return &shape{kind: aList, item: item} }

func tableOf(item *shape) *shape { return &shape{kind: aTable, item: item} }

func recordOf(name string, fields ...*field) *shape {
	for i, f := range fields {
		f.index = i
	}
	return &shape{kind: aRecord, name: name, fields: fields}
}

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
	index    int      // among the fields of its record
}

func required(key string, s *shape) *field { return &field{key: key, shape: s, required: true} }

func optional(key string, s *shape) *field { return &field{key: key, shape: s} }

// onlyFor limits a new field to some parsers.
func (f *field) onlyFor(parsers fieldSet) *field {
	f.only = parsers
	return f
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
	for _, f := range s.fields {
		if how := spellingOf(key, f.key); how != unrelated {
			return f, how
		}
	}
	return nil, unrelated
}

// The shapes are compared by their addresses, so each type that some SDK treats in its own way has a variable.
var (
	text         = &shape{kind: aText}
	flag         = &shape{kind: aFlag}
	bindingName  = &shape{kind: aText, name: "TransportProtocol"}
	versionName  = &shape{kind: aText, name: "ProtocolVersion"}
	texts        = listOf(text)
	anyValue     = &shape{kind: anything}
	freeObject   = tableOf(anyValue)
	requirements = &shape{kind: aRequirements}
	anyScheme    = &shape{kind: aScheme, name: "SecurityScheme"}
)

var cardShape = recordOf("AgentCard",
	required("name", text),
	required("description", text),
	required("url", text).onlyFor(in03|inFallback),
	required("version", text),
	optional("protocolVersion", versionName).onlyFor(in03|inFallback),
	required("supportedInterfaces", listOf(interfaceShape)).onlyFor(in10),
	required("capabilities", capabilitiesShape),
	required("defaultInputModes", texts),
	required("defaultOutputModes", texts),
	required("skills", listOf(skillShape)),
	optional("preferredTransport", bindingName).onlyFor(in03|inFallback),
	optional("additionalInterfaces", listOf(additionalShape)).onlyFor(in03|inFallback),
	optional("securitySchemes", tableOf(anyScheme)),
	optional("security", requirements),
	optional("securityRequirements", requirements),
	optional("provider", providerShape),
	optional("documentationUrl", text),
	optional("iconUrl", text),
	optional("signatures", listOf(signatureShape)),
	optional("supportsAuthenticatedExtendedCard", flag).onlyFor(in03|inFallback),
)

var interfaceShape = recordOf("AgentInterface",
	required("url", text),
	required("protocolBinding", bindingName),
	required("protocolVersion", versionName),
	optional("tenant", text),
)

var additionalShape = recordOf("AgentInterface",
	required("transport", bindingName),
	required("url", text),
)

var capabilitiesShape = recordOf("AgentCapabilities",
	optional("streaming", flag),
	optional("pushNotifications", flag),
	optional("stateTransitionHistory", flag).onlyFor(in03),
	optional("extensions", listOf(extensionShape)),
	optional("extendedAgentCard", flag).onlyFor(in10),
)

var extensionShape = recordOf("AgentExtension",
	required("uri", text),
	optional("description", text),
	optional("required", flag),
	optional("params", freeObject),
)

var skillShape = recordOf("AgentSkill",
	required("id", text),
	required("name", text),
	required("description", text),
	required("tags", texts),
	optional("examples", texts),
	optional("inputModes", texts),
	optional("outputModes", texts),
	optional("security", requirements),
	optional("securityRequirements", requirements),
)

var providerShape = recordOf("AgentProvider",
	required("organization", text),
	required("url", text),
)

var signatureShape = recordOf("AgentCardSignature",
	required("protected", text),
	required("signature", text),
	optional("header", freeObject),
)

var (
	flatAPIKeyShape = recordOf("APIKeySecurityScheme",
		required("name", text),
		required("in", text),
		optional("description", text),
	)
	apiKeyShape = recordOf("APIKeySecurityScheme",
		required("location", text),
		required("name", text),
		optional("description", text),
	)
	httpShape = recordOf("HTTPAuthSecurityScheme",
		required("scheme", text),
		optional("bearerFormat", text),
		optional("description", text),
	)
	oauthShape = recordOf("OAuth2SecurityScheme",
		required("flows", flowsShape),
		optional("oauth2MetadataUrl", text),
		optional("description", text),
	)
	openIDShape = recordOf("OpenIdConnectSecurityScheme",
		required("openIdConnectUrl", text),
		optional("description", text),
	)
	mutualTLSShape = recordOf("MutualTLSSecurityScheme",
		optional("description", text),
	)
)

var offeredScopes = tableOf(text)

var flowsShape = recordOf("OAuthFlows",
	optional("authorizationCode", authorizationCodeShape),
	optional("clientCredentials", clientCredentialsShape),
	optional("deviceCode", deviceCodeShape).onlyFor(in10),
	optional("implicit", implicitShape),
	optional("password", passwordShape),
)

var (
	authorizationCodeShape = recordOf("AuthorizationCodeOAuthFlow",
		required("authorizationUrl", text),
		required("tokenUrl", text),
		required("scopes", offeredScopes),
		optional("refreshUrl", text),
		optional("pkceRequired", flag).onlyFor(in10),
	)
	clientCredentialsShape = recordOf("ClientCredentialsOAuthFlow",
		required("tokenUrl", text),
		required("scopes", offeredScopes),
		optional("refreshUrl", text),
	)
	deviceCodeShape = recordOf("DeviceCodeOAuthFlow",
		required("deviceAuthorizationUrl", text),
		required("tokenUrl", text),
		required("scopes", offeredScopes),
		optional("refreshUrl", text),
	)
	implicitShape = recordOf("ImplicitOAuthFlow",
		required("authorizationUrl", text),
		required("scopes", offeredScopes),
		optional("refreshUrl", text),
	)
	passwordShape = recordOf("PasswordOAuthFlow",
		required("tokenUrl", text),
		required("scopes", offeredScopes),
		optional("refreshUrl", text),
	)
)
