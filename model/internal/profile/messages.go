package profile

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Message is an error that some clients print.
type Message struct {
	// Template is the error with "%s" for each part that varies, which may be empty.
	// It starts with the name of the exception, if there is one, although a program need not print that.
	Template string
	Clients  []string // the names of the profiles that print it
	Cause    Cause    // the usual reason for it
}

// maxQuoted bounds, in bytes, each part of an error that comes from the card.
const maxQuoted = 600

// with returns the error with these parts filled in.
func (m *Message) with(parts ...string) string {
	var filled strings.Builder
	size := len(m.Template)
	for _, part := range parts {
		size += min(len(part), maxQuoted)
	}
	filled.Grow(size)
	rest := m.Template
	for _, part := range parts {
		before, after, _ := strings.Cut(rest, "%s")
		filled.WriteString(before)
		filled.WriteString(phrase.Shorten(part, maxQuoted))
		rest = after
	}
	filled.WriteString(rest)
	return filled.String()
}

// Messages lists every error. Where one template is a special case of another, the special one comes first.
var Messages = []*Message{
	&jsNoTransport, &jsUnsupportedScheme, &jsUnsupportedFlows, &jsCannotRead, &jsNotAFunction, &jsNotIterable,
	&jsNullEntries, &jsBadURL, &jsRequiredArray, &jsRequired, &jsUnsupportedOldScheme, &jsNoFlow,
	&jsChannelTarget, &jsEmptyTarget,
	&goNoTransport, &goNoInterfaces, &goNoCredentials, &goCannotConnect, &goBadURL, &goPanic, &goByteOrderMark,
	&goCannotUnmarshal, &goNoWrapper, &goUnknownType, &goUnknownScheme, &goSeveralWrappers, &goFlowCount,
	&goUnknownFlow, &goNoFlow,
	&pythonNoTransport, &pydanticInFull, &pydanticInvalid, &pythonSeveral, &pythonInFull, &pythonInvalid,
	&pythonNotIterable, &pythonNoAttribute, &pythonListPop,
	&javaNoTransport, &javaNullParameter, &javaFromString, &javaCannotDeserialize, &javaNoSchemeType,
	&javaUnknownSchemeType, &javaByteOrderMark, &javaCannotUnmarshal, &javaIllegalCharacter, &javaNoScheme,
	&javaWrongScheme, &javaNoInterfaces, &javaNoWrapper, &javaKeyLocation,
	&dotnetMissing, &dotnetCannotConvert, &dotnetTransport, &dotnetNoSchemeType, &dotnetUnknownSchemeType,
	&dotnetNoTransport, &dotnetNullReference, &dotnetBadURL,
	&rustNoTransport, &rustMissing, &rustDuplicate, &rustInvalidType, &rustNoWrapper, &rustNoFlow,
	&rustWrappedScopes, &rustByteOrderMark, &rustRequirementShape, &rustRequirementInvalid, &rustScopesNoList,
}

// These lists name the profiles that print an error. A new profile joins the lists of its SDK.
var (
	allJS     = []string{"js-0.3.14", "js-1.3.0", "js-1.3.0+compat"}
	js03      = []string{"js-0.3.14"}
	jsCompat  = []string{"js-1.3.0+compat"}
	allGo     = []string{"go-0.3.15", "go-2.7.0", "go-2.7.0+compat", "go-2.3.1"}
	go03      = []string{"go-0.3.15"}
	go2       = []string{"go-2.7.0", "go-2.3.1"}
	allGo2    = []string{"go-2.7.0", "go-2.7.0+compat", "go-2.3.1"}
	goTyped   = []string{"go-0.3.15", "go-2.7.0+compat"}
	goCompat  = []string{"go-2.7.0+compat"}
	allPython = []string{"python-0.3.26", "python-1.1.0"}
	python03  = []string{"python-0.3.26"}
	python1   = []string{"python-1.1.0"}
	allJava   = []string{"java-0.3.3", "java-1.2.0"}
	java03    = []string{"java-0.3.3"}
	java1     = []string{"java-1.2.0"}
	allDotnet = []string{"dotnet-0.3.4", "dotnet-1.0.0"}
	dotnet03  = []string{"dotnet-0.3.4"}
	dotnet1   = []string{"dotnet-1.0.0"}
	rust      = []string{"rust-0.2.4"}
)

