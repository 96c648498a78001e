package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Question asks for a value that only a person knows.
type Question struct {
	Prompt string
	// Suggestions are possible answers, the likeliest first. They include what a fetch or a probe has seen.
	Suggestions []string
	IsChoice    bool // the answer must be one of the suggestions

	doubt  string       // what makes every edit of the card unsafe, or ""
	places []answerFunc // one for each place that takes the answer
}

// An answerFunc turns an answer into edits, or says why it cannot.
type answerFunc func(answer string) ([]model.Edit, error)

// Answer returns the repair that an answer makes. The error says why the answer is of no use.
func (q *Question) Answer(text string) (*Repair, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return nil, badAnswer("the answer is empty")
	}
	var all []model.Edit
	for _, place := range q.places {
		edits, err := place(text)
		if err != nil {
			return nil, err
		}
		all = append(all, edits...)
	}
	if len(all) == 0 {
		return nil, badAnswer("the card says that already")
	}
	return certain(all...).doubting(q.doubt), nil
}

func badAnswer(why string) error { return &model.Error{Message: why, Blame: model.BlameInput} }

// ask returns a question that takes any answer. Empty suggestions are left out.
func ask(prompt string, place answerFunc, suggestions ...string) *Question {
	suggestions = slices.DeleteFunc(slices.Clone(suggestions), func(s string) bool { return s == "" })
	return &Question{Prompt: prompt, Suggestions: suggestions, places: []answerFunc{place}}
}

// joined returns the question for two faults that are one finding. It may reuse the first one's list.
func (q *Question) joined(other *Question) *Question {
	if q == nil || other == nil {
		return nil
	}
	both := *q
	both.places = append(both.places, other.places...)
	return &both
}

// textFor puts the answer in the place of a value.
func textFor(v *model.Value) answerFunc {
	return func(answer string) ([]model.Edit, error) { return []model.Edit{replaceText(v, answer)}, nil }
}

// textAt gives the answer to an object's key.
func textAt(object *model.Value, key string, after ...string) answerFunc {
	return func(answer string) ([]model.Edit, error) {
		return []model.Edit{edit.Set(object, key, model.NewString(answer), after...)}, nil
	}
}

// listAt gives an object's key a list of the answer's parts, which commas separate.
func listAt(object *model.Value, key string) answerFunc {
	return func(answer string) ([]model.Edit, error) {
		var items []*model.Value
		for part := range strings.SplitSeq(answer, ",") {
			if part = strings.TrimSpace(part); part != "" {
				items = append(items, model.NewString(part))
			}
		}
		return []model.Edit{edit.Set(object, key, model.NewArray(items...))}, nil
	}
}

// askOneOf asks for one of some words, in any letter case.
func askOneOf(prompt string, place answerFunc, words ...string) *Question {
	question := ask(prompt, func(answer string) ([]model.Edit, error) {
		i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, answer) })
		if i < 0 {
			return nil, badAnswer("the answer must be one of " + quoteAll(words))
		}
		return place(words[i])
	}, words...)
	question.IsChoice = true
	return question
}

// askAddress asks for an address that a client of the binding can dial.
func askAddress(prompt, binding string, place answerFunc, suggestions ...string) *Question {
	return ask(prompt, func(answer string) ([]model.Edit, error) {
		if flaw := meaning.JudgeAddress(answer, binding, nil); flaw != 0 {
			return nil, badAnswer(phrase.Quote(showAddress(answer)) + " is " + flaw.String())
		}
		return place(answer)
	}, suggestions...)
}

// askBinding asks for one of the three standard bindings.
func askBinding(place answerFunc) *Question {
	return askOneOf("Which binding does the server speak there?", place, meaning.JSONRPC, meaning.REST, meaning.GRPC)
}

// speaksBoth is the answer for a server that speaks 0.3 and 1.0.
const speaksBoth = "both"

// askVersion asks which of some versions the server speaks at an address. What a probe saw there comes first.
func (in Input) askVersion(address string, place answerFunc, versions ...string) *Question {
	prompt := "Which version of A2A does the server speak?"
	seen := in.versionSeenAt(address)
	if slices.Contains(versions, seen) {
		prompt += " The probe saw " + seen + "."
		others := slices.DeleteFunc(slices.Clone(versions), func(version string) bool { return version == seen })
		versions = append([]string{seen}, others...)
	}
	question := askOneOf(prompt, place, versions...)
	// A patch number in the answer is accepted, so "0.3.0" counts as "0.3".
	exactly := question.places[0]
	question.places[0] = func(answer string) ([]model.Edit, error) { return exactly(model.MinorVersion(answer)) }
	return question
}

// versionSeenAt returns the generation that a probe saw at an address, or speaksBoth, or "".
func (in Input) versionSeenAt(address string) string {
	for _, probed := range in.interfaces() {
		spoken := probed.Spoken()
		if probed.URL != address || len(spoken) == 0 {
			continue
		}
		if len(spoken) > 1 {
			return speaksBoth
		}
		return string(spoken[0])
	}
	return ""
}

// askWhatIsSpoken asks which version the whole server speaks, and makes the card say that. A card in the 0.3 layout
// needs only its label for 0.3. Every other answer takes a conversion.
func (in Input) askWhatIsSpoken(card *model.Card, address string) *Question {
	place := func(answer string) ([]model.Edit, error) {
		options := convert.Options{Target: model.Layout(answer), Speaks: []schema.Generation{schema.Generation(answer)}}
		if answer == speaksBoth {
			options = convert.Options{Target: model.LayoutDual, Speaks: schema.Generations()}
		}
		if options.Target == model.Layout03 && !card.Layout.Addresses(schema.Gen10) {
			key := cmp.Or(meaning.Get(card.Doc, "protocolVersion").InputKey(), "protocolVersion")
			return []model.Edit{edit.Set(card.Doc, key, model.NewString("0.3.0"), "url")}, nil
		}
		plan, err := convert.Card(card, options)
		if err != nil {
			return nil, err
		}
		if lost := plan.Notes(convert.Lost); len(lost) > 0 {
			return nil, badAnswer("that takes a conversion which loses " + lost[0].Path + ", so do it in Convert")
		}
		return edit.Between(card.Doc, plan.Doc), nil
	}
	return in.askVersion(address, place, string(schema.Gen03), string(schema.Gen10), speaksBoth)
}
