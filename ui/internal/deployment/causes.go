package deployment

import (
	"cmp"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// causesOf splits a probe's findings. The causes are what the agent's owner must read first: errors, whatever
// the server answered, and warnings that stop a client or concern the deployment. The rest are remarks.
func causesOf(report *check.Report) (causes, remarks []check.Finding) {
	deciding := map[*check.Finding]bool{}     // the findings that stop a counted client
	unconfirming := map[*check.Finding]bool{} // those of them that leave a client unconfirmed
	for _, result := range report.SDKs {
		outcome := result.Best().Outcome
		if result.Counted() && !outcome.Through() {
			cause := report.Cause(result)
			deciding[cause] = true
			unconfirming[cause] = unconfirming[cause] || outcome == sdk.Unconfirmed
		}
	}
	var first, second []check.Finding
	for i, f := range report.Findings {
		at := &report.Findings[i]
		switch {
		case deciding[at] && f.Severity > check.Note, unconfirming[at]:
			first = append(first, f)
		case f.Severity == check.Error, f.Said != "", f.Severity == check.Warning && concernsDeployment(f):
			second = append(second, f)
		default:
			remarks = append(remarks, f)
		}
	}
	causes = slices.Concat(first, second)
	slices.SortStableFunc(causes, func(a, b check.Finding) int { return cmp.Compare(b.Severity, a.Severity) })
	return causes, remarks
}

// concernsDeployment reports whether a finding is about the server, rather than about the text of the card.
func concernsDeployment(f check.Finding) bool {
	group := check.Lookup(f.Rule).Group
	return group == check.GroupFetching || group == check.GroupProbing
}
