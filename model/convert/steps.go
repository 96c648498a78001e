package convert

import "slices"

// A Step is one explained kind of edit.
type Step struct {
	Name   string // stable, for explain and for findings
	Title  string
	Why    string
	Fields string // the field numbers that it touches; "" if it changes only spelling

	apply func(*conversion)
}

// Steps lists every step, in the order in which they run.
func Steps() []*Step { return slices.Clone(steps) }

// steps is the whole conversion. The order matters, since each step relies on what the earlier ones have tidied.
var steps = []*Step{
	{
		Name:  "read-bytes",
		Title: "Read the bytes",
		Why: "Protobuf bytes hold field numbers instead of names, so they are read with the definition that fits " +
			"them best. A field that this definition does not know has no name, and is left out.",
		apply: readBytes,
	},
	{
		Name:  "undo-serializer",
		Title: "Undo SDK spellings",
		Why: "Some servers publish an SDK's internal spelling, such as $case, a short wrapper name, in_ or a key " +
			"in capitals. Most clients do not read those keys.",
		Fields: "SecurityScheme 1-5, OAuthFlows 1-5",
		apply:  undoSerializer,
	},
	{
		Name:  "drop-duplicate-keys",
		Title: "Drop duplicate keys",
		Why:   "Most parsers keep the last of two equal keys and strict ones reject the card, so only the last stays.",
		apply: dropDuplicateKeys,
	},
	{
		Name:  "camel-case",
		Title: "Use camelCase",
		Why:   "The protocol requires keys in camelCase. Some clients accept snake_case too, but many do not.",
		apply: camelCase,
	},
	{
		Name:  "remove-nulls",
		Title: "Remove nulls",
		Why: "A null means the same as a missing key, and some clients reject it. " +
			"Where the key is required, the null becomes an empty list or object instead.",
		apply: removeNulls,
	},
	{
		Name:  "mend-types",
		Title: "Mend types",
		Why: "One value of the wrong type makes clients that check types reject the whole card. " +
			"A value is mended only if it can mean just one thing.",
		apply: mendTypes,
	},
	{
		Name:  "gather-interfaces",
		Title: "Gather interfaces",
		Why: "The keys url, preferredTransport and additionalInterfaces become the list supportedInterfaces. " +
			"Its first entry is preferred.",
		Fields: "AgentCard 3, 14, 15",
		apply:  gatherInterfaces,
	},
	{
		Name:  "name-bindings",
		Title: "Name the bindings",
		Why: "The binding says how to call an interface. Its key is transport in 0.3 and protocolBinding in 1.0. " +
			"Clients match the value exactly: JSONRPC, GRPC or HTTP+JSON.",
		Fields: "AgentInterface 2",
		apply:  nameBindings,
	},
	{
		Name:  "move-protocol-version",
		Title: "Move protocol version",
		Why: "In 1.0 each interface states its own version, as major.minor. " +
			"This step moves the version and keeps its value.",
		Fields: "AgentCard 16, AgentInterface 4",
		apply:  moveProtocolVersion,
	},
	{
		Name:   "drop-repeated-interfaces",
		Title:  "Drop repeats",
		Why:    "An interface that is listed twice adds nothing.",
		Fields: "AgentCard 3",
		apply:  dropRepeatedInterfaces,
	},
	{
		Name:  "move-extended-flag",
		Title: "Move extended flag",
		Why: "0.3 announces an extended card with supportsAuthenticatedExtendedCard. " +
			"1.0 announces it with extendedAgentCard in capabilities.",
		Fields: "AgentCard 13, AgentCapabilities 4",
		apply:  moveExtendedFlag,
	},
	{
		Name:  "rewrite-schemes",
		Title: "Rewrite schemes",
		Why: `0.3 names a security scheme's kind in "type", and 1.0 wraps the scheme in a key for its kind. ` +
			"Neither version reads the other's form.",
		Fields: "AgentCard 8, SecurityScheme 1-5",
		apply:  rewriteSchemes,
	},
	{
		Name:  "rewrite-requirements",
		Title: "Rewrite requirements",
		Why: "0.3 clients read security. 1.0 clients read securityRequirements, which is nested two levels deeper. " +
			"A client that does not find its key thinks that the agent needs no credentials.",
		Fields: "AgentCard 9, AgentSkill 8",
		apply:  rewriteRequirements,
	},
	{
		Name:  "split-flows",
		Title: "Split OAuth flows",
		Why: "A 1.0 scheme holds only one OAuth flow, so each flow gets a scheme of its own. " +
			"A requirement then accepts any of those schemes that offers its scopes.",
		Fields: "OAuthFlows 1-5, AgentCard 8, 9",
		apply:  splitFlows,
	},
	{
		Name:  "drop-new-oauth",
		Title: "Drop 1.0-only OAuth",
		Why: "0.3 has no device-code flow and no pkceRequired. An alternative that needs a lost scheme " +
			"is removed whole, because the rest of it would ask for fewer credentials.",
		Fields: "OAuthFlows 5, AuthorizationCodeOAuthFlow 5",
		apply:  dropNewOAuth,
	},
	{
		Name:  "translate-authentication",
		Title: "Translate old auth",
		Why: "No 0.3 or 1.0 client reads the authentication key of 0.1. Bearer and Basic become security schemes. " +
			"Other names lack the details that a scheme needs.",
		Fields: "AgentCard 8, 9",
		apply:  translateAuthentication,
	},
	{
		Name:  "drop-history-flag",
		Title: "Drop history flag",
		Why:   "stateTransitionHistory existed only in 0.3 JSON, and 1.0 has nothing like it.",
		apply: dropHistoryFlag,
	},
	{
		Name:  "declare-versions",
		Title: "Declare versions",
		Why: "A client uses only an interface of its own version. " +
			"Declaring a version does not make the server speak it.",
		Fields: "AgentInterface 4, AgentCard 16",
		apply:  declareVersions,
	},
	{
		Name:  "limit-interfaces",
		Title: "Limit interfaces",
		Why: "A server may offer a binding in 1.0 and not in 0.3. " +
			"An interface is listed only for the versions that it answers, so that no client is sent where it fails.",
		Fields: "AgentInterface 4",
		apply:  limitInterfaces,
	},
	{
		Name:  "write-root-endpoint",
		Title: "Write url for 0.3",
		Why: "0.3 clients read url, preferredTransport, additionalInterfaces and protocolVersion. " +
			"Some clients have no defaults for these keys, so the values are written out.",
		Fields: "AgentCard 3, 14, 15, 16",
		apply:  writeRootEndpoint,
	},
	{
		Name:   "remove-signatures",
		Title:  "Remove signatures",
		Why:    "A signature covers the card as it was. After any edit it no longer verifies.",
		Fields: "AgentCard 13, 17",
		apply:  removeSignatures,
	},
	{
		Name:  "name-lost-clients",
		Title: "Name lost clients",
		Why: "Clients of one generation differ in what they accept. This step changes nothing: " +
			"it names each client that could use the input and fares worse with the result.",
		apply: nameLostClients,
	},
}