// These causes are shared by the errors of several SDKs.
var (
	causeNoBinding = Cause{
		Why: "The card offers no binding that the client has turned on, or none in the layout that the client reads.",
		Fix: "Offer JSONRPC, spelled exactly so, in the layout of the client's generation.",
	}
	causeNoFlow = Cause{
		Why: "An OAuth scheme has no flow that the client knows.",
		Fix: `Add a flow such as "clientCredentials" or "authorizationCode" to "flows".`,
	}
	causeWrongType = Cause{
		Why: "A value has the wrong JSON type.",
		Fix: "Give the value that the error names the type that the specification asks for.",
	}
	causeBadAddress = Cause{
		Why: "The address in the card is not an absolute http(s) URL.",
		Fix: "Write the full address at which clients reach the agent.",
	}
	causeMissingField = Cause{
		Why: "A required field is missing or null.",
		Fix: "Add the field that the error names.",
	}
	causeSchemeType = Cause{
		Why: `The "type" of a security scheme is missing or unknown.`,
		Fix: `Use apiKey, http, oauth2, openIdConnect or mutualTLS as the "type".`,
	}
	causeNoInterfaces = Cause{
		Why: `The card has no "supportedInterfaces", as in the 0.3 layout.`,
		Fix: `Add "supportedInterfaces" once the server speaks 1.0.`,
	}
	causeNullInterface = Cause{
		Why: "The list of interfaces is null, or holds null.",
		Fix: "Remove the null, and list at least one interface.",
	}
	causeByteOrderMark = Cause{
		Why: "The card starts with a byte order mark.",
		Fix: "Save the card as UTF-8 without a byte order mark.",
	}
	causeNoWrapper = Cause{
		Why: "A security scheme has no 1.0 wrapper, as in the 0.3 layout.",
		Fix: `Put the members of each scheme in a wrapper such as "httpAuthSecurityScheme".`,
	}
	causeInvalidModel = Cause{
		Why: `A required field is missing or has the wrong type; without "url", the card is written for 1.0.`,
		Fix: "Correct each field that the error names, or publish a dual card.",
	}
	causeNoSchemeType = Cause{
		Why: `A security scheme has no "type", as in the 1.0 layout.`,
		Fix: `Write each scheme in both dialects: keep the wrapper, and add "type" with its members.`,
	}
	causeRequirementShape = Cause{
		Why: "A requirement is not an object that gives each scheme its scopes.",
		Fix: `Write it as {"schemes": {"NAME": {"list": []}}}.`,
	}
)

