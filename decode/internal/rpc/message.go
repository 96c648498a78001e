package rpc

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A Message is something to say to an agent. Sending it is real work for the agent.
type Message struct {
	ID       string
	Content  *model.Value // a string for a text part, or an object for a data part
	Wishes   sdk.Wishes
	Streamed bool
}

// For returns the request that sends the message.
func (m Message) For(at model.Interface, g schema.Generation) (*Request, error) {
	op := operation{jsonRPC: "SendMessage", path: "/message:send", grpc: "SendMessage", posts: true}
	name03 := "message/send"
	if m.Streamed {
		op = operation{
			jsonRPC: "SendStreamingMessage",
			path:    "/message:stream",
			grpc:    "SendStreamingMessage",
			posts:   true,
		}
		name03 = "message/stream"
	}
	if g == schema.Gen03 {
		op.jsonRPC = name03
		op.path = "/v1" + op.path
	}
	params := object("message", m.body(g, g == schema.Gen03 && at.Binding == JSONRPC))
	if m.Wishes > sdk.NoWishes {
		params = params.With("configuration", m.configuration(g))
	}
	op.params = params.Members
	if at.Binding == GRPC {
		request := &model.Card{Doc: params, Root: schema.Root{Name: "SendMessageRequest"}}
		wire, err := read.Encode(read.JSON(request, g.Definition()))
		if err != nil {
			return nil, err
		}
		op.message = wire.Bytes
	}
	return build(at, g, largestReply, op)
}

func object(key string, value *model.Value) *model.Value {
	return model.NewObject(model.Member{Key: key, Value: value})
}

// body writes the message in the JSON of a generation. Of 0.3 there are two: the tagged one, and ProtoJSON.
func (m Message) body(g schema.Generation, tagged bool) *model.Value {
	kind := "text"
	if m.Content.Is(model.Object) {
		kind = "data"
	}
	part := object(kind, m.Content)
	message := model.NewObject(param("messageId", m.ID), param("role", "ROLE_USER"))
	switch {
	case tagged:
		message = model.NewObject(param("kind", "message"), param("messageId", m.ID), param("role", "user"))
		return message.With("parts", model.NewArray(part.With("kind", model.NewString(kind))))
	case g == schema.Gen10:
		return message.With("parts", model.NewArray(part))
	case kind == "data":
		part = object("data", part)
	}
	return message.With("content", model.NewArray(part))
}

// configuration asks the agent to reply when it is done, which 1.0 does without being asked.
func (m Message) configuration(g schema.Generation) *model.Value {
	configuration := model.NewObject()
	if g == schema.Gen03 {
		configuration = configuration.With("blocking", model.NewBool(true))
	}
	if m.Wishes == sdk.AllWishes {
		configuration = configuration.With("acceptedOutputModes", model.NewArray())
	}
	return configuration
}
