package sdk

import "github.com/a2a-cardscope/cardscope/model"

// networkSymptoms lists what the runtimes of the SDKs print when a connection fails.
var networkSymptoms = []symptom{
	{anyOf(
		"connection refused", "ECONNREFUSED", "All connection attempts failed", "Cannot connect to host",
		"actively refused it", "java.net.ConnectException", "Connect call failed", "No route to host",
		"Network is unreachable", "ConnectTimeout", "dial tcp … i/o timeout", "connect ETIMEDOUT",
	), byProbing, []Cause{
		causeInnerAddress,
		{"The agent is not running, has another port, or is behind a firewall.",
			"Start it, and in a container let it listen on 0.0.0.0."},
	}},
	{anyOf(
		"no such host", "getaddrinfo ENOTFOUND", "getaddrinfo EAI_AGAIN", "getaddrinfo failed", "UnknownHostException",
		"Name or service not known", "nodename nor servname", "failure in name resolution", "DNS resolution failed",
		"UnresolvedAddressException", "failed to lookup address", "Name resolution failed", "produced zero addresses",
	), byProbing, []Cause{
		{"The host's name is misspelt, or is known only inside the agent's own network.",
			"Correct the URL, or the address in the card. For gRPC, write only the host and the port."},
	}},
	{anyOf(
		"certificate signed by unknown authority", "CERTIFICATE_VERIFY_FAILED", "self-signed certificate",
		"unable to verify the first certificate", "unable to get local issuer", "PKIX path building failed",
		"remote certificate is invalid", "invalid peer certificate", "failed to verify certificate",
	), byProbing, []Cause{
		{"The certificate is self-signed, or comes from a private authority.", "Have the client trust that authority."},
		{"The server leaves out its intermediate certificate.", "Serve the full chain."},
	}},
	{anyOf(
		"certificate has expired", "certificate is valid for", "certificate is not valid for", "Hostname mismatch",
		"does not match certificate's altnames", "No subject alternative", "RemoteCertificateNameMismatch",
	), byProbing, []Cause{
		{"The certificate has expired, or is for another name.", "Renew it for the host that the card gives."},
	}},
	{anyOf("tls: certificate required", "alert certificate required", "No required SSL certificate"), byProbing,
		[]Cause{{"The server wants a client certificate.", "Give the client one, and the probe --cert."}}},
	{anyOf(
		"wrong version number", "server gave HTTP response to HTTPS client", "does not look like a TLS handshake",
		"plain HTTP request was sent to HTTPS port", "HTTP request to an HTTPS server", "record layer failure",
		"unrecognized SSL message", "packet length too long", "Cannot determine the frame size",
	), byProbing, []Cause{
		{"One side speaks TLS, and the other does not, as when TLS ends at a proxy.",
			"Correct the scheme and the port in the URL, or in the card's address."},
	}},
	{anyOf(
		"illegal request line", "malformed HTTP response", "Parse Error: Expected HTTP/", "HPE_INVALID_CONSTANT",
		"Response does not match the HTTP/1.1 protocol", "invalid HTTP version parsed",
	), byProbing, []Cause{
		{"The port speaks gRPC, or something else that is not HTTP/1.1, and so serves no card.",
			"Give the URL of the HTTP port that serves the card, and list the gRPC port in the card."},
	}},
	{anyOf(
		"no application protocol", "missing selected ALPN", "error reading server preface", "http2: frame too large",
		"Trying to connect an http1.x server", "Received RST_STREAM", "stream terminated by RST_STREAM",
		"HTTP_1_1_REQUIRED",
	), byProbing, []Cause{
		{"The port, or a proxy before it, does not carry gRPC.",
			"Use the gRPC port, with HTTP/2 all the way (nginx: http2 on, and grpc_pass)."},
		{"One side speaks TLS and the other does not, or the server broke off the call.", "Read the server's log."},
	}},
	{anyOf(
		"ReadTimeout", "Read timed out", "Client Request timed out", "A2AClientTimeoutError", "HttpTimeoutException",
		"context deadline exceeded", "Client.Timeout exceeded", "HttpClient.Timeout of", "Headers Timeout Error",
		"Body Timeout Error", "aborted due to timeout", "operation timed out", "DEADLINE_EXCEEDED",
	), bySending, []Cause{causeSlowAgent, flawCause(model.HeldBack), flawCause(model.NeverEnds)}},
	{anyOf(
		"connection reset", "ECONNRESET", "socket hang up", "other side closed", "peer closed connection",
		"Server disconnected", "response ended prematurely", "header parser received no bytes",
		"connection closed before message completed",
	), bySending, []Cause{
		flawCause(model.CutOff),
		{"The server ended during the call, or its port expects TLS.", "Read its log, and check the URL's scheme."},
	}},
	{anyOf("as the client has been closed", "A2AClientError: HTTP client is closed"), "", []Cause{
		{"The httpx client was closed before the call, as when its async with block has ended.",
			"Keep it open for as long as any A2A client uses it. Closing an A2A client closes it too."},
	}},
	{anyOf("blocked by CORS policy", "Cross-Origin Request Blocked"),
		"cardscope probe URL --origin ORIGIN asks as a browser does.", []Cause{
			{"The agent does not allow the page's origin, or one of its headers.",
				"Allow the origin and A2A-Version, on the card's route too, and answer OPTIONS without a login."},
		}},
	{anyOf("Request URL is missing an 'http://'", "unsupported protocol scheme", "relative URL without a base"),
		byChecking, []Cause{causeBadAddress, {"The URL that the client was given has no scheme.", "Add it."}}},
	{anyOf(
		"Missing authentication token", "Bearer token required", "Client credentials are missing or invalid",
		"Missing Authorization header", "Invalid or expired token",
	), byProbing, []Cause{causeNoCredentials}},
	{anyOf("message larger than max", "exceeded the maximum allowed size of"), "", []Cause{causeTooLarge}},
}

