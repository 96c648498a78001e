package model

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Reply is what came back for one message, as the specification reads it. Its texts are untrusted.
type Reply struct {
	Generation schema.Generation // in which the message was sent
	Binding    string
	Streamed   bool
	Method     string // that was called, or the route over HTTP+JSON

	Events []*Card // the tasks, messages and updates in it, each of which can be shown like a card
	Flaws  []Flaw  // in the order in which a client meets them
	Answer string  // what the agent says; "" if it says nothing
	TaskID string  // "" if the agent started no task
	State  string  // the task's last, as in "input-required"; "" if there is none that can be read
}

// A Flaw is one thing about a reply that some client minds.
type Flaw struct {
	Kind    FlawKind
	Message string // a clause in lower case
	Got     string // the value, the status or the agent's error, as a client quotes it
	// Foreign is "events", "parts", "roles" or "states" if those are written as the other generation does.
	Foreign string

	// These are set for a flaw inside an event.
	Event   *Card
	Path    string
	In, Key string // the name of the message, and the key in it
}

// A FlawKind is a kind of [Flaw].
type FlawKind uint8

// The flaws of the transport.
const (
	BadStatus      FlawKind = iota + 1 // an HTTP status that is no success
	OddSuccess                         // a success other than 200
	AgentError                         // an error of the protocol
	CutOff                             // the connection breaks
	Unparsed                           // it is not JSON, or not protobuf
	NotLabelled                        // JSON is not labelled as JSON
	NotAStream                         // events are not labelled as a stream
	JSONForStream                      // one result stands in the place of a stream
	ErrorForStream                     // an error does
	SplitEvent                         // an event's data has several lines, which is valid
	BlankEvent                         // an event has no data, which is valid
	OpenEvent                          // no blank line follows the last event
	OpenLine                           // not even a line end does
	LongSilence                        // nothing comes for five seconds, which is valid
	HeldBack                           // the events arrive late and together
	NeverEnds                          // the reply stays open although the agent is done
	PastLimit                          // it takes more time or room than cardscope gives it
)

// The flaws of what is around an event.
const (
	NoRPCVersion FlawKind = iota + PastLimit + 1 // "jsonrpc" is not "2.0"
	OtherID                                      // "id" is not the request's
	NotAString                                   // one of those two is not even a string
	NullError                                    // "error" is null, beside a result
	NoResult                                     // there is neither "result" nor "error"
	NullResult                                   // "result" is null
	NoPayload                                    // the event is not wrapped or tagged as its generation does that
	NoKind                                       // it only lacks its "kind"
)

// The flaws inside an event.
const (
	UnknownKey    FlawKind = iota + NoKind + 1 // the definition has no such field
	SnakeKey                                   // a key is not in camelCase
	MissingKey                                 // a required field is absent or null
	BlankID                                    // a required id is empty
	WrongValue                                 // a value has the wrong type
	NullItem                                   // a list holds null
	UnknownName                                // a role or a state does not exist
	NumberForName                              // it is given by its number
	BadTime                                    // a timestamp is not in RFC 3339
	SeveralOfOne                               // a part or an event holds several alternatives
	NoPartKind                                 // a part lacks its "kind"
	EmptyPart                                  // a part has no content
)

// The flaws of the events together.
const (
	NoFirstTask    FlawKind = iota + EmptyPart + 1 // an update comes before its task
	NoEvents                                       // the stream is empty
	NotFromAgent                                   // the answer's role is not the agent's
	KindlessAnswer                                 // every part of the answer lacks its "kind"
	NoAnswer                                       // the agent says nothing
	Unfinished                                     // the task does not reach a final state
	TaskFailed                                     // it ends as failed or canceled
	TaskRejected                                   // the agent declines this message, which is valid
)

// Valid reports whether the specification allows the flaw.
func (k FlawKind) Valid() bool {
	switch k {
	case SplitEvent, BlankEvent, LongSilence, HeldBack, NumberForName:
		return true
	}
	return k.Inconclusive()
}

// Inconclusive reports whether a reply with the flaw cannot show that the agent works, or that it is broken.
func (k FlawKind) Inconclusive() bool { return k == PastLimit || k == TaskRejected }

// Spoils reports whether a client that passes over the flaw leaves its user without a proper answer.
func (k FlawKind) Spoils() bool {
	switch k {
	case BadStatus, AgentError, CutOff, Unparsed, JSONForStream, ErrorForStream, OpenEvent, OpenLine, NeverEnds,
		NoKind, SeveralOfOne:
		return true
	}
	return k > NoFirstTask && !k.Inconclusive()
}

// Has reports whether the reply has a kind of flaw.
func (r *Reply) Has(kind FlawKind) bool {
	return slices.ContainsFunc(r.Flaws, func(f Flaw) bool { return f.Kind == kind })
}

// Running reports whether the agent is still at work on the reply's task.
func (r *Reply) Running() bool {
	return r.TaskID != "" && (r.State == "submitted" || r.State == "working")
}
