package action

import (
	"os"
	"strings"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A Prompt asks the user something. The answer is one of its choices or, if it has Typed, any text.
// Without Typed, typing filters the choices.
type Prompt struct {
	Question string
	Detail   []text.Line // what the user must know before answering
	Choices  []Choice
	Initial  int // the choice under the cursor

	Text  string // what stands typed at first
	Typed func(answer string) Request
	// Changed, if set, is told the text whenever a key changes it, and Text again after esc.
	Changed func(typed string) Request
	Secret  bool // the text is not drawn, and its spaces and quotes are kept

	// ByLetter says that the first letter of a choice answers at once.
	ByLetter bool
	// Grave drops the keys that were typed ahead, so that only someone who has seen the question answers it.
	Grave bool
}

// A Choice is one answer to a [Prompt].
type Choice struct {
	Label string
	About text.Line
	Then  Request
}

// Option returns a choice with plain words about it.
func Option(label, about string, then Request) Choice {
	return Choice{Label: label, About: text.Muted(about), Then: then}
}

// Confirm returns the prompt that goes on only after a yes.
func Confirm(question string, yes Request, detail ...text.Line) Prompt {
	choices := []Choice{{Label: "no"}, {Label: "yes", Then: yes}}
	return Prompt{Question: question, Detail: detail, Choices: choices, ByLetter: true}
}

// AskPath asks for a path or a URL. There is no shell behind the prompt, so it expands "~/" itself.
func AskPath(question, initial string, then func(path string) Request) Prompt {
	expand := func(path string) Request {
		home, err := os.UserHomeDir()
		if err == nil && strings.HasPrefix(path, "~/") {
			path = home + path[1:]
		}
		return then(path)
	}
	return Prompt{Question: question, Text: initial, Typed: expand}
}
