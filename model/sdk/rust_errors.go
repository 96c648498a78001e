package sdk

// The templates of the errors that the Rust clients print about a card.
// "serde:" marks the cause behind "failed to parse agent card".
const (
	rustNoTransport        = "no compatible transport found for agent card interfaces"
	rustMissing            = "serde: missing field `…`…"
	rustDuplicate          = "serde: duplicate field `…`…"
	rustInvalidType        = "serde: invalid type: …, expected …"
	rustNoWrapper          = "serde: unknown security scheme variant…"
	rustNoFlow             = "serde: unknown OAuth flow variant…"
	rustWrappedScopes      = "serde: invalid wrapped security scopes for …"
	rustByteOrderMark      = "serde: expected value at line 1 column 1"
	rustRequirementShape   = "serde: security requirement …"
	rustRequirementInvalid = "serde: invalid security …"
	rustScopesNoList       = "serde: security scopes for … must be a list…"
)

// rustErrors says who prints each of those errors, and why.
var rustErrors = KnownErrors{
	known(rustNoTransport, rust, causeNoBinding),
	known(rustMissing, rust, Cause{
		Why: `A required field is missing; without "supportedInterfaces", the card is written for 0.3.`,
		Fix: "Add the field that the error names, or publish a dual card.",
	}),
	known(rustDuplicate, rust, Cause{
		Why: "An object has the same key twice.",
		Fix: "Keep one of the two.",
	}),
	known(rustInvalidType, rust, causeWrongType),
	known(rustNoWrapper, rust, causeNoWrapper),
	known(rustNoFlow, rust, causeNoFlow),
	known(rustWrappedScopes, rust, Cause{
		Why: "A requirement writes empty scopes as {}, which is valid, and which older releases of this client refuse.",
		Fix: `Write empty scopes as {"list": []}, or upgrade the client to 0.4.2.`,
	}),
	known(rustByteOrderMark, rust, causeByteOrderMark),
	known(rustRequirementShape, rust, causeRequirementShape),
	known(rustRequirementInvalid, rust, causeRequirementShape),
	known(rustScopesNoList, rust, Cause{
		Why: "The scopes of a requirement are neither a list nor an object.",
		Fix: `Write them as {"list": []}.`,
	}),
}
