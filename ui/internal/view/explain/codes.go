package explain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// An errorCode is one JSON-RPC error, under its name in the 1.0 specification.
type errorCode struct {
	code, name   string
	meaning, fix string
}

const methodNotFound, internalError = "-32601", "-32603"

// errorCodes lists the errors of JSON-RPC itself, and then those that A2A adds.
var errorCodes = []errorCode{
	{
		code:    "-32700",
		name:    "JSONParseError",
		meaning: "The server could not read the request's body as JSON.",
		fix: "check that the body arrives whole. " +
			"A redirect with 301, 302 or 303 turns a POST into a GET without a body.",
	},
	{
		code:    "-32600",
		name:    "InvalidRequestError",
		meaning: "The body is JSON, but is not a JSON-RPC request.",
		fix: "check that the card's binding for this address is what the server speaks there: " +
			"cardscope probe URL.",
	},
	{
		code: methodNotFound,
		name: "MethodNotFoundError",
		meaning: "The server does not know the method. 1.0 renamed every method, " +
			"so a 0.3 server says this to a 1.0 client, and Go's and Python's 1.0 servers say it to a 0.3 client.",
		fix: "cardscope probe URL shows what each interface speaks. Make the card's protocolVersion say that, " +
			"or upgrade the server. cardscope explain methods lists the names.",
	},
	{
		code: "-32602",
		name: "InvalidParamsError",
		meaning: "The server knows the method, and rejects its parameters. " +
			"Messages and their parts differ in 0.3 and 1.0.",
		fix: "read the error's data for the field, " +
			"and check that the body is of the same generation as the method's name.",
	},
	{
		code: internalError,
		name: "InternalError",
		meaning: "The server failed, usually in the agent's own code. " +
			"JS 1.0.1, and the 0.3 layer of Python 1.1.0, also use this code for an unknown task.",
		fix: "read the error's message, and then the server's log. " +
			"cardscope probe URL --send hello shows whether every message fails.",
	},
	{
		code: "-32001",
		name: "TaskNotFoundError",
		meaning: "The server has no task with that id, or hides it from this caller. " +
			"It did understand the request, so cardscope probe takes this answer for a yes.",
		fix: "check the id and the credentials. Replicas need a shared store of tasks.",
	},
	{
		code:    "-32002",
		name:    "TaskNotCancelableError",
		meaning: "The task cannot be cancelled, usually because it has ended.",
		fix:     "get the task, and look at its state.",
	},
	{
		code:    "-32003",
		name:    "PushNotificationNotSupportedError",
		meaning: "The agent does not send push notifications.",
		fix: "poll or stream instead. " +
			"If the card has capabilities.pushNotifications set to true, correct the card.",
	},
	{
		code: "-32004",
		name: "UnsupportedOperationError",
		meaning: "The agent does not offer this operation: it may not stream, it may have no extended card, " +
			"or the task may have ended.",
		fix: "compare the call with the card's capabilities, and correct the card if it promises too much.",
	},
	{
		code:    "-32005",
		name:    "ContentTypeNotSupportedError",
		meaning: "The agent or the skill does not handle a media type in the request.",
		fix:     "use a type from the skill's inputModes and outputModes, or from the card's defaults for them.",
	},
	{
		code:    "-32006",
		name:    "InvalidAgentResponseError",
		meaning: "The agent made a reply that the specification does not allow for this method.",
		fix:     "mend the agent; the server's log should say what it returned.",
	},
	{
		code:    "-32007",
		name:    "ExtendedAgentCardNotConfiguredError",
		meaning: "The client asked for the extended card, and the server has none.",
		fix: "configure one, or take capabilities.extendedAgentCard (in 0.3, supportsAuthenticatedExtendedCard) " +
			"out of the card.",
	},
	{
		code:    "-32008",
		name:    "ExtensionSupportRequiredError",
		meaning: "The card marks an extension as required, and the request did not name it. The code is new in 1.0.",
		fix:     `send the extension's URI in the A2A-Extensions header, or take "required" off the extension.`,
	},
	{
		code: "-32009",
		name: "VersionNotSupportedError",
		meaning: "The interface does not speak the version in the A2A-Version header. A request without that header " +
			"counts as 0.3, so JS's 1.0 server says this to a 0.3 client. The code is new in 1.0.",
		fix: `send "A2A-Version: 1.0", or turn on the server's 0.3 layer and declare an interface for "0.3". ` +
			"cardscope probe URL shows what each interface speaks.",
	},
}

// words returns the error's name without punctuation and without the word "error", in lower case.
func (c errorCode) words() string { return strings.TrimSuffix(phrase.Fold(c.name), "error") }

func (c errorCode) lines() []text.Line {
	title := heading(c.code+" "+c.name, "a JSON-RPC error from the server")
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
		heading(topic, "a JSON-RPC error from the server"),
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
		if distinctive && strings.Contains(folded, c.words()) || strings.Contains(pasted, c.name) {
			found = append(found, c)
		}
	}
	return found
}

// protocolTopics lists the names of the error codes and the methods.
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