// The errors of the JS SDKs.
var (
	jsNoTransport = Message{
		Template: "Error: No compatible transport found, available transports: %s",
		Clients:  allJS,
		Cause:    causeNoBinding,
	}
	jsUnsupportedScheme = Message{
		Template: "A2AError: Unsupported security scheme type",
		Clients:  js03,
		Cause: Cause{
			Why: "The client takes the card for ProtoJSON, and a security scheme has no wrapper.",
			Fix: `Give every scheme a "type", and write "security" without the "schemes" wrapper.`,
		},
	}
	jsUnsupportedFlows = Message{
		Template: "A2AError: Unsupported OAuth flows",
		Clients:  js03,
		Cause:    causeNoFlow,
	}
	jsCannotRead = Message{
		Template: "TypeError: Cannot read properties of %s (reading '%s')",
		Clients:  allJS,
		Cause: Cause{
			Why: "An interface has no binding, an OAuth scheme has no flows, or a list holds null.",
			Fix: "Add the missing member, or remove the null.",
		},
	}
	jsNotAFunction = Message{
		Template: "TypeError: %s is not a function",
		Clients:  allJS,
		Cause:    causeWrongType,
	}
	jsNotIterable = Message{
		Template: "TypeError: %s is not iterable",
		Clients:  allJS,
		Cause:    causeWrongType,
	}
	jsNullEntries = Message{
		Template: "TypeError: Cannot convert undefined or null to object",
		Clients:  jsCompat,
		Cause: Cause{
			Why: "A requirement is null.",
			Fix: `Remove the null from "security".`,
		},
	}
	jsChannelTarget = Message{
		Template: "TypeError: Channel target must be a string",
		Clients:  allJS,
		Cause: Cause{
			Why: "A gRPC interface has no address, or one that is not a string.",
			Fix: "Write the host and port at which clients reach the agent.",
		},
	}
	jsEmptyTarget = Message{
		Template: `Error: Could not parse target name ""`,
		Clients:  allJS,
		Cause: Cause{
			Why: "The address of a gRPC interface is empty.",
			Fix: "Write the host and port at which clients reach the agent.",
		},
	}
	jsBadURL = Message{
		Template: "TypeError: Failed to parse URL from %s",
		Clients:  allJS,
		Cause:    causeBadAddress,
	}
	jsRequiredArray = Message{
		Template: "RequestMalformedError: %s is required and must be an array",
		Clients:  jsCompat,
		Cause:    causeMissingField,
	}
	jsRequired = Message{
		Template: "RequestMalformedError: %s is required",
		Clients:  jsCompat,
		Cause:    causeMissingField,
	}
	jsUnsupportedOldScheme = Message{
		Template: "RequestMalformedError: Unsupported v0.3 security scheme type: %s",
		Clients:  jsCompat,
		Cause:    causeSchemeType,
	}
	jsNoFlow = Message{
		Template: "RequestMalformedError: OAuthFlows must declare at least one flow",
		Clients:  jsCompat,
		Cause:    causeNoFlow,
	}
)

// The errors of the Go SDKs.
var (
	goNoTransport = Message{
		Template: "no compatible transports found: available transports - [%s]",
		Clients:  allGo,
		Cause: Cause{
			Why: "The card leaves out a binding or a version, or offers none that the client has turned on.",
			Fix: `Add "preferredTransport" for 0.3, and give each interface an exact binding and a version.`,
		},
	}
	goNoInterfaces = Message{
		Template: "agent card has no supported interfaces",
		Clients:  allGo2,
		Cause:    causeNoInterfaces,
	}
	goNoCredentials = Message{
		Template: "failed to open a connection: failed to connect to %s: grpc: no transport security set (use " +
			"grpc.WithTransportCredentials(insecure.NewCredentials()) explicitly or set credentials)",
		Clients: go03,
		Cause: Cause{
			Why: "The card offers only gRPC, and the client's default gRPC transport has no credentials.",
			Fix: "Give the gRPC transport credentials, or offer JSONRPC too.",
		},
	}
	goCannotConnect = Message{
		Template: "failed to open a connection: failed to connect to %s: %s",
		Clients:  allGo2,
		Cause:    causeBadAddress,
	}
	goBadURL = Message{
		Template: "failed to create HTTP request: failed to create HTTP request: %s",
		Clients:  allGo,
		Cause:    causeBadAddress,
	}
	goPanic = Message{
		Template: "panic: runtime error: invalid memory address or nil pointer dereference",
		Clients:  allGo2,
		Cause:    causeNullInterface,
	}
	goByteOrderMark = Message{
		Template: "card parsing failed: invalid character 'ï' looking for beginning of value",
		Clients:  allGo,
		Cause:    causeByteOrderMark,
	}
	goCannotUnmarshal = Message{
		Template: "card parsing failed: json: cannot unmarshal %s into Go struct field %s of type %s",
		Clients:  allGo,
		Cause: Cause{
			Why: "A value has the wrong JSON type, or the client is go-2.3.1, which refuses valid scopes.",
			Fix: "Correct the value that the error names or, for valid scopes, upgrade the client to 2.7.0.",
		},
	}
	goNoWrapper = Message{
		Template: "card parsing failed: unknown security scheme type for %s: [%s]",
		Clients:  go2,
		Cause:    causeNoWrapper,
	}
	goUnknownType = Message{
		Template: "card parsing failed: unknown security scheme type %s",
		Clients:  goTyped,
		Cause:    causeSchemeType,
	}
	goUnknownScheme = Message{
		Template: "card parsing failed: unknown security scheme: %s, parse result: {Type: ApiKey:<nil> HTTP:<nil> " +
			"MutualTLS:<nil> OAuth2:<nil> OpenIDConnect:<nil>}",
		Clients: goCompat,
		Cause: Cause{
			Why: `A security scheme has neither a "type" nor a wrapper.`,
			Fix: `Give the scheme a "type", a wrapper such as "httpAuthSecurityScheme", or both.`,
		},
	}
	goSeveralWrappers = Message{
		Template: "card parsing failed: expected exactly one security scheme type for %s, got %s",
		Clients:  go2,
		Cause: Cause{
			Why: "A security scheme has several wrappers.",
			Fix: "Declare one scheme for each wrapper.",
		},
	}
	goFlowCount = Message{
		Template: "card parsing failed: expected exactly one OAuth flow, got %s",
		Clients:  allGo2,
		Cause: Cause{
			Why: "An OAuth scheme has several flows, or none.",
			Fix: "Declare one scheme for each flow.",
		},
	}
	goUnknownFlow = Message{
		Template: "card parsing failed: unknown OAuth flow type: %s, available: [%s]",
		Clients:  goCompat,
		Cause:    causeNoFlow,
	}
	goNoFlow = Message{
		Template: "card parsing failed: unknown OAuth flow type: [%s]",
		Clients:  allGo2,
		Cause:    causeNoFlow,
	}
)

