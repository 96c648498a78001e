package replies_test

import (
	"math/rand/v2"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

const (
	jsonRPC  = "JSONRPC"
	rest     = "HTTP+JSON"
	overGRPC = "GRPC"
)

// A protocol is one binding in one generation.
type protocol struct {
	generation schema.Generation
	binding    string
}

var protocols = []protocol{
	{schema.Gen03, jsonRPC}, {schema.Gen03, rest}, {schema.Gen03, overGRPC},
	{schema.Gen10, jsonRPC}, {schema.Gen10, rest}, {schema.Gen10, overGRPC},
}

func (p protocol) String() string { return string(p.generation) + " " + p.binding }

// A dialect is one of the three ways to write a reply in JSON.
type dialect int

const (
	tagged03 dialect = iota // that of JSON-RPC in 0.3, whose objects have a "kind"
	proto03
	proto10
)

var dialects = []dialect{tagged03, proto03, proto10}

func (p protocol) dialect() dialect {
	switch {
	case p.generation == schema.Gen10:
		return proto10
	case p.binding == jsonRPC:
		return tagged03
	}
	return proto03
}

type (
	object = map[string]any
	list   = []any
)

// answerWord is in every text of the agent's, so that a test can tell those from what a client makes of other values.
const answerWord = "tide"

// These stand for the id of a JSON-RPC request, as it came and as a string.
const (
	requestID       = "$ID"
	quotedRequestID = "$QUOTED_ID"
)

// An author writes correct replies.
type author struct {
	*rand.Rand
	dialect dialect
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// results returns the one result of a plain reply, or those of a stream.
func (a author) results(streamed bool) list {
	switch shape := a.IntN(6); {
	case shape == 0, shape == 1 && !streamed:
		return list{a.result("message", a.message("agent"))}
	case shape == 2 && !streamed:
		return list{a.task(a.statusSaying(pick(a.Rand, "completed", "input-required")))}
	case shape == 1, !streamed:
		return list{a.task(a.status("completed"), a.artifact())}
	case shape == 2:
		return list{a.task(a.status("submitted")), a.lastUpdate(a.statusSaying("completed"))}
	}
	return list{a.task(a.status("working")), a.artifactUpdate(), a.lastUpdate(a.status("completed"))}
}

// result tags or wraps an event, whose kind is spelt as in 0.3.
func (a author) result(kind string, event object) object {
	if a.dialect == tagged03 {
		event["kind"] = kind
		return event
	}
	return object{strings.Replace(kind, "-u", "U", 1): event}
}

func (a author) task(status object, artifacts ...any) object {
	task := object{"id": "t1", "contextId": "c1", "status": status}
	if artifacts != nil {
		task["artifacts"] = artifacts
	}
	if a.IntN(3) == 0 {
		task["history"] = list{a.message("user")}
	}
	return a.result("task", a.withMetadata(task))
}

func (a author) artifactUpdate() object {
	return a.result("artifact-update", object{"taskId": "t1", "contextId": "c1", "artifact": a.artifact(), "lastChunk": true})
}

func (a author) lastUpdate(status object) object {
	update := object{"taskId": "t1", "contextId": "c1", "status": status}
	if a.dialect != proto10 {
		update["final"] = true
	}
	return a.result("status-update", update)
}

func (a author) status(state string) object {
	status := object{"state": a.name("TASK_STATE_", state)}
	if a.IntN(2) == 0 {
		status["timestamp"] = "2026-01-01T10:00:00Z"
	}
	return status
}

func (a author) statusSaying(state string) object {
	status := a.status(state)
	status["message"] = a.message("agent")
	return status
}

func (a author) message(role string) object {
	message := object{"messageId": "m1", "contextId": "c1", "role": a.name("ROLE_", role)}
	if a.dialect == tagged03 {
		message["kind"] = "message"
	}
	if a.dialect == proto03 {
		message["content"] = a.parts()
	} else {
		message["parts"] = a.parts()
	}
	return a.withMetadata(message)
}

func (a author) artifact() object {
	return a.withMetadata(object{"artifactId": "a1", "name": "forecast", "parts": a.parts()})
}

func (a author) withMetadata(holder object) object {
	if a.IntN(5) == 0 {
		holder["metadata"] = object{"port": "Brest"}
	}
	return holder
}

func (a author) parts() list {
	if a.IntN(5) == 0 {
		return list{a.part(), a.part()}
	}
	return list{a.part()}
}

func (a author) part() object {
	const (
		text    = "high " + answerWord
		address = "https://files.invalid/" + answerWord
		base64  = "dGlkZQ=="
	)
	data := object{answerWord: "high"}
	byDialect := pick(a.Rand,
		[]object{{"kind": "text", "text": text}, {"text": text}, {"text": text}},
		[]object{{"kind": "text", "text": text}, {"text": text}, {"text": text, "mediaType": "text/plain"}},
		[]object{{"kind": "data", "data": data}, {"data": object{"data": data}}, {"data": data}},
		pick(a.Rand,
			[]object{{"kind": "file", "file": object{"uri": address}}, {"file": object{"fileWithUri": address}}, {"url": address}},
			[]object{{"kind": "file", "file": object{"bytes": base64}}, {"file": object{"fileWithBytes": base64}}, {"raw": base64}},
		),
	)
	return byDialect[a.dialect]
}

// name spells a role or a state, which is given as 0.3 spells it.
func (a author) name(prefix, name string) string {
	if a.dialect == tagged03 {
		return name
	}
	return prefix + strings.ToUpper(strings.ReplaceAll(name, "-", "_"))
}
