package convertscreen

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// option returns a row of a menu: a name in a column of some width, and what choosing it means.
func option(name string, width int, meaning string, choose func() screen.Request) screen.Entry {
	return screen.Entry{Line: text.Strong(name + " ").Pad(width), Prose: text.Plain(meaning), Enter: choose}
}

var aboutTargets = map[model.Layout]string{
	model.LayoutDual: "One card that both 0.3 and 1.0 clients can read. Publish it while the server speaks both.",
	model.Layout10: "The card that a 1.0 SDK loads, and the one to publish once 0.3 is retired. " +
		"0.3 clients cannot read it.",
	model.Layout03: "The card for a server that speaks only 0.3. Most 1.0 clients cannot use it.",
}

// chooseTarget opens the menu of layouts.
func (s *Screen) chooseTarget() screen.Request {
	const width = 6
	options := s.migration.Options
	menu := screen.Choose{Title: "Convert to which layout?", Initial: slices.Index(targets, options.Target)}
	for _, target := range targets {
		choose := func() screen.Request {
			from := s.walk
			if !from.atResult() { // Another target has other steps, so the walk starts again.
				from.at = 0
			}
			options.Target = target
			return s.replan(from, options)
		}
		menu.Entries = append(menu.Entries, option(string(target), width, aboutTargets[target], choose))
	}
	return menu
}

// A statement is something that the user can say that the server speaks.
type statement struct {
	speaks        []schema.Generation
	name, meaning string
}

var statements = []statement{
	{
		name:    "not stated",
		meaning: "Keep the card's versions. One that the layout needs is assumed, with a warning.",
	},
	{
		speaks:  []schema.Generation{schema.Gen10},
		name:    "1.0",
		meaning: "The server is upgraded, and has no 0.3 layer. Every interface declares 1.0.",
	},
	{
		speaks:  []schema.Generation{schema.Gen10, schema.Gen03},
		name:    "1.0 and 0.3",
		meaning: "The server is upgraded, and its 0.3 layer is on. Every interface is listed for both.",
	},
	{
		speaks:  []schema.Generation{schema.Gen03},
		name:    "0.3",
		meaning: "The server is not upgraded yet. Every interface declares 0.3.",
	},
}

// chooseSpeaks opens the menu of what the server speaks. After a probe, it also offers what the probe saw.
func (s *Screen) chooseSpeaks() screen.Request {
	const width = 13
	current := s.migration.Options
	menu := screen.Choose{Title: "What does the server speak?"}
	for index, statement := range statements {
		options := convert.Options{Target: current.Target, Speaks: statement.speaks, Only10: current.Only10}
		if slices.Equal(statement.speaks, []schema.Generation{schema.Gen03}) {
			options.Only10 = nil
		}
		if slices.Equal(statement.speaks, current.Speaks) {
			menu.Initial = index
		}
		choose := func() screen.Request { return s.replan(s.walk, options) }
		menu.Entries = append(menu.Entries, option(statement.name, width, statement.meaning, choose))
	}
	if s.seen == "" {
		return menu
	}
	if len(current.Probed) > 0 {
		menu.Initial = len(menu.Entries)
	}
	adopt := func() screen.Request { return s.replan(s.walk, s.probe.Conversion()) }
	menu.Entries = append(menu.Entries, option("as probed", width, s.seen+".", adopt))
	return menu
}

func (s *Screen) chooseOnly10() screen.Request {
	card := s.migration.From.Card
	findOffers := func(context.Context) []string { return convert.Offers(card) }
	return screen.Compute(converting, findOffers, s.only10Menu)
}

// only10Menu offers to turn each of a card's bindings, and its extended card, to 1.0 only or back.
func (s *Screen) only10Menu(offers []string) screen.Request {
	const width, longestName = 19, 40
	current := s.migration.Options
	for _, name := range current.Only10 {
		if !slices.Contains(offers, name) { // the card has changed since it was chosen
			offers = append(offers, name)
		}
	}
	if len(offers) == 0 {
		return screen.Say(text.Plain("this card has no binding and no extended card"))
	}
	menu := screen.Choose{Title: "What is for 1.0 clients only? Choosing turns it on or off"}
	for _, name := range offers {
		options := current
		mark := "[ ] "
		meaning := "Do not list this binding for 0.3, if the server's 0.3 layer lacks it."
		if name == convert.ExtendedCard {
			meaning = "Tell 0.3 clients that there is none, if the server's 0.3 layer cannot give it."
		}
		if index := slices.Index(current.Only10, name); index >= 0 {
			mark = "[x] "
			meaning = "It is for 1.0 only. Choose it to lift that limit."
			options.Only10 = slices.Delete(slices.Clone(current.Only10), index, index+1)
		} else {
			options.Only10 = append(slices.Clone(current.Only10), name)
		}
		choose := func() screen.Request { return s.replan(s.walk, options) }
		menu.Entries = append(menu.Entries, option(mark+phrase.Shorten(name, longestName), width, meaning, choose))
	}
	return menu
}

// replan returns the work of converting the same card with other options.
func (s *Screen) replan(from walk, options convert.Options) screen.Request {
	plan := func(ctx context.Context) walk { return from.replanned(ctx, from.migration.From.Convert(options)) }
	return screen.Compute(converting, plan, s.take)
}
