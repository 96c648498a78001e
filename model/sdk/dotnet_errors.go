package sdk

// The templates of the errors that the .NET clients print about a card.
const (
	dotnetMissing = "A2AException: Failed to parse JSON: JSON deserialization for type 'A2A.…' was missing required " +
		"properties including: …."
	dotnetCannotConvert = "A2AException: Failed to parse JSON: The JSON value could not be converted to …. Path: …."
	dotnetTransport     = "A2AException: Failed to parse JSON: Expected a string for AgentTransport."
	dotnetNoSchemeType  = "NotSupportedException: The JSON payload for polymorphic interface or abstract type " +
		"'A2A.SecurityScheme' must specify a type discriminator. Path: …."
	dotnetUnknownSchemeType = "A2AException: Failed to parse JSON: Read unrecognized type discriminator id '…'. " +
		"Path: …."
	dotnetNoTransport = "A2AException: No supported interface matches the preferred protocol bindings. Requested: " +
		"[…]. Available: […]."
	dotnetNullReference = "NullReferenceException: Object reference not set to an instance of an object."
	dotnetBadURL        = "UriFormatException: Invalid URI: …."
)

// dotnetErrors says who prints each of those errors, and why.
var dotnetErrors = KnownErrors{
	known(dotnetMissing, allDotnet, Cause{
		Why: "A required field is missing, or the card is written for the other generation.",
		Fix: "Add the fields that the error names, or publish a dual card.",
	}),
	known(dotnetCannotConvert, allDotnet, causeWrongType),
	known(dotnetTransport, dotnet03, Cause{
		Why: `"preferredTransport" or a "transport" is not a string.`,
		Fix: `Name the binding, as in "JSONRPC".`,
	}),
	known(dotnetNoSchemeType, dotnet03, causeNoSchemeType),
	known(dotnetUnknownSchemeType, dotnet03, causeSchemeType),
	known(dotnetNoTransport, dotnet1, Cause{
		Why: "The card offers neither JSONRPC nor HTTP+JSON.",
		Fix: "Offer one of the two, under that name.",
	}),
	known(dotnetNullReference, dotnet1, causeNullInterface),
	known(dotnetBadURL, allDotnet, causeBadAddress),
}
