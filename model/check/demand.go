package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// Demanding returns a copy of the report with an error for each of some generations and clients that does not get
// through. After a probe, it is an error too if one of them could not be confirmed.
func (r *Report) Demanding(generations []schema.Generation, clients []sdk.Client) *Report {
	strict := *r
	strict.Findings = slices.Clone(r.Findings)
	for _, result := range r.SDKs {
		demanded := result.Counted() && slices.Contains(generations, result.Client.Generation)
		if demanded && result.Best().Outcome == sdk.Unconfirmed {
			if cause := strict.Cause(result); cause != nil {
				cause.Severity = Error
			}
		}
	}
	for _, client := range r.Clients {
		if client.Tally.Through == 0 && slices.Contains(generations, client.Generation) {
			strict.demandGeneration(client)
		}
	}
	for _, result := range r.SDKs {
		pinned := result.Client
		pinned.Pinned = true
		isPinned := slices.Contains(clients, pinned)
		if isPinned && result.Mended != nil {
			result.Harm = result.Mended.Harm
		}
		if (isPinned || slices.Contains(clients, result.Client)) && !result.Outcome.Through() {
			strict.Findings = append(strict.Findings, strict.unmetDemand(result))
		}
	}
	slices.SortStableFunc(strict.Findings, worstFirst)
	return &strict
}

// demandGeneration raises the finding that stops a generation to an error. If that finding is about one value of the
// card, it keeps its severity, and a new error points to it.
func (r *Report) demandGeneration(client Client) {
	at := slices.IndexFunc(r.SDKs, func(result sdk.Result) bool {
		return result.Client.Generation == client.Generation && result.Counted() && !result.Best().Outcome.Through()
	})
	var cause *Finding
	if at >= 0 {
		cause = r.Cause(r.SDKs[at])
	}
	if cause != nil && (cause.Rule == ruleUnserved || Lookup(cause.Rule).judgesDeployment()) {
		cause.Severity = Error
		return
	}
	unserved := Finding{
		Rule:     ruleUnserved,
		Severity: Error,
		Message:  fmt.Sprintf("%s clients cannot use the card: %s", client.Generation, client.Why),
		Fix:      referTo(cause, "offer an interface that they can use"),
		about:    string(client.Generation),
	}
	r.Findings = append(r.Findings, unserved)
}

// unmetDemand returns the error for one client that had to get through.
func (r *Report) unmetDemand(result sdk.Result) Finding {
	unmet := Finding{
		Rule:     ruleClientUnserved,
		Severity: Error,
		Message:  result.Client.Name + " must get through, and " + result.Why,
		Fix:      referTo(r.Cause(result), "write the card in a way that this client reads"),
		Clients:  []string{result.Client.Name},
		about:    result.Client.Name,
	}
	switch {
	case result.Mended != nil && result.Harm == result.Mended.Harm:
		unmet.Fix = "upgrade it to " + result.Client.Newer.Version + ", or write " + result.Path + " as it needs"
	case result.Needs != "":
		unmet.Fix = "offer a binding that it has by default, or turn " + result.Needs + " on in the client"
	case result.LeftOut && result.Outcome == sdk.Unconfirmed:
		unmet.Fix = "try the real client; cardscope check --for " + result.Client.Name + " judges the card alone"
	}
	return unmet
}

// referTo returns a fix that points to another finding, if there is one.
func referTo(cause *Finding, otherwise string) string {
	switch {
	case cause == nil:
		return otherwise
	case cause.Position.Line == 0 || cause.Path == "":
		return "see " + cause.Rule
	}
	return fmt.Sprintf("see %s on line %d", cause.Rule, cause.Position.Line)
}

// failAfterProbe raises findings to errors. It is an error if the deployment offers a generation and most of its
// clients fail.
func (r *Report) failAfterProbe(deliveries []*delivery, uncached []*model.Card) {
	cards := slices.Clone(uncached)
	for _, d := range deliveries {
		cards = append(cards, d.card)
	}
	for _, client := range r.Clients {
		g := client.Generation
		offersIt := func(card *model.Card) bool { return offers(card, g) }
		mostFail := client.Verdict == Fails || 2*client.Tally.Failing > client.Tally.Total
		if mostFail && slices.ContainsFunc(cards, offersIt) {
			r.failGeneration(client)
		}
	}
}

// failGeneration raises the deployment's faults that stop a generation to errors. The findings on the card keep their
// severity. If no cause is then an error, it adds one.
func (r *Report) failGeneration(client Client) {
	var first *Finding
	failed := false
	for _, result := range r.SDKs {
		cause := r.Cause(result)
		fails := result.Counted() && result.Best().Outcome != sdk.Unconfirmed
		if result.Client.Generation != client.Generation || !fails || cause == nil {
			continue
		}
		if Lookup(cause.Rule).judgesDeployment() {
			cause.Severity = Error
		}
		first = cmp.Or(first, cause)
		failed = failed || cause.Severity == Error
	}
	if !failed {
		const format = "the deployment offers %s, and most of its clients fail: %s"
		r.Findings = append(r.Findings, Finding{
			Rule:     ruleUnserved,
			Severity: Error,
			Message:  fmt.Sprintf(format, client.Generation, client.Why),
			Fix:      referTo(first, "offer an interface that they can use"),
		})
	}
}
