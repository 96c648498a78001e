package list

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// settings are the user's choices of what to show. The screen replaces them, and never changes them.
type settings struct {
	order    *order
	grouping *grouping
	filter   string
	unfolded map[string]bool // by the group's name
}

// A table is a snapshot of the store, filtered, sorted and grouped. It never changes.
type table struct {
	snapshot
	settings *settings
	shown    []*card // those that pass the filter, in order
	groups   []*group
	rows     []row
	index    map[rowKey]int
	totals   totals
	// nameWidth and findingsWidth are what those columns need for their widest cells.
	nameWidth, findingsWidth int
}

// A row is a card or, without one, the heading of a group.
type row struct {
	member
	group *group // nil unless the cards are grouped
}

// A rowKey finds a row again in a later table.
type rowKey struct{ group, address string }

func (r row) key() (key rowKey) {
	if r.group != nil {
		key.group = r.group.name
	}
	if r.card != nil {
		key.address = r.card.address
	}
	return key
}

// totals sum up the cards that are shown.
type totals struct {
	judged, unloaded int
	fixable          int // cards with a safe fix
	layouts          map[model.Layout]int
	verdicts         map[outcome]int
	findings         [check.Error + 1]int
}

// An outcome is a verdict for one generation.
type outcome struct {
	generation schema.Generation
	verdict    check.Verdict
}

// arrange makes a table. It takes as long as there are cards.
func arrange(now snapshot, chosen *settings) *table {
	t := &table{snapshot: now, settings: chosen}
	t.totals = totals{layouts: map[model.Layout]int{}, verdicts: map[outcome]int{}}
	wanted := parseFilter(chosen.filter)
	for _, c := range now.cards {
		t.nameWidth = max(t.nameWidth, c.nameWidth)
		t.findingsWidth = max(t.findingsWidth, c.findingsWidth)
		if wanted.passes(c) {
			t.shown = append(t.shown, c)
			t.totals.add(c)
		}
	}
	slices.SortFunc(t.shown, chosen.order.sort)
	t.layOutRows()
	t.index = make(map[rowKey]int, len(t.rows))
	for i, r := range t.rows {
		t.index[r.key()] = i
	}
	return t
}

// layOutRows makes a row for each card or, if the cards are grouped, for each heading and each card under an unfolded
// one.
func (t *table) layOutRows() {
	gather := t.settings.grouping.gather
	if gather == nil {
		t.rows = make([]row, len(t.shown))
		for i, c := range t.shown {
			t.rows[i].member = byWorst(c)
		}
		return
	}
	t.groups = gather(t.shown)
	for _, g := range t.groups {
		t.rows = append(t.rows, row{group: g})
		t.nameWidth = max(t.nameWidth, len(g.name)+len(indent))
		if t.settings.unfolded[g.name] {
			for _, listed := range g.members {
				t.rows = append(t.rows, row{member: listed, group: g})
			}
		}
	}
}

func (t *totals) add(c *card) {
	if !c.judged() {
		t.unloaded++
		return
	}
	t.judged++
	t.layouts[c.Layout]++
	if c.Fixes.Safe > 0 {
		t.fixable++
	}
	for i, generation := range schema.Generations() {
		t.verdicts[outcome{generation, c.Verdicts[i].Verdict}]++
	}
	for severity, count := range c.counts {
		t.findings[severity] += count
	}
}

// name draws a card's label. A pointer says little, so the agent's name follows it.
func (c *card) name(width int) text.Line {
	label := shorten(c.label, width)
	if c.agent == "" || !strings.Contains(c.label, "#/") || width-label.Width() < len(" a…b") {
		return label
	}
	return text.Join(label, text.Muted(" "+c.agent)).Clip(width)
}
