package sdk

// The templates of the errors that the JS clients print about a card.
const (
	jsNoTransport          = "Error: No compatible transport found, available transports: …"
	jsUnsupportedScheme    = "A2AError: Unsupported security scheme type"
	jsUnsupportedFlows     = "A2AError: Unsupported OAuth flows"
	jsCannotRead           = "TypeError: Cannot read properties of … (reading '…')"
	jsNotAFunction         = "TypeError: … is not a function"
	jsNotIterable          = "TypeError: … is not iterable"
	jsNullEntries          = "TypeError: Cannot convert undefined or null to object"
	jsBadURL               = "TypeError: Failed to parse URL from …"
	jsRequiredArray        = "RequestMalformedError: … is required and must be an array"
	jsRequired             = "RequestMalformedError: … is required"
	jsUnsupportedOldScheme = "RequestMalformedError: Unsupported v0.3 security scheme type: …"
	jsNoFlow               = "RequestMalformedError: OAuthFlows must declare at least one flow"
	jsChannelTarget        = "TypeError: Channel target must be a string"
	jsEmptyTarget          = `Error: Could not parse target name ""`
)

// jsErrors says who prints each of those errors, and why.
var jsErrors = KnownErrors{
	known(jsNoTransport, allJS, causeNoBinding),
	known(jsUnsupportedScheme, js03, Cause{
		Why: "The client takes the card for ProtoJSON, and a security scheme has no wrapper.",
		Fix: `Give every scheme a "type", and write "security" without the "schemes" wrapper.`,
	}),
	known(jsUnsupportedFlows, js03, causeNoFlow),
	known(jsCannotRead, allJS, Cause{
		Why: "An interface has no binding, an OAuth scheme has no flows, or a list holds null.",
		Fix: "Add the missing member, or remove the null.",
	}),
	known(jsNotAFunction, allJS, causeWrongType),
	known(jsNotIterable, allJS, causeWrongType),
	known(jsNullEntries, jsCompat, Cause{
		Why: "A requirement is null.",
		Fix: `Remove the null from "security".`,
	}),
	known(jsBadURL, allJS, causeBadAddress),
	known(jsRequiredArray, jsCompat, causeMissingField),
	known(jsRequired, jsCompat, causeMissingField),
	known(jsUnsupportedOldScheme, jsCompat, causeSchemeType),
	known(jsNoFlow, jsCompat, causeNoFlow),
	known(jsChannelTarget, allJS, Cause{
		Why: "A gRPC interface has no address, or one that is not a string.",
		Fix: "Write the host and port at which clients reach the agent.",
	}),
	known(jsEmptyTarget, allJS, Cause{
		Why: "The address of a gRPC interface is empty.",
		Fix: "Write the host and port at which clients reach the agent.",
	}),
}
