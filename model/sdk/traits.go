package sdk

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Trait is one thing that a card can have, with what each client makes of it.
type Trait struct {
	Name    string   // as in "a byte order mark"
	Answers []string // one for each of [Clients], in that order
}

// TraitOf runs every client on a card that shows a trait. Each answer is the outcome, with any binding that has to
// be turned on, any fallback to the other protocol, and the address if the clients do not all choose the same one.
func TraitOf(name string, card *model.Card) Trait {
	results := Run(card, nil)
	addresses := map[string]bool{}
	for _, result := range results {
		if result.URL != "" && result.Client.Generation == generationOf(card) {
			addresses[result.URL] = true
		}
	}
	trait := Trait{Name: name}
	for _, result := range results {
		answer := string(result.Outcome)
		switch {
		case result.Needs != "":
			answer = "needs " + result.Needs
		case result.Outcome == OK && len(addresses) > 1:
			answer = "calls " + result.Interface
		}
		if result.FallsBack() {
			answer += ", in " + result.Version
		}
		trait.Answers = append(trait.Answers, answer)
	}
	return trait
}

// generationOf returns the newest generation that a card is written for.
func generationOf(card *model.Card) schema.Generation {
	if card.Layout.Addresses(schema.Gen10) {
		return schema.Gen10
	}
	return schema.Gen03
}
