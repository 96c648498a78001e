package sdk

// The templates of the errors that the Python clients print about a card.
// A run gives the shorter form of an error that is listed in full too.
const (
	pythonNoTransport = "ValueError: no compatible transports found."
	pydanticInFull    = "A2AClientJSONError: JSON Error: Failed to validate agent card structure from …: …"
	pydanticInvalid   = "A2AClientJSONError: …"
	pythonSeveral     = `Message type "lf.a2a.v1.…" should not have multiple "…" oneof fields at "…".`
	pythonInFull      = "AgentCardResolutionError: Failed to validate agent card structure from …: …"
	pythonInvalid     = "AgentCardResolutionError: Failed to validate agent card structure: …"
	pythonNotIterable = "TypeError: '…' object is not iterable"
	pythonNoAttribute = "AttributeError: '…' object has no attribute '…'"
	pythonListPop     = "TypeError: pop expected at most 1 argument, got 2"
	pythonUnhashable  = "TypeError: unhashable type: '…'"
)

// pythonErrors says who prints each of those errors, and why.
var pythonErrors = KnownErrors{
	known(pythonNoTransport, allPython, Cause{
		Why: "The card offers no JSONRPC interface, spelled exactly so, in a version that the client speaks. " +
			"Or the client's own list of transports leaves out the card's.",
		Fix: "Offer JSONRPC in 0.3 or later, or turn the card's binding on in the client.",
	}),
	known(pydanticInFull, python03, causeInvalidModel),
	known(pydanticInvalid, python03, causeInvalidModel),
	known(pythonSeveral, python1, Cause{
		Why: "A security scheme has several OAuth flows or several wrappers.",
		Fix: `Declare one scheme for each flow or wrapper, in the "type" half of a dual scheme too.`,
	}),
	known(pythonInFull, python1, causeWrongType),
	known(pythonInvalid, python1, causeWrongType),
	known(pythonNotIterable, python1, Cause{
		Why: `"skills" or another list is null or a number.`,
		Fix: "Write a list there.",
	}),
	known(pythonNoAttribute, python1, Cause{
		Why: `A requirement, a skill or a scheme is not an object, as when "security" lists bare names.`,
		Fix: `Write an object there, such as {"bearer": []} for a requirement.`,
	}),
	known(pythonUnhashable, python1, causeSchemeType),
	known(pythonListPop, python1, Cause{
		Why: "A skill or a security scheme is a list.",
		Fix: "Write an object there.",
	}),
}
