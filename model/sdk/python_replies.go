package sdk

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// These say how the Python clients send a message, and which replies they refuse. They validate everything, but infer
// a missing "kind". Over HTTP they give up after five seconds of silence.
var (
	python03Messaging = &messaging{
		wishes03: AllWishes,
		rpc03: tolerating(pythonInfers, python03OverHTTP,
			refuses("A2AClientJSONRPCError: JSON-RPC Error code=… message='{got}'", model.AgentError),
			pydanticRefusals(
				"SendStreamingMessageResponse", model.NoResult, model.NullResult, model.NoPayload,
			).inStreams(),
			pydanticRefusals("SendMessageResponse", model.NoResult, model.NullResult, model.NoPayload),
		),
		rest03: tolerating(nil, python03OverHTTP, parseDictRefusals("a2a.v1"),
			refuses("A2AClientHTTPError: HTTP Error …: {got}", model.AgentError),
		),
		grpc03: tolerating(nil,
			refuses(`AioRpcError: <AioRpcError of RPC that terminated with: … details = "{got}"`,
				model.AgentError, model.CutOff, model.Unparsed),
		),
	}
	python1Messaging = &messaging{
		wishes03: SomeWishes,
		wishes10: SomeWishes,
		rpc03: tolerating(append([]model.FlawKind{model.JSONForStream}, pythonInfers...), python1OverHTTP,
			refuses(pythonNoResult, model.NoResult).outsideStreams(),
			refuses(pythonNoPayload, model.NullResult, model.NoPayload).outsideStreams(),
			pydanticRefusals(""),
			refuses("ValueError: time data … does not match format '%Y-%m-%dT%H:%M:%S'", model.BadTime),
		),
		rest03: tolerating(python1Mends, python1OverHTTP, refuses(pythonNoPayload, model.NoPayload).outsideStreams()),
		rpc10:  python10,
		rest10: python10,
		grpc03: python1OverGRPC,
		grpc10: python1OverGRPC,
	}
)

const (
	pythonNoResult  = "ValueError: Either result or error should be used"
	pythonNoPayload = "ValueError: Response has neither task nor message"
)

var (
	pythonInfers     = []model.FlawKind{model.NoKind, model.KindlessAnswer}
	python1Mends     = []model.FlawKind{model.JSONForStream}
	python03OverHTTP = slices.Concat(
		refuses("A2AClientHTTPError: HTTP Error {got}", model.BadStatus),
		refuses(
			"A2AClientHTTPError: HTTP Error 503: Network communication error: peer closed connection …",
			model.CutOff,
		),
		refuses("A2AClientTimeoutError: Timeout Error: Client Request timed out", model.LongSilence, model.NeverEnds),
		refuses("A2AClientJSONError: JSON Error: Expecting value: …", model.Unparsed),
		refuses("A2AClientHTTPError: HTTP Error 400: Invalid SSE response or protocol error: "+
			"Expected response header Content-Type to contain 'text/event-stream', got …",
			model.NotAStream, model.JSONForStream, model.ErrorForStream),
		refuses("RuntimeError: async generator raised StopAsyncIteration", model.NoEvents),
	)
	python1OverHTTP = slices.Concat(
		refuses("A2AClientError: HTTP Error {got}", model.BadStatus),
		refuses("A2AClientError: Network communication error: peer closed connection …", model.CutOff),
		refuses("A2AClientTimeoutError: Client Request timed out", model.LongSilence, model.NeverEnds),
		refuses("A2AClientError: JSON Decode Error: Expecting value: …", model.Unparsed),
		refuses("JSONDecodeError: Expecting value: …", model.NotAStream),
		refuses("…Error: {got}", model.AgentError, model.ErrorForStream),
	)
	python1OverGRPC = tolerating(nil,
		refuses("A2AClientError: gRPC Error …: {got}", model.AgentError, model.CutOff, model.Unparsed),
		refuses(pythonNoPayload, model.NoPayload).outsideStreams(),
	)
	python10 = tolerating(python1Mends, python1OverHTTP, parseDictRefusals("lf.a2a.v1"),
		refuses(pythonNoResult, model.NoResult),
		refuses("TypeError: 'NoneType' object is not iterable", model.NullResult),
		refuses(pythonNoPayload, model.NoPayload).outsideStreams(),
	)
)

// pydanticRefusals returns what fails when a reply is validated as a model, with any further kinds that do.
func pydanticRefusals(modelName string, further ...model.FlawKind) refusals {
	words := "ValidationError: … for " + modelName + "… "
	required := []string{
		"id", "contextId", "status", "state", "messageId", "role", "parts", "artifactId", "taskId", "final", "artifact",
	}
	return slices.Concat(
		refuses(words+"{key} Field required", model.MissingKey).at(required...),
		refuses(words+"{key} Input should be …", model.UnknownName, model.WrongValue, model.NullItem),
		refuses(words+"Field required", append(further, model.EmptyPart)...),
	)
}

// parseDictRefusals returns what fails when a reply is parsed as strict ProtoJSON, with the messages of a package.
func parseDictRefusals(protoPackage string) refusals {
	inMessage := `ParseError: …Message type "` + protoPackage + `.{in}" `
	inField := "ParseError: …Failed to parse {key} field: "
	return slices.Concat(
		refuses(inMessage+`has no field named "{key}"`, model.UnknownKey),
		refuses(inMessage+"should not have multiple … oneof fields", model.SeveralOfOne),
		refuses(inField+"Invalid enum value {got} for enum type "+protoPackage+"…", model.UnknownName),
		refuses(inField+"time data … does not match format '%Y-%m-%dT%H:%M:%S'", model.BadTime),
		refuses(inField+"…", model.WrongValue, model.NullItem),
	)
}
