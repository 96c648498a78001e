package sdk

import "github.com/a2a-cardscope/cardscope/model"

var clients []Client

// Run returns what each of [Clients] does with a card, in that order.
// The trail says how the card was fetched, and is nil for a local one.
func Run(card *model.Card, trail *model.Trail) []Result { return nil }
