package sdk_test

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// answersTo returns a cell of the page for each client. Each answer is the outcome, with any binding that has to
// be turned on, any fallback to the other protocol, and the address if the clients do not all choose the same one.
func answersTo(card *model.Card) (answers []string) {
	results := sdk.Run(card, nil)
	addresses := map[string]bool{}
	for _, result := range results {
		if result.URL != "" && result.Client.Generation == generationOf(card) {
			addresses[result.URL] = true
		}
	}
	for _, result := range results {
		answer := string(result.Outcome)
		switch {
		case result.Mended != nil:
			answer = string(result.Mended.Outcome) + ", mended since"
		case result.Needs != "":
			answer = "needs " + result.Needs
		case result.Outcome == sdk.OK && len(addresses) > 1:
			answer = "calls " + result.Interface
		}
		if result.FallsBack() {
			answer += ", in " + result.Version
		}
		answers = append(answers, answer)
	}
	return answers
}

// generationOf returns the newest generation that a card is written for.
func generationOf(card *model.Card) schema.Generation {
	if card.Layout.Addresses(schema.Gen10) {
		return schema.Gen10
	}
	return schema.Gen03
}
