package recipe

var javaScript = Recipe{
	Name:    "js",
	Title:   "JavaScript",
	SDK:     "@a2a-js/sdk 1.3.0",
	Install: "npm install @a2a-js/sdk@1.3.0 express",
	Source:  "server.mjs",
	Run:     "node server.mjs",
	Files:   []File{cardV1, cardDual, extV1},

	export: "JSON.stringify(card)",
	load: "Its AgentCard type no longer has the shape of the JSON, " +
		"so pass every parsed card through `AgentCard.fromJSON`.",
	layer: "Pass `legacyCompat: { enabled: true }` to both `jsonRpcHandler` and `restHandler`. " +
		"The SDK also needs the 0.3 interfaces in the card, and refuses any version that the card does not list.",
	supplies: "You write agent.mjs, which exports three things. `executor` is your AgentExecutor. " +
		"`auth` is your Express middleware, which refuses a call without credentials. " +
		"`userBuilder` is an async function from a request to a user whose `isAuthenticated` is true.",
	retire: "Remove `legacyCompat`, and serve card-v1.json to everybody. " +
		"Old clients are cut off as soon as the server loads the new files, whatever `legacyCompat` says.",
	limits: []string{
		"Over HTTP+JSON, the Python 0.3 client cannot read the extended card. It could not read a 0.3 server's either.",
		"The SDK leaves an empty `scopes` out of the extended card, which .NET 1.0 then rejects.",
	},
}
