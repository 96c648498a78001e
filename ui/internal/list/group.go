package list

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// A grouping is a way to gather the cards under headings. A card may stand under several.
type grouping struct {
	name, about string
	column      string     // the title of the last column
	tab         screen.Tab // on which a card opens
	gather      func([]*card) []*group
}

// groupings lists the entries of the group menu. The first is the default.
var groupings = []*grouping{
	{
		name:   "nothing",
		about:  "Each card has one row.",
		column: "worst",
		tab:    screen.Fields,
	},
	{
		name:   "rule",
		about:  "What is wrong most often? Each rule, with the cards that break it.",
		column: "finding",
		tab:    screen.Findings,
		gather: byRule,
	},
	{
		name:   "client",
		about:  "Who breaks on Python 1.1? Each client, with the cards that it cannot use.",
		column: "why it cannot use the card",
		tab:    screen.Clients,
		gather: byClient,
	},
}

// A group is a heading and the cards under it.
type group struct {
	name     string
	kind     groupKind
	severity check.Severity // the gravest of a rule's findings
	members  []member
}

// A groupKind says what a group's cards have in common. Groups are listed in this order.
type groupKind int

const (
	ofUnloaded groupKind = iota
	ofRule
	ofClient
	ofSound // the cards that no other group has a complaint about
)

// A member is a card with the reason why it is listed.
type member struct {
	card     *card
	message  string
	severity check.Severity // 0 if the message is not a finding's
}

// byWorst lists a card for its worst finding.
func byWorst(c *card) member {
	listed := member{card: c, message: c.Worst}
	if len(c.Rules) > 0 {
		listed.severity = c.Rules[0].Severity
	}
	return listed
}

// A gathering collects groups in the order in which they are first named.
type gathering struct {
	groups []*group
	byName map[string]*group
}

// named returns the group of a name, and makes it if it is new.
func (g *gathering) named(name string, kind groupKind) *group {
	if g.byName == nil {
		g.byName = map[string]*group{}
	}
	if g.byName[name] == nil {
		g.byName[name] = &group{name: name, kind: kind}
		g.groups = append(g.groups, g.byName[name])
	}
	return g.byName[name]
}

// addRest lists a card that has no complaint to be grouped by.
func (g *gathering) addRest(c *card, sound string) {
	if c.judged() {
		g.named(sound, ofSound).add(byWorst(c))
	} else {
		g.named("not loaded", ofUnloaded).add(byWorst(c))
	}
}

// sorted puts the gravest groups first, and of those the largest.
func (g *gathering) sorted() []*group {
	return slices.SortedFunc(slices.Values(g.groups), func(a, b *group) int {
		return cmp.Or(
			cmp.Compare(a.kind, b.kind),
			cmp.Compare(b.severity, a.severity),
			cmp.Compare(len(b.members), len(a.members)),
			cmp.Compare(a.name, b.name),
		)
	})
}

// add lists a card, unless it is the last one listed.
func (g *group) add(listed member) {
	if len(g.members) == 0 || g.members[len(g.members)-1].card != listed.card {
		g.members = append(g.members, listed)
	}
}

// byRule makes a group for each rule that some card breaks.
func byRule(cards []*card) []*group {
	var all gathering
	for _, c := range cards {
		if len(c.Rules) == 0 {
			all.addRest(c, "no findings")
		}
		for i, rule := range c.Rules {
			breakers := all.named(rule.Rule, ofRule)
			breakers.severity = max(breakers.severity, rule.Severity)
			breakers.add(member{card: c, message: c.messages[i], severity: rule.Severity})
		}
	}
	return all.sorted()
}

// byClient makes a group for each client, of the cards that it cannot use.
func byClient(cards []*card) []*group {
	var all gathering
	for _, c := range cards {
		if c.through == len(c.Clients) {
			all.addRest(c, "usable by all")
		}
		for i, client := range c.Clients {
			unusable := all.named(client.Name, ofClient) // a client that can use every card has a heading too
			if !client.Through {
				unusable.add(member{card: c, message: c.causes[i]})
			}
		}
	}
	return all.sorted()
}
