package sdk

import "github.com/a2a-cardscope/cardscope/model"

// serverSymptoms lists what servers say about a request. A client passes these words on inside its own error.
// Those that a line of a recipe avoids are in package recipe instead.
var serverSymptoms = []symptom{
	{anyOf("A2A version '0.3' is not supported", "Protocol version '0.3' is not supported"), byProbing, []Cause{
		{"The request has no A2A-Version header, which counts as 0.3. A proxy may have dropped it.",
			`Send "A2A-Version: 1.0", and let every proxy forward it.`},
		causeOnly10,
	}},
	{anyOf(
		"A2A version … is not supported", "A2A protocol version … is not supported", "this version is not supported",
	), byProbing, []Cause{
		{"The A2A-Version header is missing, or names a version that this interface does not speak.",
			`Send the "protocolVersion" of the interface, as in "A2A-Version: 1.0".`},
	}},
	{anyOf("unknown service lf.a2a.v1", "Method not found: lf.a2a.v1"), byProbing, []Cause{
		{"A 1.0 client called a server that has only the 0.3 service, a2a.v1.",
			`Register the 1.0 service too, or declare the gRPC interface as "0.3".`},
		causeOtherService,
	}},
	{anyOf("unknown service a2a.v1", "Method not found: a2a.v1"), byProbing, []Cause{causeOnly10, causeOtherService}},
	{anyOf(
		"Invalid role: 0", "message ID is required", "message parts is required",
		"message role is required", "Message parts cannot be empty", "request.message is required",
		"validation error… for SendMessageRequest", "validation error… for SendStreamingMessageRequest",
		"validation error… for MessageSendParams", "validation error… for A2ARequest",
		"params…message…Field required", `SendMessageRequest" has no field named`,
		"has no field named … at SendMessageRequest", "Invalid enum value … at SendMessageRequest",
		`"loc":["SendMessageRequest","params"`, "at least one part is required", "Parameter 'role' may not be null",
		"Parameter 'parts' may not be null", "Parameter 'messageId' may not be null", "Message role cannot be None",
		"expected exactly one of text, raw, data, or url", "message send params is required",
		"-32602…json: cannot unmarshal", "invalid params: json: cannot unmarshal",
	), bySending, []Cause{
		{"The request's body is spelled for another generation or binding, so the server misses a field.",
			`Write "ROLE_USER" and parts without "kind" in 1.0, and "user" and "kind" in 0.3's JSON-RPC. ` +
				`0.3's HTTP+JSON has "ROLE_USER", and "content" for "parts".`},
		{`The message lacks "messageId", "role" or "parts".`, `Send all three, under "message".`},
	}},
	{anyOf("TextPart content cannot be empty", "ValueError: No content blocks available"), "", []Cause{
		{"The message has an empty text, or no part that the agent can read.", "Send a text part that is not empty."},
	}},
	{anyOf(
		"Unsupported Content-Type … expected application/json", "Media type … is not supported. Supported media types",
		"Incompatible content types",
	), bySending, []Cause{
		{"The request's Content-Type, or the media type of a part, is not one that the agent takes.",
			"Send application/json, with parts of the types in the card's defaultInputModes."},
	}},
	{anyOf("message.messageId is required"), bySending, []Cause{
		{`The request's message has no "messageId", or spells it otherwise.`, "Give each message a new id."},
		flawCause(model.MissingKey),
	}},
	{anyOf(
		"Request payload validation error", "Invalid JSON-RPC Request.", "validation error… for JSONRPCRequest",
		`"loc":["SendMessageRequest","method"`, "Invalid JSON-RPC request: missing",
	), bySending, []Cause{
		{"The request has no whole JSON-RPC envelope. A gateway may have removed it.",
			`Send "jsonrpc": "2.0", "id", "method" and "params".`},
		{"The method or its parameters are of another generation than the server.",
			"Compare them with cardscope explain methods. The name tasks/send is from before 0.2."},
	}},
	{anyOf(
		"Streaming is not supported", "streaming not supported", "Agent does not support streaming",
		"requires streaming capability", "Streaming (and thus resubscription) is not supported",
		"client and/or server do not support resubscription",
	), bySending, []Cause{
		{"The card that the server's handler was given does not claim streaming, whatever the served card says.",
			"Set capabilities.streaming in both, or send without streaming."},
	}},
	{anyOf(
		"Push notifications are not supported", "Push Notification is not supported",
		"Agent does not support push notifications", "push notification not supported",
		"Push notifications not supported",
	), "", []Cause{
		{"The card does not claim push notifications, or the handler has no store for their settings.",
			"Set capabilities.pushNotifications and give the handler a store and a sender, or poll instead."},
	}},
	{anyOf(
		"push notification target resolves to a blocked address", "Error sending push notification",
		"push notification endpoint returned non-success", "Failed to send push notification",
		"invalid push config endpoint URL", "Push notification URL must use HTTPS",
	), "", []Cause{
		{"The server cannot reach the client's webhook, may not call a private address, or is refused there.",
			"Give a URL that the server can reach, with the credentials that the webhook asks for."},
	}},
	{anyOf(
		"Push notification config not found", "Push notification config with id … not found", "push config not found",
	), "", []Cause{
		{"The task has no webhook with that id, or the server has lost it in a restart.",
			"List the task's configurations for their ids, and keep them in a store that lasts."},
	}},
	{anyOf(
		"does not support authenticated extended card", "Extended card not configured",
		"Extended Card is not configured", "Extended agent card not supported",
	), "cardscope probe URL --extended asks for that card.", []Cause{
		{"The client asks for the extended card, and the server has none, or its handler's card does not claim one.",
			"Give the handler an extended card, or take the claim out of the served card."},
	}},
	{anyOf(
		"pageSize must be between", "page size must be between", "Invalid page token", "historyLength must be",
		"history length must be non-negative",
	), "", []Cause{
		{"A parameter for getting or listing tasks is out of range.",
			"Use a pageSize of 1 to 100, a historyLength of 0 or more, and the nextPageToken of the last reply."},
	}},
	{anyOf("Client must declare support for required extensions"), "", []Cause{
		{"The card marks an extension as required, and the request does not name it.",
			"Send its URI in the A2A-Extensions header, which 0.3 calls X-A2A-Extensions."},
	}},
}

var (
	causeOnly10 = Cause{
		Why: "A 0.3 client called a server that speaks only 1.0.",
		Fix: "Turn on the server's 0.3 layer (cardscope explain python, js, go or dotnet), or upgrade the client.",
	}
	causeOtherService = Cause{
		Why: "The address leads to another gRPC server.",
		Fix: "Correct the port in the card, or the proxy's route.",
	}
)
