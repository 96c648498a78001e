package schema

import (
	"cmp"
	"slices"
)

// became maps the old name of a message or a field to its name in the newest definition. Other fields pair by name.
//
// Descriptors cannot tell a rename (transport to protocol_binding) from a reuse (preferred_transport to icon_url):
// both are strings with a new name. So this table says what became what, and everything else is computed.
var became = map[string]string{
	"Security": "SecurityRequirement",

	"AgentCard.url":                                  "AgentCard.supported_interfaces",
	"AgentCard.preferred_transport":                  "AgentCard.supported_interfaces",
	"AgentCard.additional_interfaces":                "AgentCard.supported_interfaces",
	"AgentCard.protocol_version":                     "AgentInterface.protocol_version",
	"AgentCard.supports_authenticated_extended_card": "AgentCapabilities.extended_agent_card",
	"AgentCard.security":                             "AgentCard.security_requirements",
	"AgentSkill.security":                            "AgentSkill.security_requirements",
	"AgentInterface.transport":                       "AgentInterface.protocol_binding",

	"PushNotificationConfig":     "TaskPushNotificationConfig",
	"SendMessageRequest.request": "SendMessageRequest.message",
	"SendMessageResponse.msg":    "SendMessageResponse.message",
	"StreamResponse.msg":         "StreamResponse.message",
	"TaskStatus.update":          "TaskStatus.message",
	"Message.content":            "Message.parts",
	"Part.file":                  "Part.url",
	"FilePart.file_with_uri":     "Part.url",
	"FilePart.file_with_bytes":   "Part.raw",
	"FilePart.mime_type":         "Part.media_type",
	"DataPart.data":              "Part.data",

	"SendMessageConfiguration.push_notification": "SendMessageConfiguration.task_push_notification_config",
}

// role returns the newest name of a message.
func role(message string) string { return cmp.Or(became[message], message) }

// meaningOf returns the newest full name of a field, which is the same for all fields that carry one fact.
func meaningOf(role, field string) string {
	return cmp.Or(became[role+"."+field], role+"."+field)
}

// Same reports whether a value written as f still means the same when read as other.
func (f *Field) Same(other *Field) bool {
	if f == nil || other == nil || f.meaning != other.meaning || f.Shape != other.Shape || f.Type != other.Type {
		return false
	}
	if f.Name != other.Name && f.superseded() && other.superseded() {
		return false // url and preferred_transport went to one place, and are not each other
	}
	if f.Type == Other {
		return f.Descriptor.Kind() == other.Descriptor.Kind()
	}
	return f.Parent.Role == other.Parent.Role
}

// superseded reports whether a later definition carries the field's value under another name.
func (f *Field) superseded() bool { return f.meaning != f.Parent.Role+"."+f.Name }

// Counterpart returns the field of d that carries what f carries, wherever it sits, or nil.
func (d *Definition) Counterpart(f *Field) *Field {
	if namesake := d.Message(f.Parent.Name).ByKey(f.Name); namesake != nil {
		return namesake
	}
	messages := d.Messages
	if messageWithRole(d.Messages, f.Parent.Role) == nil {
		messages = slices.Concat(messages, d.Traffic())
	}
	for _, m := range messages {
		for _, candidate := range m.Fields {
			if candidate.meaning == f.meaning {
				return candidate
			}
		}
	}
	return nil
}
