package convert

import "slices"

// A Step is one explained kind of edit.
type Step struct {
	Name   string // stable, for explain and for findings
	Title  string
	Why    string
	Fields string // the field numbers that it touches; "" if it changes only spelling

	apply func(*work)
}

// Steps lists every step, in the order in which they run.
func Steps() []*Step { return slices.Clone(steps) }

var steps = []*Step{
	{
		Name: "read-bytes", Title: "Read the bytes", apply: readBytes,
		Why: "Binary input is read under the definition that fits it best. What that definition does not know has no name, and so no place in the result.",
	},
	{
		Name: "undo-serializer", Title: "Undo SDK spellings", apply: undoSerializer, Fields: "SecurityScheme 1-5, OAuthFlows 1-5",
		Why: "Some servers publish an SDK's internal spelling, such as $case, a short wrapper name, in_ or a key in capitals. Most clients do not read those.",
	},
	{
		Name: "drop-duplicate-keys", Title: "Drop duplicate keys", apply: dropDuplicateKeys,
		Why: "Most parsers keep the last of two equal keys and strict ones reject the card, so only the last stays.",
	},
	{
		Name: "camel-case", Title: "Use camelCase", apply: camelCase,
		Why: "The protocol demands camelCase. ProtoJSON would take snake_case too, but many clients do not.",
	},
	{
		Name: "remove-nulls", Title: "Remove nulls", apply: removeNulls,
		Why: "A null means the same as a field that is not there, and some clients reject it. " +
			"A required list, and capabilities, become empty instead.",
	},
	{
		Name: "mend-types", Title: "Mend types", apply: mendTypes,
		Why: "One value of the wrong type makes typed clients reject the whole card. Only values with a single possible meaning are mended.",
	},
	{
		Name: "gather-interfaces", Title: "Gather interfaces", apply: gatherInterfaces, Fields: "AgentCard 3, 14, 15",
		Why: "Fields 3, 14 and 15 become one ordered list at field 3. Its first entry is the preferred one.",
	},
	{
		Name: "name-bindings", Title: "Name the bindings", apply: nameBindings, Fields: "AgentInterface 2",
		Why: "0.3 calls it transport and 1.0 protocolBinding. Clients match the value exactly: JSONRPC, GRPC or HTTP+JSON.",
	},
	{
		Name: "move-protocol-version", Title: "Move protocol version", apply: moveProtocolVersion, Fields: "AgentCard 16, AgentInterface 4",
		Why: "In 1.0 each interface states its own version, as major.minor. Moving the version keeps its value.",
	},
	{
		Name: "drop-repeated-interfaces", Title: "Drop repeats", apply: dropRepeatedInterfaces, Fields: "AgentCard 3",
		Why: "An interface that is listed twice adds nothing.",
	},
	{
		Name: "move-extended-flag", Title: "Move extended flag", apply: moveExtendedFlag, Fields: "AgentCard 13, AgentCapabilities 4",
		Why: "0.3 announces an extended card at the top, in field 13. 1.0 does so in capabilities, and gives 13 to signatures.",
	},
	{
		Name: "rewrite-schemes", Title: "Rewrite schemes", apply: rewriteSchemes, Fields: "AgentCard 8, SecurityScheme 1-5",
		Why: `0.3 JSON names a scheme's kind in "type", and 1.0 wraps the scheme in a key for its kind. Neither reads the other's form.`,
	},
	{
		Name: "rewrite-requirements", Title: "Rewrite requirements", apply: rewriteRequirements, Fields: "AgentCard 9, AgentSkill 8",
		Why: "0.3 reads security, and 1.0 reads securityRequirements with two more levels. A client that finds neither thinks the agent is open.",
	},
	{
		Name: "split-flows", Title: "Split OAuth flows", apply: splitFlows, Fields: "OAuthFlows 1-5, AgentCard 8, 9",
		Why: "A 1.0 scheme holds one flow. Each flow gets a scheme, and each requirement an alternative for every flow that offers its scopes.",
	},
	{
		Name: "drop-new-oauth", Title: "Drop 1.0-only OAuth", apply: dropNewOAuth, Fields: "OAuthFlows 5, AuthorizationCodeOAuthFlow 5",
		Why: "0.3 has no device-code flow and no pkceRequired. An alternative that needs a lost scheme goes whole, so that none gets weaker.",
	},
	{
		Name: "translate-authentication", Title: "Translate old auth", apply: translateAuthentication, Fields: "AgentCard 8, 9",
		Why: "No 0.3 or 1.0 client reads the authentication key of 0.1. Bearer and Basic say enough to become schemes; the others do not.",
	},
	{
		Name: "drop-history-flag", Title: "Drop history flag", apply: dropHistoryFlag,
		Why: "stateTransitionHistory existed only in 0.3 JSON, and 1.0 has nothing like it.",
	},
	{
		Name: "declare-versions", Title: "Declare versions", apply: declareVersions, Fields: "AgentInterface 4, AgentCard 16",
		Why: "Clients use only an interface of their own version. Declaring one does not make the server speak it.",
	},
	{
		Name: "limit-interfaces", Title: "Limit interfaces", apply: limitInterfaces, Fields: "AgentInterface 4",
		Why: "A server's 0.3 layer may lack a binding that its 1.0 side has. " +
			"An interface is listed only for the versions that it answers, so that no client is sent where it fails.",
	},
	{
		Name: "write-root-endpoint", Title: "Write url for 0.3", apply: writeRootEndpoint, Fields: "AgentCard 3, 14, 15, 16",
		Why: "0.3 clients read url, preferredTransport, additionalInterfaces and protocolVersion. Not all of them have defaults for those.",
	},
	{
		Name: "remove-signatures", Title: "Remove signatures", apply: removeSignatures, Fields: "AgentCard 13, 17",
		Why: "A signature covers the card as it was. After any edit it no longer verifies.",
	},
	{
		Name: "name-lost-clients", Title: "Name lost clients", apply: nameLostClients,
		Why: "Clients of one generation differ in what they accept. This step changes nothing: " +
			"it names each client that could use the input and fares worse with the result.",
	},
}
