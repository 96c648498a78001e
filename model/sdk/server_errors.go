package sdk

import "github.com/a2a-cardscope/cardscope/model"

// serverSymptoms lists what servers say about a request, or about their own executor. A client passes these words
// on inside its own error. Those that a line of a recipe avoids are in package recipe instead.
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
		"Parameter 'parts' may not be null", "Parameter 'messageId' may not be null",
	), bySending, []Cause{
		{"The request's body is spelled for another generation or binding, so the server misses a field.",
			`Write "ROLE_USER" and parts without "kind" in 1.0, and "user" and "kind" in 0.3's JSON-RPC. ` +
				`0.3's HTTP+JSON has "ROLE_USER", and "content" for "parts".`},
		{`The message lacks "messageId", "role" or "parts".`, `Send all three, under "message".`},
	}},
	{anyOf("message.messageId is required"), bySending, []Cause{
		{`The request's message has no "messageId", or spells it otherwise.`, "Give each message a new id."},
		flawCause(model.MissingKey),
	}},
	{anyOf(
		"Request payload validation error", "Invalid JSON-RPC Request.", "validation error… for JSONRPCRequest",
		`"loc":["SendMessageRequest","method"`,
	), bySending, []Cause{
		{"The request has no whole JSON-RPC envelope. A gateway may have removed it.",
			`Send "jsonrpc": "2.0", "id", "method" and "params".`},
		{"The method or its parameters are of another generation than the server.",
			"Compare them with cardscope explain methods. The name tasks/send is from before 0.2."},
	}},
	{anyOf("Task … was specified but does not exist", "Task not found", "TaskNotFoundError"), "", []Cause{
		{"The client made up a taskId. Only the server may create one.", "Leave taskId out of a first message."},
		{"The server has lost the task, or hides it: it has restarted, or the replica or the caller is another one.",
			"Keep tasks in a store that lasts and that replicas share, and use the same credentials."},
		flawCause(model.NoFirstTask),
	}},
	{anyOf("Task … is in terminal state", "Task … in a terminal state", "is already in a terminal state"), "", []Cause{
		{"The client continues a task that has ended.", "Send the contextId without the taskId, to start a new task."},
		{"The executor ends the task too early, or twice.",
			"Use the state input-required to wait for the user, and publish nothing after a final state."},
	}},
	{anyOf(
		"Task ID mismatch in agent response", "Task in event doesn't match TaskManager", "task IDs don't match",
		"Context in event doesn't match TaskManager", "context IDs don't match", "contextId mismatch",
		"message contextID different from task contextID", "contextId returned from the A2A agent is different",
	), bySending, []Cause{
		{"The server's events have an empty taskId or contextId, or one that the executor made up.",
			"Copy both ids from the request's context into every event, or upgrade the server's SDK."},
		{"The client sent the ids of two different conversations.", "Send the ids of the last reply."},
	}},
	{anyOf(
		"Execution finished before a message or task", "execution finished without producing any events",
		"execution failed before a task was created", "Agent execution finished without a result",
	), bySending, []Cause{
		{"The executor returns or fails before it publishes anything.",
			"Publish a task or a message first, await each call, and read the server's log."},
	}},
	{anyOf(
		"Received … before initial 'Message'/'Task' event", "Stream ordering violation",
		"after message-only response", "message not allowed after task was stored", "Task is already set, create new",
	), bySending, []Cause{
		{"The executor publishes its events in an order that the SDK forbids.",
			"Publish either one message, or a task and then only updates of it."},
	}},
	{anyOf("no artifact found for update", "append=True for nonexistent artifact"), "", []Cause{
		{"The executor appends to an artifact that it has not published.",
			`Send the first chunk without "append", and give every chunk the same artifactId.`},
	}},
	{anyOf(
		"JSON-RPC error: Cannot read properties of", "InternalError: Cannot read properties of",
		"JsonRpcTransportError: Cannot read properties of", "-32603…Cannot read properties of",
		"Cannot read properties of…Code: -32603", "Invalid v1.0 part", "Invalid enum value UNRECOGNIZED",
		"Cannot read properties of undefined (reading 'id')",
	), bySending, []Cause{causeOldEvents, flawCause(model.AgentError)}},
	{anyOf(
		"Streaming is not supported", "streaming not supported", "Agent does not support streaming",
		"requires streaming capability",
	), bySending, []Cause{
		{"The card that the server's handler was given does not claim streaming, whatever the served card says.",
			"Set capabilities.streaming in both, or send without streaming."},
	}},
	{anyOf(
		"Push notifications are not supported", "Push Notification is not supported",
		"Agent does not support push notifications",
	), "", []Cause{
		{"The card does not claim push notifications, or the handler has no store for their settings.",
			"Set capabilities.pushNotifications and give the handler a store and a sender, or poll instead."},
	}},
	{anyOf(
		"push notification target resolves to a blocked address", "Error sending push notification",
		"push notification endpoint returned non-success", "Failed to send push notification",
	), "", []Cause{
		{"The server cannot reach the client's webhook, may not call a private address, or is refused there.",
			"Give a URL that the server can reach, with the credentials that the webhook asks for."},
	}},
	{anyOf("Client must declare support for required extensions"), "", []Cause{
		{"The card marks an extension as required, and the request does not name it.",
			"Send its URI in the A2A-Extensions header, which 0.3 calls X-A2A-Extensions."},
	}},
	{anyOf("task execution is already in progress"), "", []Cause{
		{"A second message came for a task that is still at work.", "Wait until the task asks for input."},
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
	causeOldEvents = Cause{
		Why: "The executor of a JS 1.x server still publishes 0.3 events, parts or states.",
		Fix: "Build each event with the 1.x types (cardscope explain js:executor).",
	}
)
