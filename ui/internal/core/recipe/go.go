package recipe

var golang = Recipe{
	Name:    "go",
	Title:   "Go",
	SDK:     "a2a-go 2.7.0",
	Install: "go get github.com/a2aproject/a2a-go/v2@v2.7.0",
	Source:  "server.go",
	Run:     "go mod tidy && go run .",
	Files:   []File{cardV1, cardDual, extV1, extDual},
	Traps:   golangTraps,

	places: map[string]string{
		"executor":     "NewHandler(newExecutor()",
		"load":         "json.Unmarshal(",
		"extended":     "WithExtendedAgentCard",
		"old-extended": "= answerExtendedCard(",
		"card":         `"GET /.well-known`,
		"compat":       "byVersion(rpc, oldRPC)",
		"content-type": "no Content-Type",
	},

	export: "json.NewEncoder(file).Encode(card)",
	load: "`json.Unmarshal` reads a converted card. The SDK needs only the extended card, " +
		"since you serve the public one yourself.",
	layer: "The package a2av0 has separate handlers for 0.3, and your code chooses between them by the A2A-Version " +
		"header. Those handlers drop the security of the extended card, so answer that one call from ext-dual.json.",
	supplies: "You write two functions in the same package. `newExecutor()` returns your a2asrv.AgentExecutor. " +
		"`auth(http.Handler) http.Handler` refuses a call without credentials. It must be HTTP middleware, " +
		"because the answers from ext-dual.json do not pass through the SDK's call interceptors. " +
		"Port your executor, or wrap the old one in `a2av0.NewAgentExecutor`. `Execute` and `Cancel` now return an " +
		"`iter.Seq2[a2a.Event, error]` and have no queue. A text part is `a2a.NewTextPart(text)`, and an update " +
		"has no `Final`. Ported or wrapped, the executor must start with a message or with the task, which " +
		"`a2a.NewSubmittedTask` builds.",
	retire: "Remove everything that uses a2av0 or a dual file, and serve card-v1.json to everybody.",
	limits: []string{
		"Over HTTP+JSON, the JS 0.3 client reads the requirements of the extended card as empty.",
		"The SDK writes a requirement without scopes as `{}` in the extended card, which the Rust client rejects.",
	},
}

var golangTraps = []Trap{
	{
		Mistake: "The a2av0 handlers answer the call for the extended card.",
		Effect: "They drop every scheme and requirement. Old clients adopt that card and stop sending " +
			"credentials, so the call after it gets 401.",
		Errors: []string{
			"unexpected HTTP status: 401 Unauthorized",
			"HTTP Error 401",
			"Authentication failed: Client credentials are missing or invalid",
		},
		Place: "old-extended",
	},
	{
		Mistake: "`a2av0.NewStaticAgentCardProducer` makes the public card.",
		Effect: "Its schemes have no valid 1.0 form. The Go 1.0 client rejects the card, and JS and .NET " +
			"cannot read the schemes.",
		Errors: []string{
			"unknown security scheme type for …: […http…]",
			"unknown security scheme type for …: […apiKey…]",
			"unknown security scheme type for …: […oauth2…]",
		},
		Place: "card",
	},
	{
		Mistake: "`a2av0.ToV1AgentCard` converts the old card in the server.",
		Effect:  "There is no error, but the skills and all security are gone, and no interface declares 1.0.",
		Step:    convertStep,
	},
	{
		Mistake: "`json.Unmarshal` was given the 0.3 card.",
		Effect:  "The server does not start, because the SDK reads only 1.0 schemes.",
		Errors:  []string{"unknown security scheme type for …: […type…]"},
		unless:  "card parsing failed",
		Place:   "load",
	},
	{
		Mistake: "Only one of the two JSON-RPC handlers is mounted.",
		Effect:  "The other generation gets -32601, which the Go 0.3 client hides behind an error of its own.",
		Errors: []string{
			"method not found",
			"cannot unmarshal array into Go struct field Error.error.data",
		},
		Place: "compat",
	},
	{
		Mistake: "The a2av0 JSON-RPC handler is mounted without a default Content-Type.",
		Effect:  "Its errors go out as text/plain, which the .NET 0.3 client does not read.",
		Place:   "content-type",
	},
	{
		Mistake: "The executor starts with a status update, as 0.3 allowed. Before that, yield " +
			"`a2a.NewSubmittedTask(execCtx, execCtx.Message)` if `execCtx.StoredTask` is nil.",
		Effect: "Lookups work, but messages from both generations fail.",
		Errors: []string{"first event must be a Task or a message"},
		Place:  "executor",
	},
}
