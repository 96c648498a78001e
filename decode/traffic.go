package decode

import (
	"cmp"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/read"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// Value parses any JSON text, within the limits on a card.
func Value(text *model.Text) (*model.Value, error) { return parse(text) }

// Traffic returns the message, task or event that a JSON document is or wraps, in the form of any generation and
// binding. It returns nil for other JSON.
func Traffic(doc *model.Value, text *model.Text) *model.Card {
	overRPC := doc.Get("jsonrpc") != nil
	if overRPC {
		doc = cmp.Or(doc.Get("result"), doc.Get("params"))
	}
	payload, name := payloadOf(doc)
	if payload == nil {
		return nil
	}
	payload.Origin.Parent = nil // so that paths start at the payload
	hasKind := payload.Get("kind") != nil || payload.Get("message").Get("kind") != nil
	card := &model.Card{Doc: payload, Text: text, Root: schema.Root{Name: name, Tagged: overRPC || hasKind}}
	card.Layout = model.Layout10
	pair := schema.DefaultPair()
	if len(read.JSON(card, pair[0]).Problems) < len(read.JSON(card, pair[1]).Problems) {
		card.Layout = model.Layout03
	}
	return card
}

// wholeTraffic is [Traffic] for an input that may be anything, so it wants the required fields as evidence.
func wholeTraffic(doc *model.Value, text *model.Text) *model.Card {
	if model.Weigh(doc, model.Unlabelled).IsCard() {
		return nil
	}
	payload, _ := payloadOf(cmp.Or(doc.Get("result"), doc.Get("params"), doc))
	if nameByShape(payload) == "" && !isRequest(payload) {
		return nil
	}
	return Traffic(doc, text)
}

// payloadOf returns the value that a document is about, and the name of its message.
func payloadOf(doc *model.Value) (*model.Value, string) {
	if isRequest(doc) {
		return doc, "SendMessageRequest"
	}
	for _, payload := range schema.Payloads() {
		if doc.Get("kind").Str() == payload.Kind {
			return doc, payload.Name
		}
	}
	if name := nameByShape(doc); name != "" {
		return doc, name
	}
	for _, m := range doc.Entries() {
		for _, payload := range schema.Payloads() {
			if m.Value.Is(model.Object) && (m.Key == payload.Key || m.Key == phrase.SnakeCase(payload.Key)) {
				return m.Value, payload.Name
			}
		}
	}
	return nil, ""
}

// isRequest tells a message on its way to the agent from a reply that holds one.
func isRequest(doc *model.Value) bool {
	fromUser := schema.TaggedValue(doc.Get("message").Get("role").Str()) == "user"
	return fromUser && nameByShape(doc.Get("message")) == "Message"
}

// nameByShape returns the name of the message whose required fields an object has, or "".
func nameByShape(v *model.Value) string {
	has := func(key string) bool { return v.Get(key).Set() || v.Get(phrase.SnakeCase(key)).Set() }
	hasState := v.Get("status").Get("state").Set()
	hasParts := v.Get("parts").Is(model.Array) || v.Get("content").Is(model.Array) && has("messageId")
	switch {
	case has("role") && hasParts:
		return "Message"
	case has("id") && hasState:
		return "Task"
	case has("taskId") && hasState:
		return "TaskStatusUpdateEvent"
	case has("taskId") && has("artifact"):
		return "TaskArtifactUpdateEvent"
	case has("artifactId") && hasParts:
		return "Artifact"
	}
	return ""
}

// TrafficBytes reads protobuf as a named message, under one of some definitions.
func TrafficBytes(wire model.Wire, name string, definitions ...*schema.Definition) (*model.Card, error) {
	wire.Root = schema.Root{Name: name}
	return fitted(&model.Card{Root: wire.Root, Wire: &wire}, definitions)
}

// wireRoots lists what captured bytes may be, if they are no card. The earlier one wins a tie.
var wireRoots = []string{
	"Task", "Message", "SendMessageRequest", "StreamResponse",
	"TaskStatusUpdateEvent", "TaskArtifactUpdateEvent", "Artifact",
}

// trafficIn returns the message that some bytes are without any fault, or nil.
func trafficIn(wire model.Wire) *model.Card {
	if !startsLikeMessage(wire.Bytes) {
		return nil
	}
	pair := schema.DefaultPair()
	for _, name := range wireRoots {
		card, err := TrafficBytes(wire, name, pair[1], pair[0])
		if err != nil || len(card.Wire.Lost) > 0 {
			continue
		}
		payload, found := payloadOf(card.Doc)
		if found == name || name == "StreamResponse" && nameByShape(payload) != "" {
			return card
		}
	}
	return nil
}
