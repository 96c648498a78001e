package card

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// Actions lists what the screen in sight and its row offer, and then what works on every screen.
func (c *Card) Actions() []action.Action {
	focus := c.View().Focus()
	var toField []action.Action
	if focus.Path != "" && c.tab.title != screens.Fields {
		goTo := screens.Goto{Tab: screens.Fields, Path: focus.Path}
		toField = append(toField, action.Open.Does("Go to this field", goTo).Hinted("the field"))
	}
	looking := []action.Action{
		places.Explain(focus, c.subject.Card.Pair),
		action.Named("Show the card's source", screens.Goto{Tab: screens.Source}),
	}
	if !c.subject.Card.IsCard() {
		return slices.Concat(c.shown[c.tab].Actions, c.View().Actions(), toField, looking, c.tabActions())
	}
	looking = append(looking,
		action.Named("Edit the file at this line, in $EDITOR", action.Call(c.edit)),
		action.Named("Compare with an older card", action.AskPath("The older card", "", c.compareWith)),
		action.Named("Choose the two definitions", action.Call(c.pickDefinitions)),
		action.Reload.Does("Reload", action.Call(c.askToReload)),
	)
	return slices.Concat(
		c.shown[c.tab].Actions, c.View().Actions(), toField,
		c.serverActions(), c.fixActions(), looking, c.tabActions(),
	)
}

// serverActions lists what only a card from the network can do.
func (c *Card) serverActions() []action.Action {
	served := c.subject.Served().Card.Result
	if served.Trail == nil {
		noAgent := action.Tell("Only a card from the network has an agent to try.")
		return []action.Action{action.Probe.Does("", noAgent), action.Send.Does("", noAgent)}
	}
	probe := action.Probe.Does("Probe the running agent", action.Call(c.probe))
	send := action.Send.Does("Send the agent a test message", action.Call(c.send))
	if view.AwaitsMessage(c.subject.Report()) {
		send = send.Hinted("send")
	} else {
		probe = probe.Hinted("probe")
	}
	actions := []action.Action{probe, send, action.Named("Log in, and try again", action.Call(c.logIn))}
	if served.Public == nil {
		actions = append(actions, action.Named("Fetch the extended card, and compare it", fetchExtended(served)))
	}
	if other := c.otherCard(); other != nil {
		actions = append(actions, action.Named("Open the other generation's card", screens.Inspect{Card: other}))
	}
	return actions
}

func (c *Card) probe() action.Request { return clients.Probe(c.subject.Served().Card.Result) }

func (c *Card) send() action.Request { return clients.Send(c.subject.Served().Card.Result) }

// fetchExtended opens the extended card over the public one, which keeps it for a server's recipe.
func fetchExtended(public *load.Result) action.Request {
	job := func(ctx context.Context) action.Request {
		extended, err := public.Extended(ctx)
		if err != nil {
			return action.Fail(notLoaded, err)
		}
		keep := screens.Set(func(s *screens.Subject) { s.Extended = extended })
		return action.All{keep, screens.Inspect{Card: extended, Older: public, Over: true}}
	}
	return action.Work{Doing: "loading the extended card", Job: job, Background: true}
}

func (c *Card) compareWith(source string) action.Request {
	return c.session.LoadCard(source, c.session.Later(), func(older *load.Result) action.Request {
		return screens.Set(func(s *screens.Subject) { s.Older = older }).Showing(screens.Compare, "")
	})
}

// pickDefinitions asks for the left side and then for the right, for this card and those that are opened later.
func (c *Card) pickDefinitions() action.Request {
	all := schema.All()
	for _, own := range c.session.Load.Definitions {
		if !slices.Contains(all, own) {
			all = append(all, own)
		}
	}
	current := c.subject.Card.Pair
	pick := func(question string, side int, then func(*schema.Definition) action.Request) action.Request {
		prompt := action.Prompt{Question: question, Initial: max(0, slices.Index(all, current[side]))}
		for _, definition := range all {
			choose := action.Call(func() action.Request { return then(definition) })
			prompt.Choices = append(prompt.Choices, action.Option(definition.Name, definition.About, choose))
		}
		return prompt
	}
	return pick("The definition on the left", 0, func(left *schema.Definition) action.Request {
		return pick("The definition on the right, beside "+left.Name, 1, func(right *schema.Definition) action.Request {
			pair := schema.Pair{left, right}
			c.session.Pair = pair
			return screens.Set(func(s *screens.Subject) { s.Card = analysis.New(s.Card.Result, pair) })
		})
	})
}
