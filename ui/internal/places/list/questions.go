package list

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// questionsIn returns what a card's findings ask, with the suggestions for each question.
func questionsIn(report *check.Report) map[fleet.Question][]string {
	questions := map[fleet.Question][]string{}
	for _, finding := range report.Findings {
		if question := finding.Question; question != nil {
			questions[fleet.QuestionOf(finding)] = question.Suggestions
		}
	}
	return questions
}

// A shared question is one that some of the cards ask.
type shared struct {
	fleet.Question
	cards       int
	suggestions []string // those that every one of the cards has
}

// sharedBy lists the questions of some cards, the commonest first.
func sharedBy(cards []*card) []*shared {
	byQuestion := map[fleet.Question]*shared{}
	for _, c := range cards {
		for question, suggestions := range c.asks {
			s := byQuestion[question]
			if s == nil {
				s = &shared{Question: question, suggestions: slices.Clone(suggestions)}
				byQuestion[question] = s
			}
			s.cards++
			isOwn := func(suggestion string) bool { return !slices.Contains(suggestions, suggestion) }
			s.suggestions = slices.DeleteFunc(s.suggestions, isOwn)
		}
	}
	return slices.SortedFunc(maps.Values(byQuestion), func(a, b *shared) int {
		return cmp.Or(b.cards-a.cards, cmp.Compare(a.Prompt, b.Prompt), cmp.Compare(a.Fault, b.Fault))
	})
}

// chooseQuestion offers the questions of the cards that are shown.
func (l *List) chooseQuestion() action.Request {
	const mostOffered = 50
	questions := l.listing.questions
	switch len(questions) {
	case 0:
		return action.Tell("No card that is shown has a question for you.")
	case 1:
		return l.ask(questions[0])
	}
	prompt := action.Prompt{Question: "Answer which one, for all the cards that have it?"}
	for _, question := range questions[:min(len(questions), mostOffered)] {
		label := fmt.Sprintf("%2d %s", question.cards, question.Prompt)
		prompt.Choices = append(prompt.Choices, action.Choice{Label: label, Then: l.ask(question)})
	}
	return prompt
}

// ask takes one answer, and tries it on every card that asks the question.
func (l *List) ask(question *shared) action.Request {
	asksIt := func(c *card) bool {
		_, asks := c.asks[question.Question]
		return asks
	}
	prompt := action.Prompt{Question: question.Prompt}
	about := "Your answer goes into " + phrase.Count(question.cards, "card") + ". You see the changes first."
	if question.Fault != "" {
		about = view.Sentence(question.Fault) + " " + about
	}
	prompt.Detail = []text.Line{text.Muted(about)}
	prompt.Typed = func(answer string) action.Request {
		return l.editAll("Mend", fleet.Answering(question.Question, answer), asksIt)
	}
	for _, suggestion := range question.suggestions {
		answer := action.Call(func() action.Request { return prompt.Typed(suggestion) })
		prompt.Choices = append(prompt.Choices, action.Choice{Label: suggestion, Then: answer})
	}
	return prompt
}
