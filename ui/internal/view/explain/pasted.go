package explain

import (
	"regexp"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Answer explains whatever a user typed or pasted: a topic, an error, or a log with errors in it.
// A log may hold secrets, so neither the answer nor the error repeats it.
func Answer(typed string, pair schema.Pair) ([]text.Line, error) {
	typed = strings.TrimSpace(typed)
	// A phrase may be an error that starts like a topic, as "skills.0 is required" does.
	if strings.ContainsAny(typed, " \n") && sdk.Recognize(typed) != nil {
		return Error(typed), nil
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
	if lines := Error(typed); lines != nil {
		return lines, nil
	}
	switch {
	case typed == "":
		return nil, &model.Error{Message: "there is nothing to explain: the text is empty", Hint: kindsOfTopic}
	case regexp.MustCompile(`^[\pL_./+-]{1,40}[\d.]{0,8}$`).MatchString(typed): // it reads as a misspelt name
		return nil, noTopic
	}
	return nil, &model.Error{
		Message: "this is no topic, and holds no error that cardscope knows from the official SDKs or the protocol",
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
