package fleet

import (
	"cmp"
	"maps"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Summary says how far a fleet's migration is. Its size does not grow with the number of cards.
type Summary struct {
	Cards    int
	Skipped  int // files in a folder that are something else
	Layouts  map[model.Layout]int
	Verdicts map[schema.Generation]map[check.Verdict]int
	Usable   map[string]int // cards, by the name of a current client
	Findings map[check.Severity]int
	Fixes    fix.Count
	Fixable  int      // the cards that have a safe fix
	Unread   []string // the names of the inputs that may hold a card, and that could not be read
	// Worst holds the few cards with the most errors and warnings, the worst first.
	Worst []Row

	rules map[string]*RuleTotal
}

// A RuleTotal is how often one rule fires in a fleet.
type RuleTotal struct {
	Rule     string
	Severity check.Severity // the worst of its findings
	Cards    int
	Findings int
}

// NewSummary returns the summary of no cards.
func NewSummary() *Summary {
	s := &Summary{
		Layouts:  map[model.Layout]int{},
		Verdicts: map[schema.Generation]map[check.Verdict]int{},
		Usable:   map[string]int{},
		Findings: map[check.Severity]int{},
		rules:    map[string]*RuleTotal{},
	}
	for _, generation := range schema.Generations() {
		s.Verdicts[generation] = map[check.Verdict]int{}
	}
	return s
}

// Add counts a card in.
func (s *Summary) Add(row Row) {
	s.Cards++
	s.Layouts[row.Layout]++
	if row.Unread {
		s.Unread = append(s.Unread, row.Name)
	}
	for _, verdict := range row.Verdicts {
		s.Verdicts[verdict.Tally.Generation][verdict.Verdict]++
	}
	for _, client := range row.Clients {
		if client.Through {
			s.Usable[client.Name]++
		}
	}
	s.Fixes.Safe += row.Fixes.Safe
	s.Fixes.Unsafe += row.Fixes.Unsafe
	s.Fixable += min(1, row.Fixes.Safe)
	s.addRules(row.Rules)
	s.rank(row)
}

// addRules counts one card's findings. A rule may come twice, with two severities, and its card then counts once.
func (s *Summary) addRules(counts []RuleCount) {
	for i, count := range counts {
		total := s.rules[count.Rule]
		if total == nil {
			total = &RuleTotal{Rule: count.Rule}
			s.rules[count.Rule] = total
		}
		total.Severity = max(total.Severity, count.Severity)
		total.Findings += count.Count
		s.Findings[count.Severity] += count.Count
		if !slices.ContainsFunc(counts[:i], func(earlier RuleCount) bool { return earlier.Rule == count.Rule }) {
			total.Cards++
		}
	}
}

// rank keeps a card if it is among the worst so far.
func (s *Summary) rank(row Row) {
	const kept = 10
	if row.Count(check.Error)+row.Count(check.Warning) == 0 {
		return
	}
	s.Worst = append(s.Worst, row)
	slices.SortStableFunc(s.Worst, func(a, b Row) int {
		return cmp.Or(b.Count(check.Error)-a.Count(check.Error), b.Count(check.Warning)-a.Count(check.Warning))
	})
	s.Worst = s.Worst[:min(kept, len(s.Worst))]
}

// Commonest lists the rules that fired: those with errors or warnings before the notes, and then by their cards.
func (s *Summary) Commonest() []*RuleTotal {
	return slices.SortedFunc(maps.Values(s.rules), func(a, b *RuleTotal) int {
		return cmp.Or(
			cmp.Compare(min(b.Severity, check.Warning), min(a.Severity, check.Warning)),
			b.Cards-a.Cards,
			cmp.Compare(a.Rule, b.Rule),
		)
	})
}
