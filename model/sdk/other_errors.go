package sdk

// pythonNotAString is the end of a longer error, and is often pasted alone.
const pythonNotAString = "… field: expected string or bytes-like object…"

// pydanticBare is what Python 0.3 prints when a program validates or builds a card itself.
const pydanticBare = "validation error… for AgentCard"

// otherErrors lists the errors about a card that no run gives: those that need a server, and parts of longer errors.
var otherErrors = KnownErrors{
	known(pythonNotAString, python1, Cause{
		Why: "A value that must be a string is not one.",
		Fix: "Write it as a string.",
	}),
	known("failed to parse agent card: …", rust, Cause{
		Why: "The card is written for 0.3, lacks a field, has a wrong type, or writes empty scopes as {}.",
		Fix: "Run cardscope check on the card, which names the place.",
	}),
	known("A2AClientJSONError: "+javaCannotUnmarshal, allJava, causeUnreadCard),
	known(pydanticBare, python03, causeInvalidModel),
	known("Agent Card does not contain a valid 'url' for the service endpoint", js03, Cause{writtenFor10, serve03}),

	known("SyntaxError: … in JSON at position …", allJS, causeNotJSON),
	known("SyntaxError: Unexpected end of JSON input", allJS, causeNotJSON),
	known("SyntaxError: Unexpected token … is not valid JSON", allJS, causeNotJSON),
	known("card parsing failed: invalid character … looking for beginning of …", allGo, causeNotJSON),
	known("card parsing failed: unexpected end of JSON input", allGo, causeNotJSON),
	known("A2AClientJSONError: JSON Error: Failed to parse JSON for agent card…", python03, causeNotJSON),
	known("AgentCardResolutionError: Failed to parse JSON for agent card…", python1, causeNotJSON),
	known("A2AClientJSONError: Could not unmarshal agent card response Caused by: No content to map due to "+
		"end-of-input", java03, causeNotJSON),
	known("A2AClientJSONError: Could not unmarshal agent card response Caused by: Unexpected character (…",
		java03, causeNotJSON),
	known("A2AException: Failed to parse JSON: The input does not contain any JSON tokens.", allDotnet, causeNotJSON),
	known("A2AException: Failed to parse JSON: … is an invalid start of a …", allDotnet, causeNotJSON),
	known("serde: EOF while parsing a … at line …", rust, causeNotJSON),
	known("serde: key must be a string at line …", rust, causeNotJSON),
	known("Error: Failed to fetch Agent Card from …", allJS, causeNotFetched),
	known("card request failed…", allGo, causeNotFetched),
	known("A2AClientHTTPError: HTTP Error …: Failed to fetch agent card from …", python03, causeNotFetched),
	known("AgentCardResolutionError: Failed to fetch agent card from … (HTTP …", python1, causeNotFetched),
	known("Network communication error fetching agent card from …", allPython, causeNotFetched),
	known("Failed to obtain agent card…", allJava, causeNotFetched),
	known("A2AException: HTTP request failed", allDotnet, causeNotFetched),
	known("agent card fetch returned HTTP …", rust, causeNotFetched),
}

var (
	causeNotJSON = Cause{
		Why: "What the client fetched is not JSON. It may be empty, a web page, or a card with a comment in it.",
		Fix: "Run cardscope check on the same URL, which shows the place where the JSON breaks.",
	}
	causeNotFetched = Cause{
		Why: "The request for the card failed: the agent is down, wants a login, or has its card at another path.",
		Fix: "Look for a status or a further error after this one.",
	}
)
