package explain

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// path takes "/capabilities/streaming" or "skills.0.tags", as findings write them.
func (e explainer) path(topic string) []text.Line {
	if strings.ContainsAny(topic, ":\n") { // it is an error that starts with a path
		return nil
	}
	var field *schema.Field
	message := "AgentCard"
	for key := range strings.FieldsFuncSeq(topic, func(r rune) bool { return r == '/' || r == '.' }) {
		if found := e.fieldsNamed(message, key); found != nil {
			field = found[0]
		} else if field == nil || field.Shape == schema.Single { // else it is an index, or a name in a map
			return nil
		}
		if field.Message != nil {
			message = field.Message.Name
		}
	}
	if field == nil {
		return nil
	}
	return e.named(field)
}

// messageNamed returns a message from the newest definition that has it.
// A name that is also a field's means the message only if it is spelt exactly.
func (e explainer) messageNamed(name string) *schema.Message {
	for _, d := range slices.Backward(e.all) {
		for _, m := range d.MessagesOf(e.root) {
			if phrase.Fold(m.Name) == phrase.Fold(name) && (m.Name == name || e.fieldsNamed("", name) == nil) {
				return m
			}
		}
	}
	return nil
}

// field takes "13", "AgentCapabilities.4", "preferredTransport" or "AgentSkill.security".
func (e explainer) field(topic string) (lines []text.Line) {
	message, name, qualified := strings.Cut(strings.ReplaceAll(topic, " ", "."), ".")
	if qualified {
		m := e.messageNamed(message)
		if m == nil {
			return nil
		}
		message = m.Name
	} else {
		message = ""
		name = topic
	}
	if number, err := strconv.Atoi(name); err == nil {
		if !qualified {
			message = "AgentCard"
		}
		return e.number(message, number)
	}
	for i, f := range e.fieldsNamed(message, name) {
		if i > 0 {
			lines = append(lines, nil, nil)
		}
		lines = append(lines, e.named(f)...)
	}
	return lines
}

// fieldsNamed returns one field of this name from each message that ever had one.
// It looks only in the named message, unless that name is "".
func (e explainer) fieldsNamed(message, name string) (found []*schema.Field) {
	listed := map[string]bool{} // by the message's role, which stays the same when a message is renamed
	for _, d := range slices.Concat(e.pair[:], e.all) {
		for _, m := range d.MessagesOf(e.root) {
			if listed[m.Role] || message != "" && d.Message(message) != m {
				continue
			}
			for _, f := range slices.Concat(m.Fields, m.JSONOnly) {
				if phrase.Fold(f.Name) == phrase.Fold(name) || f.Key03() == name {
					found = append(found, f)
					listed[m.Role] = true
					break
				}
			}
		}
	}
	return found
}
