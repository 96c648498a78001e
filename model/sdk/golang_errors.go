package sdk

// The templates of the errors that the Go clients print about a card.
const (
	goNoTransport   = "no compatible transports found: available transports - […]"
	goNoInterfaces  = "agent card has no supported interfaces"
	goNoCredentials = "failed to open a connection: failed to connect to …: grpc: no transport security set (use " +
		"grpc.WithTransportCredentials(insecure.NewCredentials()) explicitly or set credentials)"
	goCannotConnect   = "failed to open a connection: failed to connect to …: …"
	goBadURL          = "failed to create HTTP request: failed to create HTTP request: …"
	goPanic           = "panic: runtime error: invalid memory address or nil pointer dereference"
	goByteOrderMark   = "card parsing failed: invalid character 'ï' looking for beginning of value"
	goCannotUnmarshal = "card parsing failed: json: cannot unmarshal … into Go struct field … of type …"
	goNoWrapper       = "card parsing failed: unknown security scheme type for …: […]"
	goUnknownType     = "card parsing failed: unknown security scheme type …"
	goUnknownScheme   = "card parsing failed: unknown security scheme: …, parse result: {Type: ApiKey:<nil> " +
		"HTTP:<nil> MutualTLS:<nil> OAuth2:<nil> OpenIDConnect:<nil>}"
	goSeveralWrappers = "card parsing failed: expected exactly one security scheme type for …, got …"
	goFlowCount       = "card parsing failed: expected exactly one OAuth flow, got …"
	goUnknownFlow     = "card parsing failed: unknown OAuth flow type: …, available: […]"
	goNoFlow          = "card parsing failed: unknown OAuth flow type: […]"
)

// goErrors says who prints each of those errors, and why.
var goErrors = KnownErrors{
	known(goNoTransport, allGo, Cause{
		Why: "The card leaves out a binding or a version, or offers none that the client has turned on.",
		Fix: `Add "preferredTransport" for 0.3, and give each interface an exact binding and a version.`,
	}),
	known(goNoInterfaces, allGo2, causeNoInterfaces),
	known(goNoCredentials, go03, Cause{
		Why: "The card offers only gRPC, and the client's default gRPC transport has no credentials.",
		Fix: "Give the gRPC transport credentials, or offer JSONRPC too.",
	}),
	known(goCannotConnect, allGo2, causeBadAddress),
	known(goBadURL, allGo, causeBadAddress),
	known(goPanic, allGo2, causeNullInterface),
	known(goByteOrderMark, allGo, causeByteOrderMark),
	known(goCannotUnmarshal, allGo, Cause{
		Why: "A value has the wrong JSON type, or the client is go-2.3.1, which refuses valid scopes.",
		Fix: "Correct the value that the error names or, for valid scopes, upgrade the client to 2.7.0.",
	}),
	known(goNoWrapper, go2, causeNoWrapper),
	known(goUnknownType, goTyped, causeSchemeType),
	known(goUnknownScheme, goCompat, Cause{
		Why: `A security scheme has neither a "type" nor a wrapper.`,
		Fix: `Give the scheme a "type", a wrapper such as "httpAuthSecurityScheme", or both.`,
	}),
	known(goSeveralWrappers, go2, Cause{
		Why: "A security scheme has several wrappers.",
		Fix: "Declare one scheme for each wrapper.",
	}),
	known(goFlowCount, allGo2, Cause{
		Why: "An OAuth scheme has several flows, or none.",
		Fix: "Declare one scheme for each flow.",
	}),
	known(goUnknownFlow, goCompat, causeNoFlow),
	known(goNoFlow, allGo2, causeNoFlow),
}
