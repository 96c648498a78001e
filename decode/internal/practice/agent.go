package practice

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

const versionHeader = "A2A-Version"

// An agent answers every message at once, and so has no tasks. It has JSON-RPC at /a2a and HTTP+JSON under /rest.
// Like the JS SDK's server, it takes a request without A2A-Version for one of 0.3.
type agent struct {
	card   card
	only03 bool // it has no 1.0 code, and so never reads A2A-Version
	// unported says that its SDK has been upgraded, and its executor has not.
	unported bool
}

func (a agent) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	route, isREST := strings.CutPrefix(r.URL.Path, "/rest/")
	switch {
	case isREST:
		a.serveREST(w, r, route)
	case r.URL.Path == "/a2a":
		a.serveJSONRPC(w, r)
	default:
		http.NotFound(w, r)
	}
}

// generationOf returns the generation that a request asks for, or the failure for one that the agent does not have.
func (a agent) generationOf(r *http.Request) (schema.Generation, *failure) {
	asked := schema.Generation(cmp.Or(r.Header.Get(versionHeader), string(schema.Gen03)))
	switch {
	case a.only03:
		return schema.Gen03, nil
	case asked == schema.Gen03, asked == schema.Gen10:
		return asked, nil
	}
	refusal := fmt.Sprintf("Version %s is not supported; use 1.0 or 0.3", asked)
	return schema.Gen10, &failure{versionNotSupported, refusal}
}

// An operation is what a call asks for, in any generation and binding.
type operation uint8

const (
	noOperation operation = iota
	sendMessage
	streamMessage
	findTask // to get it, or to cancel it
	configurePush
	getExtendedCard
)

// A call is one request, apart from its binding.
type call struct {
	operation operation
	params    params
	dialect   dialect
}

// params holds the parameters of any operation.
type params struct {
	ID      string   `json:"id"`
	Message *message `json:"message"`
}

// A dialect is one of the three ways to write a message.
type dialect uint8

const (
	dialect10 dialect = iota
	dialect03JSONRPC
	dialect03REST
)

// A message has the members of all three dialects.
type message struct {
	Kind      string `json:"kind,omitzero"`
	MessageID string `json:"messageId"`
	ContextID string `json:"contextId"`
	Role      string `json:"role"`
	Parts     []part `json:"parts,omitzero"`
	Content   []part `json:"content,omitzero"`
}

type part struct {
	Kind string `json:"kind,omitzero"`
	Text string `json:"text"`
}

// needsToken reports whether the agent itself guards an operation. A login for every call stands in front of the agent.
func (a agent) needsToken(o operation) bool {
	return o == getExtendedCard && a.card.announcesExtended()
}

// perform returns the result of a call, or else its failure.
func (a agent) perform(c call) (jsontext.Value, *failure) {
	switch c.operation {
	case sendMessage:
		if c.params.Message == nil {
			return nil, &failure{invalidParams, "A message is required"}
		}
		return a.answer(c.params.Message, c.dialect), nil
	case findTask:
		if c.params.ID == "" {
			return nil, &failure{invalidParams, "A task's id is required"}
		}
		return nil, &failure{taskNotFound, "Task not found: " + c.params.ID}
	case configurePush:
		return nil, &failure{pushNotSupported, "Push notifications are not supported"}
	case getExtendedCard:
		if !a.card.announcesExtended() {
			return nil, &failure{noExtendedCard, "The extended card is not configured"}
		}
		return a.card.extended().json(), nil
	}
	return nil, &failure{unsupportedOperation, "Streaming is not supported"}
}

// answer returns the result of sending a message.
func (a agent) answer(asked *message, d dialect) jsontext.Value {
	const forecast = "High water is at 06:12, and low water at 12:31."
	reply := message{MessageID: rand.Text(), ContextID: cmp.Or(asked.ContextID, rand.Text()), Role: "ROLE_AGENT"}
	switch d {
	case dialect03JSONRPC:
		reply.Kind = "message"
		reply.Role = "agent"
		reply.Parts = []part{{Kind: "text", Text: forecast}}
		return encode(reply)
	case dialect03REST:
		reply.Content = []part{{Text: forecast}}
	case dialect10:
		reply.Parts = []part{{Text: forecast}}
		if a.unported { // The SDK wraps whatever the executor gives it.
			reply.Role = "agent"
			reply.Parts[0].Kind = "text"
		}
	}
	return encode(map[string]message{"message": reply})
}

func encode[T any](value T) jsontext.Value {
	text, _ := json.Marshal(value, jsontext.AllowInvalidUTF8(true)) // this package's types always have a JSON form
	return text
}

func writeJSON[T any](w http.ResponseWriter, status int, body T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(encode(body), '\n')) // the client may have left
}

func refuseMethod(w http.ResponseWriter, allowed string) {
	w.Header().Set("Allow", allowed)
	http.Error(w, "405 method not allowed", http.StatusMethodNotAllowed)
}
