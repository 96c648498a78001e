package list

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// settings are the user's choices of what to show.
type settings struct {
	filter   string
	grouping *grouping
}

// A grouping is a way to arrange the cards. A card may stand under several headings.
type grouping struct {
	name     string      // in the menu
	tab      screens.Tab // on which a card opens
	byPath   bool        // the cards are in the order of their paths, and not the worst first
	headings func(*card) []heading
}

// A heading is the title of a group, and the topic that explains it.
type heading struct{ title, topic string }

// groupings lists the ways to arrange the cards. The first is the default.
var groupings = []*grouping{
	{name: "Sort the cards, the worst first"},
	{name: "Sort the cards by path", byPath: true},
	{name: "Group the cards by problem", tab: screens.Findings, headings: problemsOf},
	{name: "Group the cards by the client that cannot use them", tab: screens.Clients, headings: stoppedBy},
}

func problemsOf(c *card) (headings []heading) {
	for _, rule := range c.Rules {
		h := heading{title: view.Gist(rule.Rule), topic: rule.Rule}
		if rule.Severity > check.Note && !slices.Contains(headings, h) {
			headings = append(headings, h)
		}
	}
	return headings
}

func stoppedBy(c *card) (headings []heading) {
	for _, client := range c.stopped() {
		headings = append(headings, heading{title: client + " cannot use them.", topic: client})
	}
	return headings
}

// A listing is the inventory at one moment, filtered and arranged. It never changes.
type listing struct {
	table          table.Table
	shown          []*card
	summary        *fleet.Summary // of those that are shown
	questions      []*shared
	sentence       text.Line
	total, skipped int
}

// arrange makes a listing. It takes as long as there are cards.
func (l *List) arrange(chosen settings) listing {
	cards, skipped := l.inventory.cards()
	arranged := listing{total: len(cards), skipped: skipped, summary: fleet.NewSummary()}
	labels := labelsOf(cards)
	words := strings.Fields(strings.ToLower(chosen.filter))
	arranged.shown = slices.DeleteFunc(cards, func(c *card) bool { return !c.passes(words) })
	slices.SortFunc(arranged.shown, func(a, b *card) int {
		if chosen.grouping.byPath {
			return cmp.Compare(a.Name, b.Name)
		}
		return cmp.Or(slices.Compare(b.badness(), a.badness()), cmp.Compare(a.Name, b.Name))
	})
	rows := make([]row, len(arranged.shown))
	for i, c := range arranged.shown {
		arranged.summary.Add(c.Row)
		rows[i] = row{card: c, label: labels[c], list: l, tab: chosen.grouping.tab}
	}
	arranged.questions = sharedBy(arranged.shown)
	arranged.sentence = sentenceOn(arranged.summary)
	arranged.table = table.Table{Rows: chosen.grouping.gather(rows), DetailLines: 4, Columns: []table.Column{
		{Title: text.Strong("agent"), Share: 2, Nests: true},
		{Title: text.Strong("where"), Share: 2, KeepsEnds: true},
		{Title: text.Strong("0.3 1.0")},
		{Title: text.Strong("problem"), Share: 3},
	}}
	return arranged
}

// passes reports whether a card has each of a filter's words, and none of those that start with a minus.
func (c *card) passes(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		word, negated := strings.CutPrefix(word, "-")
		return word != "" && strings.Contains(c.words, word) == negated
	})
}

// badness ranks a card: by whether it failed to load, by its errors and warnings, and by the clients that it stops.
func (c *card) badness() []int {
	if c.failed {
		return []int{math.MaxInt}
	}
	return []int{min(1, c.Count(check.Error)), len(c.stopped()), c.Count(check.Error), c.Count(check.Warning)}
}

// gather puts the rows under their headings, the largest group first.
func (g *grouping) gather(rows []row) (gathered []table.Row) {
	members := map[heading][]table.Row{}
	for _, r := range rows {
		if g.headings == nil {
			gathered = append(gathered, r)
			continue
		}
		for _, h := range g.headings(r.card) {
			members[h] = append(members[h], r)
		}
	}
	largestFirst := func(a, b heading) int {
		return cmp.Or(len(members[b])-len(members[a]), cmp.Compare(a.topic, b.topic))
	}
	for _, h := range slices.SortedFunc(maps.Keys(members), largestFirst) {
		group := table.Group(h.topic, text.Strong(phrase.Count(len(members[h]), "card")), members[h])
		group.Columns[0].Text = text.Plain(h.title)
		group.About.Topic = h.topic
		gathered = append(gathered, group)
	}
	return gathered
}

// sentenceOn says how many cards each generation can use, and what to do next.
func sentenceOn(summary *fleet.Summary) text.Line {
	older := summary.Verdicts[schema.Gen03][check.Works]
	newer := summary.Verdicts[schema.Gen10][check.Works]
	mark := view.Degraded
	switch {
	case summary.Cards == 0:
		return text.Plain("There is no card to show. One that is built in code is seen only through its server.")
	case min(older, newer) == summary.Cards:
		mark = view.Works
	case max(older, newer) == 0:
		mark = view.Fails
	}
	next := view.Step{Key: action.Open.Name(), Purpose: "to open one"}
	switch {
	case summary.Fixable > 0:
		next = view.Step{Key: action.FixAll.Name(), Purpose: fmt.Sprintf("to fix %d", summary.Fixable)}
	case summary.Layouts[model.Layout03]+summary.Layouts[model.LayoutLegacy] > 0:
		next = view.Step{Key: convertKey.Name(), Purpose: "to convert"}
	}
	counts := fmt.Sprintf("All 0.3 SDKs can use %d of them, and all 1.0 SDKs %d: ", older, newer)
	return text.Join(view.Marked(mark, counts), next.Pressed(), text.Plain("."))
}

// A row is a card in the table.
type row struct {
	*card
	label string
	list  *List
	tab   screens.Tab
}

// ID is the card's address.
func (r row) ID() string { return r.address }

// Children is nil, since a card opens in a place of its own.
func (row) Children() []table.Row { return nil }

// Traits make ] stop at the cards that have an error.
func (r row) Traits() table.Traits {
	return table.Traits{Notable: r.failed || r.Count(check.Error) > 0}
}

var verdictMarks = map[check.Verdict]text.Line{
	check.Works:    view.Works,
	check.Degraded: view.Degraded,
	check.Fails:    view.Fails,
}

// Cells shows the agent, what tells its source from the others, how each generation fares, and the worst problem.
func (r row) Cells(bool) []table.Cell {
	var marks text.Line
	for _, verdict := range r.Verdicts {
		marks = text.Join(marks, text.Space(1), verdictMarks[verdict.Verdict], text.Space(2))
	}
	return table.Texts(text.Strong(r.agent), text.Plain(r.label), marks.Cut(len("0.3 1.0")), r.problem)
}

// Focus has the card's own sentence, and its findings.
func (r row) Focus() table.Focus {
	focus := table.Focus{
		Detail:  r.detail,
		Value:   func() string { return r.Name },
		Actions: []action.Action{action.Open.Does("Open the card", r.list.open(r.card, r.tab)).Hinted("open")},
	}
	if len(r.Rules) > 0 {
		focus.Topic = r.Rules[0].Rule
	}
	return focus
}
