package explain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// An errorCode is one JSON-RPC error, under its name in the 1.0 specification.
type errorCode struct {
	code, name   string
	meaning, fix string
}

const methodNotFound = "-32601"

var errorCodes = []errorCode{
	{
		"-32700", "JSONParseError",
		"The server could not read the request's body as JSON.",
		"check that the body arrives whole. A redirect with 301, 302 or 303 turns a POST into a GET without a body.",
	},
	{
		"-32600", "InvalidRequestError",
		"The body is JSON, but is not a JSON-RPC request.",
		"check that the card's binding for this address is what the server speaks there: cardscope probe URL.",
	},
	{
		methodNotFound, "MethodNotFoundError",
		"The server does not know the method. 1.0 renamed every method, so a 0.3 server says this to a 1.0 client, " +
			"and Go's and Python's 1.0 servers say it to a 0.3 client.",
		"cardscope probe URL shows what each interface speaks. Make the card's protocolVersion say that, " +
			"or upgrade the server. cardscope explain methods lists the names.",
	},
	{
		"-32602", "InvalidParamsError",
		"The server knows the method, and rejects its parameters. Messages and their parts differ in 0.3 and 1.0.",
		"read the error's data for the field, and check that the body is of the same generation as the method's name.",
	},
	{
		"-32603", "InternalError",
		"The server failed. JS 1.0.1, and the 0.3 layer of Python 1.1.0, also use this code for an unknown task.",
		"read the error's message, and then the server's log.",
	},
	{
		"-32001", "TaskNotFoundError",
		"The server has no task with that id, or hides it from this caller. It did understand the request, " +
			"so cardscope probe takes this answer for a yes.",
		"check the id and the credentials. Replicas need a shared store of tasks.",
	},
	{
		"-32002", "TaskNotCancelableError",
		"The task cannot be cancelled, usually because it has ended.",
		"get the task, and look at its state.",
	},
	{
		"-32003", "PushNotificationNotSupportedError",
		"The agent does not send push notifications.",
		"poll or stream instead. If the card has capabilities.pushNotifications set to true, correct the card.",
	},
	{
		"-32004", "UnsupportedOperationError",
		"The agent does not offer this operation: it may not stream, it may have no extended card, " +
			"or the task may have ended.",
		"compare the call with the card's capabilities, and correct the card if it promises too much.",
	},
	{
		"-32005", "ContentTypeNotSupportedError",
		"The agent or the skill does not handle a media type in the request.",
		"use a type from the skill's inputModes and outputModes, or from the card's defaults for them.",
	},
	{
		"-32006", "InvalidAgentResponseError",
		"The agent made a reply that the specification does not allow for this method.",
		"mend the agent; the server's log should say what it returned.",
	},
	{
		"-32007", "ExtendedAgentCardNotConfiguredError",
		"The client asked for the extended card, and the server has none.",
		"configure one, or take capabilities.extendedAgentCard (in 0.3, supportsAuthenticatedExtendedCard) " +
			"out of the card.",
	},
	{
		"-32008", "ExtensionSupportRequiredError",
		"The card marks an extension as required, and the request did not name it. The code is new in 1.0.",
		`send the extension's URI in the A2A-Extensions header, or take "required" off the extension.`,
	},
	{
		"-32009", "VersionNotSupportedError",
		"The interface does not speak the version in the A2A-Version header. A request without that header " +
			"counts as 0.3, so JS's 1.0 server says this to a 0.3 client. The code is new in 1.0.",
		`send "A2A-Version: 1.0", or turn on the server's 0.3 layer and declare an interface for "0.3". ` +
			"cardscope probe URL shows what each interface speaks.",
	},
}

// words returns the error's name without punctuation and without the word "error", in lower case.
func (c errorCode) words() string { return strings.TrimSuffix(phrase.Fold(c.name), "error") }

func (c errorCode) lines() []text.Line {
	title := text.Join(text.Strong(c.code+" "+c.name), text.Muted(" · a JSON-RPC error from the server"))
	return []text.Line{title, nil, text.Plain(c.meaning), labelled("What to do", c.fix)}
}

// code takes "-32601", "32601", "MethodNotFoundError", "METHOD_NOT_FOUND" or "method not found".
func code(topic string) []text.Line {
	folded := phrase.Fold(topic)
	for _, c := range errorCodes {
		if folded == phrase.Fold(c.code) || strings.TrimSuffix(folded, "error") == c.words() {
			return c.lines()
		}
	}
	if !regexp.MustCompile(`^-320\d\d$`).MatchString(topic) {
		return nil
	}
	return []text.Line{
		text.Join(text.Strong(topic), text.Muted(" · a JSON-RPC error from the server")),
		nil,
		text.Plain("JSON-RPC leaves -32000 to -32099 to servers, and A2A 1.0 defines only -32001 to -32009."),
		labelled("What to do", "read the error's message, and the documentation of the server or of its gateway."),
	}
}

// codesIn returns the errors whose codes stand in a text or, if there are none, those whose names do.
func codesIn(pasted string) (found []errorCode) {
	numbers := regexp.MustCompile(`(?:^|\W)(-32\d\d\d)\b`).FindAllStringSubmatch(pasted, -1)
	for _, c := range errorCodes {
		if slices.ContainsFunc(numbers, func(match []string) bool { return match[1] == c.code }) {
			found = append(found, c)
		}
	}
	if found != nil {
		return found
	}
	folded := phrase.Fold(pasted)
	for _, c := range errorCodes {
		// Any program may say "internal error" or "invalid request".
		distinctive := c.code == methodNotFound || strings.HasPrefix(c.code, "-320")
		if distinctive && strings.Contains(folded, c.words()) {
			found = append(found, c)
		}
	}
	return found
}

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
			title := text.Join(text.Strong(m.old+" → "+m.current), text.Muted(" · a JSON-RPC method"))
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

// protocolTopics lists the names that this file explains.
func protocolTopics() []string {
	names := []string{"methods"}
	for _, c := range errorCodes {
		names = append(names, c.code, c.name)
	}
	for _, m := range methods {
		names = append(names, m.old, m.current)
	}
	return names
}

var versionHeaderParagraphs = []string{
	"A 1.0 client names the protocol's version in this header, as major.minor, with each call. " +
		"A request without the header counts as 0.3 (section 3.6 of the specification).",
	`An interface that does not speak that version answers -32009. Send exactly "1.0": ` +
		`the Go and JS servers refuse "1.0.1". A proxy that drops the header makes every client look like 0.3.`,
	"A JS server also chooses its card by this header, and so must send Vary: A2A-Version. " +
		"JS 1.3.0 and the factory of Python 1.1.0 send the header when they fetch a card; Go and .NET do not.",
	"cardscope fetches a card with 1.0 unless --a2a-version says otherwise, and a probe asks both ways.",
}
