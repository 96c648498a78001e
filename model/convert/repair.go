package convert

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
)

// Repair runs only the named steps, in their usual order, on a card that is meant to have a layout already.
// The fixes of findings use it, so that a repair and a conversion write the same thing. The error is as for [Card].
func Repair(card *model.Card, layout model.Layout, names ...string) (*Plan, error) {
	chosen := slices.DeleteFunc(Steps(), func(step *Step) bool { return !slices.Contains(names, step.Name) })
	c := newConversion(card, Options{Target: layout})
	c.keepCorrectForms = true
	return c.run(chosen)
}

// Refuses reports whether the card cannot be converted until someone edits it.
func Refuses(card *model.Card) bool {
	c := newConversion(card, Options{Target: model.Layout10})
	c.withoutClients = true
	_, err := c.run(steps)
	return err != nil
}
