package check

import "slices"

// A specific rule comes before a general one, because the first fault to explain a value is the one that is kept.
var rules = slices.Concat(
	group("Not a card",
		&Rule{
			Name: ruleNotACard, Severity: Error, find: notACard,
			traits: traits{namesNobody: true},
			Doc: "Invalid JSON, an HTML page, an empty file, a list of cards or some other manifest. Publish one " +
				"card as a JSON object.",
		},
		&Rule{
			Name: "damaged-bytes", Severity: Error, find: damagedBytes,
			traits: traits{namesNobody: true},
			Doc: "Protobuf that every definition rejects. A note when the best one only skips some fields. Get the " +
				"card again.",
		},
	),
	group("Addresses",
		&Rule{
			Name: "no-endpoint", Severity: Error, find: noEndpoint,
			traits: traits{independent: true},
			Doc:    "Neither url nor an entry in supportedInterfaces. Add the agent's address.",
		},
		&Rule{
			Name: "wildcard-address", Severity: Error, find: eachAddress(wildcardAddress),
			Doc: "The address is 0.0.0.0 or [::]: where the server listens, not where it is. Write the address " +
				"that clients reach.",
		},
		&Rule{
			Name: "invalid-address", Severity: Error, find: eachAddress(invalidAddress),
			Doc: "A relative URL, an unfilled placeholder, or a scheme that the binding cannot use. Write the " +
				"whole URL.",
		},
		&Rule{
			Name: "operation-address", Severity: Error, find: eachAddress(operationAddress),
			Doc: "The address ends in an operation's name, or is the card's own. Write the base address.",
		},
		&Rule{
			Name: "address-query", Severity: Error, find: eachAddress(addressQuery),
			Doc: "An HTTP+JSON address has a query, so no operation's path can be added to it. Move the parameter.",
		},
		&Rule{
			Name: "private-address", Severity: Note, find: eachAddress(privateAddress),
			Doc: "A loopback or private host. An error when the card was fetched from a public one. Publish the " +
				"public address.",
		},
		&Rule{
			Name: "plain-http", Severity: Warning, find: eachAddress(plainHTTP),
			traits: traits{harmless: true},
			Doc:    "http:// on a public host. An error when the card came from that host over https. Use https.",
		},
		&Rule{
			Name: "other-origin", Severity: Warning, find: eachAddress(otherOrigin),
			traits: traits{harmless: true},
			Doc: "A fetched card sends clients to another origin, which some frameworks refuse. Serve the card and " +
				"the agent from one origin.",
		},
		&Rule{
			Name: "grpc-url", Severity: Note, find: eachAddress(grpcURL),
			traits: traits{harmless: true},
			Doc:    "A gRPC address is a URL. That is allowed, but gRPC libraries dial host:port. Write that.",
		},
	),
	group("Generations",
		&Rule{
			Name: ruleUnserved, Severity: Note, Step: "declare-versions", find: generationUnserved,
			traits: traits{namesNobody: true},
			Doc: "The card has nothing for one generation. That can be correct, so it is an error only under " +
				"--for.",
		},
		&Rule{
			Name: ruleClientUnserved, Severity: Error, find: foundLater,
			Doc: "A client that --for names does not get through with its authentication. The fix points to the " +
				"cause.",
		},
		&Rule{
			Name: ruleClientLimit, Severity: Note, find: foundLater,
			Doc: "The card breaks no rule here, and still a current client stops or loses something. A warning " +
				"when several SDKs do.",
		},
		&Rule{
			Name: "mislabelled-version", Severity: Error, Step: "gather-interfaces", find: mislabelled,
			Doc: "A card in the 0.3 layout says 1.0. The label does not change the layout.",
		},
		&Rule{
			Name: "dual-mismatch", Severity: Error, Step: "gather-interfaces", find: dualMismatch,
			traits: traits{independent: true},
			Doc:    "A dual card's url matches no 0.3 interface.",
		},
		&Rule{
			Name: "no-1.0-interface", Severity: Error, Step: "declare-versions", find: no10Interface,
			Doc: "A card in the 1.0 layout declares only other versions, so neither generation can use it.",
		},
		&Rule{
			Name: "no-preferred-transport", Severity: Warning, Step: "write-root-endpoint", find: noPreferredTransport,
			traits: traits{independent: true},
			Doc:    "url without preferredTransport, for which not every client has a default.",
		},
		&Rule{
			Name: "no-protocol-version", Severity: Warning, Step: "write-root-endpoint", find: noProtocolVersion,
			traits: traits{independent: true},
			Doc:    "url without protocolVersion.",
		},
		&Rule{
			Name: "interface-version", Severity: Error, Step: "move-protocol-version", find: interfaceVersion,
			traits: traits{independent: true},
			Doc:    "An entry of supportedInterfaces has no protocolVersion.",
		},
		&Rule{
			Name: "interface-keys", Severity: Error, Step: "name-bindings", find: interfaceKeys,
			traits: traits{independent: true},
			Doc:    "An interface has transport for protocolBinding, or the reverse.",
		},
		&Rule{
			Name: "unknown-version", Severity: Warning, find: unknownVersion,
			Doc: "A protocol version that does not exist, or is not written as major.minor. Write 0.3 or 1.0.",
		},
		&Rule{
			Name: "old-protocol", Severity: Note, Step: "declare-versions", find: oldProtocol,
			Doc: "The card declares 0.1 or 0.2.",
		},
		&Rule{
			Name: "version-patch", Severity: Warning, Step: "move-protocol-version", find: versionPatch,
			Doc: "\"0.3.0\" on an interface, which servers that compare versions as text do not take for 0.3. For " +
				"\"1.0.0\" it is a note.",
		},
		&Rule{
			Name: "interface-order", Severity: Warning, Step: "declare-versions", find: interfaceOrder,
			traits: traits{independent: true},
			Doc:    "An older interface is listed before the 1.0 ones.",
		},
		&Rule{
			Name: "repeated-interface", Severity: Warning, Step: "drop-repeated-interfaces", find: repeatedInterface,
			traits: traits{independent: true, harmless: true},
			Doc:    "An exact repeat in supportedInterfaces.",
		},
		&Rule{
			Name: "clients-diverge", Severity: Note, find: clientsDiverge,
			traits: traits{harmless: true},
			Doc: "There are several addresses for one binding and version, and clients choose differently among " +
				"them.",
		},
	),
	group("Bindings",
		&Rule{
			Name: "binding-spelling", Severity: Error, Step: "name-bindings", find: bindingSpelling,
			traits: traits{independent: true},
			Doc:    "A near miss of JSONRPC, GRPC or HTTP+JSON.",
		},
		&Rule{
			Name: "custom-binding", Severity: Note, find: customBinding,
			Doc: "A binding that no official client has. Offer a standard one too.",
		},
		&Rule{
			Name: "no-jsonrpc", Severity: Note, find: noJSONRPC,
			traits: traits{independent: true},
			Doc:    "No JSONRPC interface, which is the only binding that every client has by default. Offer one.",
		},
		&Rule{
			Name: "conflicting-transports", Severity: Warning, find: conflictingTransports,
			traits: traits{harmless: true},
			Doc: "In the 0.3 layout, one address is declared for gRPC and for another transport. A note for the " +
				"two over HTTP.",
		},
	),
	group("Authentication",
		&Rule{
			Name: "requirements-unread", Severity: Error, Step: "rewrite-requirements", find: requirementsUnread,
			traits: traits{independent: true},
			Doc:    "Requirements stand only under the other generation's key, so the agent or skill looks open.",
		},
		&Rule{
			Name: "requirement-shape", Severity: Error, Step: "rewrite-requirements", find: requirementShape,
			traits: traits{independent: true},
			Doc: "A requirement lacks the schemes wrapper, has a bare list of scopes, or is otherwise not in its " +
				"generation's shape.",
		},
		&Rule{
			Name: "requirements-disagree", Severity: Warning, Step: "rewrite-requirements", find: requirementsDisagree,
			Doc: "security and securityRequirements say different things.",
		},
		&Rule{
			Name: "scopes-without-list", Severity: Note, find: scopesWithoutList,
			Doc: "A requirement has {} for no scopes. That is correct, but more clients read an empty list.",
		},
		&Rule{
			Name: "serializer-spelling", Severity: Error, Step: "undo-serializer", find: eachScheme(serializerSpelling),
			Doc: "An SDK's internal spelling in a scheme: JS's $case, Go's short wrappers, Python's in_.",
		},
		&Rule{
			Name: "scheme-kind", Severity: Error, Step: "rewrite-schemes", find: eachScheme(schemeKind),
			Doc: "A scheme has no kind, an unknown one, or several.",
		},
		&Rule{
			Name: "scheme-dialect", Severity: Error, Step: "rewrite-schemes", find: eachScheme(schemeDialect),
			Doc: "A scheme is written only in the other generation's dialect.",
		},
		&Rule{
			Name: "scheme-halves", Severity: Warning, Step: "rewrite-schemes", find: eachScheme(schemeHalves),
			Doc: "A scheme's type keys and its wrapper disagree.",
		},
		&Rule{
			Name: "scheme-unusable", Severity: Error, find: eachScheme(schemeMembers),
			Doc: "An API key in no known location, or OAuth without a flow. Complete the scheme.",
		},
		&Rule{
			Name: "flow-not-in-0.3", Severity: Warning, find: eachScheme(flowNotIn03),
			Doc: "A card that is for 0.3 too has an OAuth scheme with only the device code flow. Offer another " +
				"flow as well.",
		},
		&Rule{
			Name: "login-address", Severity: Error, find: eachScheme(loginAddress),
			traits: traits{harmless: true},
			Doc: "A scheme's token, authorization or discovery URL is relative, a placeholder or a wildcard. Write " +
				"the whole URL.",
		},
		&Rule{
			Name: "login-plain-http", Severity: Warning, find: eachScheme(loginPlainHTTP),
			traits: traits{harmless: true},
			Doc:    "A scheme's token, authorization or discovery URL is http:// on a public host. Use https.",
		},
		&Rule{
			Name: "several-flows", Severity: Warning, Step: "split-flows", find: eachScheme(severalFlows),
			Doc: "One scheme has several OAuth flows, and protobuf holds one.",
		},
		&Rule{
			Name: "deprecated-flow", Severity: Warning, find: eachScheme(deprecatedFlow),
			traits: traits{harmless: true},
			Doc:    "The implicit or password flow. Use authorizationCode with PKCE, deviceCode or clientCredentials.",
		},
		&Rule{
			Name: "undeclared-scheme", Severity: Error, find: undeclaredScheme,
			traits: traits{independent: true},
			Doc:    "A requirement names a scheme that is not declared. Declare it, or correct the name.",
		},
		&Rule{
			Name: "unoffered-scope", Severity: Warning, find: unofferedScope,
			traits: traits{independent: true, harmless: true},
			Doc:    "A requirement names a scope that no flow offers. Offer it, or correct the name.",
		},
		&Rule{
			Name: "no-requirement", Severity: Warning, find: noRequirement,
			traits: traits{independent: true, harmless: true},
			Doc: "There are schemes but no requirement, so clients send nothing. Require one, unless the agent is " +
				"open.",
		},
		&Rule{
			Name: "legacy-authentication", Severity: Warning, Step: "translate-authentication", find: legacyAuthentication,
			Doc: "Authentication is stated only in the authentication key of 0.1.",
		},
		&Rule{
			Name: "unused-scheme", Severity: Note, find: unusedScheme,
			traits: traits{independent: true, harmless: true},
			Doc:    "No requirement names a scheme. Require it, or remove it.",
		},
		&Rule{
			Name: "all-of", Severity: Note, find: allOf,
			traits: traits{independent: true, harmless: true},
			Doc: "One requirement names several schemes, which means all of them. If any one is enough, split the " +
				"requirement.",
		},
		&Rule{
			Name: "extended-without-scheme", Severity: Warning, find: extendedWithoutScheme,
			traits: traits{independent: true, harmless: true},
			Doc:    "An extended card is announced, and no scheme is declared to ask for it with.",
		},
	),
	group("Signatures",
		&Rule{
			Name: "signature-refused", Severity: Error, find: refusedSignature,
			Doc: "A signature is malformed, unsigned (alg none), symmetric, or has a crit header. Sign the card " +
				"again.",
		},
		&Rule{
			Name: "signature-forms", Severity: Warning, find: signatureForms,
			traits: traits{independent: true, harmless: true},
			Doc: "The SDKs make more different payloads of the card than any one key has signed. cardscope sign " +
				"adds a signature for each.",
		},
	),
	group("Structure",
		&Rule{
			Name: "byte-order-mark", Severity: Warning, find: byteOrderMark,
			Doc: "The card starts with a byte order mark, or is UTF-16. Save it as UTF-8 without one.",
		},
		&Rule{
			Name: ruleSnakeCase, Severity: Error, Step: "camel-case", find: snakeCase,
			traits: traits{independent: true},
			Doc:    "Keys in snake_case, which many clients ignore.",
		},
		&Rule{
			Name: ruleDuplicateKey, Severity: Error, Step: "drop-duplicate-keys", find: duplicateKey,
			Doc: "A key appears twice in one object.",
		},
		&Rule{
			Name: "wrong-type", Severity: Error, Step: "mend-types", find: wrongType,
			Doc: "A value has the wrong JSON type.",
		},
		&Rule{
			Name: "required-field", Severity: Error, find: requiredField,
			Doc: "A required field is missing, null or blank, on the card or in a skill, scheme or flow. Only a " +
				"person can supply it.",
		},
		&Rule{
			Name: "duplicate-skill", Severity: Error, find: duplicateSkill,
			traits: traits{independent: true, harmless: true},
			Doc:    "Two skills share an id. Give each its own.",
		},
		&Rule{
			Name: "empty-list", Severity: Warning, find: emptyList,
			Doc: "There are no skills, or in 1.0 another required list is empty. Add an entry.",
		},
		&Rule{
			Name: "media-type", Severity: Warning, find: mediaType,
			traits: traits{independent: true, harmless: true},
			Doc:    "An input or output mode is not a media type. Write it as text/plain is written.",
		},
		&Rule{
			Name: "broken-link", Severity: Note, find: brokenLink,
			traits: traits{harmless: true},
			Doc:    "documentationUrl, iconUrl or the provider's url is not a whole URL.",
		},
		&Rule{
			Name: "extension-uri", Severity: Warning, find: extensionURI,
			Doc: "An extension has no uri. In 0.3 that is a required field. Add it.",
		},
		&Rule{
			Name: "required-extension", Severity: Note, find: requiredExtension,
			traits: traits{harmless: true},
			Doc:    "An extension is required, so the server refuses clients that do not activate it.",
		},
	),
	group("Leftovers",
		&Rule{
			Name: "extended-flag", Severity: Warning, Step: "move-extended-flag", find: extendedFlag,
			traits: traits{independent: true},
			Doc:    "The extended card is announced only where one generation does not look.",
		},
		&Rule{
			Name: "lost-field", Severity: Warning, Step: "move-protocol-version", find: lostField,
			Doc: "A draft name or another layout's field has no counterpart, so its meaning is lost.",
		},
		&Rule{
			Name: "near-miss", Severity: Warning, find: nearMiss,
			Doc: "An unknown key is nearly a real one. Rename it.",
		},
		&Rule{
			Name: "leftover", Severity: Note, find: leftover,
			Doc: "Harmless fields of another layout. One note covers each kind of object. Remove what is no longer " +
				"needed.",
		},
		&Rule{
			Name: "vendor-keys", Severity: Note, find: vendorKeys,
			Doc: "Keys that no version defines. One note covers each kind of object. Data for clients belongs in " +
				"an extension's params.",
		},
	),
	group("Exposure",
		&Rule{
			Name: "exposed-credentials", Severity: Warning, find: exposedCredentials,
			traits: traits{independent: true, harmless: true},
			Doc:    "Credentials in a URL or in authentication.credentials. Take them out, and treat them as leaked.",
		},
		&Rule{
			Name: "hidden-characters", Severity: Warning, find: hiddenCharacters,
			traits: traits{independent: true, harmless: true},
			Doc:    "Control or bidirectional characters in a key or a string. Remove them.",
		},
	),
	group(GroupFetching,
		&Rule{
			Name: ruleCardByVersion, Severity: Warning, find: cardByVersion,
			Doc: "Requests without A2A-Version get no card, or one with nothing for 1.0, and several 1.0 clients " +
				"send none. Serve them a dual card.",
		},
		&Rule{
			Name: ruleCardRedirects, Severity: Warning, find: foundLater,
			Doc: "The card is behind a redirect that some clients do not follow. Serve it at the well-known path " +
				"itself.",
		},
		&Rule{
			Name: "card-at-origin", Severity: Warning, find: trailRule(cardAtOrigin),
			Doc: "A path was given, and only the origin has a card. Serve the agent's own card under its path.",
		},
		&Rule{
			Name: ruleOldNameOnly, Severity: Warning, find: trailRule(oldNameOnly),
			Doc: "Only /.well-known/agent.json answers. Current clients get no card, so serve agent-card.json too.",
		},
		&Rule{
			Name: "certificate", Severity: Warning, find: trailRule(certificate),
			Doc: "A certificate does not verify, or expires within 14 days. Renew it, or give clients your CA.",
		},
	),
	group(GroupProbing,
		&Rule{
			Name: "clients-miss-card", Severity: Warning, find: surveyRule(clientsMissCard),
			Doc: "From the URL as typed, some official clients look for the card where it is not. A note when that " +
				"URL ends in .json. Serve it there too.",
		},
		&Rule{
			Name: "names-differ", Severity: Warning, find: surveyRule(namesDiffer),
			Doc: "The two well-known names hold different cards. Serve both from one source.",
		},
		&Rule{
			Name: "missing-vary", Severity: Warning, find: surveyRule(missingVary),
			Doc: "The card varies by A2A-Version without a Vary header. Caches then mix the generations up, so " +
				"send Vary: A2A-Version.",
		},
		&Rule{
			Name: "unstable-card", Severity: Warning, find: surveyRule(unstableCard),
			Doc: "Two identical requests give different cards. Look for replicas on different releases.",
		},
		&Rule{
			Name: "protected-card", Severity: Warning, find: surveyRule(protectedCard),
			Doc: "The card itself needs credentials. Serve a public one, and keep the rest for the extended card.",
		},
		&Rule{
			Name: "content-type", Severity: Warning, find: surveyRule(contentType),
			Doc: "The card is not served as JSON. Send application/json.",
		},
		&Rule{
			Name: "no-caching", Severity: Note, find: surveyRule(noCaching),
			Doc: "The card has no ETag or no Cache-Control. Send both.",
		},
		&Rule{
			Name: "no-cors", Severity: Note, find: surveyRule(noCORS),
			Doc: "Browsers on other origins cannot read the card. Send Access-Control-Allow-Origin.",
		},
		&Rule{
			Name: "false-version", Severity: Error, find: withoutVisit(falseVersion),
			traits: traits{independent: true},
			Doc: "An interface does not speak a version that it declares. That generation's first call fails. " +
				"Upgrade the server, or make the card true with convert --speaks.",
		},
		&Rule{
			Name: "undeclared-version", Severity: Note, find: probeRule(undeclaredVersion),
			traits: traits{independent: true, harmless: true},
			Doc: "An interface speaks more than it declares. Say so with convert --speaks, and more clients can " +
				"use it.",
		},
		&Rule{
			Name: "endpoint-unreachable", Severity: Warning, find: withoutVisit(unanswered),
			traits: traits{independent: true},
			Doc: "An interface does not answer. An error when none does. Check the address, and that the server " +
				"runs behind any proxy.",
		},
		&Rule{
			Name: "endpoint-redirects", Severity: Warning, find: withoutVisit(redirectingEndpoint),
			traits: traits{independent: true, harmless: true},
			Doc:    "An interface redirects, which not every client follows. Declare the final address.",
		},
		&Rule{
			Name: "undeclared-authentication", Severity: Error, find: withoutVisit(undeclaredAuthentication),
			traits: traits{independent: true},
			Doc: "An interface answers 401 although the card requires nothing. For 403 it is a warning. Clients " +
				"send nothing, so declare a scheme and require it.",
		},
		&Rule{
			Name: "card-unreadable", Severity: Warning, find: foundLater,
			Doc: "The reply holds the card in a way that clients do not unpack: in an envelope, or compressed " +
				"unasked. Send the card itself.",
		},
		&Rule{
			Name: "cached-card", Severity: Warning, find: foundLater,
			Doc: "A cache serves another card than the server does, or ignores Vary. Purge it, or put A2A-Version " +
				"in its key.",
		},
		&Rule{
			Name: "client-blocked", Severity: Warning, find: foundLater,
			Doc: "A request fails only with one client's headers, such as its User-Agent or Upgrade: h2c. Let " +
				"those through.",
		},
		&Rule{
			Name: "tenant-not-sent", Severity: Note, find: foundLater,
			Doc: "The server needs the tenant that the card names, and a client does not send it.",
		},
		&Rule{
			Name: "reply-type", Severity: Warning, find: foundLater,
			Doc: "JSON-RPC replies are not labelled application/json, which a client needs. Set Content-Type.",
		},
		&Rule{
			Name: "version-header-dropped", Severity: Warning, find: foundLater,
			Doc: "The server has 1.0 code, but A2A-Version does not reach it. Make the proxy forward the header.",
		},
		&Rule{
			Name: "version-refused", Severity: Warning, find: foundLater,
			Doc: "The server compares versions as text, and has one with a patch number. Write major.minor.",
		},
		&Rule{
			Name: "server-too-old", Severity: Warning, find: foundLater,
			Doc: "The server has the methods of A2A 0.1, so lookups work and messages do not. Upgrade it.",
		},
		&Rule{
			Name: "replicas-differ", Severity: Warning, find: foundLater,
			Doc: "Equal calls get different answers. Finish the rollout, or take the broken replica out.",
		},
		&Rule{
			Name: "wrong-path", Severity: Warning, find: foundLater,
			Doc: "Nothing answers at an interface's path. The finding names a path that does, if one was found.",
		},
		&Rule{
			Name: "not-an-agent", Severity: Warning, find: foundLater,
			Doc: "An interface answers with a web page, other JSON, or as an MCP server. Declare the agent's " +
				"address.",
		},
		&Rule{
			Name: "server-error", Severity: Warning, find: foundLater,
			Doc: "Calls end in an error of the server. Read its log.",
		},
		&Rule{
			Name: "undeclared-extension", Severity: Warning, find: foundLater,
			Doc: "The server demands an extension although every one that the card requires was activated.",
		},
		&Rule{
			Name: "credentials-refused", Severity: Error, find: foundLater,
			Doc: "The credentials that were given are expired, wrong, short of a scope, or do not reach the " +
				"server.",
		},
		&Rule{
			Name: "login-unreachable", Severity: Warning, find: foundLater,
			Doc: "The address at which clients get a token does not answer. Correct it, or start that server.",
		},
		&Rule{
			Name: "extended-card-broken", Severity: Error, find: foundLater,
			Doc: "The card claims an extended card, and one generation does not get it, or gets one with errors.",
		},
		&Rule{
			Name: "extended-security", Severity: Warning, find: foundLater,
			Doc: "The extended card asks for other authentication than the public one.",
		},
		&Rule{
			Name: "extended-is-public", Severity: Note, find: foundLater,
			Doc: "The extended card says the same as the public one. A JS server does that when it takes the " +
				"caller for anonymous.",
		},
		&Rule{
			Name: "origin-refused", Severity: Warning, find: foundLater,
			Doc: "A page of the origin given with --origin may not read the card or call the agent. Allow it in " +
				"CORS.",
		},
		&Rule{
			Name: "unconfirmed", Severity: Note, find: foundLater,
			Doc: "A lookup proves nothing without credentials or side effects. An error under --for.",
		},
	),
)
