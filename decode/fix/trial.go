package fix

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/agentcard"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A state is a card with its report.
type state struct {
	card   *model.Card
	report *check.Report
	steps  [][]model.Splice // what led here from the first card
}

// check makes the report on a card, and counts the work that this takes.
func (r *run) check(card *model.Card) state {
	checked := state{card: card, report: agentcard.Check(card, r.Trail.With(card))}
	r.work += checked.work()
	return checked
}

// A trial is what some fixes would make of the current card.
type trial struct {
	state
	fixes []Fix
	harm  string // why the result must not be kept
	doubt string // why it is not safe, whatever the rules say
}

func (t trial) hasSafeFix() bool {
	return slices.ContainsFunc(t.fixes, func(fix Fix) bool { return fix.Doubt == "" })
}

// maxFollowUps bounds a chain in which each fix brings the next fault to light.
const maxFollowUps = 4

// try applies some fixes, and judges the result. Fixing one fault can uncover another, such as the wrong type of a
// value under a misspelt key. The fix of the uncovered fault then belongs to the same trial.
func (r *run) try(fixes []Fix) trial {
	t := trial{state: r.current}
	for range maxFollowUps {
		fixes = compatible(fixes)
		card, splices, err := apply(t.card, fixes)
		if err != nil {
			return trial{harm: "the result could not be read: " + model.MessageOf(err)}
		}
		next := r.check(card)
		next.steps = append(slices.Clip(t.steps), splices)
		if stubborn := uncleared(fixes, t.report, next.report); stubborn != "" {
			return trial{harm: "it would not clear " + stubborn}
		}
		t.state = next
		for _, fix := range fixes {
			fix.Doubt = fix.Repair.Doubt
			t.fixes = append(t.fixes, fix)
		}
		t.harm = harmBetween(r.current.report, t.report)
		fixes = r.wanted(uncovered(r.current.report, t.report))
		if t.harm == "" || len(fixes) == 0 || r.work > maxWork {
			break
		}
	}
	if t.harm == "" {
		r.work += r.current.work() // for the comparison
		olderClientsLose := losers(r.current.report, t.report, gotThrough)
		t.doubt = cmp.Or(olderClientsLose, breakingChange(r.current.card, t.card))
	}
	return t
}

// An identity tells a finding from the others of its report.
type identity struct{ rule, path, fix string }

func identify(f check.Finding) identity { return identity{rule: f.Rule, path: f.Path, fix: f.Fix} }

// uncleared returns the rule of a finding that its fix has left standing, or "".
// Removing an item gives its path to the next, so a finding also counts as gone if its rule has fewer.
func uncleared(fixed []Fix, before, after *check.Report) string {
	remaining := map[identity]bool{}
	for _, f := range after.Findings {
		remaining[identify(f)] = remaining[identify(f)] || !f.Elsewhere
	}
	growth := growthByRule(before, after, check.Note)
	for _, fix := range fixed {
		if remaining[identify(fix.Finding)] && growth[fix.Finding.Rule] >= 0 {
			return fix.Finding.Rule
		}
	}
	return ""
}

// growthByRule returns how many more findings of at least some severity each rule has in the second report.
// Paths cannot be compared, because fixes rename and move values. No fix can change the card of other clients.
func growthByRule(before, after *check.Report, least check.Severity) map[string]int {
	growth := map[string]int{}
	for _, f := range before.Findings {
		if f.Severity >= least && !f.Elsewhere {
			growth[f.Rule]--
		}
	}
	for _, f := range after.Findings {
		if f.Severity >= least && !f.Elsewhere {
			growth[f.Rule]++
		}
	}
	return growth
}

// uncovered returns the fixes of the rules that have more findings in the second report.
func uncovered(before, after *check.Report) []Fix {
	growth := growthByRule(before, after, check.Note)
	return slices.DeleteFunc(fixesIn(after), func(fix Fix) bool { return growth[fix.Finding.Rule] <= 0 })
}

// harmBetween says what is worse in the second report, or returns "".
func harmBetween(before, after *check.Report) string {
	growth := growthByRule(before, after, check.Error)
	for _, f := range after.Findings {
		if f.Severity == check.Error && growth[f.Rule] > 0 {
			return "it would bring the error " + f.Rule + " (" + f.Message + ")"
		}
	}
	return losers(before, after, isCurrent)
}

func isCurrent(r sdk.Result) bool { return r.Client.Current }

// gotThrough picks the older clients that have something to lose. A client that sent no credentials had failed already.
// Without this, go-2.3.1, which rejects every correct security requirement, would make each fix of authentication
// unsafe.
func gotThrough(r sdk.Result) bool { return r.Best().Outcome.Through() }

// losers says which of some clients do worse in the second report, or returns "".
func losers(before, after *check.Report, among func(sdk.Result) bool) string {
	var names []string
	for _, change := range sdk.Changes(before.SDKs, after.SDKs) {
		if change.Worse() && among(change.Before) {
			names = append(names, change.After.Client.Name)
		}
	}
	if names == nil {
		return ""
	}
	return phrase.Enumerate(names) + " would do worse"
}

// breakingChange describes a difference that would break callers of the older card, or returns "".
func breakingChange(older, newer *model.Card) string {
	worstFirst := compare.Judged(older, newer, nil) // The trial has found that no current client does worse.
	if len(worstFirst) == 0 || worstFirst[0].Impact != compare.Breaking {
		return ""
	}
	return "it is a breaking change: " + worstFirst[0].Message
}
