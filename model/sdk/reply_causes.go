package sdk

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// A ReplyCause is what some flaws of a reply come of, and what mends them. A probe's finding and the explanation of
// a pasted error both take their words from here. Why and Fix are clauses in lower case.
type ReplyCause struct {
	Rule     string
	Why, Fix string

	kinds []model.FlawKind
}

// CauseOf returns the usual cause of a flaw.
func CauseOf(kind model.FlawKind) ReplyCause {
	return replyCauses[slices.IndexFunc(replyCauses, func(c ReplyCause) bool { return slices.Contains(c.kinds, kind) })]
}

func flaws(kinds ...model.FlawKind) []model.FlawKind { return kinds }

var replyCauses = []ReplyCause{
	{
		"agent-error", "the agent's own code fails on the message",
		"look for the error in the server's log",
		flaws(model.BadStatus, model.AgentError, model.ErrorForStream, model.TaskFailed),
	},
	{
		"broken-stream", "the connection breaks before the reply ends, as when a proxy's time limit passes",
		"raise the proxy's limit on a reply (nginx: proxy_read_timeout), or have the agent send updates while it works",
		flaws(model.CutOff),
	},
	{
		"broken-stream", "a streamed message gets something else than server-sent events, often an error as JSON",
		`answer with text/event-stream, and end each event with a blank line; or take "streaming" out of the card`,
		flaws(model.NotAStream, model.JSONForStream, model.OpenEvent, model.OpenLine),
	},
	{
		"broken-stream", "the stream has no event, as when the executor fails before it publishes one",
		`look for an error in the server's log, and publish the task first; or take "streaming" out of the card`,
		flaws(model.NoEvents),
	},
	{
		"broken-stream", `an event has several "data:" lines, which is valid but which some clients cannot read`,
		"write each event's JSON on one line",
		flaws(model.SplitEvent),
	},
	{
		"broken-stream", `an event has an empty "data:" line, which is valid but which some clients cannot read`,
		`keep the stream alive with a comment, such as ": ping"`,
		flaws(model.BlankEvent),
	},
	{
		"malformed-reply", "the reply has a status such as 201 or 202, where some clients take only 200",
		"answer with status 200, even when the task has only begun",
		flaws(model.OddSuccess),
	},
	{
		"held-stream", "something holds the stream back until it ends",
		"turn off compression and buffering for text/event-stream (nginx: proxy_buffering off; " +
			"Express: compression's filter), and publish the task before the work starts",
		flaws(model.HeldBack),
	},
	{
		"slow-answer", "the agent is silent for longer than Python's default of 5 s",
		"publish an update every few seconds, or have Python callers pass an httpx.AsyncClient with a longer timeout",
		flaws(model.LongSilence),
	},
	{
		"unfinished-task", "the task never gets a final state, or the reply stays open after it",
		"end each task with a state such as completed, in 0.3 with final: true, and then return from the executor",
		flaws(model.NeverEnds, model.Unfinished),
	},
	{
		"reply-type", "the reply is not labelled as JSON",
		"set Content-Type: application/json on every reply",
		flaws(model.NotLabelled),
	},
	{
		"malformed-reply", "the reply is not JSON, or not protobuf: it may be a stream, a web page or empty",
		"answer a plain message with one JSON object, and check what any proxy does to it",
		flaws(model.Unparsed),
	},
	{
		"malformed-reply", "the JSON-RPC envelope of the reply is missing or wrong",
		`answer with "jsonrpc": "2.0", the request's "id", and either "result" or "error"`,
		flaws(model.NoRPCVersion, model.OtherID, model.NotAString, model.NullError, model.NoResult, model.NullResult),
	},
	{
		"malformed-reply", "the result is not wrapped or tagged as this generation and binding do that",
		`put it under "task" or "message"; only in 0.3 over JSON-RPC it stands bare, with a "kind"`,
		flaws(model.NoPayload, model.NoKind),
	},
	{
		"malformed-reply", "a part has no content that the client knows, as when it is the other generation's",
		`give each part one of text, data and a file; only in 0.3 over JSON-RPC it needs a "kind" too`,
		flaws(model.NoPartKind, model.EmptyPart, model.KindlessAnswer, model.SeveralOfOne),
	},
	{
		"malformed-reply", "a timestamp has no time zone",
		"write timestamps in RFC 3339, as in 2026-01-01T10:00:00Z",
		flaws(model.BadTime),
	},
	{
		"malformed-reply", "a field of the reply is missing, unknown or wrong, as when it is the other generation's",
		"build the reply with the SDK's own types, which have each field and its spelling",
		flaws(model.UnknownKey, model.SnakeKey, model.MissingKey, model.BlankID, model.WrongValue, model.UnknownName,
			model.NullItem, model.NumberForName, model.NotFromAgent),
	},
	{
		"no-first-task", "the executor updates a task that it has not published",
		"publish the task itself before any update of it (cardscope explain python:executor)",
		flaws(model.NoFirstTask),
	},
	{
		"no-answer", "the agent ends without a message or an artifact",
		"put the answer in an artifact, or in the message of the last status",
		flaws(model.NoAnswer),
	},
	{
		"unconfirmed", "the reply takes more time or room than it was given",
		"raise --timeout if the agent is only slow, or send a message that needs less work",
		flaws(model.PastLimit),
	},
	{
		"unconfirmed", "the agent declines the message",
		"send a message that one of the agent's skills is for",
		flaws(model.TaskRejected),
	},
}
