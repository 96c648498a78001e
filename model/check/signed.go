package check

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/signature"
)

func refusedSignature(c *inspection) {
	for _, s := range signature.Of(c.card) {
		if s.Refusal != "" {
			c.explain(s.Value, advice{message: "no client should trust this signature: " + s.Refusal, fix: "sign the card again: cardscope sign"})
		}
	}
}

func signatureForms(c *inspection) {
	list := c.doc.Get("signatures")
	if len(list.Items()) == 0 {
		return
	}
	payloads, err := signature.Payloads(c.card)
	if err != nil {
		c.report(list, advice{message: "no signature can be checked: " + err.Error(), fix: "mend that, and sign again"})
		return
	}
	// A client trusts one key, so two signers do not make up for each other.
	byKey, most := map[string]int{}, 0
	for _, s := range signature.Of(c.card) {
		if s.Refusal == "" {
			byKey[s.KeyID]++
			most = max(most, byKey[s.KeyID])
		}
	}
	if needed := len(payloads.Needed()); most > 0 && most < needed {
		c.report(list, advice{
			message: "the card will verify in some SDKs and not in others: they and the specification make " +
				model.Count(needed, "different payload") + " of it, and no key has made more than " + model.Count(most, "signature"),
			fix: "cardscope sign adds one for each; cardscope verify shows where they differ",
		})
	}
}
