package schema

import (
	"slices"
	"strings"

	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/dynamicpb"
)

// A Root says which message a whole input is. The zero Root is an Agent Card.
type Root struct {
	Name string // as in "Task"
	// Tagged chooses the JSON of 0.3's JSON-RPC binding, in which objects have a "kind". Otherwise it is ProtoJSON.
	Tagged bool
}

// IsCard reports whether the root is that of an Agent Card.
func (r Root) IsCard() bool { return r.Name == "" }

// A Payload is one of the things that a reply can hold.
type Payload struct {
	Name string // of its message
	Kind string // its "kind" in 0.3's JSON-RPC binding
	Key  string // that it stands under everywhere else
}

// Payloads lists what a stream can hold. A plain reply holds one of the first two.
func Payloads() []Payload {
	return []Payload{
		{"Task", "task", "task"},
		{"Message", "message", "message"},
		{"TaskStatusUpdateEvent", "status-update", "statusUpdate"},
		{"TaskArtifactUpdateEvent", "artifact-update", "artifactUpdate"},
	}
}

// Traffic lists the messages outside the card. It is nil for a definition of which only the card is known.
func (d *Definition) Traffic() []*Message { return d.traffic() }

// MessagesOf lists the messages of the card or, for any other root, its traffic.
func (d *Definition) MessagesOf(root Root) []*Message {
	if root.IsCard() {
		return d.Messages
	}
	return d.Traffic()
}

// Root returns the message that a whole input is read as. Only the two default definitions have more than the card.
func (d *Definition) Root(root Root) *Message {
	switch {
	case root.IsCard():
		return d.Card
	case root.Tagged && d.Generation == Gen03:
		return messageWithRole(d.tagged(), root.Name)
	}
	return d.Message(root.Name)
}

// describeTraffic describes every message of a file, which may be nil.
func describeTraffic(file protoreflect.FileDescriptor) []*Message {
	if file == nil {
		return nil
	}
	var gathered Definition
	seen := messageCache{}
	for i := range file.Messages().Len() {
		descriptor := file.Messages().Get(i)
		gathered.describeMessage(descriptor, seen).Type = dynamicpb.NewMessageType(descriptor)
	}
	for _, m := range gathered.Messages {
		for _, f := range m.Fields {
			f.RequiredInJSON = f.RequiredInJSON || slices.Contains(alwaysRequired, f.FullName())
		}
	}
	return gathered.Messages
}

// alwaysRequired lists fields that every version's specification requires, although the 0.3 proto does not say so.
var alwaysRequired = []string{
	"Message.message_id", "Message.role", "Task.id", "Task.status", "TaskStatusUpdateEvent.status",
}

// taggedKeys holds the fields whose only key in the tagged JSON is not their name.
var taggedKeys = map[string]string{
	"TaskStatus.update":                          "message",
	"Message.content":                            "parts",
	"FilePart.file_with_uri":                     "uri",
	"FilePart.file_with_bytes":                   "bytes",
	"SendMessageConfiguration.push_notification": "pushNotificationConfig",
}

// taggedMembers holds, for a message, the members that only the tagged JSON has. Its "kind" is left out.
var taggedMembers = map[string]Field{
	"Message":  {Name: "reference_task_ids", JSONName: "referenceTaskIds", Shape: List},
	"Part":     {Name: "metadata", JSONName: "metadata", Type: Freeform},
	"FilePart": {Name: "name", JSONName: "name"},
}

// taggedRequired holds the keys that the JSON Schema of 0.3 requires in each message.
var taggedRequired = map[string][]string{
	"Task":                    {"kind", "id", "contextId", "status"},
	"TaskStatus":              {"state"},
	"Message":                 {"kind", "messageId", "role", "parts"},
	"Part":                    {"kind"},
	"Artifact":                {"artifactId", "parts"},
	"TaskStatusUpdateEvent":   {"kind", "taskId", "contextId", "status", "final"},
	"TaskArtifactUpdateEvent": {"kind", "taskId", "contextId", "artifact"},
}

// tag turns the messages of 0.3 into those of its JSON-RPC binding.
func tag(messages []*Message) []*Message {
	for _, m := range messages {
		m.Tagged = true
		if slices.Contains(taggedRequired[m.Name], "kind") {
			m.addJSONOnly(Field{Name: "kind", JSONName: "kind"})
		}
		if f, has := taggedMembers[m.Name]; has {
			m.addJSONOnly(f)
		}
		for _, f := range slices.Concat(m.Fields, m.JSONOnly) {
			if key := taggedKeys[f.FullName()]; key != "" {
				delete(m.byKey, f.Name)
				delete(m.byKey, f.JSONName)
				f.JSONName = key
				m.byKey[key] = f
			}
			f.RequiredInJSON = f.Required || slices.Contains(taggedRequired[m.Name], f.JSONName)
			for i, name := range f.Values {
				f.Values[i] = TaggedValue(name)
			}
		}
	}
	return messages
}

// TaggedValue spells a role or a state as the tagged JSON does: TASK_STATE_INPUT_REQUIRED is "input-required".
func TaggedValue(name string) string {
	respell := strings.NewReplacer(
		"TASK_STATE_", "", "ROLE_", "", "_", "-", "CANCELLED", "canceled", "UNSPECIFIED", "unknown",
	)
	return strings.ToLower(respell.Replace(name))
}
