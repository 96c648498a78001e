package decode

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// MaxWork bounds the [Work] of several cards from one source. 10,000 ordinary cards of 3 KB fit.
const MaxWork = 7_000_000

// These say how many sound values take as long to judge as one of each.
const (
	skillWork   = 15
	entryWork   = 30 // an interface, a requirement or the like, which often has a finding of its own
	droppedWork = 23
	problemWork = 70
)

// TooMuchWork returns the error for cards that are past [MaxWork].
func TooMuchWork() error {
	return model.OverLimit("together, the cards are past the limit of the work of checking %d values", MaxWork)
}

// Work estimates the cost of judging a card, which may be nil.
func Work(card *model.Card) int {
	if card == nil {
		return 0
	}
	work := workOf(card.Doc, entryWork)
	for _, g := range schema.Generations() {
		if !card.Layout.Addresses(g) && card.Layout != model.LayoutUnknown {
			continue
		}
		for _, problem := range ReadJSON(card, g.Definition()).Problems {
			switch {
			case problem.Kind != model.Dropped:
				work += problemWork
			case card.Layout == model.LayoutDual: // Each generation drops the keys of the other.
				work += droppedWork / 4
			default:
				work += droppedWork
			}
		}
	}
	return work
}

// workOf is [Work] for a value, without its problems. If the value is a list, each object in it adds itemWork.
func workOf(v *model.Value, itemWork int) int {
	work := 1
	for _, m := range v.Members {
		below := entryWork
		if m.Key == "skills" {
			below = skillWork
		}
		work += workOf(m.Value, below)
		if v.Kind == model.Array && m.Value.Kind == model.Object {
			work += itemWork
		}
	}
	return work
}
