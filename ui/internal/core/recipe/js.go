package recipe

var javaScript = Recipe{
	Name:    "js",
	Title:   "JavaScript",
	SDK:     "@a2a-js/sdk 1.3.0",
	Install: "npm install @a2a-js/sdk@1.3.0 express",
	Source:  "server.mjs",
	Run:     "node server.mjs",
	Files:   []File{cardV1, cardDual, extV1},
	Traps:   javaScriptTraps,

	places: map[string]string{
		"executor": "import { executor",
		"load":     "AgentCard.fromJSON",
		"extended": "ext-v1.json",
		"user":     "  userBuilder,",
		"compat":   "legacyCompat",
		"card":     "app.get('/.well-known",
	},

	export: "JSON.stringify(card)",
	load: "Its AgentCard type no longer has the shape of the JSON, " +
		"so pass every parsed card through `AgentCard.fromJSON`.",
	layer: "Pass `legacyCompat: { enabled: true }` to both `jsonRpcHandler` and `restHandler`. " +
		"The SDK also needs the 0.3 interfaces in the card, and refuses any version that the card does not list.",
	supplies: "You write agent.mjs, which exports three things. `executor` is your AgentExecutor. " +
		"`auth` is your Express middleware, which refuses a call without credentials. " +
		"`userBuilder` is an async function from a request to a user whose `isAuthenticated` is true. " +
		"Port your executor, which does not work unchanged. A part's text is now in `part.content.value`, " +
		"when `part.content.$case` is `'text'`. Publish a reply as `AgentEvent.message(Message.fromJSON(json))`, " +
		"where the role is `'ROLE_AGENT'`, a text part is `{ text }`, and nothing has a `kind`.",
	retire: "Remove `legacyCompat`, and serve card-v1.json to everybody. " +
		"Old clients are cut off as soon as the server loads the new files, whatever `legacyCompat` says.",
	limits: []string{
		"Over HTTP+JSON, the Python 0.3 client cannot read the extended card. It could not read a 0.3 server's either.",
		"The SDK leaves an empty `scopes` out of the extended card, which .NET 1.0 then rejects.",
		"The SDK writes a requirement without scopes as `{}` in the extended card, which the Rust client rejects.",
	},
}

var javaScriptTraps = []Trap{
	{
		Mistake: "A card from `JSON.parse` went to the SDK without `AgentCard.fromJSON`.",
		Effect: "Calls work, but old clients cannot get the extended card. New clients get one with empty " +
			"schemes, and the Python client then stops sending its token.",
		Errors: []string{
			"Invalid v1.0 SecurityScheme: missing inner scheme",
			"Unsupported v1.0 SecurityScheme $case",
			"unknown security scheme type for …: []",
		},
		Place: "load",
	},
	{
		Mistake: "`agentCardHandler` with `legacyCompat` serves a card that did not go through " +
			"`AgentCard.fromJSON`.",
		Effect: "Every client that sends no A2A-Version header gets HTTP 500 for the card.",
		Errors: []string{"Error fetching legacy agent card"},
		Place:  "card",
	},
	{
		Mistake: "`agentCardHandler` serves the card, without `legacyCompat`.",
		Effect:  "It writes the schemes in the SDK's internal `$case` spelling, which no client can read.",
		Errors:  []string{"unknown security scheme type for …: [scheme]"},
		Place:   "card",
	},
	{
		Mistake: "`agentCardHandler` serves the card, with `legacyCompat`.",
		Effect: "Old clients work, but new ones get the schemes in the 0.3 form or in the `$case` spelling. " +
			"Go rejects the card, .NET sees no requirements, and Python gets 401.",
		Errors: []string{"card parsing failed: unknown security scheme type for …: […type…]"},
		Place:  "card",
	},
	{
		Mistake: "The SDK was given a card that lists no 0.3 interface, as one converted without `--speaks` does.",
		Effect:  "Every 0.3 call is refused, even with `legacyCompat`.",
		Errors:  []string{"The requested A2A protocol version '0.3' is not supported"},
		Step:    convertStep,
	},
	{
		Mistake: "The SDK was given an extended card that lists no 0.3 interface, as one converted without " +
			"`--speaks` does.",
		Effect: "The SDK cannot build the extended card for 0.3 clients.",
		Errors: []string{"AgentCard must have at least one interface with a protocol version in"},
		Step:   convertStep,
	},
	{
		Mistake: "The handlers have no `legacyCompat`.",
		Effect: "Old clients get -32601 over JSON-RPC. Over HTTP+JSON, only their request for the extended " +
			"card fails, with 404.",
		Errors: []string{"Invalid method."},
		Place:  "compat",
	},
	{
		Mistake: "`userBuilder` is `UserBuilder.noAuthentication`, behind your own middleware.",
		Effect: "There is no error, but the SDK takes every caller for anonymous, and gives the public card " +
			"as the extended one.",
		Place: "user",
	},
	{
		Mistake: "The executor still publishes 0.3 objects. Wrap each in an `AgentEvent`, as in " +
			"`bus.publish(AgentEvent.message(Message.fromJSON(json)))`.",
		Effect: "The probe passes, because it sends no message, but messages from both generations fail.",
		Errors: []string{"Agent execution finished without a result"},
		Place:  "executor",
	},
}
