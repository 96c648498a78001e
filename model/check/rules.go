package check

import "slices"

// A Rule is one kind of fault.
type Rule struct {
	Name     string // stable: --ignore and SARIF use it
	Group    string
	Severity Severity // the usual one; Doc says when it differs
	Doc      string
	Step     string // the conversion step that usually repairs it; each finding says whether it does there

	find func(*inspection)
}

// Rules lists every rule, in the order in which they run.
func Rules() []*Rule { return slices.Clone(rules) }

// Lookup returns the rule of this name, or nil.
func Lookup(name string) *Rule {
	if i := slices.IndexFunc(rules, func(r *Rule) bool { return r.Name == name }); i >= 0 {
		return rules[i]
	}
	return nil
}

// The groups whose rules judge a deployment, not a card.
const (
	GroupFetching = "Fetching"
	GroupProbing  = "Probing"
)

// The rules that other code asks about.
const (
	ruleNotACard         = "not-a-card"
	ruleUnserved         = "generation-unserved"
	ruleDualMismatch     = "dual-mismatch"
	ruleUndeclaredScheme = "undeclared-scheme"
	ruleDuplicateKey     = "duplicate-key"
	ruleSnakeCase        = "snake-case"
)

func group(name string, members ...*Rule) []*Rule {
	for _, r := range members {
		r.Group = name
	}
	return members
}

func rule(name string, severity Severity, step string, find func(*inspection), doc string) *Rule {
	return &Rule{Name: name, Severity: severity, Doc: doc, Step: step, find: find}
}

