package sdk

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// These say how the JS clients send a message, and which replies they refuse. They check little, and so often hand
// their user nothing without an error.
var (
	js03Messaging = &messaging{
		wishes03: SomeWishes,
		rpc03: tolerating(jsMends, jsOverHTTP, jsEnvelope,
			refuses(jsNoStream, model.ErrorForStream),
			refuses(jsBadEvent, model.SplitEvent),
			refuses("Error: JSON-RPC error: {got} (Code: …)", model.AgentError),
		),
		rest03: tolerating(jsMends, jsOverHTTP, jsFromProto03,
			refuses(jsNoStream, model.ErrorForStream),
			refuses(jsBadEvent, model.SplitEvent),
			refuses("A2AError: Invalid SendMessageResponse: missing result", model.NoPayload),
			refuses("{got}", model.AgentError),
		),
		grpc03: tolerating(nil, jsFromProto03,
			refuses("A2AError: Invalid SendMessageResponse: missing result", model.NoPayload),
			refuses("Error: GRPC error for sendMessage! … {got}", model.AgentError, model.CutOff, model.Unparsed),
		),
	}
	js1Messaging = &messaging{
		wishes10: SomeWishes,
		rpc10: tolerating(jsMends,
			refuses("Error: Invalid JSON-RPC response for …: expected 'jsonrpc' to be exactly '2.0', got {got}.",
				model.NoRPCVersion),
			jsOverHTTP, jsEnvelope, js1AgentError, jsNullItem,
			refuses("TypeError: Cannot read properties of null (reading 'task')", model.NullResult),
			refuses("TypeError: Cannot read properties of undefined (reading 'task')", model.NoResult),
			refuses("Error: Invalid response: missing payload", model.NoPayload).outsideStreams(),
		),
		rest10: tolerating(jsMends, jsOverHTTP, jsNullItem,
			overlooks(model.AgentError).at("error").inStreams(),
			refuses(jsNoStream, model.ErrorForStream),
			refuses("A2AError: Invalid SendMessageResponse: missing result", model.NoPayload).outsideStreams(),
			refuses("{got}", model.AgentError),
		),
		grpc10: tolerating(nil,
			refuses("A2AError: Invalid SendMessageResponse: missing result", model.NoPayload).outsideStreams(),
			refuses("A2AError: gRPC error for sendMessage: … {got}", model.AgentError, model.CutOff, model.Unparsed),
		),
	}
	jsCompatMessaging = &messaging{
		wishes03: AllWishes,
		wishes10: SomeWishes,
		rpc10:    js1Messaging.rpc10,
		rest10:   js1Messaging.rest10,
		grpc10:   js1Messaging.grpc10,
		grpc03: tolerating(nil, jsFromProto03, jsWantsMessageID,
			refuses("InvalidAgentResponseError: …", model.NoPayload),
			refuses("A2AError: gRPC error for sendMessage: … {got}", model.AgentError, model.CutOff, model.Unparsed),
		),
		rpc03: tolerating(jsMends, jsOverHTTP, jsEnvelope, js1AgentError,
			refuses("InvalidAgentResponseError: Invalid response: v0.3 message/send result is missing.",
				model.NoResult, model.NullResult),
			refuses("RequestMalformedError: Unknown v0.3 stream event kind: …",
				model.NoPayload, model.NoKind).inStreams(),
			refuses("InvalidAgentResponseError: Unexpected v0.3 message/send result kind: …",
				model.NoPayload, model.NoKind),
			refuses("RequestMalformedError: Invalid v0.3 part kind: …", model.NoPartKind),
			refuses(`RequestMalformedError: message.role must be "user" or "agent"`,
				model.UnknownName, model.MissingKey, model.WrongValue).at("role"),
			jsWantsMessageID,
			refuses("RequestMalformedError: message.messageId is required", model.SnakeKey).at("message_id"),
			refuses("RequestMalformedError: Invalid file part: missing …", model.EmptyPart).at("FilePart"),
			refuses("TypeError: Cannot read properties of undefined (reading 'state')", model.MissingKey).at("status"),
			refuses("RequestMalformedError: … must be an …", model.WrongValue, model.NullItem).
				at("parts", "history", "artifacts", "file"),
			refuses("RequestMalformedError: … is required", model.MissingKey).at("parts", "artifactId", "artifact"),
		),
		rest03: tolerating(jsMends, jsOverHTTP, jsFromProto03, jsWantsMessageID,
			refuses(jsNoStream, model.ErrorForStream),
			refuses("InvalidAgentResponseError: Invalid response: v0.3 message:send response payload is missing.",
				model.NoPayload),
			refuses("{got}", model.AgentError),
		),
	}
)

const (
	jsNoStream = "Error: Invalid response Content-Type for SSE stream for {method}. Expected 'text/event-stream'."
	jsBadEvent = "Error: Failed to parse SSE event data: …"
)

var (
	jsMends    = []model.FlawKind{model.OpenEvent}
	jsOverHTTP = slices.Concat(
		refuses("Error: HTTP error establishing stream for {method}: {got}", model.BadStatus).inStreams(),
		refuses("Error: HTTP error for {method}! Status: {got}", model.BadStatus),
		refuses("TypeError: terminated", model.CutOff),
		refuses(jsNoStream, model.NotAStream, model.JSONForStream),
		refuses(jsBadEvent, model.Unparsed).inStreams(),
		refuses(`SyntaxError: Unexpected token …, "{got}"... is not valid JSON`, model.Unparsed),
	)
	jsEnvelope = slices.Concat(
		refuses("Error: JSON-RPC response ID mismatch in SSE event. Expected …, got {got}.", model.OtherID).inStreams(),
		refuses("Error: JSON-RPC response ID mismatch for method {method}. Expected …, got {got}.", model.OtherID),
		refuses("TypeError: Cannot read properties of null (reading 'code')", model.NullError),
		refuses("Error: SSE event contained an error: {got} (Code: …)", model.AgentError).inStreams(),
		refuses("Error: SSE event JSON-RPC response is missing 'result' field.", model.NoResult).inStreams(),
	)
	js1AgentError = refuses("JsonRpcTransportError: {got}", model.AgentError, model.ErrorForStream)
	jsFromProto03 = slices.Concat(
		refuses("A2AError: Invalid task state: -1", model.UnknownName, model.WrongValue).at("state"),
		refuses("A2AError: Invalid role: …", model.UnknownName, model.WrongValue, model.MissingKey).
			at("role", "history"),
		refuses("TypeError: Cannot read properties of undefined (reading 'update')", model.MissingKey).at("status"),
		refuses("A2AError: Invalid file part type", model.EmptyPart).at("FilePart"),
		refuses("A2AError: Invalid part type", model.EmptyPart),
		refuses("A2AError: Invalid part type", model.WrongValue).at("content", "parts"),
		jsNullItem,
	)
	jsNullItem       = refuses("TypeError: Cannot read properties of null (reading '…')", model.NullItem)
	jsWantsMessageID = refuses("RequestMalformedError: message.messageId is required",
		model.MissingKey, model.WrongValue, model.BlankID).at("messageId")
)