// The errors of the Python SDKs. A profile gives the shorter form of an error that is listed in full too.
var (
	pythonNoTransport = Message{
		Template: "ValueError: no compatible transports found.",
		Clients:  allPython,
		Cause: Cause{
			Why: "The card offers no JSONRPC interface, spelled exactly so, in a version that the client speaks.",
			Fix: "Offer JSONRPC in 0.3 or later, or turn the card's binding on in the client.",
		},
	}
	pydanticInFull = Message{
		Template: "A2AClientJSONError: JSON Error: Failed to validate agent card structure from %s: %s",
		Clients:  python03,
		Cause:    causeInvalidModel,
	}
	pydanticInvalid = Message{
		Template: "A2AClientJSONError: %s",
		Clients:  python03,
		Cause:    causeInvalidModel,
	}
	pythonSeveral = Message{
		Template: `Message type "lf.a2a.v1.%s" should not have multiple "%s" oneof fields at "%s".`,
		Clients:  python1,
		Cause: Cause{
			Why: "A security scheme has several OAuth flows or several wrappers.",
			Fix: `Declare one scheme for each flow or wrapper, in the "type" half of a dual scheme too.`,
		},
	}
	pythonInFull = Message{
		Template: "AgentCardResolutionError: Failed to validate agent card structure from %s: %s",
		Clients:  python1,
		Cause:    causeWrongType,
	}
	pythonInvalid = Message{
		Template: "AgentCardResolutionError: Failed to validate agent card structure: %s",
		Clients:  python1,
		Cause:    causeWrongType,
	}
	pythonNotIterable = Message{
		Template: "TypeError: '%s' object is not iterable",
		Clients:  python1,
		Cause: Cause{
			Why: `"skills" or another list is null or a number.`,
			Fix: "Write a list there.",
		},
	}
	pythonNoAttribute = Message{
		Template: "AttributeError: '%s' object has no attribute '%s'",
		Clients:  python1,
		Cause: Cause{
			Why: `A requirement, a skill or a scheme is not an object, as when "security" lists bare names.`,
			Fix: `Write an object there, such as {"bearer": []} for a requirement.`,
		},
	}
	pythonListPop = Message{
		Template: "TypeError: pop expected at most 1 argument, got 2",
		Clients:  python1,
		Cause: Cause{
			Why: "A skill or a security scheme is a list.",
			Fix: "Write an object there.",
		},
	}
)

