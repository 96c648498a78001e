package card

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/places"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/sides"
)

// Header is a title, one sentence with the next step, and the tabs. What the user must not miss comes before the tabs.
func (c *Card) Header(width int) []text.Line {
	var state text.Line
	if c.subject.Unsaved() {
		state = text.Warn(" ● unsaved")
	}
	if c.session.Watch {
		state = text.Join(state, text.Muted(" · watching"))
	}
	title := view.Title(c.subject.Card, width-places.Badge.Width()-state.Width())
	lines := []text.Line{text.Join(places.Badge, title, state)}
	lines = append(lines, text.Indent(1, c.summary().Fit(width-1)...)...)
	if warning := c.warning(); warning != nil {
		lines = append(lines, text.Join(text.Space(1), warning))
	}
	return append(lines, c.TabBar(width))
}

func (c *Card) summary() view.Summary {
	sheet := c.shown[c.tab]
	report := c.subject.Report()
	step := view.NextStep(c.subject.Card, report)
	switch {
	case sheet.Summary != nil:
		return sheet.Summary
	case !c.subject.Card.IsCard():
		return sides.Sentence(c.subject.Card, report, nil)
	case sheet.Next != nil:
		return view.Verdict(report, sheet.Next)
	case c.subject.Unsaved():
		step = view.Step{Key: action.Save.Name(), Purpose: "to save your fixes"}
	case c.subject.Probe == nil && c.subject.Card.Trail != nil && c.tab.title == screens.Clients:
		step = view.ProbeStep
	case c.subject.Probe != nil && c.tab.title == screens.Clients && view.AwaitsMessage(report):
		step = view.SendStep
	case c.tab.key != nil && c.tab.key.Matches(step.Key):
		return view.Verdict(report, nil)
	}
	return view.Verdict(report, step.Pressed())
}

// warning returns the most urgent thing that the sentence leaves out, or nil. Findings lists every notice.
func (c *Card) warning() text.Line {
	card := c.subject.Card
	served := c.subject.Served()
	notices := card.Notices()
	firstWarning := slices.IndexFunc(notices, func(notice analysis.Notice) bool { return notice.IsWarning })
	switch {
	case c.stale != nil:
		return c.stale
	case c.shown[c.tab].Warning != nil:
		return c.shown[c.tab].Warning
	case c.subject.Edited() && card.Trail != nil:
		return text.Warn("! Your edit is not on the server, so this rests on the card alone.")
	case firstWarning >= 0:
		return view.Notice(notices[firstWarning])
	case card.Card.Capture != nil:
		return view.Notice(notices[0])
	case served.Card.FreshToken != "" && served.Probe != nil:
		return text.Join(text.Muted("Press : to log in. A fresh token is "), text.Plain(served.Card.FreshToken))
	case load.IsPractice(card.Source) && card.Trail != nil:
		return text.Muted("This practice agent runs at " + card.Trail.Typed + " until you quit.")
	case c.otherCard() != nil:
		other := string(served.Trail().Other.Generation())
		return text.Muted("The server gives " + other + " clients another card. Press : to open it.")
	}
	return nil
}

// otherCard returns the different card that the server gives to the other generation, or nil.
func (c *Card) otherCard() *load.Result {
	served := c.subject.Served()
	trail := served.Trail()
	if trail == nil || trail.Other == nil || trail.Other.Card == nil ||
		trail.Other.Card.Text.Content == trail.Found.Card.Text.Content {
		return nil
	}
	return served.Card.With(trail.Other)
}
