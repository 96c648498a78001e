package convert

// removeSignatures takes the signatures off a card that an earlier step has changed.
func removeSignatures(c *conversion) {
	signatures := c.doc.Get("signatures")
	if signatures.Empty() || c.doc == c.card.Doc || c.comparing {
		return
	}
	c.lose(signatures, "the card has changed, so its signatures no longer verify; sign it again with: cardscope sign")
	c.doc = c.doc.Without("signatures")
}