// The errors of the Java SDKs.
var (
	javaNoTransport = Message{
		Template: "A2AClientException: No compatible transport found",
		Clients:  allJava,
		Cause:    causeNoBinding,
	}
	javaNullParameter = Message{
		Template: "A2AClientJSONError: Could not unmarshal agent card response Caused by: Cannot construct " +
			"instance of `io.a2a.spec.%s`, problem: Parameter '%s' may not be null%s",
		Clients: java03,
		Cause: Cause{
			Why: `A required field is missing or null; without "url", the card is written for 1.0.`,
			Fix: "Add the field that the error names, or publish a dual card.",
		},
	}
	javaFromString = Message{
		Template: "A2AClientJSONError: Could not unmarshal agent card response Caused by: Cannot construct " +
			"instance of `%s` (although at least one Creator exists): no String-argument constructor/factory " +
			"method to deserialize from String value ('%s')%s",
		Clients: java03,
		Cause:   causeWrongType,
	}
	javaCannotDeserialize = Message{
		Template: "A2AClientJSONError: Could not unmarshal agent card response Caused by: Cannot deserialize value " +
			"of type `%s` from %s%s",
		Clients: java03,
		Cause:   causeWrongType,
	}
	javaNoSchemeType = Message{
		Template: "A2AClientJSONError: Could not unmarshal agent card response Caused by: Could not resolve " +
			"subtype of [simple type, class io.a2a.spec.SecurityScheme]: missing type id property 'type' " +
			"(for POJO property 'securitySchemes')%s",
		Clients: java03,
		Cause:   causeNoSchemeType,
	}
	javaUnknownSchemeType = Message{
		Template: "A2AClientJSONError: Could not unmarshal agent card response Caused by: Could not resolve type " +
			"id '%s' as a subtype of `io.a2a.spec.SecurityScheme`: known type ids = [apiKey, http, " +
			"mutualTLS, oauth2, openIdConnect] (for POJO property 'securitySchemes')%s",
		Clients: java03,
		Cause:   causeSchemeType,
	}
	javaByteOrderMark = Message{
		Template: "A2AClientJSONError: Could not unmarshal agent card response Caused by: Unexpected character " +
			"('\ufeff' (code 65279 / 0xfeff)): expected a valid value (JSON String, Number, Array, Object or " +
			"token 'null', 'true' or 'false')",
		Clients: java03,
		Cause:   causeByteOrderMark,
	}
	javaCannotUnmarshal = Message{
		Template: "Could not unmarshal agent card response",
		Clients:  allJava,
		Cause: Cause{
			Why: "The card lacks a required field, or has a value of the wrong type or dialect.",
			Fix: "Read the cause below the error, and correct the field that it names.",
		},
	}
	javaIllegalCharacter = Message{
		Template: "IllegalArgumentException: Illegal character in %s at index %s: %s",
		Clients:  java03,
		Cause:    causeBadAddress,
	}
	javaNoScheme = Message{
		Template: "IllegalArgumentException: URI with undefined scheme",
		Clients:  java03,
		Cause:    causeBadAddress,
	}
	javaWrongScheme = Message{
		Template: "IllegalArgumentException: invalid URI scheme %s",
		Clients:  java03,
		Cause:    causeBadAddress,
	}
	javaNoInterfaces = Message{
		Template: "No server interface available in the AgentCard",
		Clients:  java1,
		Cause:    causeNoInterfaces,
	}
	javaNoWrapper = Message{
		Template: "SecurityScheme oneof field not set",
		Clients:  java1,
		Cause:    causeNoWrapper,
	}
	javaKeyLocation = Message{
		Template: "Invalid API key location: %s",
		Clients:  java1,
		Cause: Cause{
			Why: `An API key has no "location", or an unknown one.`,
			Fix: `Set "location" to "header", "query" or "cookie".`,
		},
	}
)

