package sdk

import "github.com/a2a-cardscope/cardscope/model"

// taskSymptoms lists what servers say about a task, about its store, and about the executor that works on it.
var taskSymptoms = []symptom{
	{anyOf("bufio.Scanner: token too long"), bySending, []Cause{
		{"One event of the stream is longer than the line that a Go client reads, as with a large artifact.",
			"Send a large artifact in several updates, or as a URL, or upgrade the client's SDK."},
	}},
	{anyOf("Task … was specified but does not exist", "Task not found", "TaskNotFoundError"), "", []Cause{
		{"The client made up a taskId. Only the server may create one.", "Leave taskId out of a first message."},
		{"The server has lost the task, or hides it: it has restarted, or the replica or the caller is another one.",
			"Keep tasks in a store that lasts and that replicas share, and use the same credentials."},
		flawCause(model.NoFirstTask),
	}},
	{anyOf(
		"Task … is in terminal state", "Task … in a terminal state", "is already in a terminal state",
		"message to a task in terminal state", "is already completed. Cannot start it again",
		"terminal state already reached", "task state updates are not allowed",
	), "", []Cause{
		{"The client continues a task that has ended, or subscribes to it.",
			"Send the contextId without the taskId, to start a new task. To read the old one, get it."},
		{"The executor ends the task too early, or twice.",
			"Use the state input-required to wait for the user, and publish nothing after a final state."},
	}},
	{anyOf(
		"Task ID mismatch in agent response", "Task in event doesn't match TaskManager", "task IDs don't match",
		"Context in event doesn't match TaskManager", "context IDs don't match", "contextId mismatch",
		"message contextID different from task contextID", "contextId returned from the A2A agent is different",
		"does not match the RequestContext task_id", "bad context id", "Message has a mismatched context ID",
	), bySending, []Cause{
		{"The server's events have an empty taskId or contextId, or one that the executor made up.",
			"Copy both ids from the request's context into every event, or upgrade the server's SDK."},
		{"The client sent the ids of two different conversations.", "Send the ids of the last reply."},
	}},
	{anyOf(
		"Execution finished before a message or task", "execution finished without producing any events",
		"execution failed before a task was created", "Agent execution finished without a result",
		"Agent handler did not produce any response events", "Could not find a Task/Message for",
	), bySending, []Cause{
		{"The executor returns or fails before it publishes anything.",
			"Publish a task or a message first, await each call, and read the server's log."},
	}},
	{anyOf(
		"Received … before initial 'Message'/'Task' event", "Stream ordering violation",
		"after message-only response", "message not allowed after task was stored", "Task is already set, create new",
		"in message mode. Use Task with", "received a streamed Message from … after first response",
		"already exists. Ignoring task replacement",
	), bySending, []Cause{
		{"The executor publishes its events in an order that the SDK forbids.",
			"Publish either one message, or a task and then only updates of it."},
	}},
	{anyOf("ResultManager: Received … for unknown task"), bySending, []Cause{flawCause(model.NoFirstTask)}},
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
		"task execution is already in progress", "task cancelation is in progress", "concurrent task modification",
		"failed to save task state: concurrent modification",
	), "", []Cause{
		{"A second request came for a task that is still at work, or two replicas write to it.",
			"Wait until the task asks for input, or get the task and try again."},
	}},
	{anyOf("Agent is already processing a request. Concurrent invocations are not supported"), "", []Cause{
		{"The executor shares one Strands agent among requests.", "Build an agent for each context."},
	}},
	{anyOf("max concurrency limit reached", "max scope concurrency limit reached"), "", []Cause{
		{"The Go server runs as many tasks as its configuration allows.", "Try again later, or raise the limit."},
	}},
	{anyOf("Task cannot be canceled", "Task not cancelable", "in non-cancelable state"), "", []Cause{
		{"The task had ended before the request to cancel it came.", "Get the task, and take its state as final."},
		causeNoCancel,
	}},
	{anyOf("Agent did not return valid response for cancel", "Exception: cancel not supported"), "",
		[]Cause{causeNoCancel}},
	{anyOf("No active event bus for task", "no queue for active execution", "no active execution"), "",
		[]Cause{
			{"The client subscribes to a task that is not running in this process: it has ended, or is at a replica.",
				"Get the task instead, or give the replicas a shared queue of events."},
		}},
	{anyOf(
		"Timeout waiting for consumption to complete for task", "Timeout waiting for task … finalization",
	), bySending, []Cause{
		{"The Java server stops waiting for a blocking call, by default after 30 s of work and 5 s of events.",
			"Raise a2a.blocking.agent.timeout.seconds and a2a.blocking.consumption.timeout.seconds, or stream."},
		flawCause(model.NeverEnds),
	}},
	{anyOf("agent inactivity timeout"), bySending, []Cause{
		{"The executor was silent for longer than the Go server allows.", "Publish updates, or raise that limit."},
	}},
	{anyOf("is not permitted in Metadata", "circular reference in Metadata"), "", []Cause{
		{"The Go server's store takes only plain JSON values as metadata.",
			"Turn structs and typed slices into map[string]any and []any."},
	}},
	{anyOf(
		"no such column: tasks.owner", "column tasks.owner does not exist", "Unknown column 'tasks.owner'",
		"no such column: push_notification_configs.owner", "column push_notification_configs.owner does not exist",
	), "", []Cause{
		{"The store's tables are from the Python SDK 0.3, and 1.x needs more columns.",
			"Back up the database, and migrate it with the SDK's a2a-db command."},
	}},
	{anyOf(
		"coroutine 'EventQueue…enqueue_event' was never awaited", "coroutine 'TaskUpdater.…' was never awaited",
	), "", []Cause{
		{"The executor does not await a call that publishes, so the event is lost.",
			"Await enqueue_event and each method of TaskUpdater that publishes."},
	}},
}

var (
	causeNoCancel = Cause{
		Why: "The executor does not support cancelling, or does not publish the state canceled.",
		Fix: "Publish that state from the executor's cancel method.",
	}
	causeOldEvents = Cause{
		Why: "The executor of a JS 1.x server still publishes 0.3 events, parts or states.",
		Fix: "Build each event with the 1.x types (cardscope explain js:executor).",
	}
)
