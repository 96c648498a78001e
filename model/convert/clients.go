package convert

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// nameLostClients warns of each client that could use the input, and fares worse with the result although the target
// serves its generation. Clients that are lost for the same reason share a warning.
func nameLostClients(c *conversion) {
	if c.comparing || c.withoutClients || c.doc == c.card.Doc {
		return
	}
	result := &model.Card{Layout: model.LayoutOf(c.doc), Doc: c.doc}
	var reasons []string
	lost := map[string][]string{}
	for _, change := range sdk.Changes(sdk.Run(c.card, nil), sdk.Run(result, nil)) {
		client := change.After.Client
		if !change.Worse() || !c.Target.Addresses(client.Generation) {
			continue
		}
		name := client.Name
		if !client.Ran {
			name += " (not run)"
		}
		reason := reasonForLoss(change.After.Best())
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
		c.note(Warning, nil, "the result is worse than the input for "+strings.Join(lost[reason], ", ")+subject+reason)
	}
}

// reasonForLoss says what goes wrong for a client. It has no subject, so that several clients can share it.
func reasonForLoss(result sdk.Result) string {
	if result.Outcome.Reaches() {
		return result.Why + ", and so loses its authentication"
	}
	return result.Why + ", and so does not reach the agent"
}
