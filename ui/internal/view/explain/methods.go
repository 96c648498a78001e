package explain

import (
	"cmp"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A method is one operation, under its JSON-RPC names in 0.3 and in 1.0.
type method struct{ old, current string }

var methods = []method{
	{"message/send", "SendMessage"},
	{"message/stream", "SendStreamingMessage"},
	{"tasks/get", "GetTask"},
	{"tasks/list", "ListTasks"},
	{"tasks/cancel", "CancelTask"},
	{"tasks/resubscribe", "SubscribeToTask"},
	{"tasks/pushNotificationConfig/set", "CreateTaskPushNotificationConfig"},
	{"tasks/pushNotificationConfig/get", "GetTaskPushNotificationConfig"},
	{"tasks/pushNotificationConfig/list", "ListTaskPushNotificationConfigs"},
	{"tasks/pushNotificationConfig/delete", "DeleteTaskPushNotificationConfig"},
	{"agent/getAuthenticatedExtendedCard", "GetExtendedAgentCard"},
}

// methodRemarks replaces the usual sentence for a method that was not simply renamed.
var methodRemarks = map[string]string{
	"ListTasks": "Listing tasks is new in 1.0. Only some 0.3 servers, such as Go's, have it.",
}

const wrongGeneration = "A server that gets the other generation's name answers -32601 or -32009. " +
	"Clients choose the name by their own generation, or by the interface's protocolVersion. " +
	"cardscope probe URL shows what each interface speaks."

func (m method) sentence() string {
	return `The method "` + m.old + `" of 0.3 is "` + m.current + `" in 1.0.`
}

// renamedMethod takes either name of a method, or "methods" for all of them.
func renamedMethod(topic string) []text.Line {
	folded := phrase.Fold(topic)
	if folded == "methods" {
		return methodTable()
	}
	for _, m := range methods {
		if folded == phrase.Fold(m.old) || folded == phrase.Fold(m.current) {
			title := heading(m.old+" → "+m.current, "a JSON-RPC method")
			about := cmp.Or(methodRemarks[m.current], m.sentence())
			return []text.Line{title, nil, text.Plain(about), nil, text.Plain(wrongGeneration)}
		}
	}
	return nil
}

func methodTable() []text.Line {
	const column = 38
	lines := []text.Line{text.Strong("methods"), nil, text.Join(text.Muted("0.3").Pad(column), text.Muted("1.0"))}
	for _, m := range methods {
		lines = append(lines, text.Join(text.Plain(m.old).Pad(column), text.Plain(m.current)))
	}
	return append(lines, nil, text.Plain(methodRemarks["ListTasks"]), nil, text.Plain(wrongGeneration))
}
