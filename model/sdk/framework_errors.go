package sdk

// frameworkSymptoms lists what programs that are no SDK say about a card or an agent: frameworks, gateways and
// validators. Where such a program only wraps an SDK's error, that error is recognized instead.
var frameworkSymptoms = []symptom{
	{anyOf(
		"missing fields: url", "missing required fields: url", "missing required field: url",
		"Agent card must have a valid URL",
	), byChecking, []Cause{{"The card is written for 1.0, and this program knows only the 0.3 layout.", serve03}}},
	{anyOf("missing required field…supportedInterfaces", "supportedInterfaces is required"), byChecking,
		[]Cause{causeNoInterfaces}},
	{anyOf("Agent card RPC URL must have the same origin"), byProbing, []Cause{
		{"Google ADK calls only the scheme, host and port that served the card. To it, 127.0.0.1 is not localhost.",
			"Write that origin in the card, as with the host, port and protocol of to_a2a."},
	}},
	{anyOf("Agent card RPC URL must use https"), byProbing, []Cause{
		{"Google ADK refuses a plain http address in a fetched card, except on a loopback host.",
			"Serve the agent over https, or give RemoteA2aAgent the card as a file or an object."},
	}},
	{anyOf("Invalid RPC URL in agent card", "Field 'url' must be an absolute URL"), byChecking,
		[]Cause{causeBadAddress}},
	{anyOf("Agent card file not found"), "", []Cause{
		{"Google ADK takes a card's source for a file unless it starts with http:// or https://.",
			"Give the whole URL of the card, or the absolute path of its file."},
	}},
	{anyOf("Required field is missing: 'url'"), byChecking, []Cause{causeUnreadCard}},
	{anyOf("-32000…Agent '…' not found", "Agent '…' has no URL configured"), "", []Cause{
		{`The LiteLLM gateway has no agent of that name, or its copy of the card has no "url".`,
			`Register the agent there, with a card that has a "url".`},
	}},
	{anyOf("is not allowed for your key/team"), "", []Cause{
		{"The LiteLLM gateway does not let this key call the agent.", "Grant the agent to the key or its team."},
	}},
}
