package profile

// otherMessages lists errors that users paste and no profile prints: those of a client that gets no JSON,
// and parts of longer errors that often come alone.
var otherMessages = []*Message{
	&pythonNotAString, &rustCannotParse, &jsCallNotFound,
	notJSON("SyntaxError: %s in JSON at position %s", allJS),
	notJSON("SyntaxError: Unexpected end of JSON input", allJS),
	notJSON("SyntaxError: Unexpected token %s is not valid JSON", allJS),
	notJSON("card parsing failed: invalid character %s looking for beginning of %s", allGo),
	notJSON("card parsing failed: unexpected end of JSON input", allGo),
	notJSON("A2AClientJSONError: JSON Error: Failed to parse JSON for agent card%s", python03),
	notJSON("AgentCardResolutionError: Failed to parse JSON for agent card%s", python1),
	notJSON("A2AClientJSONError: Could not unmarshal agent card response Caused by: No content to map due to "+
		"end-of-input", java03),
	notJSON("A2AClientJSONError: Could not unmarshal agent card response Caused by: Unexpected character (%s", java03),
	notJSON("A2AException: Failed to parse JSON: The input does not contain any JSON tokens.", allDotnet),
	notJSON("A2AException: Failed to parse JSON: %s is an invalid start of a %s", allDotnet),
	notJSON("serde: EOF while parsing a %s at line %s", rust),
	notJSON("serde: key must be a string at line %s", rust),
	notFetched("Error: Failed to fetch Agent Card from %s", allJS),
	notFetched("card request failed%s", allGo),
	notFetched("A2AClientHTTPError: HTTP Error %s: Failed to fetch agent card from %s", python03),
	notFetched("AgentCardResolutionError: Failed to fetch agent card from %s (HTTP %s", python1),
	notFetched("Network communication error fetching agent card from %s", allPython),
}

var (
	pythonNotAString = Message{
		Template: "%s field: expected string or bytes-like object%s",
		Clients:  python1,
		Cause: Cause{
			Why: "A value that must be a string is not one.",
			Fix: "Write it as a string.",
		},
	}
	jsCallNotFound = Message{
		Template: "HTTP error for %s! Status: 404%s",
		Clients:  allJS,
		Cause: Cause{
			Why: "The client got the card, but nothing answers its call at the address that the card gives.",
			Fix: "Run cardscope probe on the agent's URL, which looks for the path that does answer.",
		},
	}
	rustCannotParse = Message{
		Template: "failed to parse agent card: %s",
		Clients:  rust,
		Cause: Cause{
			Why: "The card is written for 0.3, lacks a field, has a wrong type, or writes empty scopes as {}.",
			Fix: "Run cardscope check on the card, which names the place.",
		},
	}
)

// notJSON returns the error of a client that fetched something other than JSON.
func notJSON(template string, clients []string) *Message {
	return &Message{
		Template: template,
		Clients:  clients,
		Cause: Cause{
			Why: "What the client fetched is not JSON. It may be empty, a web page, or a card with a comment in it.",
			Fix: "Run cardscope check on the same URL, which shows the place where the JSON breaks.",
		},
	}
}

// notFetched returns the error of a client whose request for the card failed.
func notFetched(template string, clients []string) *Message {
	return &Message{
		Template: template,
		Clients:  clients,
		Cause: Cause{
			Why: "The request for the card failed. The clients look under different paths for the same URL, " +
				"and none falls back to agent.json.",
			Fix: "Run cardscope probe on the same URL, which asks for the card as each client does.",
		},
	}
}
