package list

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// A card is what the list keeps of one card, or of a source that gave none. It never changes.
type card struct {
	fleet.Row
	source  fleet.Source // the file or reply that the card is in
	address string       // loads this card alone
	label   string       // the name without what all the names share
	agent   string       // the name that the card gives its agent

	messages []string    // for each of Rules, the message of its first finding
	causes   []string    // for each of Clients, why it does not get through
	failure  []text.Line // set if there is no card to open
	// kept is the card itself, if it did not come from a file that can be read again.
	kept *load.Result

	counts   [check.Error + 1]int // the number of findings of each severity
	through  int                  // the number of clients that get through
	sortName string
	words    string // everything that a filter looks in, in lower case

	nameWidth, findingsWidth int // the widths that this card needs in those columns
}

// These bound the text that a row keeps, in bytes. The row clones it, so that the whole file can be freed.
const (
	longestMessage   = 300
	longestAgentName = 80
)

// newCard checks a loaded card. It is slow.
func newCard(source fleet.Source, entry load.Entry, label string) *card {
	c := &card{source: source, address: entry.Source, label: text.Safe(label)}
	if entry.Err != nil {
		c.failure = text.Error(entry.Err)
	} else {
		c.agent = strings.Clone(phrase.Shorten(entry.Result.Card.Doc.Get("name").Str(), longestAgentName))
	}
	if judged, err := fleet.Judge(entry); err != nil {
		c.describeFailure(entry)
	} else {
		c.describe(entry.Name, judged.Layout, judged.Report)
		c.Fixes = judged.CountFixes()
	}
	c.sortName = naturalKey(c.label)
	words := slices.Concat([]string{c.label, c.agent, c.Worst}, c.messages, c.ruleNames(), c.stoppedClients())
	c.words = strings.ToLower(strings.Join(words, "\n"))
	c.nameWidth = c.name(longestMessage).Width()
	c.findingsWidth = c.findingCounts().Width()
	return c
}

// describeFailure keeps the reason why a source could not be loaded.
func (c *card) describeFailure(entry load.Entry) {
	failure, ok := errors.AsType[*model.Error](entry.Err)
	switch {
	case !ok:
		c.Row = fleet.Row{Name: entry.Name, Worst: entry.Err.Error()}
	default:
		c.Row = fleet.Row{Name: entry.Name, Worst: failure.Message}
		if len(failure.Details) > 0 { // "no card found" alone does not say what the server answered
			c.Worst += ": " + strings.Join(strings.Fields(failure.Details[0]), " ")
		}
	}
}

// describe keeps what the list needs of a report: the counts, one message for each rule, and a cause for each client.
func (c *card) describe(name string, layout model.Layout, report *check.Report) {
	c.Row = fleet.NewRow(name, layout, report)
	firstMessage := func(matches func(check.Finding) bool) string {
		i := slices.IndexFunc(report.Findings, matches)
		if i < 0 {
			return ""
		}
		return strings.Clone(phrase.Shorten(report.Findings[i].Message, longestMessage))
	}
	for _, rule := range c.Rules {
		c.counts[rule.Severity] += rule.Count
		c.messages = append(c.messages, firstMessage(func(f check.Finding) bool {
			return f.Rule == rule.Rule && f.Severity == rule.Severity
		}))
	}
	c.causes = make([]string, len(c.Clients))
	for i, client := range c.Clients {
		if client.Through {
			c.through++
			continue
		}
		blamed := firstMessage(func(f check.Finding) bool { return slices.Contains(f.Clients, client.Name) })
		c.causes[i] = cmp.Or(blamed, "no finding names this client; enter shows where it stops")
	}
}

// judged reports whether the source gave something that has verdicts.
func (c *card) judged() bool { return len(c.Verdicts) > 0 }

func (c *card) ruleNames() (names []string) {
	for _, rule := range c.Rules {
		names = append(names, rule.Rule)
	}
	return names
}

// stoppedClients names the clients that cannot use the card.
func (c *card) stoppedClients() (names []string) {
	for _, client := range c.Clients {
		if !client.Through {
			names = append(names, client.Name)
		}
	}
	return names
}
