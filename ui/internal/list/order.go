package list

import (
	"cmp"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
)

// An order is a way to sort the cards. Cards that it finds equal are sorted by name.
type order struct {
	name, about string
	compare     func(a, b *card) int
}

// orders lists the entries of the sort menu. The first is the default.
var orders = []*order{
	{
		name:    "worst first",
		about:   "What could not be loaded, then the cards that the fewest clients can use.",
		compare: worstFirst,
	},
	{
		name:    "best first",
		about:   "The cards that the most clients can use, with the fewest findings.",
		compare: bestFirst,
	},
	{
		name:    "name",
		about:   "By path or address, with numbers in their order.",
		compare: byName,
	},
	{
		name:    "layout",
		about:   "Cards of one layout together, and the worst of each first.",
		compare: byLayout,
	},
	{
		name:    "findings",
		about:   "The most errors, then the most warnings and notes.",
		compare: mostFindings,
	},
	{
		name:    "safe fixes",
		about:   "The cards in which A can mend the most.",
		compare: mostSafeFixes,
	},
}

func (o *order) sort(a, b *card) int {
	if difference := o.compare(a, b); difference != 0 {
		return difference
	}
	return byName(a, b)
}

func byName(a, b *card) int {
	return cmp.Or(strings.Compare(a.sortName, b.sortName), strings.Compare(a.address, b.address))
}

func worstFirst(a, b *card) int { return cmp.Or(standing(a)-standing(b), mostFindings(a, b)) }

func bestFirst(a, b *card) int { return worstFirst(b, a) }

// standing is the number of clients that get through, and less than none if there is no card.
func standing(c *card) int {
	if c.failure != nil {
		return -1
	}
	return c.through
}

func byLayout(a, b *card) int { return cmp.Or(cmp.Compare(a.Layout, b.Layout), worstFirst(a, b)) }

func mostFindings(a, b *card) int {
	more := func(severity check.Severity) int { return b.counts[severity] - a.counts[severity] }
	return cmp.Or(more(check.Error), more(check.Warning), more(check.Note))
}

func mostSafeFixes(a, b *card) int { return b.Fixes.Safe - a.Fixes.Safe }
