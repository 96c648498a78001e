package list

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/findings"
	"github.com/a2a-cardscope/cardscope/ui/internal/help"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// unbounded is a width that cuts nothing, for a page that wraps its lines by itself.
const unbounded = math.MaxInt32 / 2

// detail says all that the list knows of a row. The row's own finding comes first and whole, and the others are cut.
func (t *table) detail(r row, width int) []text.Line {
	switch {
	case r.card == nil:
		return t.groupDetail(r.group)
	case r.card.failure != nil:
		return r.card.failure
	}
	c := r.card
	lines := []text.Line{c.title().Clip(width), c.clientMarks().Clip(width)}
	firstRule := len(lines)
	nameWidth := 0
	for i := range c.Rules {
		nameWidth = max(nameWidth, c.ruleName(i).Width()+2)
	}
	for i := range c.Rules {
		name := c.ruleName(i).Pad(nameWidth)
		message := text.Plain(c.messages[i])
		if c.messages[i] != r.message {
			lines = append(lines, text.Join(name, message).Clip(width))
			continue
		}
		whole := text.Hang(name, message, max(width, nameWidth+width/2))
		lines = slices.Insert(lines, firstRule, whole...)
	}
	return lines
}

// title names a card and its agent, and counts its safe fixes.
func (c *card) title() text.Line {
	title := text.Strong(c.label)
	if c.agent != "" {
		title = text.Join(title, text.Muted(" · "), text.Plain(c.agent))
	}
	if c.Fixes.Safe > 0 {
		title = text.Join(title, text.Muted(" · "), text.Accent(fmt.Sprintf("%d safe to fix", c.Fixes.Safe)))
	}
	return title
}

// ruleName draws the mark and the name of one of a card's rules, and how often it is broken.
func (c *card) ruleName(i int) text.Line {
	rule := c.Rules[i]
	name := text.Join(findings.Mark(rule.Severity), text.Muted(" "+rule.Rule))
	if rule.Count == 1 {
		return name
	}
	return text.Join(name, text.Muted(fmt.Sprintf(" ×%d", rule.Count)))
}

// clientMarks names the clients that get through, and those that do not.
func (c *card) clientMarks() text.Line {
	var through []string
	for _, client := range c.Clients {
		if client.Through {
			through = append(through, client.Name)
		}
	}
	switch c.through {
	case 0:
		return text.Bad("✗ no current client gets through")
	case len(c.Clients):
		return text.Good("✓ every current client gets through")
	}
	good := text.Join(text.Good("✓ "), text.Plain(strings.Join(through, ", ")))
	bad := text.Join(text.Bad("✗ "), text.Plain(strings.Join(c.stoppedClients(), ", ")))
	if bad.Width() < good.Width() { // a narrow pane cuts the end, so the exceptions come first
		return text.Join(bad, text.Space(3), good)
	}
	return text.Join(good, text.Space(3), bad)
}

func (t *table) groupDetail(g *group) []text.Line {
	count := len(g.members)
	switch g.kind {
	case ofRule:
		title := text.Join(text.Strong(g.name), text.Muted(" · "+g.severity.String()+" · "+phrase.Count(count, "card")))
		return []text.Line{title, text.Plain(ruleDoc(g.name))}
	case ofClient:
		about := "To use a card, a client must call the right address with its authentication, in either protocol."
		return []text.Line{text.Join(text.Strong(g.name+" "), t.describeGroup(g)), text.Plain(about)}
	default:
		return []text.Line{text.Join(text.Strong(g.name), text.Muted(" · "), t.describeGroup(g))}
	}
}

// Help explains the columns and the filter.
func Help() []help.Group {
	verdictMarks := text.Join(text.Good("✓ "), text.Warn("! "), text.Bad("✗"))
	findingMarks := text.Join(text.Bad("✗2 "), text.Warn("!1 "), text.Muted("i4"))
	columns := []help.Row{
		help.Explain(text.Warn("! 3/5"), "3 of the 5 clients get through"),
		help.Explain(verdictMarks, "the card works, is degraded, or fails"),
		help.Explain(findingMarks, "errors, warnings and notes"),
		help.Explain(text.Muted("fix"), "findings that have a safe fix"),
		help.Explain(text.Muted("worst"), "the card's gravest finding"),
	}
	filter := []help.Row{
		help.Explain(text.Accent("billing"), "in a name, a rule or a message"),
		help.Explain(text.Accent("python 1.1"), "this client cannot use the card"),
		help.Explain(text.Accent("0.3"), "the card has this layout"),
		help.Explain(text.Accent("rule:url"), "only there; or name: layout: client:"),
		help.Explain(text.Accent("-dual"), "the word does not match"),
	}
	return []help.Group{
		{Title: "Columns", Rows: columns},
		{Title: "A filter is words that must all match", Rows: filter},
	}
}
