package check

import "slices"

// rules lists every rule in the order in which they run.
var rules = slices.Concat(cardRules, deploymentRules)

// cardRules judge the card itself. A specific rule comes before a general one, because the first fault to explain
// a value is the one that is kept. Summaries show the first sentence of a Doc alone.
var cardRules = slices.Concat(
	group("Not a card",
		&Rule{
			Name:     ruleNotACard,
			Severity: Error,
			Doc: "The input is not an Agent Card. It may be invalid JSON, an HTML page, an empty file, a list of " +
				"cards or some other manifest. Publish one card as a JSON object.",
			namesNobody: true,
		},
		&Rule{
			Name:     ruleDamagedBytes,
			Severity: Error,
			Doc: "A capture is cut, or its protobuf bytes cannot be read under any definition. This is a note if " +
				"the best definition only skips some fields. Get the card again.",
			find:        damagedBytes,
			namesNobody: true,
		},
		&Rule{
			Name:     "other-version-bytes",
			Severity: Note,
			Doc: "The other generation's definition fails on the card's protobuf bytes, or misreads them. Give each " +
				"generation bytes of its own.",
			find:        bytesOfOtherVersion,
			independent: true,
			namesNobody: true,
		},
	),
	group("Addresses",
		&Rule{
			Name:     "no-endpoint",
			Severity: Error,
			Doc: "The card gives no address for the agent. It has neither url nor an entry in " +
				"supportedInterfaces. Add the agent's address.",
			find:        noEndpoint,
			independent: true,
		},
		&Rule{
			Name:     "wildcard-address",
			Severity: Error,
			Doc: "The address is 0.0.0.0 or [::], which no client can call. That is where the server listens. " +
				"Write the address at which clients reach it.",
			find: eachAddress(wildcardAddress),
		},
		&Rule{
			Name:     "invalid-address",
			Severity: Error,
			Doc: "The address is not a URL that clients can call. It is relative, holds an unfilled placeholder, " +
				"or has a scheme that the binding cannot use. Write the whole URL.",
			find: eachAddress(invalidAddress),
		},
		&Rule{
			Name:     "operation-address",
			Severity: Error,
			Doc:      "The address is that of one operation, or of the card itself. Write the agent's base address.",
			find:     eachAddress(operationAddress),
		},
		&Rule{
			Name:     "address-query",
			Severity: Error,
			Doc: "An HTTP+JSON address has a query string. Clients cannot add an operation's path to such an " +
				"address. Move the parameter into the path or a header.",
			find: eachAddress(addressQuery),
		},
		&Rule{
			Name:     "private-address",
			Severity: Note,
			Doc: "The address has a loopback or private host. This is an error if the card was fetched from a " +
				"public host. Publish the public address.",
			find: eachAddress(privateAddress),
		},
		&Rule{
			Name:     "plain-http",
			Severity: Warning,
			Doc: "The address uses http:// on a public host. This is an error if the card came from that host " +
				"over https. Use https.",
			find:     eachAddress(plainHTTP),
			harmless: true,
		},
		&Rule{
			Name:     "other-origin",
			Severity: Warning,
			Doc: "A fetched card sends clients to another origin. Some frameworks refuse that. Serve the card and " +
				"the agent from one origin.",
			find:     eachAddress(otherOrigin),
			harmless: true,
		},
		&Rule{
			Name:     "grpc-url",
			Severity: Note,
			Doc: "A gRPC address is written as a URL. That is allowed, but gRPC libraries expect host:port, so " +
				"write it in that form.",
			find:     eachAddress(grpcURL),
			harmless: true,
			idle:     true,
		},
	),
	group("Generations",
		&Rule{
			Name:     ruleUnserved,
			Severity: Note,
			Step:     "declare-versions",
			Doc: "The card has no endpoint for 0.3 clients, or none for 1.0 clients. That can be intended, so it " +
				"is an error only if --for names those clients.",
			find:        generationUnserved,
			namesNobody: true,
		},
		&Rule{
			Name:     ruleClientUnserved,
			Severity: Error,
			Doc: "A client that --for names cannot connect, or loses the authentication. The fix points to the " +
				"finding that is the cause.",
		},
		&Rule{
			Name:     ruleClientLimit,
			Severity: Note,
			Doc: "The card is valid here, but a current client cannot handle it. The client stops or loses " +
				"something. This is a warning if several SDKs do.",
		},
		&Rule{
			Name:     "mislabelled-version",
			Severity: Error,
			Step:     "gather-interfaces",
			Doc: "The card says that it is 1.0, but it has the 0.3 layout. Changing protocolVersion does not give " +
				"1.0 clients the supportedInterfaces that they need.",
			find: mislabelled,
		},
		&Rule{
			Name:     "dual-mismatch",
			Severity: Error,
			Step:     "gather-interfaces",
			Doc: "The url of a dual card matches none of its 0.3 interfaces. If one of the two was edited, put the " +
				"right address in every place. Otherwise list it in supportedInterfaces, or remove url.",
			find:        dualMismatch,
			independent: true,
		},
		&Rule{
			Name:     "no-1.0-interface",
			Severity: Error,
			Step:     "declare-versions",
			Doc: "The card has the 1.0 layout, but no interface declares 1.0. It has no url either, so neither " +
				"generation of clients can use it.",
			find: no10Interface,
		},
		&Rule{
			Name:        "no-preferred-transport",
			Severity:    Warning,
			Step:        "write-root-endpoint",
			Doc:         "The card has url but no preferredTransport. Not every client has a default for it.",
			find:        noPreferredTransport,
			independent: true,
		},
		&Rule{
			Name:        "no-protocol-version",
			Severity:    Warning,
			Step:        "write-root-endpoint",
			Doc:         "The card has url but no protocolVersion. 0.3 requires both.",
			find:        noProtocolVersion,
			independent: true,
		},
		&Rule{
			Name:     "interface-version",
			Severity: Error,
			Step:     "move-protocol-version",
			Doc: "An entry of supportedInterfaces has no protocolVersion. State what the server speaks at that " +
				"address.",
			find:        interfaceVersion,
			independent: true,
		},
		&Rule{
			Name:     "interface-keys",
			Severity: Error,
			Step:     "name-bindings",
			Doc: "An interface names its binding with the wrong key. The key is protocolBinding in " +
				"supportedInterfaces, and transport in additionalInterfaces.",
			find:        interfaceKeys,
			independent: true,
		},
		&Rule{
			Name:     "unknown-version",
			Severity: Warning,
			Doc: "A protocol version is not one that cardscope knows, or is not written as major.minor. " +
				"For an interface whose version is newer than 1.0, this is only a note.",
			find: unknownVersion,
		},
		&Rule{
			Name:     "old-protocol",
			Severity: Note,
			Step:     "declare-versions",
			Doc:      "The card declares A2A 0.1 or 0.2. No current client speaks those versions.",
			find:     oldProtocol,
		},
		&Rule{
			Name:     "version-patch",
			Severity: Warning,
			Step:     "move-protocol-version",
			Doc: "The version of an interface has a patch number. A server that compares versions as text does " +
				`not take "0.3.0" for 0.3. For "1.0.0" this is a note.`,
			find: versionPatch,
		},
		&Rule{
			Name:     "interface-order",
			Severity: Warning,
			Step:     "declare-versions",
			Doc: "An older interface is listed before the 1.0 ones. The first interface is the preferred one, so " +
				"list the 1.0 interfaces first.",
			find:        interfaceOrder,
			independent: true,
		},
		&Rule{
			Name:        "repeated-interface",
			Severity:    Warning,
			Step:        "drop-repeated-interfaces",
			Doc:         "An entry of supportedInterfaces repeats an earlier one. Remove the repeat.",
			find:        repeatedInterface,
			independent: true,
			harmless:    true,
		},
		&Rule{
			Name:     "clients-diverge",
			Severity: Note,
			Doc: "Clients choose different addresses for the same binding and version. List one address, unless " +
				"all of them serve the same agent.",
			find:     clientsDiverge,
			harmless: true,
			idle:     true,
		},
	),
	group("Bindings",
		&Rule{
			Name:        "binding-spelling",
			Severity:    Error,
			Step:        "name-bindings",
			Doc:         "A binding is a misspelling of JSONRPC, GRPC or HTTP+JSON. Write the name exactly.",
			find:        bindingSpelling,
			independent: true,
		},
		&Rule{
			Name:     "custom-binding",
			Severity: Note,
			Doc: "An interface has a binding that no official client supports. This is a warning if no interface " +
				"has a standard binding. Offer one too.",
			find: customBinding,
		},
		&Rule{
			Name:     "no-jsonrpc",
			Severity: Note,
			Doc: "The card offers no JSONRPC interface. That is the only binding which every client has by " +
				"default, so offer it too.",
			find:        noJSONRPC,
			independent: true,
		},
		&Rule{
			Name:     "conflicting-transports",
			Severity: Warning,
			Doc: "One address is declared for two transports in the 0.3 layout. This is a note if both are " +
				"JSONRPC or HTTP+JSON, which can share an address.",
			find:     conflictingTransports,
			harmless: true,
		},
	),
	group("Authentication",
		&Rule{
			Name:     "requirements-unread",
			Severity: Error,
			Step:     "rewrite-requirements",
			Doc: "Some clients do not see that authentication is required. 0.3 clients read security, 1.0 clients " +
				"read securityRequirements, and the card or skill fills in only the other key.",
			find:        requirementsUnread,
			independent: true,
		},
		&Rule{
			Name:     "requirement-shape",
			Severity: Error,
			Step:     "rewrite-requirements",
			Doc: `A security requirement is not written as its clients read it. 0.3 has {"NAME": ["SCOPE"]}, and ` +
				`1.0 has {"schemes": {"NAME": {"list": ["SCOPE"]}}}.`,
			find:        requirementShape,
			independent: true,
		},
		&Rule{
			Name:     "requirements-disagree",
			Severity: Warning,
			Step:     "rewrite-requirements",
			Doc: "The lists security and securityRequirements say different things. So 0.3 and 1.0 clients " +
				"authenticate differently.",
			find: requirementsDisagree,
		},
		&Rule{
			Name:     "scopes-without-list",
			Severity: Note,
			Doc: "A requirement without scopes is written as {}. That is correct, but an older client needs " +
				`{"list": []}. A later release has mended that, so no verdict counts it.`,
			find: scopesWithoutList,
		},
		&Rule{
			Name:     "serializer-spelling",
			Severity: Error,
			Step:     "undo-serializer",
			Doc: "A security scheme has a key that is internal to one SDK. Examples are $case from JS, the short " +
				"wrapper names from Go, and in_ from Python.",
			find: eachScheme(serializerSpelling),
		},
		&Rule{
			Name:     "scheme-kind",
			Severity: Error,
			Step:     "rewrite-schemes",
			Doc: "A security scheme does not have exactly one known kind. The kinds are apiKey, http, oauth2, " +
				"openIdConnect and mutualTLS.",
			find: eachScheme(schemeKind),
		},
		&Rule{
			Name:     "scheme-dialect",
			Severity: Error,
			Step:     "rewrite-schemes",
			Doc: `A security scheme is written only as the other generation reads it. 0.3 clients need a "type" ` +
				"key. 1.0 clients need a wrapper object, such as httpAuthSecurityScheme.",
			find: eachScheme(schemeDialect),
		},
		&Rule{
			Name:     "scheme-halves",
			Severity: Warning,
			Step:     "rewrite-schemes",
			Doc: `The 0.3 form and the 1.0 form of a security scheme disagree. The 0.3 form is "type" and the ` +
				"keys beside it, and the 1.0 form is the wrapper object.",
			find: eachScheme(schemeHalves),
		},
		&Rule{
			Name:     "scheme-unusable",
			Severity: Error,
			Doc: "A security scheme lacks what clients need to use it. An API key has no known location, or OAuth " +
				"has no flow. Complete the scheme.",
			find: eachScheme(schemeMembers),
		},
		&Rule{
			Name:     "flow-not-in-0.3",
			Severity: Warning,
			Doc: "An OAuth scheme has only the device code flow, which 0.3 clients lack. Offer another flow as " +
				"well.",
			find: eachScheme(flowNotIn03),
		},
		&Rule{
			Name:     "login-address",
			Severity: Error,
			Doc: "Clients cannot call a scheme's token, authorization or discovery URL. It is relative, a " +
				"placeholder or a wildcard. Write the whole URL.",
			find:     eachScheme(loginAddress),
			harmless: true,
		},
		&Rule{
			Name:     "login-plain-http",
			Severity: Warning,
			Doc:      "A scheme's token, authorization or discovery URL uses http:// on a public host. Use https.",
			find:     eachScheme(loginPlainHTTP),
			harmless: true,
		},
		&Rule{
			Name:     "several-flows",
			Severity: Warning,
			Step:     "split-flows",
			Doc: "One security scheme has several OAuth flows. 1.0 and protobuf allow only one, so give each flow " +
				"a scheme of its own.",
			find: eachScheme(severalFlows),
		},
		&Rule{
			Name:     "deprecated-flow",
			Severity: Warning,
			Doc: "A scheme uses the deprecated implicit or password flow. Use authorizationCode with PKCE, " +
				"deviceCode or clientCredentials.",
			find:     eachScheme(deprecatedFlow),
			harmless: true,
		},
		&Rule{
			Name:     "undeclared-scheme",
			Severity: Error,
			Doc: "A requirement names a scheme that is not in securitySchemes. Declare the scheme, or correct the " +
				"name.",
			find:        undeclaredScheme,
			independent: true,
		},
		&Rule{
			Name:     "unoffered-scope",
			Severity: Warning,
			Doc: "A requirement names a scope that no OAuth flow offers. Add the scope to a flow, or correct the " +
				"name.",
			find:        unofferedScope,
			independent: true,
			harmless:    true,
		},
		&Rule{
			Name:     "no-requirement",
			Severity: Warning,
			Doc: "The card declares security schemes but requires none. So clients send no credentials. Require a " +
				"scheme, unless the agent is open to anyone.",
			find:        noRequirement,
			independent: true,
			harmless:    true,
		},
		&Rule{
			Name:     "legacy-authentication",
			Severity: Warning,
			Step:     "translate-authentication",
			Doc: "Authentication is stated only under the old key of A2A 0.1. No current client reads " +
				`"authentication". Declare a scheme in securitySchemes, and require it.`,
			find: legacyAuthentication,
		},
		&Rule{
			Name:        "unused-scheme",
			Severity:    Note,
			Doc:         "A security scheme is not named by any requirement. Require the scheme, or remove it.",
			find:        unusedScheme,
			independent: true,
			harmless:    true,
			idle:        true,
		},
		&Rule{
			Name:     "all-of",
			Severity: Note,
			Doc: "One requirement names several schemes, so clients need all of them. If any one is enough, split " +
				"the requirement.",
			find:        allOf,
			independent: true,
			harmless:    true,
			idle:        true,
		},
		&Rule{
			Name:     "extended-without-scheme",
			Severity: Warning,
			Doc: "The card announces an extended card but declares no security scheme. Clients need a scheme to " +
				"ask for that card.",
			find:        extendedWithoutScheme,
			independent: true,
			harmless:    true,
		},
	),
	group("Signatures",
		&Rule{
			Name:     "signature-refused",
			Severity: Error,
			Doc: "A signature is one that no client should trust. It is malformed, unsigned (alg none), " +
				"symmetric, or has a crit header. Sign the card again.",
			find: refusedSignature,
		},
		&Rule{
			Name:     "signature-forms",
			Severity: Warning,
			Doc: "The card's signatures can verify in only some SDKs. The SDKs turn the card into different bytes " +
				"before they verify it, and no key has signed all of those. cardscope sign adds a signature for " +
				"each. This is a note if only an older release has bytes of its own.",
			find:        signatureForms,
			independent: true,
			harmless:    true,
		},
	),
	group("Structure",
		&Rule{
			Name:     "byte-order-mark",
			Severity: Warning,
			Doc: "The card starts with a byte order mark, or is UTF-16. Save it as UTF-8 without a byte order " +
				"mark.",
			find: byteOrderMark,
		},
		&Rule{
			Name:        ruleSnakeCase,
			Severity:    Error,
			Step:        "camel-case",
			Doc:         "Keys are in snake_case, which many clients ignore. Write them in camelCase.",
			find:        snakeCase,
			independent: true,
		},
		&Rule{
			Name:     ruleDuplicateKey,
			Severity: Error,
			Step:     "drop-duplicate-keys",
			Doc:      "A key appears twice in one object. Most parsers keep only the last value.",
			find:     duplicateKey,
		},
		&Rule{
			Name:     "wrong-type",
			Severity: Error,
			Step:     "mend-types",
			Doc:      "A value has the wrong JSON type.",
			find:     wrongType,
		},
		&Rule{
			Name:     "required-field",
			Severity: Error,
			Doc: "A required field is missing, null or blank. It may belong to the card, or to a skill, scheme or " +
				"flow. Most values can come only from the card's author.",
			find: requiredField,
		},
		&Rule{
			Name:        "duplicate-skill",
			Severity:    Error,
			Doc:         "Two skills have the same id. Give each skill its own id.",
			find:        duplicateSkill,
			independent: true,
			harmless:    true,
		},
		&Rule{
			Name:     "empty-list",
			Severity: Warning,
			Doc: "A required list is empty. That is the list of skills, or in 1.0 any required list. Add an " +
				"entry.",
			find: emptyList,
		},
		&Rule{
			Name:        "media-type",
			Severity:    Warning,
			Doc:         "An input or output mode is not a media type. Write type/subtype, as in text/plain.",
			find:        mediaType,
			independent: true,
			harmless:    true,
		},
		&Rule{
			Name:     "broken-link",
			Severity: Note,
			Doc:      "A link is not a whole URL. The links are documentationUrl, iconUrl and the provider's url.",
			find:     brokenLink,
			harmless: true,
		},
		&Rule{
			Name:     "extension-uri",
			Severity: Warning,
			Doc: "An extension has no uri, or one that is not a URI. Clients identify and activate an extension by " +
				"that text. In 0.3 it is a required field.",
			find: extensionURI,
		},
		&Rule{
			Name:        "repeated-extension",
			Severity:    Warning,
			Doc:         "An extension is listed twice. Clients may go by either entry, so keep one.",
			find:        repeatedExtension,
			independent: true,
			harmless:    true,
		},
		&Rule{
			Name:     "required-extension",
			Severity: Note,
			Doc:      "An extension is required, so the server refuses clients that do not activate it.",
			find:     requiredExtension,
			harmless: true,
		},
	),
	group("Leftovers",
		&Rule{
			Name:     "extended-flag",
			Severity: Warning,
			Step:     "move-extended-flag",
			Doc: "The extended card is announced where some clients do not look. 0.3 clients read " +
				"supportsAuthenticatedExtendedCard, and 1.0 clients read capabilities.extendedAgentCard.",
			find:        extendedFlag,
			independent: true,
		},
		&Rule{
			Name:     "lost-field",
			Severity: Warning,
			Step:     "move-protocol-version",
			Doc: "A field says something that the card's clients never read. It comes from a draft or from " +
				"another layout, and nothing else in the card says the same.",
			find: lostField,
		},
		&Rule{
			Name:     "near-miss",
			Severity: Warning,
			Doc:      "An unknown key looks like a misspelling of a real one. Rename it.",
			find:     nearMiss,
		},
		&Rule{
			Name:     "leftover",
			Severity: Note,
			Doc: "The card has harmless fields from another version of A2A. One note covers each kind of object. " +
				"Remove the fields that are no longer needed.",
			find: leftover,
			idle: true,
		},
		&Rule{
			Name:     "vendor-keys",
			Severity: Note,
			Doc: "The card has keys that no version of A2A defines. One note covers each kind of object. Data for " +
				"clients belongs in an extension's params. If an interface declares a version newer than 1.0, the " +
				"keys may be that version's.",
			find: vendorKeys,
			idle: true,
		},
	),
	group("Exposure",
		&Rule{
			Name:     "exposed-credentials",
			Severity: Warning,
			Doc: "The card shows credentials to anyone who reads it. They are in a URL or in " +
				"authentication.credentials. Take them out, and treat them as leaked.",
			find:        exposedCredentials,
			independent: true,
			harmless:    true,
		},
		&Rule{
			Name:     "hidden-characters",
			Severity: Warning,
			Doc: "A key or a string holds control or bidirectional characters. They can change what a terminal or " +
				"a page shows, so remove them.",
			find:        hiddenCharacters,
			independent: true,
			harmless:    true,
		},
	),
)
