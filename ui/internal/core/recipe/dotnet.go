package recipe

var dotnet = Recipe{
	Name:    "dotnet",
	Title:   ".NET",
	SDK:     "A2A 1.0.0-preview2",
	Install: "dotnet add package A2A.AspNetCore --version 1.0.0-preview2",
	Source:  "Program.cs",
	Run:     "dotnet run",
	Files:   []File{cardV1, cardDual, extV1},
	Only10:  []string{"HTTP+JSON", "GRPC", ExtendedCard},
	Traps:   dotnetTraps,

	places: map[string]string{
		"compat":   "MapA2AWithV03Compat(",
		"card":     "app.MapGet(",
		"extended": "override Task<AgentCard>",
	},

	export: "JsonSerializer.Serialize(card, A2AJsonUtilities.DefaultOptions)",
	load: "Deserialize the card with `A2AJsonUtilities.DefaultOptions`. " +
		"For an extended card, override `GetExtendedAgentCardAsync`.",
	layer: "The layer is `A2A.V0_3Compat`, which we could not find on NuGet. Its source is the project " +
		"`src/A2A.V0_3Compat` in https://github.com/a2aproject/a2a-dotnet. Unless NuGet has it by now, clone that " +
		"repository beside your project, and add the layer with `dotnet add reference`. " +
		"Call `MapA2AWithV03Compat` instead of `MapA2A`. This layer has only JSON-RPC, and no extended card, " +
		"so the cards from step 2 offer HTTP+JSON and the extended card to 1.0 clients only.",
	supplies: "You write `MyAgent`, which is your IAgentHandler, and `UseMyAuth`, " +
		"which adds middleware that guards every path but the public card's.",
	retire: "Replace `MapA2AWithV03Compat` with `MapA2A`, and serve card-v1.json to everybody.",
	limits: []string{
		"Old clients that use HTTP+JSON are lost when you upgrade, and no old client gets the extended card.",
		"The JS 0.3 client can send a message only if it sets `configuration.acceptedOutputModes`.",
	},
}

var dotnetTraps = []Trap{
	{
		Mistake: "`MapAgentCardGetWithV03Compat` serves the card.",
		Effect: "Its blended card has security only in the 0.3 form. The Go 1.0 client rejects it, and .NET " +
			"1.0 sees no requirements.",
		Errors: []string{"card parsing failed: unknown security scheme type for …: […type…]"},
		Place:  "card",
	},
	{
		Mistake: "`MapAgentCardGetWithV03Compat` serves the card, with `blendedCard: false`.",
		Effect: "The .NET and Go 1.0 clients send no A2A-Version header, so they get a 0.3 card that they " +
			"cannot use.",
		Errors: []string{"was missing required properties including: 'supportedInterfaces'"},
		Place:  "card",
	},
	{
		Mistake: "`MapA2A` is used in place of `MapA2AWithV03Compat`.",
		Effect:  "Every 0.3 call fails.",
		Errors:  []string{"Invalid JSON-RPC request: 'method' field is not a valid A2A method"},
		Place:   "compat",
	},
	{
		Mistake: "The card offers HTTP+JSON to 0.3 clients.",
		Effect:  "The 0.3 layer has no HTTP+JSON, so those clients get 404.",
		Errors:  []string{"HTTP error for /v1/…! Status: 404"},
		Step:    convertStep,
	},
	{
		Mistake: "The card offers the extended card to 0.3 clients.",
		Effect:  "The 0.3 layer has no method for it, so those clients get -32601.",
		Errors: []string{
			"Method not found",
			"JSON-RPC response ID mismatch for method agent/getAuthenticatedExtendedCard",
		},
		Step: convertStep,
	},
	{
		Mistake: "`GetExtendedAgentCardAsync` is not overridden.",
		Effect:  "No client gets the extended card. Over HTTP+JSON the answer is HTTP 500.",
		Errors:  []string{"Extended agent card not configured"},
		Place:   "extended",
	},
	{
		Mistake: "A 0.3 client sends a `configuration` without `acceptedOutputModes`, as the JS client does.",
		Effect: "The 0.3 layer requires that member. Nothing in the server avoids this, so the client must " +
			"set it.",
		Errors: []string{
			"MessageSendConfiguration' was missing required properties including: 'acceptedOutputModes'",
		},
	},
}
