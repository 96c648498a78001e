package check

import (
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
)

// refusedSignature finds a signature that must be refused whatever its key is.
func refusedSignature(c *inspection) (faults []Finding) {
	for _, s := range signature.Of(c.card) {
		if s.Refusal != "" {
			faults = append(faults, Finding{
				at:      s.Value,
				Message: "no client should trust this signature, because " + s.Refusal,
				Fix:     "sign the card again: cardscope sign",
			}.explaining())
		}
	}
	return faults
}

// signatureForms finds a card that has fewer signatures than the SDKs have ways to turn it into bytes.
func signatureForms(c *inspection) []Finding {
	list := c.doc.Get("signatures")
	if len(list.Items()) == 0 {
		return nil
	}
	payloads, err := signature.Payloads(c.card)
	if err != nil {
		return []Finding{{
			at:      list,
			Message: "no signature can be checked: " + model.MessageOf(err),
			Fix:     "correct the card, and sign it again",
		}}
	}
	// A client trusts one key, so two signers do not make up for each other.
	byKey := map[string]int{}
	most := 0
	for _, s := range signature.Of(c.card) {
		if s.Refusal == "" {
			byKey[s.KeyID]++
			most = max(most, byKey[s.KeyID])
		}
	}
	all := payloads.Needed()
	needed := len(all)
	if most == 0 || most >= needed {
		return nil
	}
	f := Finding{
		at: list,
		Message: "the card will verify in some SDKs and not in others: the SDKs and the specification turn it into " +
			phrase.Count(needed, "different payload") + ", and no key has made more than " +
			phrase.Count(most, "signature"),
		Fix: "cardscope sign adds a signature for each payload; cardscope verify shows where the payloads differ",
	}
	if most == needed-1 && all[most].Form == signature.PrunedPython {
		f.Severity = Note
		f.Message = "the older Python 1.1.0 has a payload of its own, and no key has signed every payload; " +
			"newer Python follows RFC 8785, as JS does"
	}
	return []Finding{f}
}
