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

var orders = []*order{
	{"worst first", "What could not be loaded, then the cards that the fewest clients can use.", worstFirst},
	{"best first", "The cards that the most clients can use, with the fewest findings.", bestFirst},
	{"name", "By path or address, with numbers in their order.", byName},
	{"layout", "Cards of one layout together, and the worst of each first.", byLayout},
	{"findings", "The most errors, then the most warnings and notes.", mostFindings},
	{"safe fixes", "The cards in which A can mend the most.", func(a, b *card) int { return b.Safe - a.Safe }},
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
