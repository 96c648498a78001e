package recipe

var dotnet = Recipe{
	Name:  "dotnet",
	Title: ".NET",
	SDK:   "A2A 1.0.0-preview2",
	Install: "dotnet add package A2A.AspNetCore --version 1.0.0-preview2 && " +
		"dotnet add package A2A.V0_3Compat --version 1.0.0-preview2",
	Source: "Program.cs",
	Run:    "dotnet run",
	Files:  []File{cardV1, cardDual, extV1},
	Only10: []string{"HTTP+JSON", ExtendedCard},

	export: "JsonSerializer.Serialize(card, A2AJsonUtilities.DefaultOptions)",
	load: "Deserialize the card with `A2AJsonUtilities.DefaultOptions`. " +
		"For an extended card, override `GetExtendedAgentCardAsync`.",
	layer: "Call `MapA2AWithV03Compat` instead of `MapA2A`. This layer has only JSON-RPC, and no extended card, " +
		"so the cards from step 2 offer HTTP+JSON and the extended card to 1.0 clients only.",
	supplies: "You write `MyAgent`, which is your IAgentHandler, and `UseMyAuth`, " +
		"which adds middleware that guards every path but the public card's.",
	retire: "Replace `MapA2AWithV03Compat` with `MapA2A`, and serve card-v1.json to everybody.",
	limits: []string{
		"Old clients that use HTTP+JSON are lost when you upgrade, and no old client gets the extended card.",
		"The JS 0.3 client can send a message only if it sets `configuration.acceptedOutputModes`.",
	},
}
