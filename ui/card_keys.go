package ui

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/explain"
)

// actions lists the keys of the screen in sight, and then those that work on every screen of an open card.
func (c *openCard) actions() []screen.Action {
	own := screen.Task("On " + c.tab.title).Group(c.screen().Actions()...)
	studying := screen.Studying.Group(
		screen.Bind("x", "explain this row", "explain", c.explain),
		screen.Bind("z", "zoom the detail pane", "", c.zoom),
		screen.Bind(sourceKey, "the card's source text", "source", c.openSource),
		screen.Bind("d", "pick the two definitions", "", c.pickDefinitions),
	)
	opening := screen.Opening.Group(
		screen.Bind("o", "open a file or URL", "", c.askWhatToOpen),
		screen.Bind("C", "compare with an older card", "", c.askWhatToCompare),
		screen.Bind("V", "the other generation's card", "", c.openOtherVariant),
		screen.Bind("r", "reload", "", c.askToReload),
		screen.Bind(loginKey, "log in, and try again", "", c.logIn),
	)
	tour := screen.General.Group(screen.Bind("L", "take the tour's lessons", "", screen.Send(screen.Learn{})))
	return slices.Concat(own, c.tabActions(), c.fixActions(), studying, opening, tour)
}

// tabActions lists the keys that go to another screen. One row of the help page explains all the digits.
func (c *openCard) tabActions() []screen.Action {
	var digits []screen.Action
	for _, t := range tabs {
		digits = append(digits, screen.Bind(t.key, "", "", screen.Send(screen.Goto{Tab: t.title})))
	}
	digits[0].Help = "go to a screen"
	digits[0].Label = tabs[0].key + " to " + tabs[len(tabs)-1].key
	next := screen.Bind("tab", "next screen", "", func() screen.Request { return c.cycle(1) })
	previous := screen.Bind("shift+tab", "previous screen", "", func() screen.Request { return c.cycle(-1) })
	return screen.Moving.Group(append(digits, next, previous)...)
}

func (c *openCard) zoom() screen.Request { return zoom(c.screen().Focus()) }

// zoom opens the whole detail of a row as a page.
func zoom(focus screen.Focus) screen.Request {
	detail := focus.Detail
	if detail == nil {
		return nil
	}
	return readAfter("Detail", func() []text.Line { return detail(true) })
}

func (c *openCard) explain() screen.Request { return c.explainTopic(c.screen().Focus().Topic) }

func (c *openCard) explainTopic(topic string) screen.Request {
	pair := c.subject.Card.Pair
	return readAfter("Explain", func() []text.Line {
		lines, err := explain.Topic(topic, pair)
		if err != nil { // nothing in particular is under the cursor
			return explain.Overview(pair)
		}
		return lines
	})
}

// readAfter returns the work of writing a page and then opening it.
func readAfter(title string, write func() []text.Line) screen.Request {
	job := func(context.Context) screen.Finish { return screen.Send(screen.Read{Title: title, Lines: write()}) }
	return screen.Work{Doing: "writing the page", Job: job}
}

func (c *openCard) askWhatToOpen() screen.Request { return screen.AskPath("open", "", c.loader.open) }

func (c *openCard) askWhatToCompare() screen.Request {
	return screen.AskPath("compare with the older card", "", func(source string) screen.Request {
		return c.loader.load(source, c.loader.laterOptions(), c.compareWith)
	})
}

func (c *openCard) openOtherVariant() screen.Request {
	served := c.subject.Served()
	trail := served.Trail()
	if trail == nil || trail.Other == nil || trail.Other.Card == nil {
		return screen.Say(text.Plain("no other card is known; for a server, p on Deployment asks both ways"))
	}
	surveyed := *served.Card.Result
	surveyed.Trail = trail
	return screen.Inspect{Card: surveyed.With(trail.Other)}
}

// pickDefinitions asks for the left side, and then for the right.
func (c *openCard) pickDefinitions() screen.Request {
	pair := c.subject.Card.Pair
	pickRight := func(left *schema.Definition) screen.Request {
		read := func(right *schema.Definition) screen.Request { return c.readWith(schema.Pair{left, right}) }
		return c.pickDefinition("The definition on the right, beside "+left.Name, pair[1], read)
	}
	return c.pickDefinition("The definition on the left", pair[0], pickRight)
}

func (c *openCard) pickDefinition(
	title string, current *schema.Definition, then func(*schema.Definition) screen.Request,
) screen.Request {
	all := schema.All()
	for _, own := range c.loader.options.Load.Definitions {
		if !slices.Contains(all, own) {
			all = append(all, own)
		}
	}
	menu := screen.Choose{Title: title, Initial: slices.Index(all, current)}
	nameWidth := 0
	for _, definition := range all {
		nameWidth = max(nameWidth, text.Plain(definition.Name).Width())
	}
	about := text.Plain("A definition is one release of the card's protobuf messages. " +
		"Fields and Bytes show what two of them make of the card, side by side.")
	for _, definition := range all {
		menu.Entries = append(menu.Entries, screen.Entry{
			Line:  text.Strong(definition.Name).Pad(nameWidth + 2),
			Prose: text.Plain(definition.About),
			Focus: screen.Focus{Detail: screen.Details(about)},
			Enter: func() screen.Request { return then(definition) },
		})
	}
	return menu
}

// readWith shows this card, and the cards that are opened later, under another pair of definitions.
func (c *openCard) readWith(pair schema.Pair) screen.Request {
	return screen.Revise{
		Doing: "reading the card again",
		Change: func(_ context.Context, subject screen.Subject) (screen.Subject, error) {
			subject.Card = analysis.New(subject.Card.Result, pair)
			subject.Stage = nil
			return subject, nil
		},
		Then: func(screen.Subject) screen.Request {
			c.loader.options.Pair = pair
			return nil
		},
	}
}
