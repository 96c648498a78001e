package conversion

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
)

// settingRows shows the two things that every conversion rests on. Opening a row changes it.
func (c conversion) settingRows() []table.Row {
	setting := func(label string, value text.Line, about string, choose action.Request) table.Row {
		row := table.Across(text.Muted(label).Pad(len("The server speaks")), value)
		row.About = table.Focus{
			Topic:   "converting",
			Detail:  []text.Line{text.Plain(about)},
			Actions: []action.Action{action.Open.Does("", choose).Hinted("change")},
		}
		return row
	}
	target := text.Strong(string(c.Options.Target))
	if only10 := c.Options.Only10; len(only10) > 0 {
		target = text.Join(target, text.Plain(", with "+phrase.Enumerate(only10)+" for 1.0 only"))
	}
	const aboutSpeaking = "Converting a card does not upgrade its server."
	return []table.Row{
		setting("Convert to", target, aboutTargets[c.Options.Target], c.chooseTarget()),
		setting("The server speaks", c.speaks(), aboutSpeaking, c.chooseSpeaks()),
	}
}

// speaks says what the conversion takes the server to speak.
func (c conversion) speaks() text.Line {
	stated := slices.IndexFunc(statements, func(s statement) bool { return slices.Equal(s.speaks, c.Options.Speaks) })
	switch {
	case len(c.Options.Probed) > 0 && c.subject.Probe != nil:
		return text.Join(text.Strong("as probed: "), text.Plain(c.subject.Probe.Seen(c.From.Card)))
	case stated > 0:
		return text.Strong(statements[stated].name)
	case c.Assumed:
		return text.Warn("not stated")
	}
	return text.Plain("what the card declares")
}

// with returns the request to convert with other options.
func with(options convert.Options) action.Request {
	return screens.Set(func(s *screens.Subject) { s.Conversion = &options })
}

var aboutTargets = map[model.Layout]string{
	model.LayoutDual: "One card that both 0.3 and 1.0 clients can read. Publish it while the server speaks both.",
	model.Layout10:   "The card to publish once 0.3 is retired. 0.3 clients cannot read it.",
	model.Layout03:   "The card for a server that speaks only 0.3. Most 1.0 clients cannot use it.",
}

func (c conversion) chooseTarget() action.Request {
	targets := []model.Layout{model.LayoutDual, model.Layout10, model.Layout03}
	prompt := action.Prompt{Question: "Convert to what?", Initial: max(0, slices.Index(targets, c.Options.Target))}
	for _, target := range targets {
		options := c.Options
		options.Target = target
		prompt.Choices = append(prompt.Choices, action.Option(string(target), aboutTargets[target], with(options)))
	}
	return prompt
}

// A statement is something that the user can say that the server speaks.
type statement struct {
	speaks        []schema.Generation
	name, meaning string
}

var statements = []statement{
	{name: "not stated", meaning: "Keep the card's versions, and assume any other that is needed."},
	{[]schema.Generation{schema.Gen10}, "1.0", "The server is upgraded, and has no 0.3 layer."},
	{
		[]schema.Generation{schema.Gen10, schema.Gen03},
		"1.0 and 0.3",
		"The server is upgraded, and its 0.3 layer is on.",
	},
	{[]schema.Generation{schema.Gen03}, "0.3", "The server is not upgraded yet."},
}

// chooseSpeaks asks what the server speaks. After a probe, it also offers what the probe saw.
func (c conversion) chooseSpeaks() action.Request {
	prompt := action.Prompt{Question: "What does the server speak?"}
	for index, statement := range statements {
		options := convert.Options{Target: c.Options.Target, Speaks: statement.speaks, Only10: c.Options.Only10}
		if slices.Equal(statement.speaks, []schema.Generation{schema.Gen03}) {
			options.Only10 = nil
		}
		if slices.Equal(statement.speaks, c.Options.Speaks) {
			prompt.Initial = index
		}
		prompt.Choices = append(prompt.Choices, action.Option(statement.name, statement.meaning, with(options)))
	}
	if probe := c.subject.Probe; probe != nil && len(probe.Spoken()) > 0 {
		prompt.Choices = append(
			prompt.Choices,
			action.Option("as probed", probe.Seen(c.From.Card), with(probe.Conversion())),
		)
	}
	return prompt
}

// chooseOnly10 offers to turn each of a card's bindings, and its extended card, to 1.0 only or back.
func (c conversion) chooseOnly10() action.Request {
	const longestName = 40
	offers := convert.Offers(c.From.Card)
	chosen := c.Options.Only10
	for _, name := range chosen {
		if !slices.Contains(offers, name) { // The card has changed since it was chosen.
			offers = append(offers, name)
		}
	}
	if len(offers) == 0 {
		return action.Tell("This card has no binding and no extended card.")
	}
	prompt := action.Prompt{Question: "What does the server's 0.3 layer lack?"}
	for _, name := range offers {
		options := c.Options
		options.Only10 = append(slices.Clone(chosen), name)
		meaning := "Offer it to 1.0 clients only."
		if index := slices.Index(chosen, name); index >= 0 {
			options.Only10 = slices.Delete(slices.Clone(chosen), index, index+1)
			meaning = "It is for 1.0 only. Offer it to 0.3 clients again."
		}
		prompt.Choices = append(
			prompt.Choices,
			action.Option(phrase.Shorten(name, longestName), meaning, with(options)),
		)
	}
	return prompt
}
