package sdk

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// These say how the Go clients send a message, and which replies they refuse. They check types, but not that a field
// is there, and those for 0.3 take whatever is not a stream for an empty one.
var (
	go03Messaging = &messaging{
		wishes03: NoWishes,
		rpc03: tolerating(goMends, goOverHTTP, goTagged,
			refuses("failed to parse SSE data: unexpected end of JSON input", model.SplitEvent, model.BlankEvent),
		),
		grpc03: goOverGRPC03,
	}
	go2Messaging = &messaging{
		wishes10: NoWishes,
		rpc10: tolerating(goMends, goOverHTTP, goWrapped,
			refuses("{got}", model.ErrorForStream),
			refuses("expected text/event-stream, got a non-error application/json response", model.JSONForStream),
			refuses(`unexpected Content-Type "{got}"`, model.NotAStream),
		),
		rest10: tolerating(goMends, goOverHTTP,
			refuses("unknown stream response type", model.NoPayload).inStreams(),
			goWrapped,
		),
		grpc10: tolerating(nil, goOverGRPC,
			refuses("…message role cannot be unspecified", model.MissingKey).at("role"),
			refuses("… id cannot be empty", model.MissingKey).at("id", "messageId", "artifactId"),
		),
	}
	goCompatMessaging = &messaging{
		wishes03: SomeWishes,
		wishes10: NoWishes,
		rpc10:    go2Messaging.rpc10,
		rest10:   go2Messaging.rest10,
		grpc03:   goOverGRPC03,
		grpc10:   go2Messaging.grpc10,
		rpc03: tolerating(goMends,
			refuses(
				"failed to unmarshal event: unknown event kind: …", model.NoPayload, model.NoKind, model.NullResult,
			).outsideStreams(),
			refuses("failed to unmarshal … event: unknown part kind …", model.NoPartKind),
			goOverHTTP, goTagged,
		),
		rest03: tolerating(goMends, goOverHTTP,
			refuses("SendMessageResponse has neither 'message' nor 'task' payload", model.NoPayload),
			refuses("…StreamResponse has no known payload key", model.SnakeKey).at("StreamResponse"),
			refuses("…json: cannot unmarshal number into Go struct field …", model.NumberForName),
			overlooks(model.SnakeKey).at("update", "FilePart"),
		),
	}
)

const goViolates = "result violates A2A spec - could not determine type: "

var (
	goMends    = []model.FlawKind{model.OpenEvent, model.OpenLine}
	goOverHTTP = slices.Concat(
		refuses("unexpected HTTP status: {got}", model.BadStatus, model.OddSuccess),
		refuses("…json: cannot unmarshal … into Go struct field …Response.… of type string", model.NotAString),
		refuses("{got}", model.AgentError),
		refuses("SSE stream error: unexpected EOF", model.CutOff).inStreams(),
		refuses("failed to send HTTP request: … EOF", model.CutOff),
		refuses("failed to parse SSE data: …", model.Unparsed).inStreams(),
		refuses("failed to decode response: invalid character … looking for beginning of value", model.Unparsed),
		goEvent("…unexpected end of JSON input", model.NoResult),
		goEvent("…json: cannot unmarshal … into Go struct field ….{key} of type …", model.WrongValue),
		goEvent(`…parsing time "{got}" as "2006-01-02T15:04:05Z07:00": …`, model.BadTime),
	)
	goTagged = slices.Concat(
		goEvent("…invalid file part: either Bytes or URI must be set", model.EmptyPart).at("FilePart"),
		goEvent("unknown event kind: …", model.NoPayload, model.NoKind, model.NullResult),
		goEvent("failed to unmarshal … event: unknown part kind …", model.NoPartKind),
	)
	goWrapped = slices.Concat(
		goEvent("unknown event type: […]", model.NoPayload, model.NullResult),
		goEvent("unknown event type: [{key}]", model.SnakeKey).at("StreamResponse"),
		goEvent("failed to unmarshal event: unknown part content type: […]", model.EmptyPart),
		goEvent("…json: cannot unmarshal number into Go struct field ….{key} of type string", model.NumberForName),
		goEvent("expected exactly one …, got 2", model.SeveralOfOne),
	)
	goOverGRPC03 = tolerating(nil, goOverGRPC)
	goOverGRPC   = slices.Concat(
		refuses("failed to convert status: invalid status", model.MissingKey).at("status"),
		refuses("{got}", model.AgentError, model.CutOff),
		refuses(
			"grpc: failed to unmarshal the received message: proto: cannot parse invalid wire-format data",
			model.Unparsed,
		),
		refuses("unsupported response type: …", model.NoPayload),
		refuses("unsupported part type: …", model.EmptyPart),
	)
)

// goEvent returns the refusals for an event that cannot be unmarshalled. Outside a stream, the error has a preface.
func goEvent(words string, kinds ...model.FlawKind) refusals {
	return slices.Concat(refuses(words, kinds...).inStreams(), refuses(goViolates+words, kinds...))
}
