package sdk

import (
	"regexp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// refusalErrors derives the errors that clients print about replies from their refusals.
func refusalErrors() (all KnownErrors) {
	quoted := regexp.MustCompile(`\{\w+\}`)
	for _, client := range clients {
		for _, r := range client.refusals() {
			template := quoted.ReplaceAllString(r.words, "…")
			i := slices.IndexFunc(all, func(e KnownError) bool { return e.Message == template })
			if i < 0 {
				i = len(all)
				all = append(all, KnownError{Message: template, Next: bySending, Clue: Faint})
			}
			all[i].include(client, r.kind)
		}
	}
	return all
}

// include records that a client prints the error for a kind of flaw.
func (e *KnownError) include(client Client, kind model.FlawKind) {
	if !e.printedBy(client) {
		e.Clients = append(e.Clients, client)
	}
	cause := flawCause(kind)
	e.add(cause.Why, cause.Fix)
	switch {
	case kind == model.BadStatus, kind == model.AgentError:
		e.Clue = Wrapping
	case e.Clue == Faint && kind != model.Unparsed && kind != model.NotAStream:
		e.Clue = Plain
	}
}

// refusals returns those of every binding.
func (c Client) refusals() (all refusals) {
	m := c.messaging
	if m == nil {
		return nil
	}
	for _, t := range []*tolerance{m.rpc03, m.rest03, m.grpc03, m.rpc10, m.rest10, m.grpc10} {
		if t != nil {
			all = append(all, t.refusals...)
		}
	}
	return all
}

// replySymptoms lists the errors about replies that say more than a refusal does, and those of SDKs and releases
// that were never run on replies.
var replySymptoms = []symptom{
	{anyOf(
		`Message type "lf.a2a.v1.…" has no field named "kind"`,
		`Message type "lf.a2a.v1.…" has no field named "final"`,
		"unknown event type: […kind", "Cannot find field: kind in message", "unknown field `kind`",
	), bySending, []Cause{
		{"The server answered a 1.0 call with a 0.3 reply.",
			`Upgrade the server, or declare its interface as "0.3".`},
		flawCause(model.UnknownKey),
	}},
	{anyOf(`Response" has no field named "jsonrpc"`, "unknown event type: […jsonrpc"), bySending, []Cause{
		{"The interface is declared as HTTP+JSON, and answers in JSON-RPC.", "Correct its binding in the card."},
	}},
	{anyOf(
		`a2a.v1.Task…" has no field named`, `a2a.v1.Message" has no field named`, `a2a.v1.Part" has no field named`,
		`a2a.v1.Artifact" has no field named`, "Cannot find field: … in message lf.a2a.v1",
	), bySending, []Cause{
		{"The other side sent a field that A2A does not define, and this SDK parses strictly.",
			`Remove the field, or move it into "metadata".`},
		flawCause(model.UnknownKey),
	}},
	{anyOf("Content-Type to contain 'text/event-stream', got 'application/json'"), bySending, []Cause{
		{"The server answered with an error as JSON, such as a 401 or an unknown method. " +
			"The client hides that, and makes up any status 400.", "Send without streaming, to see the error."},
		flawCause(model.NotAStream),
	}},
	{anyOf("Content-Type to contain 'text/event-stream'", "Invalid content type. Expected 'text/event-stream'"),
		bySending, []Cause{flawCause(model.NotAStream), causeWebPage}},
	{anyOf(
		"JSON-RPC response ID mismatch", "JSON-RPC response missing result", "Response does not contain a result",
		"JSON-RPC response is missing 'result' field",
	), bySending, []Cause{
		flawCause(model.OtherID),
		{"A proxy answered with an error of its own, which is no JSON-RPC.", "Read the proxy's log."},
	}},
	{anyOf(
		"Missing required 'kind' discriminator", "'kind' discriminator value", "missing type id property 'kind'",
		"Unable to extract tag using discriminator 'kind'",
	), bySending, []Cause{flawCause(model.NoKind), flawCause(model.NoPartKind)}},
	{anyOf(
		"validation error… for SendMessageResponse", "validation error… for SendStreamingMessageResponse",
		"validation error… for GetTaskResponse", "has neither task nor message",
		"Only Message and AgentTask responses are supported", "Response from agent is missing required 'kind' field",
	), bySending, []Cause{flawCause(model.NoPayload), flawCause(model.MissingKey), flawCause(model.NoResult)}},
	{anyOf(
		"validation error… for Task", "validation error… for Message…Field required",
		"validation error… for Message…Input should be", "validation error… for Artifact",
		"Task object missing required field", "Update object missing required field", "must have a non-empty 'parts'",
		"Message from agent must have 'role' set to", "artifact cannot be empty",
	), bySending, []Cause{
		flawCause(model.MissingKey),
		{"Your own code builds the object without a required field.", "Set the field that the error names."},
	}},
	{anyOf(
		"A2A.AgentMessage' was missing required", "A2A.V0_3.AgentMessage' was missing required",
		"A2A.Message' was missing required", "A2A.AgentTask' was missing required",
		"A2A.Artifact' was missing required", "UpdateEvent' was missing required",
	), bySending, []Cause{
		{`A request or a reply lacks a field that .NET requires. In 0.3, that includes the "kind" of a message.`,
			"Have the sender add the fields that the error names."},
	}},
	{anyOf("failed to decode response: json: cannot unmarshal"), bySending, []Cause{
		{`If the field is error.data, the server sent an error, and the client cannot read it and hides that error.`,
			"Read the error in the server's log, or upgrade a2a-go."},
		flawCause(model.WrongValue),
	}},
	{anyOf(
		"cannot parse invalid wire-format data", "DecodeError: Error parsing message", "InvalidProtocolBufferException",
		"Error parsing message with type", "Wire format was corrupt", "field…contains invalid UTF-8",
		"Protocol message had invalid UTF-8", "String field had bad UTF-8", "invalid wire type",
		"failed to decode Protobuf message", "Exception deserializing response", "Response message parsing error",
		"Protocol message contained an invalid tag", "While parsing a protocol message",
	), "cardscope FILE opens the bytes, and shows the byte at which each definition fails.", []Cause{
		{"Bytes of one definition were read under the other. 1.0 gave field numbers of 0.3 new meanings.",
			"Use one generation on both sides. For a stored card, run cardscope convert."},
		{"The bytes are cut short, or are no bare protobuf: they may be JSON, base64 or a gRPC frame.",
			"Take off the wrapping before you parse them."},
	}},
	{anyOf(
		"No valid signature", "InvalidSignaturesError", "card signature verification failed",
		"cannot be canonicalized for verification",
	), byVerifying, []Cause{
		{"No signature is in the canonical form that this SDK checks. The SDKs sign different bytes.",
			"Sign with cardscope sign, which adds a signature for each form."},
		{"The card changed after it was signed, as when a server or a gateway rewrites it.", "Sign the served card."},
		{"The verifier has another key, or does not allow the algorithm.", `Compare "kid" and "alg" with its keys.`},
	}},
	{anyOf("No signatures found on agent card", "AgentCard has no signatures"), byVerifying, []Cause{
		{"The client wants a signed card, and the served card has no signature.", "Sign it with cardscope sign."},
	}},
	{anyOf(
		"no trusted key for kid", "is not on the trusted allowlist", "no key resolver configured",
		"Missing required header parameters (kid", "in protected header",
	), byVerifying, []Cause{
		{`The verifier finds no key for the signature's "kid" and "jku", or the header is incomplete.`,
			"Give the verifier the public key, or sign again with cardscope sign --kid ID."},
	}},
}

var causeWebPage = Cause{
	Why: "Something else than the agent answered, such as a login page or a proxy's error page.",
	Fix: "Check the address and the credentials.",
}
