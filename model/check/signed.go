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
	count := len(list.Items())
	if count == 0 {
		return
	}
	payloads, err := signature.Payloads(c.card)
	if err != nil {
		c.report(list, advice{message: "no signature can be checked: " + err.Error(), fix: "mend that, and sign again"})
		return
	}
	if needed := len(payloads.Needed()); count < needed {
		c.report(list, advice{
			message: "the card will verify in some SDKs and not in others: they and the specification make " +
				model.Count(needed, "different payload") + " of it, and it has " + model.Count(count, "signature"),
			fix: "cardscope sign adds one for each; cardscope verify shows where they differ",
		})
	}
}
