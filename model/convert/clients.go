package convert

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// nameLostClients warns of each client that could use the input, and fares worse with the result although the target
// serves its generation. Clients that are lost for the same reason share a warning.
func nameLostClients(w *work) {
	if w.comparing || w.doc == w.card.Doc {
		return
	}
	result := &model.Card{Layout: model.LayoutOf(w.doc), Doc: w.doc}
	var reasons []string
	lost := map[string][]string{}
	for _, change := range sdk.Changes(sdk.Run(w.card, nil), sdk.Run(result, nil)) {
		client := change.After.Client
		if !change.Worse() || !w.Target.Addresses(client.Generation) {
			continue
		}
		name := client.Name
		if !client.Ran {
			name += " (not run)"
		}
		reason := model.AllSecrets.Mask(reasonForLoss(change.After.Best()))
		if lost[reason] == nil {
			reasons = append(reasons, reason)
		}
		lost[reason] = append(lost[reason], name)
	}
	for _, reason := range reasons {
		subject := ": it "
		if len(lost[reason]) > 1 {
			subject = ": each "
		}
		w.note(Warning, nil, "the result is worse than the input for "+strings.Join(lost[reason], ", ")+subject+reason)
	}
}

// reasonForLoss is a clause without a subject.
func reasonForLoss(result sdk.Result) string {
	if result.Outcome.Reaches() {
		return result.Why + ", and so loses its authentication"
	}
	return result.Why + ", and so does not reach the agent"
}
