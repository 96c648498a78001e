package sdk

// The templates of the errors that the Java clients print about a card.
const (
	javaNoTransport   = "A2AClientException: No compatible transport found"
	javaNullParameter = "A2AClientJSONError: Could not unmarshal agent card response Caused by: Cannot construct " +
		"instance of `io.a2a.spec.…`, problem: Parameter '…' may not be null…"
	javaFromString = "A2AClientJSONError: Could not unmarshal agent card response Caused by: Cannot construct " +
		"instance of `…` (although at least one Creator exists): no String-argument constructor/factory " +
		"method to deserialize from String value ('…')…"
	javaCannotDeserialize = "A2AClientJSONError: Could not unmarshal agent card response Caused by: Cannot " +
		"deserialize value of type `…` from …"
	javaNoSchemeType = "A2AClientJSONError: Could not unmarshal agent card response Caused by: Could not resolve " +
		"subtype of [simple type, class io.a2a.spec.SecurityScheme]: missing type id property 'type' " +
		"(for POJO property 'securitySchemes')…"
	javaUnknownSchemeType = "A2AClientJSONError: Could not unmarshal agent card response Caused by: Could not " +
		"resolve type id '…' as a subtype of `io.a2a.spec.SecurityScheme`: known type ids = [apiKey, http, " +
		"mutualTLS, oauth2, openIdConnect] (for POJO property 'securitySchemes')…"
	javaByteOrderMark = "A2AClientJSONError: Could not unmarshal agent card response Caused by: Unexpected character " +
		"('\ufeff' (code 65279 / 0xfeff)): expected a valid value (JSON String, Number, Array, Object or " +
		"token 'null', 'true' or 'false')"
	javaCannotUnmarshal  = "Could not unmarshal agent card response"
	javaIllegalCharacter = "IllegalArgumentException: Illegal character in … at index …: …"
	javaNoScheme         = "IllegalArgumentException: URI with undefined scheme"
	javaWrongScheme      = "IllegalArgumentException: invalid URI scheme …"
	javaNoInterfaces     = "No server interface available in the AgentCard"
	javaNoWrapper        = "SecurityScheme oneof field not set"
	javaKeyLocation      = "Invalid API key location: …"
)

// javaErrors says who prints each of those errors, and why.
var javaErrors = KnownErrors{
	known(javaNoTransport, allJava, causeNoBinding),
	known(javaNullParameter, java03, Cause{
		Why: `A required field is missing or null; without "url", the card is written for 1.0.`,
		Fix: "Add the field that the error names, or publish a dual card.",
	}),
	known(javaFromString, java03, causeWrongType),
	known(javaCannotDeserialize, java03, causeWrongType),
	known(javaNoSchemeType, java03, causeNoSchemeType),
	known(javaUnknownSchemeType, java03, causeSchemeType),
	known(javaByteOrderMark, java03, causeByteOrderMark),
	known(javaCannotUnmarshal, allJava, causeUnreadCard),
	known(javaIllegalCharacter, java03, causeBadAddress),
	known(javaNoScheme, java03, causeBadAddress),
	known(javaWrongScheme, java03, causeBadAddress),
	known(javaNoInterfaces, java1, causeNoInterfaces),
	known(javaNoWrapper, java1, causeNoWrapper),
	known(javaKeyLocation, java1, Cause{
		Why: `An API key has no "location", or an unknown one.`,
		Fix: `Set "location" to "header", "query" or "cookie".`,
	}),
}