// faintSymptoms lists the errors that leave out why a call failed, or that follow from another error.
var faintSymptoms = []symptom{
	{anyOf(
		"Network communication error", "TypeError: fetch failed", "error sending request for url",
		"failed to send HTTP request", "failed to connect to all addresses", "httpx.ConnectError",
	), bySending, []Cause{
		{"The client got no reply. Python calls that 503, and gives no reason if its own timeout of 5 s passed.",
			"Give the HTTP client a longer timeout."},
		causeInnerAddress, causeDown,
	}},
	{anyOf(
		"Expecting value: line 1 column 1", "failed to parse JSON-RPC response", "Failed to deserialize the response",
		"Failed to parse SSE event data", "failed to parse SSE data",
	), bySending, []Cause{flawCause(model.Unparsed), causeWebPage}},
	{anyOf("Queue is closed", "Event will not be enqueued"), "", []Cause{
		{"The executor publishes after a message, after a final state, or after it has returned.",
			"Report progress as status updates, end the task last, and await all work before returning."},
		{"The server only logs the end of a stream.", "Ignore it if the client gets the answer."},
	}},
	{anyOf("failed to deserialize result", "SSE parse error", "Failed to deserialize the event"), bySending,
		[]Cause{flawCause(model.MissingKey), flawCause(model.NoPayload)}},
	{anyOf(
		"Agent execution failed", "Error during task … execution", "Event processing loop failed for task",
		"event producer panic", "Agent execution error",
	), bySending, []Cause{flawCause(model.AgentError)}},
	{anyOf("Parameter '…' may not be null"), "", []Cause{
		{"A Java object was built without a required value, from a request, a reply or the executor's own result.",
			"Set the value that the error names. A model's empty answer may be null."},
	}},
}

var (
	causeInnerAddress = Cause{
		Why: "The card still gives a development or inner address, such as localhost, and clients call that.",
		Fix: "Write the address at which clients reach the agent.",
	}
	causeNoCredentials = Cause{
		Why: "The credentials are missing, or were refused: they may have expired, or be for another audience.",
		Fix: "Send what the card's security schemes ask for. The probe takes --auth or -H.",
	}
	causeSlowAgent = Cause{
		Why: "The agent takes longer than the client's timeout, which in Python is 5 s by default.",
		Fix: "Raise the timeout of the HTTP client, or stream and publish an update every few seconds.",
	}
	causeDown = Cause{
		Why: "The agent is down or still starting, or a proxy cannot reach it.",
		Fix: "Check that it runs, and on which port.",
	}
	causeTooLarge = Cause{
		Why: "The message is larger than a limit of the server, of a proxy or of the client.",
		Fix: "Raise the limit (nginx: client_max_body_size), or send a file by its URL.",
	}
)