// The errors of the .NET SDKs.
var (
	dotnetMissing = Message{
		Template: "A2AException: Failed to parse JSON: JSON deserialization for type 'A2A.%s' was missing required " +
			"properties including: %s.",
		Clients: allDotnet,
		Cause: Cause{
			Why: "A required field is missing, or the card is written for the other generation.",
			Fix: "Add the fields that the error names, or publish a dual card.",
		},
	}
	dotnetCannotConvert = Message{
		Template: "A2AException: Failed to parse JSON: The JSON value could not be converted to %s. Path: %s.",
		Clients:  allDotnet,
		Cause:    causeWrongType,
	}
	dotnetTransport = Message{
		Template: "A2AException: Failed to parse JSON: Expected a string for AgentTransport.",
		Clients:  dotnet03,
		Cause: Cause{
			Why: `"preferredTransport" or a "transport" is not a string.`,
			Fix: `Name the binding, as in "JSONRPC".`,
		},
	}
	dotnetNoSchemeType = Message{
		Template: "NotSupportedException: The JSON payload for polymorphic interface or abstract type " +
			"'A2A.SecurityScheme' must specify a type discriminator. Path: %s.",
		Clients: dotnet03,
		Cause:   causeNoSchemeType,
	}
	dotnetUnknownSchemeType = Message{
		Template: "A2AException: Failed to parse JSON: Read unrecognized type discriminator id '%s'. Path: %s.",
		Clients:  dotnet03,
		Cause:    causeSchemeType,
	}
	dotnetNoTransport = Message{
		Template: "A2AException: No supported interface matches the preferred protocol bindings. Requested: [%s]. " +
			"Available: [%s].",
		Clients: dotnet1,
		Cause: Cause{
			Why: "The card offers neither JSONRPC nor HTTP+JSON.",
			Fix: "Offer one of the two, under that name.",
		},
	}
	dotnetNullReference = Message{
		Template: "NullReferenceException: Object reference not set to an instance of an object.",
		Clients:  dotnet1,
		Cause:    causeNullInterface,
	}
	dotnetBadURL = Message{
		Template: "UriFormatException: Invalid URI: %s.",
		Clients:  allDotnet,
		Cause:    causeBadAddress,
	}
)

// The errors of the Rust SDK. "serde:" marks the cause behind "failed to parse agent card".
var (
	rustNoTransport = Message{
		Template: "no compatible transport found for agent card interfaces",
		Clients:  rust,
		Cause:    causeNoBinding,
	}
	rustMissing = Message{
		Template: "serde: missing field `%s`%s",
		Clients:  rust,
		Cause: Cause{
			Why: `A required field is missing; without "supportedInterfaces", the card is written for 0.3.`,
			Fix: "Add the field that the error names, or publish a dual card.",
		},
	}
	rustDuplicate = Message{
		Template: "serde: duplicate field `%s`%s",
		Clients:  rust,
		Cause: Cause{
			Why: "An object has the same key twice.",
			Fix: "Keep one of the two.",
		},
	}
	rustInvalidType = Message{
		Template: "serde: invalid type: %s, expected %s%s",
		Clients:  rust,
		Cause:    causeWrongType,
	}
	rustNoWrapper = Message{
		Template: "serde: unknown security scheme variant%s",
		Clients:  rust,
		Cause:    causeNoWrapper,
	}
	rustNoFlow = Message{
		Template: "serde: unknown OAuth flow variant%s",
		Clients:  rust,
		Cause:    causeNoFlow,
	}
	rustWrappedScopes = Message{
		Template: "serde: invalid wrapped security scopes for %s%s",
		Clients:  rust,
		Cause: Cause{
			Why: "A requirement writes empty scopes as {}, which is valid, and which this client refuses.",
			Fix: `Write empty scopes as {"list": []}.`,
		},
	}
	rustByteOrderMark = Message{
		Template: "serde: expected value at line 1 column 1",
		Clients:  rust,
		Cause:    causeByteOrderMark,
	}
	rustRequirementShape = Message{
		Template: "serde: security requirement %s%s",
		Clients:  rust,
		Cause:    causeRequirementShape,
	}
	rustRequirementInvalid = Message{
		Template: "serde: invalid security %s%s",
		Clients:  rust,
		Cause:    causeRequirementShape,
	}
	rustScopesNoList = Message{
		Template: "serde: security scopes for %s must be a list%s",
		Clients:  rust,
		Cause: Cause{
			Why: "The scopes of a requirement are neither a list nor an object.",
			Fix: `Write them as {"list": []}.`,
		},
	}
)
