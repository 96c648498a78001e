package recipe

var python = Recipe{
	Name:    "python",
	Title:   "Python",
	SDK:     "a2a-sdk 1.1.0",
	Install: "pip install 'a2a-sdk[http-server]>=1.1.0,<2' uvicorn",
	Source:  "server.py",
	Run:     "python server.py",
	Files:   []File{cardV1, cardDual, extV1},
	Traps:   pythonTraps,

	places: map[string]string{
		"executor": "from agent import",
		"load":     "return Parse(",
		"handler":  `load("card-v1.json"),`,
		"extended": "extended_agent_card=",
		"card":     `Route("/.well-known`,
		"compat":   "enable_v0_3_compat=True",
		"listen":   `http="h11"`,
	},

	export: "card.model_dump_json(by_alias=True, exclude_none=True)",
	load: "Its AgentCard is now a protobuf message, so read the card with protobuf's `Parse`. " +
		"Give it card-v1.json, because `Parse` rejects the 0.3 keys of the dual card.",
	layer: "Pass `enable_v0_3_compat=True` to both `create_jsonrpc_routes` and `create_rest_routes`.",
	supplies: "You write agent.py, in which `executor` is your AgentExecutor and `Auth` is your ASGI middleware. " +
		"`Auth` must guard every path but the public card's, because the SDK gives the extended card to any caller. " +
		"Port your executor too. A text part is now `Part(text=text)`, and roles and states have names such as " +
		"`Role.ROLE_AGENT` and `TaskState.TASK_STATE_COMPLETED`. Enqueue either one message and nothing else, " +
		"or the task and then its updates. `new_text_message` and `new_task_from_user_message` in `a2a.helpers` " +
		"build the message and the task.",
	retire: "Remove `enable_v0_3_compat` from both calls, and serve card-v1.json to everybody. " +
		"Old clients lose the extended card as soon as the server loads the new files.",
	limits: []string{
		"Over HTTP+JSON, the JS 0.3 client cannot read the extended card. It could not read a 0.3 server's either.",
		"The SDK leaves an empty `scopes` out of the extended card, which .NET 1.0 then rejects.",
		"Over 0.3 JSON-RPC, an unknown task has the code -32603 instead of -32001.",
	},
}

var pythonTraps = []Trap{
	{
		Mistake: "`Parse` was given the dual card.",
		Effect:  "The server does not start, because protobuf rejects the 0.3 keys.",
		Errors:  []string{`Message type "lf.a2a.v1.AgentCard" has no field named "…"`},
		Place:   "handler",
	},
	{
		Mistake: "`Parse` was given the 0.3 card, with `ignore_unknown_fields=True`.",
		Effect: "There is no error, but the card loses its address and its requirements, and its schemes are " +
			"empty.",
		Place: "load",
	},
	{
		Mistake: "The card was built with `AgentCard(**data)`.",
		Effect: "The server does not start, because the constructor takes protobuf's field names and not the " +
			"JSON keys.",
		Errors: []string{`Protocol message AgentCard has no "…" field`},
		Place:  "load",
	},
	{
		Mistake: "The card was read with `AgentCard.model_validate_json`.",
		Effect:  "The server does not start, because AgentCard is no longer a Pydantic model.",
		Errors:  []string{"AttributeError: …model_validate"},
		Place:   "load",
	},
	{
		Mistake: "The SDK's `parse_agent_card` was given the 0.3 card.",
		Effect:  "The served card declares no 1.0 interface, so the Go 1.0 client finds nothing to call.",
		Errors:  []string{"no compatible transports found: available transports - [JSONRPC_0.3…"},
		Step:    convertStep,
	},
	{
		Mistake: "The card's route comes after `create_rest_routes`.",
		Effect:  "Every client gets 404 for the card, because the REST routes end in a mount that takes any path.",
		Place:   "card",
	},
	{
		Mistake: "`enable_v0_3_compat` is missing from one of the two calls.",
		Effect:  "Old clients get -32601 over JSON-RPC, or 404 over HTTP+JSON.",
		Errors: []string{
			"Method not found",
			"Expected response header Content-Type to contain 'text/event-stream', got 'application/json'",
		},
		Place: "compat",
	},
	{
		Mistake: "The SDK's card route serves a card that was converted without `--speaks`.",
		Effect:  "The card has nothing for 0.3, so old clients reject it or find nothing to call.",
		Errors: []string{
			"No compatible transport found, available transports",
			`Failed to validate agent card structure from …"missing","loc":["url"]`,
		},
		Step: convertStep,
	},
	{
		Mistake: "The SDK was given an extended card that lists no 0.3 interface, as one converted without " +
			"`--speaks` does.",
		Effect: "The SDK cannot build the extended card for 0.3 clients.",
		Errors: []string{"AgentCard must have at least one interface with compatible protocol version"},
		Step:   convertStep,
	},
	{
		Mistake: "uvicorn runs with httptools, which is its default when that is installed.",
		Effect: "It drops the body of a request that offers an upgrade to HTTP/2, as the Java client's " +
			"requests do.",
		Errors: []string{
			"Unsupported upgrade request",
			"Expecting value: line 1 column 1 (char 0)",
		},
		Place: "listen",
	},
	{
		Mistake: "The executor starts with an update, such as `TaskUpdater.submit()`. Before that, enqueue " +
			"`context.current_task or new_task_from_user_message(context.message)`.",
		Effect: "Lookups work, but messages from both generations fail.",
		Errors: []string{"Agent should enqueue Task before"},
		Place:  "executor",
	},
	{
		Mistake: "The executor enqueues a message beside a task, or several messages. In a task, put the words in " +
			"an artifact or in the message of a status.",
		Effect: "The SDK raises `InvalidAgentResponseError` at the event that does not fit.",
		Errors: []string{"Received Message object in task mode", "Multiple Message objects received"},
		Place:  "executor",
	},
}
