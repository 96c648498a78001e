package recipe

var python = Recipe{
	Name:    "python",
	Title:   "Python",
	SDK:     "a2a-sdk 1.1.0",
	Install: "pip install 'a2a-sdk[http-server]==1.1.0' uvicorn",
	Source:  "server.py",
	Run:     "python server.py",
	Files:   []File{cardV1, cardDual, extV1},

	export: "card.model_dump_json(by_alias=True, exclude_none=True)",
	load: "Its AgentCard is now a protobuf message, so read the card with protobuf's `Parse`. " +
		"Give it card-v1.json, because `Parse` rejects the 0.3 keys of the dual card.",
	layer: "Pass `enable_v0_3_compat=True` to both `create_jsonrpc_routes` and `create_rest_routes`.",
	supplies: "You write agent.py, in which `executor` is your AgentExecutor and `Auth` is your ASGI middleware. " +
		"`Auth` must guard every path but the public card's, because the SDK gives the extended card to any caller.",
	retire: "Remove `enable_v0_3_compat` from both calls, and serve card-v1.json to everybody. " +
		"Old clients lose the extended card as soon as the server loads the new files.",
	limits: []string{
		"Over HTTP+JSON, the JS 0.3 client cannot read the extended card. It could not read a 0.3 server's either.",
		"The SDK leaves an empty `scopes` out of the extended card, which .NET 1.0 then rejects.",
		"Over 0.3 JSON-RPC, an unknown task has the code -32603 instead of -32001.",
	},
}
