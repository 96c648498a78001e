package reply

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode"
	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// readBytes reads one message of a gRPC reply. Its JSON form is judged, and its bytes are what is shown.
func (r *reader) readBytes(data []byte) {
	r.events++
	root := "StreamResponse" // It has every field of the reply to a plain message too.
	if r.polled {
		root = "Task"
	}
	event, err := decode.TrafficBytes(model.Wire{Bytes: data, End: len(data)}, root, r.Generation.Definition())
	if err != nil {
		r.flag(model.Unparsed, "the reply cannot be read: "+model.MessageOf(err), "")
		return
	}
	r.Events = append(r.Events, event)
	for _, problem := range event.Wire.Lost {
		if problem.Kind == model.Fails {
			r.add(model.Flaw{Kind: model.Unparsed, Message: problem.Message, Event: event})
			return
		}
	}
	doc, _ := decode.Value(event.Text) // Reading changes the paths of a document, so this is a copy.
	r.readResult(doc, event.Text, event)
}

// readJSON reads a plain reply, or the data of one event.
func (r *reader) readJSON(data string) {
	const quoted = 10
	r.events++
	text := model.NewText(data)
	doc, err := decode.Value(text)
	switch {
	case err != nil:
		r.flag(model.Unparsed, "the reply is not JSON: "+model.MessageOf(err), phrase.Shorten(data, quoted))
	case doc.Get("error").Set():
		_, message := rpc.ErrorIn([]byte(data))
		r.fail(cmp.Or(message, doc.Get("error").JSON()), "error")
	case r.Binding != rpc.JSONRPC:
		r.readResult(doc, text, nil)
	case r.readEnvelope(doc):
		r.readResult(doc.Get("result"), text, nil)
	default:
		r.show(decode.Traffic(doc, text))
	}
}

// readEnvelope checks what JSON-RPC puts around a result, and reports whether there is a result.
func (r *reader) readEnvelope(doc *model.Value) bool {
	quote := func(key string) string {
		if doc.Get(key) == nil {
			return "undefined"
		}
		return cmp.Or(doc.Get(key).Str(), doc.Get(key).JSON())
	}
	result := doc.Get("result")
	problem := func(message string) string {
		if result == nil && doc.Get("jsonrpc") == nil {
			return "the reply has no JSON-RPC envelope"
		}
		return message
	}
	if doc.Get("jsonrpc").Str() != "2.0" {
		r.flag(model.NoRPCVersion, problem(`the reply's "jsonrpc" is not "2.0"`), quote("jsonrpc"))
	}
	if id := doc.Get("id"); !id.Is(model.Number) || id.Text != rpc.RequestID {
		r.flag(model.OtherID, problem(`the reply's "id" is not that of the request`), quote("id"))
	}
	for _, key := range []string{"jsonrpc", "id"} {
		if v := doc.Get(key); v.Set() && !v.Is(model.String) && (key != "id" || v.Text != rpc.RequestID) {
			r.flag(model.NotAString, "the reply's "+phrase.Quote(key)+" is not a string", quote(key))
		}
	}
	if doc.Get("error") != nil {
		r.flag(model.NullError, `the reply has "error": null, which JSON-RPC forbids beside a result`, "")
	}
	switch {
	case result == nil:
		r.flag(model.NoResult, problem(`the reply has no "result"`), "")
	case !result.Set():
		r.flag(model.NullResult, `the reply's "result" is null`, "")
	}
	return result.Set()
}

// show keeps an event for the user to look at. It may be nil.
func (r *reader) show(event *model.Card) {
	if event != nil {
		event.Root.Tagged = r.Binding == rpc.JSONRPC
		r.Events = append(r.Events, event)
	}
}

// readResult checks that a result is wrapped or tagged as it should be, and reads what it holds.
// For gRPC, bytes is the event that is shown in the place of the JSON.
func (r *reader) readResult(result *model.Value, text *model.Text, bytes *model.Card) {
	event := decode.Traffic(result, text)
	if bytes == nil {
		r.show(event)
	}
	at := model.Flaw{Event: cmp.Or(bytes, event), In: "SendMessageResponse"}
	if r.Streamed {
		at.In = "StreamResponse"
	}
	holdsEvent := func(m model.Member) bool { return event != nil && m.Value == event.Doc }
	wrapper := slices.IndexFunc(result.Entries(), holdsEvent)
	isBare := event != nil && event.Doc == result
	switch {
	case event == nil || !r.allows(event.Root.Name):
		r.noPayload(at, result, "the reply holds neither a task nor a message", "")
	case r.polled && isBare:
		r.readFields(event, at.Event)
	case r.inTaggedJSON() && isBare:
		isItsKind := func(p schema.Payload) bool { return p.Kind == result.Get("kind").Str() }
		if !slices.ContainsFunc(schema.Payloads(), isItsKind) {
			r.add(model.Flaw{Kind: model.NoKind, Message: `the result has no "kind"`, Event: event, Path: "/kind"})
		}
		r.readFields(event, at.Event)
	case r.inTaggedJSON():
		r.noPayload(at, result, `the result is in a wrapper, where 0.3 has a "kind"`, "events")
	case isBare && result.Get("kind") != nil:
		r.noPayload(at, result, `the result has a "kind" in the place of a wrapper such as "task"`, "events")
	case isBare:
		r.noPayload(at, result, `the result is not in a wrapper such as "task" or "message"`, "")
	case wrapper < 0:
		r.noPayload(at, result, "the reply has a JSON-RPC envelope, which this binding does not use", "")
	default:
		r.readWrapper(at, result, wrapper)
		r.readFields(event, at.Event)
	}
}

// allows reports whether the reply may hold a kind of message.
func (r *reader) allows(name string) bool {
	payloads := schema.Payloads()
	if !r.Streamed {
		payloads = payloads[:2]
	}
	return slices.ContainsFunc(payloads, func(p schema.Payload) bool { return p.Name == name })
}

// noPayload records a result in which a client finds nothing that it knows.
func (r *reader) noPayload(flaw model.Flaw, result *model.Value, message, foreign string) {
	flaw.Message = message
	if r.Generation == schema.Gen10 || r.inTaggedJSON() { // Otherwise it is 0.3 itself that has two forms.
		flaw.Foreign = foreign
	}
	if members := result.Entries(); len(members) > 0 && !r.inTaggedJSON() { // A strict client stops at the first key.
		flaw.Kind = model.UnknownKey
		flaw.Key = members[0].Key
		r.add(flaw)
	}
	flaw.Kind = model.NoPayload
	r.add(flaw)
}

// readWrapper checks the keys at the top of a result, one of which holds the event.
func (r *reader) readWrapper(flaw model.Flaw, result *model.Value, wrapper int) {
	response := r.Generation.Definition().Message(flaw.In)
	for i, m := range result.Members {
		flaw.Key = m.Key
		switch field := response.ByKey(m.Key); {
		case field == nil:
			flaw.Kind = model.UnknownKey
			flaw.Message = "the result has the unknown key " + phrase.Quote(m.Key)
		case i != wrapper && m.Value.Set():
			flaw.Kind = model.SeveralOfOne
			flaw.Message = "the result holds more than one event"
		case m.Key != field.JSONName:
			flaw.Kind = model.SnakeKey
			flaw.Message = phrase.Quote(m.Key) + " is not in camelCase"
		default:
			continue
		}
		r.add(flaw)
	}
}
