package explain

import (
	"regexp"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Answer explains whatever a user typed or pasted: a topic, an error, or a log with errors in it.
// A log may hold secrets, so neither the answer nor the error repeats it.
func Answer(typed string, pair schema.Pair) ([]text.Line, error) {
	typed = strings.TrimSpace(typed)
	if lines := clientErrors(typed); lines != nil {
		return paragraphs(lines, serverErrors(typed)), nil
	}
	const longestTopic = 200
	var noTopic error
	if len(typed) <= longestTopic && typed != "" {
		lines, err := Topic(typed, pair)
		if err == nil {
			return paragraphs(lines, traps(typed)), nil
		}
		noTopic = err
	}
	if lines := serverErrors(typed); lines != nil {
		return lines, nil
	}
	switch {
	case typed == "":
		return nil, &model.Error{Message: "there is nothing to explain: the text is empty", Hint: kindsOfTopic}
	case regexp.MustCompile(`^[\pL_./+-]{1,40}[\d.]{0,8}$`).MatchString(typed): // it reads as a misspelt name
		return nil, noTopic
	}
	return nil, &model.Error{
		Message: "this is no topic, and holds no error that cardscope knows from the official clients or the protocol",
		Hint:    "cardscope check CARD shows what each client does with the card; cardscope probe URL asks the agent",
	}
}

// paragraphs joins two runs of lines, with a blank line between them if both have any.
func paragraphs(first, second []text.Line) []text.Line {
	if first != nil && second != nil {
		first = append(first, nil)
	}
	return append(first, second...)
}

// clientErrors explains each error of an official client that a text holds.
func clientErrors(pasted string) (lines []text.Line) {
	for _, known := range sdk.Recognize(pasted) {
		printedBy := view.ClientNames(sdk.Names(known.Clients))
		block := []text.Line{text.Strong(known.Message), labelled("Printed by", printedBy)}
		if known.Doubtful {
			const doubt = "Other programs print this too. What follows holds only if an A2A client did."
			block = append(block, text.Warn(doubt))
		}
		for _, cause := range known.Causes {
			block = append(block, nil, labelled("Cause", cause.Why), labelled("What to do", cause.Fix))
		}
		lines = paragraphs(lines, block)
	}
	if lines == nil {
		return nil
	}
	const next = "cardscope check CARD finds the place in your card, and shows what the other clients do with it."
	return append(lines, nil, text.Muted(next))
}

// serverErrors explains the JSON-RPC errors in a text, any method that the server did not know,
// and the mistakes in a server that cause the errors.
func serverErrors(pasted string) (lines []text.Line) {
	for _, c := range codesIn(pasted) {
		lines = paragraphs(lines, c.lines())
		for _, m := range methods {
			if c.code == methodNotFound && (strings.Contains(pasted, m.old) || strings.Contains(pasted, m.current)) {
				lines = append(lines, text.Plain(m.sentence()))
			}
		}
	}
	return paragraphs(lines, traps(pasted))
}