// A specific rule comes before a general one, since the first to explain a value keeps it.
var rules = slices.Concat(
	group("Not a card",
		rule(ruleNotACard, Error, "", notACard, "Invalid JSON, an HTML page, an empty file, a list of cards or some other manifest. Publish one card as a JSON object."),
		rule("damaged-bytes", Error, "", damagedBytes, "Protobuf that every definition rejects. A note when the best one only skips some fields. Get the card again."),
	),
	group("Addresses",
		rule("no-endpoint", Error, "", noEndpoint, "Neither url nor an entry in supportedInterfaces. Add the agent's address."),
		rule("wildcard-address", Error, "", addressRule(wildcardAddress), "The address is 0.0.0.0 or [::]: where the server listens, not where it is. Write the address that clients reach."),
		rule("invalid-address", Error, "", addressRule(invalidAddress), "A relative URL, an unfilled placeholder, or a scheme that the binding cannot use. Write the whole URL."),
		rule("operation-address", Error, "", addressRule(operationAddress), "The address ends in an operation's name, or is the card's own. Write the base address."),
		rule("private-address", Note, "", addressRule(privateAddress), "A loopback or private host. An error when the card was fetched from a public one. Publish the public address."),
		rule("plain-http", Warning, "", addressRule(plainHTTP), "http:// on a public host. An error when the card came from that host over https. Use https."),
		rule("other-origin", Warning, "", addressRule(otherOrigin), "A fetched card sends clients to another origin, which Google's ADK refuses. Serve the card and the agent from one origin."),
		rule("grpc-url", Note, "", addressRule(grpcURL), "A gRPC address is a URL. That is allowed, but SDK clients dial host:port. Write that."),
	),
	group("Generations",
		rule(ruleUnserved, Note, "declare-versions", func(*inspection) {}, "The card has nothing for one generation. That can be correct, so it is an error only under --for."),
		rule("mislabelled-version", Error, "gather-interfaces", mislabelled, "A card in the 0.3 layout says 1.0. The label does not change the layout."),
		rule(ruleDualMismatch, Error, "gather-interfaces", dualMismatch, "A dual card's url matches no 0.3 interface."),
		rule("no-1.0-interface", Error, "declare-versions", no10Interface, "A card in the 1.0 layout declares only other versions, so neither generation can use it."),
		rule("no-preferred-transport", Warning, "write-root-endpoint", noPreferredTransport, "url without preferredTransport. The Go 0.3 client cannot use it."),
		rule("no-protocol-version", Warning, "write-root-endpoint", noProtocolVersion, "url without protocolVersion."),
		rule("interface-version", Error, "move-protocol-version", interfaceVersion, "An entry of supportedInterfaces has no protocolVersion."),
		rule("interface-keys", Error, "name-bindings", interfaceKeys, "An interface has transport for protocolBinding, or the reverse."),
		rule("unknown-version", Warning, "", unknownVersion, "A protocol version that does not exist, or is not written as major.minor. Write 0.3 or 1.0."),
		rule("old-protocol", Note, "declare-versions", oldProtocol, "The card declares 0.1 or 0.2."),
		rule("version-patch", Warning, "move-protocol-version", versionPatch, `"0.3.0" on an interface, which Go and JS servers do not take for 0.3. For "1.0.0" it is a note.`),
		rule("interface-order", Warning, "declare-versions", interfaceOrder, "An older interface is listed before the 1.0 ones."),
		rule("repeated-interface", Warning, "drop-repeated-interfaces", repeatedInterface, "An exact repeat in supportedInterfaces."),
	),
	group("Bindings",
		rule("binding-spelling", Error, "name-bindings", bindingSpelling, "A near miss of JSONRPC, GRPC or HTTP+JSON."),
		rule("custom-binding", Note, "", customBinding, "A binding that no official client has. Offer a standard one too."),
		rule("no-jsonrpc", Note, "", noJSONRPC, "No JSONRPC interface, which is all that the Python client tries by default. Offer one, or tell its users what to enable."),
	),
	group("Authentication",
		rule("requirements-unread", Error, "rewrite-requirements", requirementsUnread, "Requirements stand only under the other generation's key, so the agent or skill looks open."),
		rule("requirement-shape", Error, "rewrite-requirements", requirementShape, "A requirement lacks the schemes wrapper, has a bare list of scopes, or is otherwise not in its generation's shape."),
		rule("requirements-disagree", Warning, "rewrite-requirements", requirementsDisagree, "security and securityRequirements say different things."),
		rule("serializer-spelling", Error, "undo-serializer", schemeRule(serializerSpelling), "An SDK's internal spelling in a scheme: JS's $case, Go's short wrappers, Python's in_."),
		rule("scheme-kind", Error, "rewrite-schemes", schemeRule(schemeKind), "A scheme has no kind, an unknown one, or several."),
		rule("scheme-dialect", Error, "rewrite-schemes", schemeRule(schemeDialect), "A scheme is written only in the other generation's dialect."),
		rule("scheme-halves", Warning, "rewrite-schemes", schemeRule(schemeHalves), "In a dual card, a scheme's type keys and its wrapper disagree."),
		rule("scheme-unusable", Error, "", schemeRule(schemeMembers), "An API key in no known location, or OAuth without a flow. Complete the scheme."),
		rule("several-flows", Warning, "split-flows", schemeRule(severalFlows), "One scheme has several OAuth flows, and protobuf holds one."),
		rule("deprecated-flow", Warning, "", schemeRule(deprecatedFlow), "The implicit or password flow. Use authorizationCode with PKCE, deviceCode or clientCredentials."),
		rule(ruleUndeclaredScheme, Error, "", undeclaredScheme, "A requirement names a scheme that is not declared. Declare it, or correct the name."),
		rule("unoffered-scope", Warning, "", unofferedScope, "A requirement names a scope that no flow offers. Offer it, or correct the name."),
		rule("no-requirement", Warning, "", noRequirement, "There are schemes but no requirement, so clients send nothing. Require one, unless the agent is open."),
		rule("legacy-authentication", Warning, "translate-authentication", legacyAuthentication, "Authentication is stated only in the authentication key of 0.1."),
		rule("unused-scheme", Note, "", unusedScheme, "No requirement names a scheme. Require it, or remove it."),
		rule("all-of", Note, "", allOf, "One requirement names several schemes, which means all of them. If any one is enough, split the requirement."),
	),
	group("Signatures",
		rule("signature-refused", Error, "", refusedSignature, "A signature is malformed, unsigned (alg none), symmetric, or has a crit header. Sign the card again."),
		rule("signature-forms", Warning, "", signatureForms, "The SDKs make more different payloads of the card than any one key has signed. cardscope sign adds a signature for each."),
	),
	group("Structure",
		rule(ruleSnakeCase, Error, "camel-case", snakeCase, "Keys in snake_case, which the Go and JS clients ignore."),
		rule(ruleDuplicateKey, Error, "drop-duplicate-keys", duplicateKey, "A key appears twice in one object."),
		rule("wrong-type", Error, "mend-types", wrongType, "A value has the wrong JSON type."),
		rule("required-field", Error, "", requiredField, "A required field is missing, null or blank, on the card or in a skill, scheme or flow. Only a person can supply it."),
		rule("duplicate-skill", Error, "", duplicateSkill, "Two skills share an id. Give each its own."),
		rule("empty-list", Warning, "", emptyList, "There are no skills, or in 1.0 another required list is empty. Add an entry."),
		rule("media-type", Warning, "", mediaType, "An input or output mode is not a media type. Write it as text/plain is written."),
	),
	group("Leftovers",
		rule("extended-flag", Warning, "move-extended-flag", extendedFlag, "The extended card is announced only where one generation does not look."),
		rule("lost-field", Warning, "move-protocol-version", lostField, "A draft name or another layout's field has no counterpart, so its meaning is lost."),
		rule("near-miss", Warning, "", nearMiss, "An unknown key is nearly a real one. Rename it."),
		rule("leftover", Note, "", leftover, "Harmless fields of another layout. One note covers each kind of object. Remove what is no longer needed."),
		rule("vendor-keys", Note, "", vendorKeys, "Keys that no version defines. One note covers each kind of object. Data for clients belongs in an extension's params."),
	),
	group("Exposure",
		rule("exposed-credentials", Warning, "", exposedCredentials, "Credentials in a URL or in authentication.credentials. Take them out, and treat them as leaked."),
		rule("hidden-characters", Warning, "", hiddenCharacters, "Control or bidirectional characters in a key or a string. Remove them."),
	),
	group(GroupFetching,
		rule("card-at-origin", Warning, "", trailRule(cardAtOrigin), "A path was given, and only the origin has a card. Serve the agent's own card under its path."),
		rule("old-name-only", Warning, "", trailRule(oldNameOnly), "Only /.well-known/agent.json answers. Current clients get no card, so serve agent-card.json too."),
		rule("certificate", Warning, "", trailRule(certificate), "A certificate does not verify, or expires within 14 days. Renew it, or give clients your CA."),
	),
	group(GroupProbing,
		rule("clients-miss-card", Warning, "", surveyRule(clientsMissCard), "From the URL as typed, some official clients look for the card where it is not. A note when that URL ends in .json. Serve it there too."),
		rule("names-differ", Warning, "", surveyRule(namesDiffer), "The two well-known names hold different cards. Serve both from one source."),
		rule("missing-vary", Warning, "", surveyRule(missingVary), "The card varies by A2A-Version without a Vary header. Caches then mix the generations up, so send Vary: A2A-Version."),
		rule("unstable-card", Warning, "", surveyRule(unstableCard), "Two identical requests give different cards. Look for replicas on different releases."),
		rule("protected-card", Warning, "", surveyRule(protectedCard), "The card itself needs credentials. Serve a public one, and keep the rest for the extended card."),
		rule("content-type", Warning, "", surveyRule(contentType), "The card is not served as JSON. Send application/json."),
		rule("no-caching", Note, "", surveyRule(noCaching), "The card has no ETag or no Cache-Control. Send both."),
		rule("no-cors", Note, "", surveyRule(noCORS), "Browsers on other origins cannot read the card. Send Access-Control-Allow-Origin."),
		rule("false-version", Error, "", probeRule(falseVersion), "An interface does not speak a version that it declares. That generation's first call fails. Upgrade the server, or make the card true with convert --speaks."),
		rule("undeclared-version", Note, "", probeRule(undeclaredVersion), "An interface speaks more than it declares. Say so with convert --speaks, and more clients can use it."),
		rule("endpoint-unreachable", Warning, "", probeRule(unanswered), "An interface does not answer. An error when none does. Check the address, and that the server runs behind any proxy."),
		rule("endpoint-redirects", Warning, "", probeRule(redirectingEndpoint), "An interface redirects, and the Python client does not follow. Declare the final address."),
		rule("undeclared-authentication", Error, "", probeRule(undeclaredAuthentication), "An interface answers 401 although the card requires nothing. For 403 it is a warning. Clients send nothing, so declare a scheme and require it."),
	),
)
